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


def migrate(database: Database) -> None:
    """Bring the schema up to date, in one transaction that only one process runs at a time."""
    where = describe(database.url)
    try:
        with database.writing.begin() as connection:
            if database.shared:
                for limit in ("lock_timeout", "idle_in_transaction_session_timeout"):
                    connection.execute(text(f"SET LOCAL {limit} = 0"))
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
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        raise UnusableDatabase(f"cannot use the database {where}: {cause}") from None
