"""The time as the database has it, on which processes agree even if their machines do not."""

from collections.abc import Callable

from sqlalchemy import BigInteger, ColumnElement, literal, literal_column, select

from app.common.wall_clock import wall_ms
from app.storage.database import DbSession

# Not now(), which is from before any wait for a lock.
_POSTGRES_MS = literal_column("(extract(epoch FROM clock_timestamp()) * 1000)::bigint", BigInteger)


def database_ms(db: DbSession, local: Callable[[], int] = wall_ms) -> ColumnElement[int]:
    """Postgres's wall time, as SQL. SQLite is on this machine, so there it is `local`."""
    is_local = db.get_bind().dialect.name == "sqlite"
    return literal(local(), BigInteger) if is_local else _POSTGRES_MS


def read_database_ms(db: DbSession) -> int:
    return db.connection().execute(select(database_ms(db))).scalar_one()
