"""Group commit: all the changes that are waiting go to disk in one transaction."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from app.storage.batches import Batches, PostgresBatches, Receipt, Revision, SqliteBatches
from app.storage.database import Database, DbSession, Stale, Unavailable, Work, translate_errors

MAX_BATCH = 500
_DEADLOCK, _LOCK_TIMEOUT = "40P01", "55P03"


@dataclass(slots=True)
class Commit:
    """What is stored together or not at all."""

    revisions: Sequence[Revision]
    receipt: Receipt | None
    work: Sequence[Work]
    """Runs first, so it can insert a session's row for its first revision to fill."""


OnDone = Callable[[Exception | None], None]


class _Pending(NamedTuple):
    commit: Commit
    on_done: OnDone | None
    done: asyncio.Future[None]


class GroupWriter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches: Batches = PostgresBatches() if database.shared else SqliteBatches()
        self._pending: list[_Pending] = []
        self._draining: asyncio.Task[None] | None = None

    def store(self, commit: Commit, on_done: OnDone | None = None) -> asyncio.Future[None]:
        """`on_done` is called before the future is done, and even if that has been cancelled."""
        done = asyncio.get_running_loop().create_future()
        self._pending.append(_Pending(commit, on_done, done))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return done

    async def flush(self) -> None:
        if self._draining:
            await asyncio.shield(self._draining)

    async def _drain(self) -> None:
        loop, thread = asyncio.get_running_loop(), self._database.write_thread
        try:
            while self._pending:
                batch = [each for each in self._pending[:MAX_BATCH] if not each.done.cancelled()]
                del self._pending[:MAX_BATCH]
                commits = [each.commit for each in batch]
                failures = await loop.run_in_executor(thread, self._try, commits)
                for pending, failure in zip(batch, failures, strict=True):
                    loop.call_soon(_report, pending, failure)
        finally:
            self._draining = None

    def _try(self, commits: list[Commit]) -> list[Exception | None]:
        """For each commit, why it failed, or None."""
        try:
            with translate_errors(), self._database.writing.begin() as connection:
                return _write(self._batches, connection, commits)
        except Exception as error:
            if len(commits) == 1 or _is_outage(error):
                return [error] * len(commits)
        # One session's fault must not fail another's move, so each is tried alone.
        return [failure for commit in commits for failure in self._try([commit])]


def _report(pending: _Pending, failure: Exception | None) -> None:
    try:
        if pending.on_done:
            pending.on_done(failure)
    finally:
        if not pending.done.cancelled():
            pending.done.set_exception(failure) if failure else pending.done.set_result(None)


def _is_outage(error: Exception) -> bool:
    cause = error.__cause__
    state = getattr(cause.orig, "sqlstate", None) if isinstance(cause, OperationalError) else None
    return isinstance(error, Unavailable) and state not in (_DEADLOCK, _LOCK_TIMEOUT)


def _write(
    batches: Batches, connection: Connection, commits: list[Commit]
) -> list[Exception | None]:
    stored = batches.lock(connection, [r.session_id for c in commits for r in c.revisions])
    failures: list[Exception | None] = []
    fresh = []
    for commit in commits:
        if any(stored.get(r.session_id, 0) != r.seq - 1 for r in commit.revisions):
            failures.append(Stale())
            continue
        # Make any later change to this session in the batch stale: it cannot have seen this one.
        stored.update((r.session_id, -1) for r in commit.revisions)
        failures.append(None)
        fresh.append(commit)

    if works := [work for commit in fresh for work in commit.work]:
        with DbSession(connection, expire_on_commit=False) as db:
            for work in works:
                work(db)
                db.flush()
    revisions = [revision for commit in fresh for revision in commit.revisions]
    batches.write(connection, revisions, [commit.receipt for commit in fresh if commit.receipt])
    return failures
