"""Cutting an old session down to who played and how it ended."""

from dataclasses import replace

from app.referee.session import OVER, AnySession
from app.referee.transition import Context, Transition


def prune(session: AnySession, context: Context) -> Transition | None:
    """Drop the game's state. There is none in a session that never started."""
    session.require(*OVER)
    if session.position is None:
        return None
    return Transition(replace(session, position=None, dealt={}, pruned=True))
