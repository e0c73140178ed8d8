"""Reads builds that are written as text. docs/games/morphology-builds.md explains the notation."""

import re
from cmath import phase, rect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, degrees, radians

from app.games.morphology.pieces import (
    BOX,
    PIECES,
    SIZE,
    STRING,
    STRING_LENGTH,
    STRING_POINTS,
    Placed,
    length,
)

Sculpture = tuple[Placed, ...]
"""From the bottom up, which is also the order in which a bot lays the pieces."""

UNIT = SIZE // 100
FORMS = ("string", "five", "full")

_IDS = {
    piece.name: [other.id for other in BOX.pieces if other.name == piece.name]
    for piece in BOX.pieces
}
_SPANS = {"person": 8, "bead": 4.8, "cube": 6, "stick": 26, "ring": 15.8, "barrel": 10.6}
"""The room that one piece takes up in a row."""
_CURVE_STEP = 2.0

_NUMBER = r"(-?\d+(?:\.\d+)?)"
_POINT = f"{_NUMBER},{_NUMBER}"


@dataclass(slots=True)
class Entry:
    word: str
    theme: str
    builds: list[tuple[str, Sculpture]] = field(default_factory=list)
    """Each with its form. A word may have several of one form."""


@dataclass(slots=True)
class Notebook:
    """All that one file says."""

    entries: list[Entry] = field(default_factory=list)
    themes: dict[str, list[str]] = field(default_factory=dict)
    """For each theme, the words that belong to it but have no build."""


def read(text: str) -> Notebook:
    """Raises a `ValueError` that has a line for every fault."""
    notebook, faults = Notebook(), []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            _read_line(line.partition("#")[0].strip(), notebook)
        except ValueError as fault:
            faults.append(f"line {number}: {fault}")
    if faults:
        raise ValueError("\n".join(faults))
    return notebook


def _read_line(line: str, notebook: Notebook) -> None:
    if heading := re.fullmatch(r"\[(.+)\](.*)", line):
        if heading[1] in notebook.themes:
            raise ValueError(f"the theme `{heading[1]}` is there already")
        notebook.themes[heading[1]] = re.findall(r"[^,\s][^,]*", heading[2])
    elif ":" in line:
        form, _, parts = line.partition(":")
        if not notebook.entries:
            raise ValueError("a build must come after its word")
        builds = notebook.entries[-1].builds
        builds.append((form, _build(form, parts.strip(), builds[-1][1] if builds else ())))
    elif re.search(_POINT, line):
        raise ValueError("a build is one line, which starts with `string:`, `five:` or `full:`")
    elif line:
        notebook.entries.append(Entry(line, theme=next(reversed(notebook.themes), "")))


def _build(form: str, parts: str, above: Sculpture) -> Sculpture:
    if form not in FORMS:
        raise ValueError(f"a build starts with `string:`, `five:` or `full:`, not `{form}:`")
    if parts.startswith("+") and not above:
        raise ValueError("`+` adds to the build above, and this word has none")
    pieces = list(above) if parts.startswith("+") else []
    for part in parts.removeprefix("+").split(";"):
        _add(part.strip(), pieces)
    if form == "five" and len(pieces) > 5:
        raise ValueError(f"`five` has {len(pieces)} pieces")
    if form == "string" and [piece.id for piece in pieces] != [STRING]:
        raise ValueError("`string` may use only the string")
    return tuple(pieces)


def _add(part: str, pieces: list[Placed]) -> None:
    name, *rest = re.split(r"\s+(?=[-~\d]|arc\()", part)
    if name not in _IDS or not rest:
        raise ValueError(f"`{part}` is not a piece and its places; the box has {', '.join(_IDS)}")
    used = Counter(PIECES[piece.id].name for piece in pieces)[name]
    span = _SPANS.get(name.split()[-1])
    spots = [spot for place in rest for spot in _spots(place, span)] if span else [(0j, 0.0)]
    if used + len(spots) > len(_IDS[name]):
        raise ValueError(f"{used + len(spots)} × {name}, and the box has {len(_IDS[name])}")
    for id, (middle, rotation) in zip(_IDS[name][used:], spots, strict=False):
        x, y = _on_table(middle) if span else (None, None)
        points = None if span else tuple(map(_on_table, _course(rest)))
        if points and (needed := length(points)) > STRING_LENGTH:
            raise ValueError(
                f"the string is {STRING_LENGTH // UNIT} long, and this needs {ceil(needed / UNIT)}"
            )
        pieces.append(Placed(id=id, x=x, y=y, rotation=rotation, layer=0, points=points))


def _spots(place: str, span: float) -> list[tuple[complex, float]]:
    """The middle and rotation of each piece of `x,y`, `x,y/degrees` or `x,y>x,y`."""
    if one := re.fullmatch(f"{_POINT}(?:/{_NUMBER})?", place):
        return [(complex(float(one[1]), float(one[2])), float(one[3] or 0))]
    if not (row := re.fullmatch(f"{_POINT}>{_POINT}", place)):
        raise ValueError(f"`{place}` is none of `x,y`, `x,y/degrees` and `x,y>x,y`")
    start, end = complex(float(row[1]), float(row[2])), complex(float(row[3]), float(row[4]))
    reach, angle = abs(end - start), phase(end - start)
    if span == _SPANS["stick"]:
        # A row of sticks is given by its tips, and may fall a little short of them.
        count = max(1, ceil((reach - 4) / span))
        inset = rect(max(span, reach - (count - 1) * span) / 2, angle)
        start, end = start + inset, end - inset
    else:
        count = round(reach / span) + 1
    shares = [n / (count - 1) for n in range(count)] if count > 1 else [0.5]
    return [(start + (end - start) * share, round(degrees(angle))) for share in shares]


def _course(places: Sequence[str]) -> list[complex]:
    """The string's points, as close together in its bends as the rules allow."""
    knots = [knot for place in places for knot in _knots(place)]
    if not 2 <= len(knots) <= STRING_POINTS:
        raise ValueError(f"the string takes 2 to {STRING_POINTS} points, not {len(knots)}")
    step = _CURVE_STEP
    while len(points := list(_spline(knots, step))) > STRING_POINTS:
        step *= 1.15
    return points


def _knots(place: str) -> list[tuple[complex, bool]]:
    """Points that the string passes through, each with whether it bends smoothly there."""
    if point := re.fullmatch(f"(~?){_POINT}", place):
        return [(complex(float(point[2]), float(point[3])), bool(point[1]))]
    if not (arc := re.fullmatch(rf"arc\({_POINT},{_POINT},{_POINT}\)", place)):
        raise ValueError(f"`{place}` is none of `x,y`, `~x,y` and `arc(x,y,rx,ry,from,to)`")
    x, y, across, down, first, last = map(float, arc.groups())
    steps = min(STRING_POINTS, max(2, ceil(abs(last - first) / 45)))
    turns = (rect(1, radians(first + (last - first) * n / steps)) for n in range(steps + 1))
    return [
        (complex(x + across * turn.real, y + down * turn.imag), 0 < n < steps)
        for n, turn in enumerate(turns)
    ]


def _spline(knots: Sequence[tuple[complex, bool]], step: float) -> Iterator[complex]:
    """Bézier curves from knot to knot. At a smooth knot they run parallel to its neighbours."""
    padded = [knots[0], *knots, knots[-1]]
    headings = [
        rect(1, phase(after - before)) if smooth else 0j
        for (before, _), (_, smooth), (after, _) in zip(padded, knots, padded[2:], strict=False)
    ]
    yield knots[0][0]
    for ((a, _), (d, _)), (out, into) in zip(pairwise(knots), pairwise(headings), strict=True):
        count = max(1, round(abs(d - a) / step)) if out or into else 1
        # Between a smooth knot and a corner, the curve is part of a circle.
        mirror = rect(1, 2 * phase(d - a))
        out, into = out or mirror * into.conjugate(), into or mirror * out.conjugate()
        b, c = a + out * abs(d - a) / 3, d - into * abs(d - a) / 3
        for t in (n / count for n in range(1, count + 1)):
            yield (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d


def _on_table(point: complex) -> tuple[float, float]:
    x, y = round(point.real * UNIT), round(point.imag * UNIT)
    if not (0 <= x <= SIZE and 0 <= y <= SIZE):
        raise ValueError(f"{point.real:g},{point.imag:g} is off the table")
    return x, y
