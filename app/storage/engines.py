"""How each database is connected to."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

READERS = 8


class UnusableDatabase(Exception):
    """The database cannot be served from. The message is one line for the operator."""


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        url = URL.create("")
    backend = url.drivername.partition("+")[0]
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise UnusableDatabase("GAMENIGHT_DATABASE_URL must begin with sqlite:/// or postgresql://")
    if url.database in (None, "", ":memory:"):
        raise UnusableDatabase(
            "GAMENIGHT_DATABASE_URL must name a file, as in sqlite:///gamenight.db"
        )
    return url.set(drivername="sqlite", database=str(Path(url.database).expanduser().resolve()))


def describe(url: URL) -> str:
    """For the operator: a file's path, or a URL without its password, which may be in the query."""
    if url.drivername == "sqlite":
        return str(url.database)
    return str(url.set(drivername=url.get_backend_name(), query={}))


def connect(url: URL) -> tuple[Engine, Engine]:
    """An engine for writing, and one for reading that opens no transactions."""
    # Parameters stay out of error messages, and so out of logs: they hold seeds.
    if url.drivername == "sqlite":
        writing = _sqlite(url, pool_size=1)
        event.listen(writing, "begin", _begin_immediate)
        return writing, _sqlite(url, pool_size=READERS)
    # A database server that stops answering must not tie up a thread for long.
    timeouts = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 5}
    writing = create_engine(
        url,
        pool_size=READERS + 1,
        max_overflow=0,
        hide_parameters=True,
        connect_args={name: value for name, value in timeouts.items() if name not in url.query},
    )
    event.listen(writing, "connect", _set_timeouts)
    return writing, writing.execution_options(isolation_level="AUTOCOMMIT")


def claim_file(url: URL) -> sqlite3.Connection:
    """Be the only server of a SQLite file until the result is closed or the process dies.

    The lock is SQLite's own, on a file beside the database, so it works wherever SQLite does.
    """
    try:
        lock = sqlite3.connect(f"{url.database}-lock", timeout=0, check_same_thread=False)
    except sqlite3.OperationalError as error:
        raise UnusableDatabase(f"cannot open the database {url.database}: {error}") from None
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        lock.close()
        raise UnusableDatabase(
            f"another server is using {url.database}: SQLite takes one, so use Postgres for more"
        ) from None
    return lock


def run_directly(connection: Connection, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
    """Run SQL on the driver: in a group commit, SQLAlchemy costs more time than the database."""
    failure = connection.dialect.loaded_dbapi.Error
    try:
        cursor = connection.connection.cursor()
        cursor.execute(sql, parameters)
        return list(cursor.fetchall()) if cursor.description else []
    except failure as error:
        raise DBAPIError.instance(None, None, error, failure, dialect=connection.dialect) from error


def _sqlite(url: URL, pool_size: int) -> Engine:
    engine = create_engine(
        url,
        pool_size=pool_size,
        max_overflow=0,
        hide_parameters=True,
        connect_args={"isolation_level": None, "timeout": 3, "check_same_thread": False},
    )
    event.listen(engine, "connect", _set_pragmas)
    return engine


def _set_pragmas(connection: sqlite3.Connection, _: Any) -> None:
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        # A statement of many rows keeps a journal of its own, which need not be a file.
        "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16000"
    )


def _set_timeouts(connection: Any, _: Any) -> None:
    # A process that freezes in a transaction must lose its locks, and waits for locks must end.
    connection.execute("SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '3s'")
    connection.commit()


def _begin_immediate(connection: Connection) -> None:
    # Take the write lock first: upgrading a read transaction fails at once if another is writing.
    run_directly(connection, "BEGIN IMMEDIATE")
