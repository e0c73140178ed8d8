"""Questions that ask for several things, and the things that an answer names."""

import re

from app.engine import fold
from app.games.juduku.text import gist

_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "2": 2, "3": 3, "4": 4, "5": 5}
_ASKS_FOR_A_LIST = re.compile(rf"(?:name|list) ({'|'.join(_NUMBERS)}) ")
_NUMBERING = re.compile(r"\b\d[.)] ")
_PUNCTUATION = re.compile(r"[,;/]")
_BETWEEN_ITEMS = re.compile(r"[,;/&+.!?]| - |\b(?:and|or|then|plus)\b")
_LITTLE_WORDS = frozenset(["a", "an", "the", "my", "your", "some", "of"])


def items_wanted(question: str) -> int:
    asks = _ASKS_FOR_A_LIST.match(fold(question))
    return _NUMBERS[asks[1]] if asks else 1


def items(answer: str) -> set[str]:
    """The different things named. People in a hurry leave out commas, and then each word is one."""
    plain = _NUMBERING.sub(",", fold(answer))
    parts = _BETWEEN_ITEMS.split(plain)
    named = [[word for word in part.split() if word not in _LITTLE_WORDS] for part in parts]
    if _PUNCTUATION.search(plain):
        return {gist(" ".join(words)) for words in named if words}
    return {gist(word) for words in named for word in words}
