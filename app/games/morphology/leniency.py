"""Guesses as people type them, for `lenient`. Replays are judged by these lists too."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from unicodedata import category

from app.engine import is_near_miss, umlauts_spelled_out
from app.games.morphology.matching import same, with_plurals, without_articles, words_of

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_IN_WORDS = {"n": "and", **{str(number): word for number, word in enumerate(_COUNTING.split())}}

# What people put before the word that they mean. Apostrophes are gone by now.
_LEAD_IN = re.compile(
    r"^(?:(?:i think|maybe|is it|is that|its|it is|thats|that is|(?:it )?looks like|how about) )+"
)
_COUNT = re.compile(rf"^(?:{'|'.join(_COUNTING.split()[1:])}|some) ")

# Stems are listed wherever a rule would join two words, such as `four` and `for`.
_AMERICAN = [
    (re.compile(british), american)
    for british, american in [
        (r"(arb|arm|col|fav|flav|hon|hum|lab|neighb|od|parl|rum|sav|vap|avi|glam)our", r"\1or"),
        (r"(cent|theat|met|lit|fib|sab|spect|scept|calib|mit)re(?=s?$)", r"\1er"),
        (r"(?<=\w{3})([iy])s(?=e[drs]?$|ers$|ing$|ation)", r"\1z"),
        (r"(trav|jew|mod|tunn|lab|canc|marv|snork)ell", r"\1el"),
        (r"(?<=log)ue(?=s?$)", ""),
        (r"(def|off|lic)ence", r"\1ense"),
        ("aeroplane", "airplane"),
        ("aluminium", "aluminum"),
        ("axe$", "ax"),
        ("cheque", "check"),
        ("chilli", "chili"),
        ("^cosy", "cozy"),
        ("disc(?=s?$)", "disk"),
        ("doughnut", "donut"),
        ("draught", "draft"),
        ("grey", "gray"),
        ("jewelery", "jewelry"),
        ("^kerb", "curb"),
        ("mould", "mold"),
        ("moustache", "mustache"),
        ("omelette", "omelet"),
        ("plough", "plow"),
        ("programme(?=s?$)", "program"),
        ("pyjama", "pajama"),
        ("racquet", "racket"),
        ("^tyre", "tire"),
        ("yoghurt", "yogurt"),
    ]
]


def names(guess: str, answers: Sequence[str]) -> bool:
    return any(same(said, meant) for said, meant in product(_readings(guess), _forms(answers)))


def near_misses(guess: str, answers: Sequence[str]) -> list[str]:
    """The readings of the guess that are a slip of the finger away from one of the answers."""
    spellings = {*answers, *_forms(answers)}
    meant = {plural for form in spellings for plural in with_plurals(_run_together(form))}
    said = set(map(_run_together, _readings(guess)))
    return sorted(typed for typed in said if any(is_near_miss(typed, word) for word in meant))


def _readings(guess: str) -> set[str]:
    """The guess whole, without a lead-in such as `is it`, and without a count as well."""
    whole = _forms([guess])
    bare = {_LEAD_IN.sub("", form) for form in whole}
    return whole | bare | {_COUNT.sub("", form) for form in bare}


def _forms(texts: Iterable[str]) -> set[str]:
    """Each text in plain words, with its umlauts both as one letter and as two."""
    forms = set()
    for text in texts:
        for spelling in (text, umlauts_spelled_out(text)):
            words = [_IN_WORDS.get(word, word) for word in words_of(_without_symbols(spelling))]
            forms.add(" ".join(map(_american, words)))
    return forms - {""}


def _without_symbols(text: str) -> str:
    """An emoji goes, with the selector that may follow it, and a `+` between words is `and`."""
    text = re.sub(r"(?<=\w)\s*\+\s*(?=\w)", " and ", text)
    return "".join(" " if category(c) in ("So", "Sk") or c == "\ufe0f" else c for c in text)


@lru_cache(4096)
def _american(word: str) -> str:
    for british, american in _AMERICAN:
        word = british.sub(american, word)
    return word


def _run_together(text: str) -> str:
    return "".join(without_articles(words_of(text)))
