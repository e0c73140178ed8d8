"""How each database is connected to."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

READERS = 8


class UnusableDatabase(Exception):
    """The database cannot be served from. The message is one line for the operator."""


def parse_url(text: str) -> URL:
    """A Postgres URL comes back with all its parts in one parameter, `conninfo`."""
    text = text.strip()
    if re.match(r"postgres(ql)?(\+\w+)?://|\w+\s*=", text):
        return _parse_postgres_url(text)
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("")
    if url.drivername.partition("+")[0] != "sqlite":
        raise UnusableDatabase("GAMENIGHT_DATABASE_URL must begin with sqlite:/// or postgresql://")
    if url.database in (None, "", ":memory:"):
        raise UnusableDatabase(
            "GAMENIGHT_DATABASE_URL must name a file, as in sqlite:///gamenight.db"
        )
    return url.set(drivername="sqlite", database=str(Path(url.database).expanduser().resolve()))


def _parse_postgres_url(text: str) -> URL:
    # psycopg is slow to import, so all that needs it waits until there is a Postgres.
    from app.storage import conninfo

    try:
        return conninfo.to_url(conninfo.parse(text))
    except ValueError as error:
        raise UnusableDatabase(f"GAMENIGHT_DATABASE_URL cannot be read: {error}") from None


def describe(url: URL) -> str:
    """For the operator: a file's path, or a URL without its password."""
    if url.drivername == "sqlite":
        return str(url.database)
    from app.storage import conninfo

    return conninfo.describe(conninfo.from_url(url))


def connect(url: URL) -> tuple[Engine, Engine]:
    """An engine for writing, and one for reading that opens no transactions."""
    # Parameters stay out of error messages, and so out of logs: they hold seeds.
    if url.drivername == "sqlite":
        _check_sqlite_library()
        writing = _sqlite(url, pool_size=1)
        event.listen(writing, "begin", _begin_immediate)
        return writing, _sqlite(url, pool_size=READERS)
    from app.storage import postgres

    writing = postgres.make_engine(url, pool_size=READERS + 1)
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


def _check_sqlite_library() -> None:
    # RETURNING came with 3.35.
    if sqlite3.sqlite_version_info < (3, 35):
        raise UnusableDatabase(
            f"this Python has SQLite {sqlite3.sqlite_version}, and gamenight needs 3.35 or newer"
        )
    try:
        with closing(sqlite3.connect(":memory:")) as memory:
            memory.execute("SELECT json('1')")
    except sqlite3.OperationalError:
        raise UnusableDatabase("this Python's SQLite lacks JSON, which gamenight needs") from None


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
        # On macOS, fsync alone leaves the data in the drive's cache. Elsewhere this does nothing.
        "PRAGMA fullfsync = ON;"
        # A statement of many rows keeps a journal of its own, which need not be a file.
        "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16000"
    )


def _begin_immediate(connection: Connection) -> None:
    # Take the write lock first: upgrading a read transaction fails at once if another is writing.
    run_directly(connection, "BEGIN IMMEDIATE")
