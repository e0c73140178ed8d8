"""A bug in a game's rules stops that one game, and is logged once."""

from collections.abc import Hashable

import structlog
from cachetools import LRUCache

from app.engine import Refusal, Text
from app.referee.session import AnySession
from app.referee.transition import Command, Context, Transition

REMEMBERED = 10_000

log = structlog.get_logger()


class RulesFault(Refusal):
    """The game cannot go on. The cause has been logged already."""

    def __init__(self) -> None:
        detail = Text(
            "A fault in the server has stopped this game. You can leave it, or its host abort it."
        )
        super().__init__("internal", detail)


class FaultLog:
    def __init__(self) -> None:
        self._seen: LRUCache[Hashable, bool] = LRUCache(REMEMBERED)

    def is_new(self, *fault: object) -> bool:
        """A session meets the same fault again and again, and only the first time is news."""
        is_new = fault not in self._seen
        self._seen[fault] = True
        return is_new

    def report(self, session: AnySession, error: Exception) -> RulesFault:
        if self.is_new(session.id, type(error)):
            log.error("a game's rules failed", session=session.id, exc_info=error)
        return RulesFault()

    def guard(self, command: Command) -> Command:
        """`command`, but whatever it raises other than a refusal is reported as a fault."""

        def guarded(session: AnySession, context: Context) -> Transition | None:
            try:
                return command(session, context)
            except Refusal:
                raise
            except Exception as error:
                raise self.report(session, error) from None

        return guarded
