from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from app.storage.database import Database
from app.storage.engines import UnusableDatabase, describe

_PACKAGED = Path(__file__).parent / "migrations"
_SCRIPTS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "migrations"


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    return config


def migrate(database: Database, *, must_take_writes: bool = False) -> None:
    """Bring the schema up to date, in one transaction that only one process runs at a time."""
    where = describe(database.url)
    try:
        with database.writing.begin() as connection:
            if database.shared:
                _check_encoding(connection, where)
                for limit in ("lock", "statement", "idle_in_transaction_session"):
                    connection.execute(text(f"SET LOCAL {limit}_timeout = 0"))
                connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('gamenight'))"))
            config = alembic_config(connection)
            known = [
                script.revision for script in ScriptDirectory.from_config(config).walk_revisions()
            ]
            current = MigrationContext.configure(connection).get_current_revision()
            if current not in (None, *known):
                raise UnusableDatabase(f"the database {where} is from a newer version of gamenight")
            if current != known[0]:
                command.upgrade(config, "head")
            if must_take_writes:
                connection.execute(text("UPDATE clock SET id = id WHERE false"))
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        raise UnusableDatabase(f"cannot use the database {where}: {cause}") from None


def _check_encoding(connection: Connection, where: str) -> None:
    encoding = connection.execute(text("SHOW server_encoding")).scalar_one()
    if encoding != "UTF8":
        raise UnusableDatabase(
            f"cannot use the database {where}: its encoding is {encoding}, and gamenight needs UTF8"
        )
