"""What a bot sees on a table: a vector, such that things that look alike lie close together.

An outline of string, of sticks or of cubes in a row is the same outline, wherever it stands and
whatever its size. The method is the usual one for sketches: coarse maps of where the lines of each
slant run. Maps of the colours are added.
"""

from cmath import phase, rect
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, hypot, log, radians, sqrt, tau
from typing import NamedTuple

from app.games.morphology.pieces import PIECES, Kind, Placed

Vector = tuple[float, ...]

_COLOURS = ("red", "yellow", "green", "blue", "black", "white")
_SLANTS = [rect(1, tau * n / 4) for n in range(4)]
_OUTLINES: dict[Kind, Sequence[complex]] = {
    "stick": (-130, 130),
    "person": (-75j, 75j),
    "barrel": (-50 - 65j, 50 - 65j, 50 + 65j, -50 + 65j, -50 - 65j),
    "ring": [rect(70, tau * n / 12) for n in range(13)],
}
_STEP = 30
_DOT = 80
"""A bead or cube counts as much as this length of line."""
_NEIGHBOURS = 130
"""Beads and cubes that are this close make a line."""
_LONG = 0.6
"""On a scale from 0 for a circle to 1 for a line: twice as long as it is wide."""


class Dab(NamedTuple):
    """A short stretch of a line, or a bead or cube."""

    at: complex
    weight: float
    slant: complex
    """A vector at twice its angle, so that opposite headings agree. 0 for a lone dot."""
    kind: Kind
    colour: str | None = None


def ink(pieces: Sequence[Placed]) -> list[Dab]:
    dabs: list[Dab] = []
    dots = []
    for piece in pieces:
        look, at = PIECES[piece.id], complex(piece.x or 0, piece.y or 0)
        if piece.points:
            dabs += _line([complex(*point) for point in piece.points], look.kind)
        elif outline := _OUTLINES.get(look.kind):
            turn = rect(1, radians(piece.rotation))
            dabs += _line([at + point * turn for point in outline], look.kind)
        else:
            dots.append(Dab(at, _DOT, 0, look.kind, colour=look.name.split()[0]))
    for dot in dots:
        gaps = (other.at - dot.at for other in dots)
        near = [_slant(gap) for gap in gaps if 0 < abs(gap) < _NEIGHBOURS]
        dabs.append(dot._replace(slant=sum(near) / len(near)) if near else dot)
    return dabs


def mirrored(dabs: Iterable[Dab]) -> list[Dab]:
    return [dab._replace(at=-dab.at.conjugate(), slant=dab.slant.conjugate()) for dab in dabs]


def turned(dabs: Iterable[Dab], turn: complex) -> list[Dab]:
    return [dab._replace(at=dab.at * turn, slant=dab.slant * turn**2) for dab in dabs]


def laid_flat(dabs: Sequence[Dab]) -> list[Dab] | None:
    """A long thing, turned so that it runs from side to side. None for anything else."""
    offsets = _offsets(dabs)
    axis = sum(at**2 * share for at, share in offsets)
    if abs(axis) <= _LONG * sum(abs(at) ** 2 * share for at, share in offsets):
        return None
    return turned(dabs, rect(1, -phase(axis) / 2))


def look_of(dabs: Sequence[Dab]) -> Vector:
    """The factors say how much each aspect counts."""
    dabs, proportion = _framed(dabs)
    lines = (_map(((dab.at, _along(dab, slant)) for dab in dabs), 6) for slant in _SLANTS)
    colours = [_map(((dab.at, 1) for dab in dabs if dab.colour == c), 3) for c in _COLOURS]
    rings = _map(((dab.at, 1) for dab in dabs if dab.kind == "ring"), 3)
    people = sum(dab.weight for dab in dabs if dab.kind == "person") / 150
    return (
        *_aspect(1, (cell for cells in lines for cell in cells)),
        *_aspect(0.45, (cell for cells in colours for cell in cells)),
        *_aspect(0.4, map(sum, colours)),
        *_aspect(0.25, rings),
        0.45 * sqrt(people),
        0.45 * log(proportion),
    )


def _line(points: Sequence[complex], kind: Kind) -> Iterator[Dab]:
    for start, end in pairwise(points):
        reach = end - start
        count = ceil(round(abs(reach)) / _STEP)
        for n in range(count):
            yield Dab(start + reach * (n + 0.5) / count, abs(reach) / count, _slant(reach), kind)


def _slant(heading: complex) -> complex:
    return rect(1, 2 * phase(heading))


def _along(dab: Dab, slant: complex) -> float:
    """A dab's weight is shared between the two slants that are nearest to its own."""
    share = 1 - abs(phase(dab.slant / slant)) * len(_SLANTS) / tau
    return dab.weight * abs(dab.slant) * max(0, share)


def _framed(dabs: Sequence[Dab]) -> tuple[list[Dab], float]:
    """The dabs, moved and scaled to fill the unit square, and their width over their height.

    It goes by the spread of the ink and not by its edges, so that a stray piece does little harm.
    A thin thing is widened only half of the way to a square.
    """
    offsets = _offsets(dabs)
    across = hypot(_STEP / 2, sqrt(sum(at.real**2 * share for at, share in offsets)))
    down = hypot(_STEP / 2, sqrt(sum(at.imag**2 * share for at, share in offsets)))
    size = hypot(across, down) / sqrt(2)
    width, height = 4 * sqrt(across * size), 4 * sqrt(down * size)
    framed = [
        Dab(complex(at.real / width + 0.5, at.imag / height + 0.5), *dab[1:])
        for dab, (at, _) in zip(dabs, offsets, strict=True)
    ]
    return framed, across / down


def _offsets(dabs: Sequence[Dab]) -> list[tuple[complex, float]]:
    """Each dab's place from the middle of the ink, and its share of the ink."""
    total = sum(dab.weight for dab in dabs)
    middle = sum(dab.at * dab.weight for dab in dabs) / total
    return [(dab.at - middle, dab.weight / total) for dab in dabs]


def _map(marks: Iterable[tuple[complex, float]], size: int) -> list[float]:
    """A grid over the unit square. Each mark is shared among the four cells around it."""
    cells, last = [0.0] * size**2, size - 1.001
    for at, weight in marks:
        if weight:
            column, right = divmod(min(max(at.real * size - 0.5, 0), last), 1)
            row, below = divmod(min(max(at.imag * size - 0.5, 0), last), 1)
            cell = int(row * size + column)
            cells[cell] += weight * (1 - right) * (1 - below)
            cells[cell + 1] += weight * right * (1 - below)
            cells[cell + size] += weight * (1 - right) * below
            cells[cell + size + 1] += weight * right * below
    return cells


def _aspect(length: float, amounts: Iterable[float]) -> Vector:
    """Square roots make it matter more that something is there than how much of it is."""
    return scaled_to(length, map(sqrt, amounts))


def scaled_to(length: float, numbers: Iterable[float]) -> Vector:
    vector = tuple(numbers)
    factor = length / (hypot(*vector) or 1)
    return tuple([number * factor for number in vector])
