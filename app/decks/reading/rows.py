"""Splits text into rows of cells, and guesses the separator."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from app.engine import Refusal, Text

SEPARATORS = ("\t", ",", ";", "|")
# As in `apple - a fruit`. Only the first on a line separates.
INLINE_SEPARATORS = (" - ", " – ", " — ", ": ", " = ")
MAX_LINES = 20_000
MAX_CELLS = 400_000
# Longer than any card field. Unicode normalisation of a far longer run of accents takes minutes.
MAX_CELL_LENGTH = 2000

_ANY_SEPARATOR = re.compile("|".join(map(re.escape, SEPARATORS + INLINE_SEPARATORS)))
_QUOTED = r'"((?:[^"]++|"")*+)"'
# Horizontal rules, and the code fences and table borders of Markdown.
_DECORATION = re.compile(r"[\s\-=_*:|,;]*|\s*```\w*\s*")
# Byte-order marks inside joined files, ANSI colour codes, and NUL or Ctrl-Z padding.
_JUNK = re.compile(r"\ufeff|\x1b\[[\d;]*m|(?<![\0\x1a])[\0\x1a]++(?![^\r\n,;\t|\"])")
_BOLD = re.compile(r"(?<![\w*])(\*{2,3})(?=[^\s*,;|])([^\n*]++)(?<![\s,;|])\1(?![\w*])")
_BRACKETS = r"\([^()]*\)"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Not stripped: a leading space shows that the comma before it was punctuation."""

    @property
    def filled(self) -> list[str]:
        """The cells that are not blank, stripped."""
        return [cell.strip() for cell in self.cells if cell.strip()]


def normalise(text: str) -> tuple[str, str | None]:
    """Plain text with one kind of line end, and the separator that Excel's `sep=` line names."""
    text = re.sub("\r\r\n|\r\n?|[\u2028\u2029\x85]", "\n", _JUNK.sub("", text))
    text = _BOLD.sub(r"\2", text)
    if declared := _SEP_LINE.match(text):
        return text[declared.end() :], declared[1]
    return text, None


def split(text: str, separator: str | None) -> Iterator[Row]:
    """The rows that are not empty. With no separator, each has one cell.

    Unlike in the `csv` module, quotes count only around a whole cell, so `"Jaws" or "Up"?`
    keeps its own, and one that is never closed does not swallow the rest of the file.
    """
    end = "\n"
    if separator:
        # A spreadsheet may end each line with thousands of empty cells, which are taken in one go.
        end = "\n|(?<!{0})(?:{0})++\n|{0}".format(re.escape(separator))
    pad = "" if separator == " " else " *+"
    cell = re.compile(f"(?:{pad}{_QUOTED}{pad}|([^\n]*?))({end})")
    line, first, rows, cells = 1, 1, 0, []
    for count, found in enumerate(cell.finditer(text + "\n")):
        quoted, plain, ending = found.groups()
        content = plain if quoted is None else quoted.replace('""', '"')
        cells.append(content[: MAX_CELL_LENGTH * 2])
        line += found[0].count("\n")
        if ending.endswith("\n"):
            if separator in INLINE_SEPARATORS and len(cells) > 2:
                cells[1:] = [separator.join(cells[1:])]
            if not _DECORATION.fullmatch("".join(cells)):
                rows += 1
                yield Row(first, cells)
            first, cells = line, []
        if rows > MAX_LINES or count > MAX_CELLS:
            detail = Text("That file has far more lines or cells than a deck can.")
            raise Refusal("too_large", detail)


def guess_word_separator(lines: list[str]) -> str | None:
    """For cards that begin with a word: whatever follows that word on most lines."""
    found = (_ANY_SEPARATOR.search(re.sub(f"{_QUOTED}|{_BRACKETS}", "", line)) for line in lines)
    for separator, votes in Counter(each[0] for each in found if each).most_common(1):
        if separator in SEPARATORS or votes * 2 >= len(lines):
            return separator
    return None


def guess_prose_separator(lines: list[str]) -> str | None:
    """For cards that are sentences: one that nearly every line has, and not as punctuation."""
    bare = [re.sub(_QUOTED, "", line).strip(" ") for line in lines]
    for separator in SEPARATORS:
        tight = re.compile(
            f"{re.escape(separator)}(?! )" if separator in ",;" else f"[{separator}]"
        )
        if sum(bool(tight.search(line)) for line in bare) > 0.8 * len(lines):
            return separator
    return None


def continuations(cells: list[str]) -> set[int]:
    """The indexes of cells that begin with a space, and so probably continue a sentence."""
    return {at for at, cell in enumerate(cells) if at and cell.startswith(" ") and cell.strip()}


def rejoin(cells: list[str], separator: str, indexes: Container[int]) -> list[str]:
    """Join each cell at these indexes to the cell before it."""
    starts = [at for at in range(len(cells)) if at not in indexes]
    return [separator.join(cells[start:end]) for start, end in pairwise([*starts, len(cells)])]
