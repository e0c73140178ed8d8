"""What a seated bot is shown, and when it is next due to move."""

from typing import Any

from app.engine import Chance, ContentSource, Names, Observation, Viewer
from app.table.referee import Play, Ruling
from app.table.table import AnyTable


def sight(
    table: AnyTable, play: Play[Any], seat: int, now: int, shelf: ContentSource, luck: Chance
) -> Observation[Any, Any]:
    game, state = table.game, play.state
    viewer = Viewer(seat, Names([f"Seat {n}" for n in range(len(table.seats))]), table.url)
    return Observation(
        seat=seat,
        roster=state.roster,
        options=table.options,
        view=game.view(state, viewer),
        choices=list(game.choices(state, seat, viewer)),
        heard=game.heard(state, seat),
        remaining_ms=max(0, play.situation(game).ends(seat) - now),
        words=shelf.words,
        luck=luck,
    )


def plan(table: AnyTable, ruling: Ruling, shelf: ContentSource) -> dict[int, int]:
    """`bots_due` after a ruling. A bot keeps its plan while its question stays the same."""
    play, due = ruling.play, {}
    for number, seat in enumerate(table.seats):
        if seat.bot is None or play.situation(table.game).questions[number] is None:
            continue
        same_question = table.play and table.play.turns[number] == play.turns[number]
        if same_question and number in table.bots_due and number not in ruling.move.seats:
            due[number] = table.bots_due[number]
            continue
        luck = Chance(f"{table.id}:{table.seq}:{number}")
        pace = table.game.bots[seat.bot].pace(sight(table, play, number, play.now, shelf, luck))
        if pace is not None:
            due[number] = play.now + pace
    return due
