"""Choosing pieces, and deciding where each of them will go."""

from cmath import phase, rect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import degrees, radians

from app.engine import Chance
from app.games.morphology.bots.library import Subject
from app.games.morphology.bots.notation import Sculpture
from app.games.morphology.pieces import IDS, PIECES, SIZE, STRING, Kind, Placed, length

# What a bot picks before it has seen the word, best first.
_FAVOURITES = ("string", "stick", "black bead", "stick", "black bead", "ring", "stick", "stick")
# How much of a picture one piece is, as a length of line.
_SIZES: dict[Kind, float] = {
    "stick": 260, "ring": 440, "barrel": 400, "person": 400, "cube": 100, "bead": 100,
}  # fmt: skip
_STAND_INS: list[set[Kind]] = [{"bead", "cube"}, {"ring", "barrel"}]
_MARGIN = 130
_TILT = 4


def favourite(pool: Sequence[str], picked: Sequence[str]) -> str:
    wanted = Counter(PIECES[id].name for id in picked)
    for name in _FAVOURITES:
        wanted[name] -= 1
        if wanted[name] < 0 and (alike := [id for id in pool if PIECES[id].name == name]):
            return alike[0]
    return pool[0]


@lru_cache(256)  # A builder asks again at each of its moves.
def plan(subject: Subject, allowed: tuple[str, ...], shake: int, seed: str) -> Sculpture:
    """Empty if it cannot be built. Each piece is up to `shake` units out of place."""
    luck = Chance(seed)
    if len(allowed) == len(IDS):
        sculpture = luck.pick("build", [each for form, each in subject.builds if form == "full"])
    else:
        attempts = (_make_do(sculpture, allowed) for _, sculpture in subject.builds)
        _, sculpture = max(attempts, key=lambda attempt: attempt[0])
    return _varied(sculpture, shake, luck) if sculpture else ()


def _make_do(model: Sculpture, allowed: Sequence[str]) -> tuple[float, Sculpture]:
    """A copy in these pieces, and its merit: what it shows, less what it leaves out."""
    spare, stand_ins, merit = list(allowed), {}, 0.0
    for least_fit in (1, 0.8, 0.6):
        for piece in sorted(model, key=_size, reverse=True):
            fitting = (id for id in spare if _fit(piece.id, id) >= least_fit)
            if piece.id not in stand_ins and (id := next(fitting, None)):
                spare.remove(id)
                stand_ins[piece.id] = piece.model_copy(update={"id": id})
                merit += least_fit * _size(piece)
    copy: list[Placed] = []
    for piece in model:
        if piece.id in stand_ins:
            copy.append(stand_ins[piece.id])
        else:
            merit -= 2 * _size(piece)  # A part that is missing misleads.
            copy += _traced(piece, spare) if piece.id == STRING else ()
    return merit, tuple(copy)


def _size(piece: Placed) -> float:
    return length(piece.points) if piece.points else _SIZES[PIECES[piece.id].kind]


def _fit(wanted: str, at_hand: str) -> float:
    one, other = PIECES[wanted], PIECES[at_hand]
    if one.kind == other.kind:
        return 1 if one.name == other.name else 0.8
    return 0.6 if {one.kind, other.kind} in _STAND_INS else 0


def _traced(string: Placed, spare: Sequence[str]) -> Iterator[Placed]:
    """Without the string, the spare pieces are strung out along its course."""
    course = [complex(*point) for point in string.points or ()]
    steps = [(a, b) for a, b in pairwise(course) for _ in range(1 + int(abs(b - a) / 30))]
    for number, id in enumerate(spare):
        start, end = steps[int((number + 0.5) * len(steps) / len(spare))]
        middle = (start + end) / 2
        rotation = degrees(phase(end - start)) if PIECES[id].kind == "stick" else 0
        yield Placed(id=id, x=middle.real, y=middle.imag, rotation=rotation, layer=0, points=None)


def _varied(sculpture: Sculpture, shake: int, luck: Chance) -> Sculpture:
    """Perhaps mirrored, a little askew, and somewhere else on the table."""

    def up_to(most: float) -> float:
        return luck.between("shake", -most, most)

    def slide(places: list[float]) -> float:
        low, high = _MARGIN - min(places), SIZE - _MARGIN - max(places)
        return luck.between("slide", low, high) if low < high else (low + high) / 2

    facing, tilt = luck.pick("facing", (1, -1)), up_to(_TILT)
    # Shrunk a little, so that rounding cannot make the string too long.
    turn = rect(0.99, radians(tilt))
    courses = [
        [complex(facing * x, y) * turn for x, y in piece.points or [(piece.x or 0, piece.y or 0)]]
        for piece in sculpture
    ]
    points = [point for course in courses for point in course]
    shift = complex(slide([p.real for p in points]), slide([p.imag for p in points]))

    def moved(piece: Placed, course: list[complex]) -> Placed:
        if piece.points:
            return piece.model_copy(update={"points": tuple(_spot(p + shift) for p in course)})
        x, y = _spot(course[0] + shift + complex(up_to(shake), up_to(shake)))
        rotation = round(facing * piece.rotation + tilt + up_to(shake / 2), 1)
        return piece.model_copy(update={"x": x, "y": y, "rotation": rotation})

    return tuple(map(moved, sculpture, courses))


def _spot(point: complex) -> tuple[float, float]:
    x, y = (round(min(max(value, 0.0), float(SIZE)), 1) for value in (point.real, point.imag))
    return x, y
