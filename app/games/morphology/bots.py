"""The filler bot. It places pieces at random and guesses random words."""

from app.engine import Action, Bot, Chance, Observation, ms
from app.games.morphology.actions import Accept, Arrange, Begin, Guess, Pick, Placement, Rule
from app.games.morphology.options import Options
from app.games.morphology.pieces import SIZE, STRING
from app.games.morphology.rules import PACE_MS
from app.games.morphology.view import Table, View

PIECES_USED = 5
ACCEPTS = 0.6
"""In spoken play, the share of its builds that it ends with `accept`."""

_MIDDLE = range(SIZE // 4, 3 * SIZE // 4)

Seen = Observation[Options, View]


def _pace(observation: Seen) -> int | None:
    options, view = observation.options, observation.view
    if view.phase == "intercepting":
        guessing = view.intercepting == observation.roster.side_of(observation.seat)
        return min(2000, ms(options.intercept_s) // 4) if guessing else None
    if view.phase != "building":
        return min(700, ms(options.wait_s) // 10)
    if (table := _own_table(observation)) is None:
        return None
    if observation.seat in view.builders:
        if _spare(observation, table):
            return min(700, ms(options.build_s) // 10)
        return min(6000, ms(options.build_s) // 4) if _will_accept(observation) else None
    if not table.pieces and not options.spoken:
        return None
    return max(min(6000, ms(options.build_s) // 4), PACE_MS if view.guesses else 0)


def _move(observation: Seen) -> Action | None:
    match observation.view.phase:
        case "picking":
            return Pick(piece=observation.luck.pick("piece", observation.view.pool))
        case "ready":
            return Begin()
        case "ruling":
            return Rule(upheld=False)
    building = observation.seat in observation.view.builders
    return _build(observation) if building else _guess(observation)


def _build(observation: Seen) -> Arrange | Accept | None:
    def spot() -> tuple[int, int]:
        return observation.luck.pick("x", _MIDDLE), observation.luck.pick("y", _MIDDLE)

    table = _own_table(observation)
    if table is None or not (spare := _spare(observation, table)):
        return Accept() if _will_accept(observation) else None
    id, (x, y) = observation.luck.pick("piece", spare), spot()
    if id == STRING:
        return Arrange(pieces=(Placement(id=id, points=((x, y), spot(), spot())),))
    return Arrange(pieces=(Placement(id=id, x=x, y=y),))


def _will_accept(observation: Seen) -> bool:
    # Seeded by the build, so that each gets one chance however often the bot is asked.
    build = Chance(f"{observation.view.number} {observation.view.word} {observation.seat}")
    return observation.options.spoken and build.happens("accept", ACCEPTS)


def _guess(observation: Seen) -> Guess:
    return Guess(word=observation.luck.pick("word", observation.words.common(5) or ["thing"]))


def _own_table(observation: Seen) -> Table | None:
    team = observation.roster.side_of(observation.seat)
    return next((t for t in observation.view.tables if t.team == team and not t.stopped), None)


def _spare(observation: Seen, table: Table) -> list[str]:
    used = {*table.unseen, *(piece.id for piece in table.pieces)}
    spare = [id for id in observation.view.allowed if id not in used]
    return spare if len(used) < PIECES_USED else []


BOTS = {"filler": Bot(_pace, _move)}
