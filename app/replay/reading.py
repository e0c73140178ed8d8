"""Reads a replay file one move at a time, so that its length makes no difference to the memory."""

import os
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from app.replay.decoding import CHUNK_BYTES, decoded_chunks
from app.replay.errors import Mismatch
from app.replay.json_stream import MAX_CHARACTERS, JsonStream, TooLarge, given_twice

MAX_PIPED_MEGABYTES = 256
MAX_FIELDS = 100
MAX_FIELD_VALUES = 5000
# A server's largest move lists the words that fit up to 200 stacks, with under 300 for each.
MAX_MOVE_VALUES = 60_000
# A damaged move or two is named when its turn comes. More are not worth reading past.
MAX_ODD_MOVES = 10


class ReplayReader:
    def __init__(self, file: IO[bytes]) -> None:
        """`file` is read twice: see `seekable`."""
        self._file, self._start = file, file.tell()
        self.fields: dict[str, Any] = {}
        """Those that have been read so far. A list of `moves` is left empty."""

    def read_ahead(self, wanted: Set[str]) -> None:
        """Read these fields, wherever they are. A server writes them before the moves."""
        odd = 0
        for number, stream in self._before_each_move():
            if wanted <= self.fields.keys():
                return
            with _naming(f"`moves[{number}]`"):
                odd += not _has_digest(stream.unchecked_value())
            if odd > MAX_ODD_MOVES:
                raise Mismatch("the file is no replay: `moves` is full of things that are no moves")

    def moves(self) -> Iterator[Any]:
        """Each one's JSON. After the last, `fields` is complete."""
        for number, stream in self._before_each_move():
            with _naming(f"`moves[{number}]`"):
                move = stream.value(MAX_MOVE_VALUES)
            yield move

    def _before_each_move(self) -> Iterator[tuple[int, JsonStream]]:
        self._file.seek(self._start)
        stream, room = JsonStream(decoded_chunks(self._file)), MAX_CHARACTERS
        _require_object(stream)
        self.fields = {}
        with _naming("a field's name"):
            for name in stream.keys():  # noqa: SIM118
                if name in self.fields:
                    raise given_twice(name)
                if name == "moves" and stream.peek() == "[":
                    self.fields[name] = []
                    yield from ((number, stream) for number in stream.items())
                    continue
                start = stream.offset
                with _naming(f"`{name[:50]}`"):
                    self.fields[name] = stream.value(MAX_FIELD_VALUES)
                room -= stream.offset - start
                if room < 0 or len(self.fields) > MAX_FIELDS:
                    raise Mismatch("the file is no replay: it holds too much besides `moves`")
        stream.expect_end()


@contextmanager
def seekable(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """The file itself, or a temporary copy of a pipe or a device."""
    if file.seekable():
        start, size = file.tell(), file.seek(0, os.SEEK_END)
        file.seek(start)
        if size:
            yield file
            return
    with SpooledTemporaryFile(16 * CHUNK_BYTES) as copy:
        while data := file.read(CHUNK_BYTES):
            copy.write(data)
            if copy.tell() > MAX_PIPED_MEGABYTES * 2**20:
                limit = f"the limit of {MAX_PIPED_MEGABYTES} MB for a pipe"
                raise Mismatch(f"the input is over {limit}: save it as a file")
        copy.seek(0)
        yield copy


def _has_digest(move: Any) -> bool:
    digest = move.get("digest") if isinstance(move, dict) else None
    return isinstance(digest, str) and len(digest) == 64


def _require_object(stream: JsonStream) -> None:
    if not (first := stream.peek()):
        raise Mismatch("the file is empty")
    if first != "{":
        # If it is not JSON at all, that is the more useful thing to say.
        with suppress(TooLarge):
            stream.unchecked_value()
            stream.expect_end()
        raise Mismatch("the file is no replay, which is one JSON object")


@contextmanager
def _naming(part: str) -> Iterator[None]:
    try:
        yield
    except TooLarge as excess:
        raise Mismatch(f"the file is no replay: {part} {excess}") from None
