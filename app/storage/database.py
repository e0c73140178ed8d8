"""Runs queries in threads, so that the event loop never waits for a database."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError, InterfaceError, OperationalError
from sqlmodel import Session, SQLModel

from app.common.timeouts import Timeout
from app.storage.engines import READERS, connect, parse_url

T = TypeVar("T")

# SQLModel's unit of work. Everywhere else, a session is a game that people play.
DbSession = Session
Work = Callable[[DbSession], object]

TIMEOUT_S = 4.0


class Unavailable(Exception):
    """The database is unreachable, full or too slow. A write may or may not have been stored."""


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
        return await _run(self._pool, lambda: self._read(query))

    async def write(self, work: Callable[[DbSession], T]) -> T:
        """One transaction, durable when this returns. An exception in `work` undoes it."""
        return await _run(
            self._pool if self.shared else self.write_thread, lambda: self.write_now(work)
        )

    def write_now(self, work: Callable[[DbSession], T]) -> T:
        """`write` for commands and threads: it blocks."""
        with translate_errors(), DbSession(self.writing, expire_on_commit=False) as db, db.begin():
            return work(db)

    def close(self) -> None:
        for threads in (self.write_thread, self._pool):
            threads.shutdown(wait=False, cancel_futures=True)
        self.writing.dispose()
        self.reading.dispose()

    def _read(self, query: Callable[[DbSession], T]) -> T:
        with translate_errors(), DbSession(self.reading) as db:
            return query(db)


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
    except (OperationalError, InterfaceError) as error:
        raise Unavailable(" ".join(str(error.orig).split())) from error


class DatabaseTimeout(Timeout):
    """Ends a wait for the database with `Unavailable`, soon enough for a reply in five seconds."""

    def __init__(self, since: float | None = None) -> None:
        super().__init__(TIMEOUT_S, since)

    def failure(self) -> Exception:
        return Unavailable(f"no answer within {TIMEOUT_S:g} seconds")


async def _run(threads: ThreadPoolExecutor, job: Callable[[], T]) -> T:
    with DatabaseTimeout():
        return await asyncio.get_running_loop().run_in_executor(threads, job)
