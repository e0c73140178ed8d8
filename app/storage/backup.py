"""A copy of the database as it was at one moment, taken while servers write to it."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from app.storage.engines import UnusableDatabase

_FIRST_BYTES = (b"SQLite format 3", b"PGDMP")


def back_up(url: URL, target: Path) -> None:
    """`target` gets a whole backup, or stays as it was. Only its owner may read it."""
    try:
        target = target.resolve()
        _check_replaceable(url, target)
        handle, name = tempfile.mkstemp(".partial", f".{target.name}.", target.parent)
        os.close(handle)
        draft = Path(name)
        try:
            (_copy_sqlite if url.drivername == "sqlite" else _dump_postgres)(url, draft)
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UnusableDatabase(f"cannot write {target}: {error.strerror}") from None


def _check_replaceable(url: URL, target: Path) -> None:
    own = [f"{url.database}{suffix}" for suffix in ("", "-wal", "-shm", "-lock")]
    if str(target) in own or Path(f"{target}-wal").exists():
        raise UnusableDatabase(f"{target} belongs to a database in use: name another file")
    if target.exists() and not (target.is_file() and _is_backup_or_empty(target)):
        raise UnusableDatabase(f"{target} exists and is not a backup: name another file")


def _is_backup_or_empty(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(16)
    return not start or start.startswith(_FIRST_BYTES)


def _copy_sqlite(url: URL, draft: Path) -> None:
    source = Path(url.database or "")
    if not source.is_file():
        raise UnusableDatabase(f"there is no database at {source}: check GAMENIGHT_DATABASE_URL")
    try:
        with closing(sqlite3.connect(source, timeout=30)) as connection:
            connection.execute("VACUUM INTO ?", [str(draft)])
    except sqlite3.Error as error:
        raise UnusableDatabase(f"cannot back up {source}: {error}") from None
    finally:
        Path(f"{draft}-journal").unlink(missing_ok=True)


def _dump_postgres(url: URL, draft: Path) -> None:
    from psycopg.conninfo import make_conninfo

    from app.storage import conninfo

    if (pg_dump := shutil.which("pg_dump")) is None:
        raise UnusableDatabase(
            "backing up Postgres needs pg_dump: install the postgresql-client package"
        )
    connection = {"connect_timeout": 10, **conninfo.from_url(url)}
    # Any user of the machine can read a command line, but not an environment.
    password = connection.pop("password", None)
    environment = {**os.environ, "PGPASSWORD": password} if password else None
    if "sslpassword" in connection:
        raise UnusableDatabase(
            "pg_dump cannot be given sslpassword safely: put it in a service file"
        )
    options = ["--format=custom", "--no-owner", "--no-privileges", "--no-password"]
    dumped = subprocess.run(
        [pg_dump, *options, f"--file={draft}", f"--dbname={make_conninfo(**connection)}"],
        env=environment,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if dumped.returncode:
        raise UnusableDatabase(" ".join(dumped.stderr.split()) or "pg_dump was stopped")
