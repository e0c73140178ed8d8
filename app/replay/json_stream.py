"""Walks through JSON of any length, and holds only one value of limited size at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from app.replay.errors import Mismatch

MAX_CHARACTERS = 1_000_000
MAX_STRING = 2000

_SPACE = re.compile(r"[ \t\r\n]*")


class TooLarge(Exception):
    """A value is past a limit. The message says which, to follow the value's name."""


class JsonStream:
    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks, self._ended = chunks, False
        self._text, self._at = "", 0
        # Where `_text` begins in the file, from 0.
        self._offset = self._line = self._column = 0

    @property
    def offset(self) -> int:
        """How many characters have been read."""
        return self._offset + self._at

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if self._ended or len(self._text) - self._at > MAX_CHARACTERS:
                return self._text[self._at : self._at + 1]
            self._read_more()

    def value(self, max_values: int = 1) -> Any:
        """`max_values` counts the value and all that is nested in it."""
        value, length = self._decode(_STRICT)
        if length > min(MAX_STRING, max_values):
            _check_size(value, max_values)
        return value

    def unchecked_value(self) -> Any:
        """Several times as fast as `value`, since only its syntax and length are checked."""
        return self._decode(_PLAIN)[0]

    def items(self) -> Iterator[int]:
        """Stops before each item of a list, which the caller must then read."""
        return self._entries("[", "]")

    def keys(self) -> Iterator[str]:
        """Stops before each value of an object, which the caller must then read."""
        for _ in self._entries("{", "}"):
            if self.peek() != '"':
                self._fail("Expecting property name enclosed in double quotes", self._at)
            key = self.value()
            self._expect(":")
            yield key

    def expect_end(self) -> None:
        if self.peek():
            self._fail("Extra data", self._at)

    def _entries(self, opening: str, closing: str) -> Iterator[int]:
        self._expect(opening)
        count = 0
        while self.peek() != closing:
            if count:
                self._expect(",")
            yield count
            count += 1
        self._at += 1

    def _expect(self, delimiter: str) -> None:
        if self.peek() != delimiter:
            self._fail(f"Expecting '{delimiter}' delimiter", self._at)
        self._at += 1

    def _decode(self, decoder: json.JSONDecoder) -> tuple[Any, int]:
        self.peek()
        start = self._at
        try:
            value, self._at = decoder.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            # A value that is too long is cut off by the end of what has been read.
            cut_off = error.msg.startswith("Unterminated string") and not self._ended
            if cut_off or error.pos - start > MAX_CHARACTERS:
                raise _too_long() from None
            self._fail(error.msg, error.pos)
        except (RecursionError, ValueError):
            problem = "the file is no replay: its JSON is too deep, or a number too long"
            raise Mismatch(problem) from None
        if self._at - start > MAX_CHARACTERS:
            raise _too_long()
        return value, self._at - start

    def _read_more(self) -> None:
        self._line, self._column = self._place_of(self._at)
        self._offset += self._at
        chunk = next(self._chunks, None)
        self._text, self._at = self._text[self._at :] + (chunk or ""), 0
        self._ended = chunk is None

    def _place_of(self, at: int) -> tuple[int, int]:
        if lines := self._text.count("\n", 0, at):
            return self._line + lines, at - self._text.rindex("\n", 0, at) - 1
        return self._line, self._column + at

    def _fail(self, problem: str, at: int) -> NoReturn:
        line, column = self._place_of(at)
        place = f"line {line + 1}, column {column + 1}"
        raise Mismatch(f"the file is not JSON, or is cut short: {problem} ({place})") from None


def given_twice(name: str) -> Mismatch:
    """A person could read one of the values while the other is checked."""
    return Mismatch(f"the field `{name}` is given twice in one object")


def _too_long() -> TooLarge:
    return TooLarge(f"is over the limit of {MAX_CHARACTERS:,} characters")


def _check_size(value: Any, max_values: int) -> None:
    """Validation makes an error of each wrong value, and normalising text takes quadratic time."""
    values = [value]
    for each in values:
        if isinstance(each, dict | list):
            values += each.values() if isinstance(each, dict) else each
            if len(values) > max_values:
                raise TooLarge(f"is over the limit of {max_values:,} values")
        texts = each if isinstance(each, dict) else [each] if isinstance(each, str) else []
        if any(len(text) > MAX_STRING for text in texts):
            raise TooLarge(f"holds a string over the limit of {MAX_STRING:,} characters")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise given_twice(name)
        fields[name] = value
    return fields


def _no_constant(name: str) -> NoReturn:
    raise Mismatch(f"the file is not JSON: {name} is not a number")


_PLAIN = json.JSONDecoder()
_STRICT = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_no_constant)
