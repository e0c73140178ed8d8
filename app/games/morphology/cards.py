"""A word card, and which guesses name it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field, field_validator

from app import engine
from app.engine import Content, Deck, Invalid, Text, fold
from app.games.morphology.options import Options

FEWEST_CARDS = 6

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


def _is_blank(text: str) -> bool:
    # Letter by letter, since folding a long run of accents takes quadratic time.
    return not (text.strip() if text.isascii() else any(map(fold, set(text))))


def _tidy(text: str) -> str:
    # Guesses are shown to everybody, and a control character could rewrite their terminal.
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(c) == "Cc" else c for c in text)
    if _is_blank(text):
        raise ValueError(Text("a word cannot be blank"))
    return " ".join(text.split())


Word = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_tidy)]


class Card(engine.Card):
    word: Word = Field(examples=["house"])
    synonyms: tuple[Word, ...] = Field((), max_length=20, fail_fast=True)
    """Other right answers: a list, or one text with `|`, `,` or `;` between them."""
    hard: bool = False

    @field_validator("synonyms", mode="before")
    @classmethod
    def _split(cls, value: Any) -> Any:
        if isinstance(value, str):
            return [part for part in re.split("[|,;]", value) if not _is_blank(part)]
        return () if value is None else value

    @property
    def face(self) -> str:
        return self.word

    @property
    def piles(self) -> Iterable[str]:
        return ("hard" if self.hard else "easy",)

    def answers_to(self, guess: str) -> bool:
        return any(_same(guess, answer) for answer in (self.word, *self.synonyms))


def draw(content: Content, options: Options) -> Card:
    return content.draw(Card, *_piles(options))


def check_deck(options: Options, deck: Deck) -> None:
    """Refuses a deck so small that players would know the word before it was built."""
    if (playable := deck.pile(*_piles(options)).bit_count()) < FEWEST_CARDS:
        problem = Text(
            "Morphology needs at least {needed} cards, and `{option}` leaves {count} of this "
            "deck's. Try `mixed`",
            count=playable,
            needed=FEWEST_CARDS,
            option=options.words,
        )
        raise Invalid("options.words", problem)


def _piles(options: Options) -> list[str]:
    return [] if options.words == "mixed" else [options.words]


def _same(guess: str, answer: str) -> bool:
    """Articles, plurals and punctuation do not count, nor whether words are run together."""
    said, meant = _words(guess), _words(answer)
    if _alike("".join(said), "".join(meant)):
        return True
    said, meant = _without_articles(said), _without_articles(meant)
    if _alike("".join(said), "".join(meant)):
        return True
    return len(said) == len(meant) and all(map(_alike, said, meant))


@lru_cache(4096)
def _words(text: str) -> tuple[str, ...]:
    plain = fold(text).replace("'", "").replace("&", " and ")
    spaced = "".join(" " if unicodedata.category(c).startswith("P") else c for c in plain)
    return tuple(spaced.split()) or (plain,)


def _without_articles(words: tuple[str, ...]) -> tuple[str, ...]:
    # The last word is never an article: `vitamin A`.
    return *(word for word in words[:-1] if word not in _ARTICLES), words[-1]


def _alike(one: str, other: str) -> bool:
    return one in _with_plurals(other) or other in _with_plurals(one)


@lru_cache(4096)
def _with_plurals(word: str) -> frozenset[str]:
    return frozenset([word, *(ending.sub(plural, word, 1) for ending, plural in _PLURALS)])
