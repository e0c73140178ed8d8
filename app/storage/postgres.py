"""Connections to Postgres, made directly or through a pooler such as PgBouncer."""

from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.pool import ConnectionPoolEntry

from app.storage.conninfo import Parameters, from_url
from app.storage.engines import run_directly

# A database server that stops answering must not tie up a thread for long.
_NETWORK_TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 5}
# A process that freezes in a transaction must lose its locks, and waits for locks must end.
_SET_TIMEOUTS = "SET {0} lock_timeout = '2s'; SET {0} idle_in_transaction_session_timeout = '3s'"


def with_defaults(url: URL) -> Parameters:
    given = from_url(url)
    defaults: Parameters = dict(_NETWORK_TIMEOUTS)
    if "," in given.get("host", "") + given.get("hostaddr", ""):
        # Otherwise libpq takes the first that answers, though it be a standby.
        defaults["target_session_attrs"] = "read-write"
    return defaults | given | {"client_encoding": "UTF8"}


def make_engine(url: URL, pool_size: int) -> Engine:
    engine = create_engine(
        URL.create(url.drivername),
        connect_args=with_defaults(url),
        pool_size=pool_size,
        max_overflow=0,
        hide_parameters=True,
        # Whatever the database's default: a write that waited for a row must then see it.
        isolation_level="READ COMMITTED",
    )
    event.listen(engine, "connect", _set_up)
    event.listen(engine, "begin", _begin)
    event.listen(engine, "handle_error", _reconnect_if_read_only)
    return engine


def _set_up(connection: psycopg.Connection[Any], entry: ConnectionPoolEntry) -> None:
    # A pooler greets each client with a process id of its own making.
    backend = connection.execute("SELECT pg_backend_pid()").fetchone()
    entry.info["pooled"] = backend != (connection.info.backend_pid,)
    if entry.info["pooled"]:
        # The next transaction may get another backend, so nothing may outlive this one.
        connection.prepare_threshold = None
    else:
        connection.execute(_SET_TIMEOUTS.format("SESSION"))
    connection.commit()


def _begin(connection: Connection) -> None:
    if connection.info["pooled"] and not connection.connection.autocommit:
        run_directly(connection, _SET_TIMEOUTS.format("LOCAL"))


def _reconnect_if_read_only(context: ExceptionContext) -> None:
    """Such connections may stay read-only for good, while new ones would reach a primary."""
    if isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction):
        context.is_disconnect = True
