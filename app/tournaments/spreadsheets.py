"""The standings and the results as CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

from app.common.people import People
from app.tournaments.documents import name_of, ranking, url_of
from app.tournaments.scoring import in_points, lines
from app.tournaments.tournament import Tournament

STANDINGS = "rank,entrant,name,points,score,wins,draws,losses,byes,buchholz,sonneborn_berger"
RESULTS = "round,table,entrant,name,opponents,result,rank,points,score,corrected,session"

# What starts with a letter and is still a value, in English, French, German or Spanish.
_MONTHS = (
    "jan|ene|f[eé][bv]|m[aä]r|mrz|a[bpv]r|ma[iy]|ju[iln]|aug|ago|ao[uû]|sep|o[ck]t|nov|d[eéi][cz]"
)
_VALUE = re.compile(
    rf"(true|false|vrai|faux|wahr|falsch|verdadero|falso)$|({_MONTHS})[^\W\d]*\W*\d", re.IGNORECASE
)


def standings_csv(tournament: Tournament, people: People) -> bytes:
    rows = (
        dict(standing) | dict(standing.tiebreaks) | {"name": _as_text(standing.name)}
        for standing in ranking(tournament, people)
    )
    return _csv(STANDINGS, ([row[column] for column in STANDINGS.split(",")] for row in rows))


def results_csv(tournament: Tournament, people: People) -> bytes:
    names = {entrant.id: _as_text(name_of(entrant, people)) for entrant in tournament.entrants}
    rows = []
    for line in lines(tournament):
        row: dict[str, object] = line._asdict()
        row |= {"name": names[line.entrant], "result": line.verdict}
        row["points"] = in_points(line.points)
        if line.table is not None:
            table = tournament.round(line.round).tables[line.table]
            row["opponents"] = "; ".join(names[id] for id in table.entrants if id != line.entrant)
            row["corrected"] = "true" if table.ruling else "false"
            row["session"] = url_of(tournament, table)
        rows.append([row.get(column) for column in RESULTS.split(",")])
    return _csv(RESULTS, rows)


def _csv(header: str, rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    text.write(f"{header}\r\n")
    # The quotes keep a name whole where both commas and semicolons separate cells.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without the byte order mark, Excel takes the file for Latin-1.
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Where cells are split at semicolons, each part is a cell in spite of the quotes."""
    return re.sub(r"[^; ][^;]*", lambda part: _marked(part[0]), name)


def _marked(part: str) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula, number or date."""
    starts_as_text = part[0].isalpha() or unicodedata.category(part[0]) == "So"  # Emoji.
    return part if starts_as_text and not _VALUE.match(part.rstrip()) else f"'{part}"
