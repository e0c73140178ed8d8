"""Runs queries in threads, so that the event loop never waits for a database."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import structlog
from cachetools.func import ttl_cache
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlmodel import Session, SQLModel

from app.common.cpu import in_thread
from app.common.timeouts import Timeout
from app.storage.engines import READERS, connect, parse_url

T = TypeVar("T")

# SQLModel's unit of work. Everywhere else, a session is a game that people play.
DbSession = Session
Work = Callable[[DbSession], object]

TIMEOUT_S = 4.0

# Postgres's errors that are no fault of the statement's, though the driver's classes suggest one.
_READ_ONLY, _IDLE_TOO_LONG, _TOO_LONG, _NOT_PERMITTED = "25006", "25P03", "25P04", "42501"
_OUTAGES = {_READ_ONLY, _IDLE_TOO_LONG, _TOO_LONG, _NOT_PERMITTED}

log = structlog.get_logger()


class Unavailable(Exception):
    """The database is away, full, read-only or slow. A write may or may not have been stored."""


class Conflict(Exception):
    """A constraint refused the write: most likely someone else was first. Nothing was stored."""


class Stale(Exception):
    """The row has changed since it was read, or is locked. Nothing was stored."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.shared = self.url.drivername != "sqlite"
        """Whether other servers may write to it too."""
        self.writing, self.reading = connect(self.url)
        self.write_thread = ThreadPoolExecutor(1, "writer")
        self._pool = ThreadPoolExecutor(READERS, "database")

    async def read(self, query: Callable[[DbSession], T]) -> T:
        """Each statement of `query` sees what was committed before it."""
        return await _run(self._pool, lambda: self.read_now(query))

    async def write(self, work: Callable[[DbSession], T]) -> T:
        """One transaction, durable when this returns. An exception in `work` undoes it."""
        return await _run(
            self._pool if self.shared else self.write_thread, lambda: self.write_now(work)
        )

    def read_now(self, query: Callable[[DbSession], T]) -> T:
        """`read` for commands and threads: it blocks."""
        with translate_errors(), DbSession(self.reading) as db:
            return query(db)

    def write_now(self, work: Callable[[DbSession], T]) -> T:
        """`write` for commands and threads: it blocks."""
        with translate_errors(), DbSession(self.writing, expire_on_commit=False) as db, db.begin():
            return work(db)

    def close(self) -> None:
        for threads in (self.write_thread, self._pool):
            threads.shutdown(wait=False, cancel_futures=True)
        self.writing.dispose()
        self.reading.dispose()


def upsert(db: DbSession, table: type[SQLModel]) -> Any:
    """An INSERT that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return (sqlite if db.get_bind().dialect.name == "sqlite" else postgresql).insert(table)


@contextmanager
def translate_errors() -> Iterator[None]:
    """Turns SQLAlchemy's errors into `Conflict` and `Unavailable`."""
    try:
        yield
    except IntegrityError as error:
        raise Conflict from error
    except PoolTimeout as error:
        raise Unavailable("no connection came free") from error
    except DBAPIError as error:
        state = getattr(error.orig, "sqlstate", None)
        is_outage = isinstance(error, OperationalError | InterfaceError) or state in _OUTAGES
        if not (is_outage or error.connection_invalidated):
            raise
        cause = " ".join(str(error.orig).split())
        if state == _NOT_PERMITTED:
            _report_denial(cause)
        raise Unavailable(cause) from error


@ttl_cache(ttl=60)
def _report_denial(cause: str) -> None:
    """Once a minute. It may concern one table alone, so that no outage is logged."""
    log.error("the database denied a statement", cause=cause)


class DatabaseTimeout(Timeout):
    """Ends a wait for the database with `Unavailable`, soon enough for a reply in five seconds."""

    def __init__(self, since: float | None = None) -> None:
        super().__init__(TIMEOUT_S, since)

    def failure(self) -> Exception:
        return Unavailable(f"no answer within {TIMEOUT_S:g} seconds")


async def _run(threads: ThreadPoolExecutor, job: Callable[[], T]) -> T:
    with DatabaseTimeout():
        return await in_thread(job, threads)
