"""Quotes parts of the file in notes and errors."""

from collections.abc import Sequence

MAX_QUOTED_LINES = 8
MAX_QUOTE_LENGTH = 50


def quote(text: str) -> str:
    shown = "".join(c if c.isprintable() else " " for c in text[:MAX_QUOTE_LENGTH]).strip()
    return f"“{shown}{'…' * (len(text) > MAX_QUOTE_LENGTH)}”"


def quote_lines(texts: Sequence[tuple[int, str]]) -> str:
    quoted = ", ".join(f"{quote(text)} (line {line})" for line, text in texts[:MAX_QUOTED_LINES])
    return (
        f"{quoted} and {len(texts) - MAX_QUOTED_LINES:,} more"
        if texts[MAX_QUOTED_LINES:]
        else quoted
    )
