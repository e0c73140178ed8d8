"""What a seated bot is shown, and when it is next due to move."""

from dataclasses import replace
from typing import Any, NamedTuple

from app.engine import Chance, ContentSource, Names, Observation, Viewer
from app.referee.position import Position
from app.referee.referee import Ruling
from app.referee.session import AnySession
from app.referee.transition import Transition


class DueMove(NamedTuple):
    uptime: int
    seat: int


def observe(
    session: AnySession,
    position: Position[Any],
    seat: int,
    now: int,
    source: ContentSource,
    luck: Chance,
) -> Observation[Any, Any]:
    game, state = session.game, position.state
    viewer = Viewer(seat, Names([f"Seat {n}" for n in range(len(session.seats))]), session.url)
    return Observation(
        seat=seat,
        roster=state.roster,
        options=session.options,
        view=game.view(state, viewer),
        choices=list(game.choices(state, seat, viewer)),
        heard=game.heard(state, seat),
        remaining_ms=max(0, position.situation.ends(seat) - now),
        words=source.words,
        luck=luck,
        deck=source.deck,
        memory=game.memory(state, seat),
        library=source.library,
        seed=f"{session.id}:{seat}",
    )


def schedule(session: AnySession, ruling: Ruling, source: ContentSource) -> dict[int, int]:
    """`bots_due` after a ruling. A bot keeps its time while its question stays the same."""
    before, position, due = session.position, ruling.position, {}
    for seat, occupant in enumerate(session.seats):
        if occupant.bot is None or position.situation.questions[seat] is None:
            continue
        same_question = before and before.turns[seat] == position.turns[seat]
        if same_question and seat in session.bots_due and seat not in ruling.move.seats:
            due[seat] = session.bots_due[seat]
            continue
        luck = Chance(f"{session.id}:{session.seq}:{seat}")
        observation = observe(session, position, seat, position.now, source, luck)
        if (pace := session.game.bots[occupant.bot].pace(observation)) is not None:
            due[seat] = position.now + pace
    return due


def next_move(session: AnySession) -> DueMove | None:
    if session.status != "playing" or not session.bots_due:
        return None
    return min(DueMove(session.offset + due, seat) for seat, due in session.bots_due.items())


def rest(session: AnySession, seat: int) -> Transition:
    """The bot makes no move until the game next changes."""
    others = {other: due for other, due in session.bots_due.items() if other != seat}
    return Transition(replace(session, bots_due=others))
