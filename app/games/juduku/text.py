"""Questions and answers, as people type them."""

from typing import Annotated
from unicodedata import category

from pydantic import AfterValidator, StringConstraints

from app.engine import Text, fold


def _one_line(text: str) -> str:
    # With a line break, an answer could pass for the server's own words in a chat.
    if not text.isprintable():
        text = "".join(" " if category(c) == "Cc" else c for c in text)
    line = " ".join(text.split())
    if not fold(line):
        raise ValueError(Text("it is blank: write at least one character"))
    return line


Line = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=300),
    AfterValidator(_one_line),
]


def gist(answer: str) -> str:
    """The form in which answers are compared: without case, accents, spaces or punctuation."""
    folded = fold(answer)
    return "".join(c for c in folded if c != " " and category(c)[0] != "P") or folded
