"""What a bot can tell about the turn from its own seat."""

from collections.abc import Iterable

from app.engine import Observation
from app.games.morphology.options import Options
from app.games.morphology.view import Table, View, WrongGuess

Seen = Observation[Options, View]

TRIES_AMONG_BOTS = 3
"""When no person is in the turn, a builder gives up after this many wrong guesses."""


def own_table(seen: Seen) -> Table | None:
    team = seen.roster.side_of(seen.seat)
    return next((t for t in seen.view.tables if t.team == team and not t.stopped), None)


def own_guesses(seen: Seen) -> list[WrongGuess]:
    return [guess for guess in seen.view.guesses if guess.team == seen.roster.side_of(seen.seat)]


def any_person(seen: Seen, seats: Iterable[int]) -> bool:
    return any(seen.roster[seat].bot is None for seat in seats)


def is_hurried(seen: Seen) -> bool:
    """Whether only bots are building and guessing, and may cut the turn short."""
    teams = map(seen.roster.side_of, seen.view.builders)
    playing = (seat for team in teams for seat in seen.roster.members(team))
    return seen.options.give_up and not any_person(seen, playing)


def is_out_of_tries(seen: Seen) -> bool:
    return is_hurried(seen) and len(own_guesses(seen)) >= TRIES_AMONG_BOTS
