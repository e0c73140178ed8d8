"""Moving pieces, and where they land with closed eyes or the weak hand."""

from dataclasses import replace
from math import fmod, hypot

from app.engine import Chance, Listing, Moment, Refusal, Text
from app.games.morphology.actions import Arrange, Placement
from app.games.morphology.events import Arranged
from app.games.morphology.options import Twist
from app.games.morphology.pieces import SIZE, STRING_LENGTH, Placed, Points, length
from app.games.morphology.state import Build, State

# How far a piece may land from where it was aimed, in units and in degrees.
SLIPS: dict[Twist | None, tuple[int, int]] = {"eyes_closed": (60, 0), "weak_hand": (30, 20)}


def arrange(state: State, seat: int, action: Arrange, moment: Moment) -> State:
    build = state.build_of(state.roster.side_of(seat))
    assert build
    _check(state, build, action.touched)

    table = {piece.id: piece for piece in build.pieces}
    landed = (_land(aim, state.twist, moment.chance) for aim in action.pieces)
    moved = tuple(piece for piece in landed if table.get(piece.id) != piece)
    removed = tuple(id for id in action.remove if table.pop(id, None))
    table.update((piece.id, piece) for piece in moved)

    if moved or removed:
        arranged = Arranged(seat=seat, team=build.team, pieces=moved, removed=removed)
        if state.blind(seat):
            watching = (other for other in state.roster.present if other != seat)
            moment.announce(arranged, to=watching, and_spectators=not state.blind(None))
        else:
            moment.announce(arranged)
    pieces = sorted(table.values(), key=lambda piece: piece.layer)
    return state.with_build(replace(build, pieces=tuple(pieces)))


def _check(state: State, build: Build, touched: list[str]) -> None:
    """Looks only at what was sent, so that no refusal can tell where a piece lies."""
    allowed = state.allowed(build)
    if forbidden := [id for id in touched if id not in allowed]:
        detail = Text(
            "This turn you may use only {allowed_ids}, not {forbidden_ids}.",
            allowed_ids=Listing(allowed),
            forbidden_ids=Listing(forbidden, "or"),
        )
        raise Refusal("piece_not_allowed", detail)
    if state.twist == "weak_hand" and len(touched) > 1:
        detail = Text("Your weak hand moves one piece at a time. Send just one.")
        raise Refusal("one_piece_only", detail)


def _land(aim: Placement, twist: Twist | None, chance: Chance) -> Placed:
    reach, degrees = SLIPS.get(twist, (0, 0))
    x, y, rotation, points = aim.x, aim.y, aim.rotation, aim.points
    if reach and points:
        points = _drift(points, _slip(reach, chance), _slip(reach, chance))
    elif reach and x is not None and y is not None:
        x, y = _shift((x, y), _slip(reach, chance))
        rotation = fmod(rotation + _up_to(degrees, chance), 360)
    return Placed(id=aim.id, x=x, y=y, rotation=rotation, layer=aim.layer, points=points)


def _drift(points: Points, first: complex, last: complex) -> Points:
    """Shifts the string's points, by an offset that changes evenly from `first` to `last`."""
    step = (last - first) / (len(points) - 1)
    drifted = tuple(_shift(point, first + step * at) for at, point in enumerate(points))
    if length(drifted) <= STRING_LENGTH:
        return drifted
    return tuple(_shift(point, first) for point in points)


def _shift(point: tuple[float, float], slip: complex) -> tuple[float, float]:
    """Moves a point by `slip`, but not off the table."""
    x, y = point[0] + int(slip.real), point[1] + int(slip.imag)
    return min(max(x, 0), SIZE), min(max(y, 0), SIZE)


def _slip(reach: int, chance: Chance) -> complex:
    """A random offset. It uses no trigonometry, so that replays match on every machine."""
    while True:
        across, down = _up_to(reach, chance), _up_to(reach, chance)
        if hypot(across, down) <= reach:
            return complex(across, down)


def _up_to(most: int, chance: Chance) -> int:
    return chance.below("slip", 2 * most + 1) - most
