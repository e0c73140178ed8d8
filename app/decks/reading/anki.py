"""Reads Anki's plain text export, whose first lines are settings such as `#separator:tab`."""

import html
import re

from app.decks.reading.splitting import split

_SETTING = r"#(separator|html|tags|columns|deck|notetype|(?:guid|notetype|deck|tags) column):(.*)\n"
_SETTINGS = re.compile(f"(?:{_SETTING}){{1,10}}")
_SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_BREAK = re.compile(r"(?i)</?(?:br|div|p|li)\b[^<>]*>")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|\[sound:[^\[\]]*\]")


def to_tsv(text: str) -> str | None:
    """The notes' fields as TSV, with line numbers kept. None if this is not an Anki export."""
    if not (preamble := _SETTINGS.match(text)):
        return None
    settings = dict(re.findall(_SETTING, preamble[0]))
    named = settings.get("separator", "").lower()
    separator = named if named in _SEPARATORS.values() else _SEPARATORS.get(named, "\t")
    metadata = {place.strip() for name, place in settings.items() if name.endswith(" column")}
    table, line = [], 1
    for row in split("\n" * preamble[0].count("\n") + text[preamble.end() :], separator):
        cells = [cell for at, cell in enumerate(row.cells, 1) if str(at) not in metadata]
        if settings.get("html", "").strip() == "true":
            cells = [html.unescape(_MARKUP.sub("", _BREAK.sub(" ", cell))) for cell in cells]
        quoted = ('"{}"'.format(" ".join(cell.split()).replace('"', '""')) for cell in cells)
        table.append("\n" * (row.line - line) + "\t".join(quoted))
        line = row.line
    return "".join(table)
