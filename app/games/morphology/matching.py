"""Whether a guess is the same words as an answer."""

import re
import unicodedata
from functools import lru_cache

from app.engine import fold

_ARTICLES = {"a", "an", "the"}
_PLURALS = [
    (re.compile(f"(?:{singular})$"), plural)
    for singular, plural in [
        ("(?<!s)", "s"),
        ("(?<=[sxzo])|(?<=[cs]h)", "es"),
        ("(?<=[^aeiou])y", "ies"),
        ("(?<=i)fe|(?<=l)f|(?<=ar|ea|oa|oo)f|(?<=thie)f", "ves"),
        ("quiz", "quizzes"),
        ("bus", "busses"),
        ("us", "i"),
        ("(?<=enn|arv|mul|bul|ebr|alg)a", "ae"),
        ("(?<=[aey])sis", "ses"),
        ("(?<=ort|ert|ind|atr|end|hel)[ei]x", "ices"),
        ("(?<=ari|ori|adi|edi|eri)um", "a"),
        ("(?<=eau)", "x"),
        ("man", "men"),
        ("child", "children"),
        ("person", "people"),
        ("foot", "feet"),
        ("tooth", "teeth"),
        ("goose", "geese"),
        ("mouse", "mice"),
        ("^louse", "lice"),
        ("^die", "dice"),
        ("ox", "oxen"),
    ]
]


def same(guess: str, answer: str) -> bool:
    """Articles, plurals and punctuation do not count, nor whether words are run together."""
    said, meant = words_of(guess), words_of(answer)
    if _alike("".join(said), "".join(meant)):
        return True
    said, meant = without_articles(said), without_articles(meant)
    if _alike("".join(said), "".join(meant)):
        return True
    return len(said) == len(meant) and all(map(_alike, said, meant))


@lru_cache(4096)
def words_of(text: str) -> tuple[str, ...]:
    plain = fold(text).replace("'", "").replace("&", " and ")
    spaced = "".join(" " if unicodedata.category(c).startswith("P") else c for c in plain)
    return tuple(spaced.split()) or (plain,)


def without_articles(words: tuple[str, ...]) -> tuple[str, ...]:
    # The last word is never an article: `vitamin A`.
    return *(word for word in words[:-1] if word not in _ARTICLES), words[-1]


def _alike(one: str, other: str) -> bool:
    return one in with_plurals(other) or other in with_plurals(one)


@lru_cache(4096)
def with_plurals(word: str) -> frozenset[str]:
    return frozenset([word, *(ending.sub(plural, word, 1) for ending, plural in _PLURALS)])
