"""Regular expressions over a long text, a part at a time.

A search holds the GIL until it returns. Over a megabyte that would hold up the event loop.
"""

import re
from collections.abc import Iterator

WINDOW = 20_000


def slices(text: str) -> Iterator[str]:
    """The text, cut anywhere."""
    return (text[at : at + WINDOW] for at in range(0, len(text), WINDOW))


def blocks(text: str) -> Iterator[str]:
    """The text, cut after line ends. A block is long only if its last line is."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + WINDOW) + 1 or len(text)
        yield text[start:end]
        start = end


def find_all(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """As `finditer`, for a pattern with no flags that cannot match an empty string."""
    if len(text) <= 2 * WINDOW:
        yield from pattern.finditer(text)
        return
    up_to_match, at = re.compile(f"(?s:.{{0,{WINDOW}}}?)(?={pattern.pattern})"), 0
    while at < len(text):
        if (gap := up_to_match.match(text, at)) and (found := pattern.match(text, gap.end())):
            yield found
            at = found.end()
        else:
            at += WINDOW


def replace_all(pattern: re.Pattern[str], text: str, keep_group: int | None = None) -> str:
    """Removes each match, except for one group of it. No match may span lines."""
    parts = []
    for block in blocks(text):
        if len(block) <= 2 * WINDOW:
            parts.append(pattern.sub(rf"\{keep_group}" if keep_group else "", block))
            continue
        at = 0
        for found in find_all(pattern, block):
            parts += block[at : found.start()], found[keep_group] if keep_group else ""
            at = found.end()
        parts.append(block[at:])
    return "".join(parts)
