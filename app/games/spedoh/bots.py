from collections.abc import Callable
from itertools import chain

from app.engine import Bot, Observation, ms
from app.games.spedoh.actions import Place
from app.games.spedoh.board import SIZE, SQUARES
from app.games.spedoh.state import Options
from app.games.spedoh.strategy import best_square, nearest_square
from app.games.spedoh.view import View


def _briskly(observation: Observation[Options, View]) -> int:
    return min(500, ms(observation.options.clock_s) // (4 * SQUARES))


def _taking(share: float) -> Callable[[Observation[Options, View]], int]:
    """A person's uneven pace, which fills the board in about this share of the clock."""

    def pace(observation: Observation[Options, View]) -> int:
        usual = ms(observation.options.clock_s) * share / SQUARES
        affordable = observation.remaining_ms // (SQUARES - observation.view.placed + 1)
        return min(affordable, round(usual * observation.luck.between("pace", 0.5, 1.5)))

    return pace


def _anywhere(observation: Observation[Options, View]) -> Place:
    return Place(**observation.luck.pick("square", observation.choices).body)


def _by_eye(observation: Observation[Options, View]) -> Place:
    assert observation.view.number
    misjudged = observation.view.number + observation.luck.between("eye", -5, 5)
    return _on(nearest_square(tuple(chain(*observation.view.board)), misjudged))


def _by_the_odds(observation: Observation[Options, View]) -> Place:
    assert observation.view.number
    return _on(best_square(tuple(chain(*observation.view.board)), observation.view.number))


def _on(square: int) -> Place:
    row, col = divmod(square, SIZE)
    return Place(row=row, col=col)


BOTS = {
    "filler": Bot(_briskly, _anywhere),
    "easy": Bot(_taking(0.6), _by_eye),
    "hard": Bot(_taking(0.3), _by_the_odds),
}
