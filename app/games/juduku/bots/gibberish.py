"""Telling words, even invented or misspelt ones, from a fist on the keyboard."""

import re
from functools import lru_cache
from unicodedata import category

from app.engine import WordList, fold

_KEYBOARD_ROWS = "qwertyuiop asdfghjkl zxcvbnm abcdefgh"
_MOST_ODD = 0.45
"""The share of an answer's runs of three letters that may be in no common word."""
_FEWEST_ODD = 3
"""Fewer odd runs than this may be an abbreviation or a slip."""
_EXCUSED = re.compile(r"\b(?:[Zz]z+|[Mm]m+|[Pp]f+t|[A-Z][A-Z0-9]{0,2}|a(?= ))\b")
"""Noises, initials and the article, which do not look like words."""
_OVER_AND_OVER = re.compile(r"^(.{3,4})\1+$")
_STRETCHED = re.compile(r"(.)\1{2,}")


def is_gibberish(text: str, question: str, words: WordList) -> bool:
    if not any(category(c)[0] in "LN" or category(c) == "So" for c in text):
        return True
    typed = _words_in(_EXCUSED.sub("", text))
    if typed and all(_is_drumming(word) and word not in words for word in typed):
        return True
    if not _is_english(question, words):
        return False
    runs = [run for word in typed for run in _runs(_STRETCHED.sub(r"\1", word))]
    odd = sum(run not in _english_runs(words) for run in runs)
    return odd >= max(_FEWEST_ODD, _MOST_ODD * len(runs)) and not all(w in words for w in typed)


def _words_in(text: str) -> list[str]:
    return re.findall("[a-z]+", fold(text).replace("'", ""))


def _is_drumming(word: str) -> bool:
    """`x`, `aaaa`, `asdf`, `lkjh` or `asdasd`."""
    word = _OVER_AND_OVER.sub(r"\1", word)
    along_a_row = len(word) > 2 and (word[:5] in _KEYBOARD_ROWS or word[4::-1] in _KEYBOARD_ROWS)
    return along_a_row or len(set(word)) == 1


def _is_english(question: str, words: WordList) -> bool:
    """Spelling is judged only in English, and a custom deck may be in any language."""
    asked = [word for word in _words_in(question) if len(word) > 2]
    return sum(word in words for word in asked) > len(asked) / 2


def _runs(word: str) -> list[str]:
    spaced = f" {word} "
    return [spaced[at : at + 3] for at in range(len(word))]


@lru_cache(maxsize=1)
def _english_runs(words: WordList) -> frozenset[str]:
    common = (word for length in range(3, 9) for word in words.common(length))
    return frozenset(run for word in common for run in _runs(word))
