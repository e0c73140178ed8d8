"""Deleting old games' states and logs. Their sessions stay, with their seats and results."""

from collections.abc import Container, Sequence
from functools import partial

from sqlalchemy import delete, tuple_, update
from sqlmodel import col, select

from app.common.wall_clock import wall_ms
from app.referee.pruning import prune
from app.runtime.background import log_failure
from app.sessions.cache import SessionCache
from app.sessions.writing import SessionWriter
from app.storage.database import Database, DbSession
from app.storage.tables.sessions import ChangeRow, SessionRow

SESSIONS_PER_READ = 200
CHANGES_PER_DELETE = 200

Place = tuple[int, str]
"""When a session ended, and its id."""


class Pruner:
    """Works on one game at a time, so a move waits for one short transaction at most.

    The state goes first, by the write path, so that every process knows not to read the log before
    any of it is missing. The row is marked last. Each step can be repeated, after a crash or by
    another process at the same moment.
    """

    def __init__(self, database: Database, cache: SessionCache, writer: SessionWriter) -> None:
        self._database, self._cache, self._writer = database, cache, writer

    async def prune_ended_before(self, moment: int, running_tournaments: Container[str]) -> int:
        """Returns how many games were pruned. Those of a running tournament are spared."""
        pruned = 0

        async def prune_if_unused(id: str) -> None:
            nonlocal pruned
            if (await self._cache.read(id)).terms.tournament_id not in running_tournaments:
                pruned += await self._prune(id)

        after: Place = (0, "")
        while places := await self._database.read(partial(_unpruned, after, moment)):
            for _, id in places:
                # One session that cannot be loaded must not keep all later ones for ever.
                await log_failure(prune_if_unused(id))
            after = places[-1]
        return pruned

    async def _prune(self, id: str) -> bool:
        """Whether it was this call that dropped the state."""
        (session, entries), _ = await self._writer.change(id, prune)
        if session.pruned:
            for first in range(1, session.seq + 1, CHANGES_PER_DELETE):
                await self._database.write(partial(_delete_changes, id, first))
        await self._database.write(partial(_mark_pruned, id))
        return bool(entries)


def _unpruned(after: Place, before: int, db: DbSession) -> Sequence[Place]:
    place = col(SessionRow.ended_at), col(SessionRow.id)
    query = select(*place).where(
        col(SessionRow.pruned_at).is_(None),
        col(SessionRow.ended_at) < before,
        tuple_(*place) > after,
    )
    rows = db.exec(query.order_by(*place).limit(SESSIONS_PER_READ))
    return [(ended_at or 0, id) for ended_at, id in rows]


def _delete_changes(id: str, first: int, db: DbSession) -> None:
    in_batch = col(ChangeRow.seq).between(first, first + CHANGES_PER_DELETE - 1)
    db.connection().execute(delete(ChangeRow).where(col(ChangeRow.session_id) == id, in_batch))


def _mark_pruned(id: str, db: DbSession) -> None:
    db.connection().execute(
        update(SessionRow).where(col(SessionRow.id) == id).values(pruned_at=wall_ms())
    )
