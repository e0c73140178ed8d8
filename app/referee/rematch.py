"""Following a game with another, for the same people."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from app.engine import AnyGame, GameOptions
from app.referee.events import Joined, RematchMade
from app.referee.lobby import open_session, reseated, why_not_ranked
from app.referee.session import OVER, AnySession, Occupant
from app.referee.transition import Context, Transition, announce


@dataclass(frozen=True, slots=True)
class NextSession:
    id: str
    code: str
    seed: str
    game: AnyGame
    options: GameOptions


def require_may_ask(session: AnySession, who: str) -> None:
    if who != session.host:
        session.require_seat(who)
    session.require(*OVER)
    session.require_unlocked()


def open_rematch(
    session: AnySession, context: Context, who: str, new: NextSession, erased: Collection[str] = ()
) -> Transition | None:
    if session.rematch:
        return None
    terms = replace(session.terms, seed=new.seed, seed_chosen=False, ranked=False)
    drawn = {session.deck_key: session.position.drawn} if session.position else {}
    empty = replace(
        open_session(new.id, new.code, new.game, new.options, terms, (), context.uptime).session,
        host=who if session.host in erased else session.host,
        kicked=session.kicked,
        dealt=session.dealt | drawn,
        rematch_of=session.id,
    )
    levels = set(new.game.bots)
    if new.game is not session.game:
        levels -= set(new.game.bots_added_later)
    staying = [
        _carried_over(each, seat, levels)
        for seat, each in enumerate(session.seats)
        # A host who left is still the host only if they were the last person there.
        if (not each.left or each.player_id == session.host) and each.player_id not in erased
    ]
    lobby = reseated(empty, staying)
    if session.terms.ranked and not why_not_ranked(lobby):
        lobby = replace(lobby, terms=replace(terms, ranked=True))
    joined = (Joined(seat=seat, player_id=each.player_id) for seat, each in enumerate(staying))
    linked = announce(replace(session, rematch=lobby.url), RematchMade(url=lobby.url))
    return replace(linked, opens=[announce(lobby, *joined)])


def _carried_over(occupant: Occupant, seat: int, levels: Collection[str]) -> Occupant:
    if occupant.bot is None or occupant.bot in levels:
        return replace(occupant, left=False)
    return replace(occupant, bot="filler", bot_name=f"Bot {seat + 1}")
