"""Questions and answers, as people type them."""

from typing import Annotated
from unicodedata import category

from pydantic import AfterValidator, StringConstraints

from app.engine import Text, fold, one_line


def _tidy(text: str) -> str:
    if not fold(line := one_line(text)):
        raise ValueError(Text("it is blank: write at least one character"))
    return line


Line = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=300),
    AfterValidator(_tidy),
]


def gist(answer: str) -> str:
    """The form in which answers are compared: without case, accents, spaces or punctuation."""
    folded = fold(answer)
    return "".join(c for c in folded if c != " " and category(c)[0] != "P") or folded
