import os
import shutil
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.kit.postgres import postgres_program
from tests.kit.server import ROOT, environment, eventually, gamenight, ok
from tests.ops.tools import only_line

EARLIER = b"PGDMP, an earlier backup"
ELSEWHERE = "postgresql://ada:hunter%3A2@127.0.0.1:1/games?sslmode=require"


def restore(backup, url):
    """As docs/operations.md says."""
    if url.startswith("sqlite"):
        shutil.copy(backup, url.removeprefix("sqlite:///"))
    else:
        options = ["--no-owner", "--single-transaction", f"--dbname={url}"]
        subprocess.run([postgres_program("pg_restore"), *options, backup], check=True)


@pytest.fixture
def earlier(tmp_path):
    """A backup, which must still be there afterwards, alone in its folder."""
    (tmp_path / "backups").mkdir()
    (file := tmp_path / "backups" / "nightly").write_bytes(EARLIER)
    yield file
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], EARLIER)


@pytest.fixture
def pg_dump(tmp_path, monkeypatch):
    """Puts a script first on the PATH, in place of pg_dump."""

    def install(script):
        (tmp_path / "pg_dump").write_text(f"#!/bin/sh\ncd '{tmp_path}'\n{script}\n")
        (tmp_path / "pg_dump").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    return install


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_game_in_play_is_restored_and_finished(
    kind, shared_server, serve, new_database, tmp_path, monkeypatch
):
    if kind == "postgres":
        monkeypatch.setenv("PATH", str(Path(postgres_program("pg_dump")).parent), os.pathsep)
    server, file, done = shared_server(kind), tmp_path / "Ada's backup", threading.Event()
    party = server.party(options={"clock_s": 600})
    for col in range(6):
        before = party.act(0, "place", row=0, col=col)

    def keep_writing():
        while not done.wait(0.01):
            ok(party.host.patch("/v1/players/me", json={"name": "Ada"}))

    file.write_bytes(EARLIER)
    with ThreadPoolExecutor() as meanwhile:
        writing = meanwhile.submit(keep_writing)
        backed_up = gamenight("backup", file, cold=True, **server.settings)
        done.set()
        writing.result()
    assert (backed_up.returncode, backed_up.stderr) == (0, "")
    assert (list(tmp_path.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o600)
    party.act(0, "place", row=1, col=0)

    restore(file, url := new_database(kind))
    party.players[0] = serve(url).caller(party.host.token)
    doc = party.doc()
    assert (doc["seq"], doc["view"]["board"]) == (before["seq"], before["view"]["board"])
    assert 0 < doc["deadline"]["remaining_ms"] <= before["deadline"]["remaining_ms"]
    for square in range(6, 36):
        doc = party.act(0, "place", row=square // 6, col=square % 6)
    assert (doc["status"], doc["result"]["winners"]) == ("finished", [0])


@pytest.mark.parametrize("suffix", ["", "-wal"])
def test_the_database_itself_is_never_replaced(sqlite_server, suffix):
    own = sqlite_server.settings["database_url"].removeprefix("sqlite:///") + suffix
    assert "in use" in only_line(gamenight("backup", own, **sqlite_server.settings))


def test_a_bad_target_is_named(sqlite_server, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Ada")
    for target in (letter, tmp_path, tmp_path / "missing" / "backup"):
        assert str(target) in only_line(gamenight("backup", target, **sqlite_server.settings))
    assert letter.read_text() == "Dear Ada"


def test_a_missing_or_damaged_database_gives_no_backup(tmp_path, earlier):
    source = tmp_path / "games.db"
    assert "no database" in only_line(
        gamenight("backup", earlier, database_url=f"sqlite:///{source}")
    )
    assert not source.exists()
    source.write_bytes(b"damaged" * 1000)
    assert "not a database" in only_line(
        gamenight("backup", earlier, database_url=f"sqlite:///{source}")
    )


def test_an_unreachable_postgres_gives_no_backup(earlier, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(postgres_program("pg_dump")).parent), os.pathsep)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://ada@127.0.0.1:{deaf.getsockname()[1]}/games"
        assert "Connection refused" in only_line(gamenight("backup", earlier, database_url=url))


def test_a_missing_pg_dump_is_named(earlier, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs pg_dump" in only_line(gamenight("backup", earlier, database_url=ELSEWHERE))


@pytest.mark.parametrize(
    "url", [ELSEWHERE, "postgres://ada@127.0.0.1:1/games?sslmode=require&password=hunter:2"]
)
def test_the_password_is_on_no_command_line(pg_dump, tmp_path, earlier, url):
    pg_dump('echo "$@" > arguments; echo "$PGPASSWORD" > password; echo no space >&2; exit 1')
    assert only_line(gamenight("backup", earlier, database_url=url)) == "gamenight: no space"
    arguments = (tmp_path / "arguments").read_text()
    assert ("hunter" in arguments, "sslmode=require" in arguments) == (False, True)
    assert (tmp_path / "password").read_text() == "hunter:2\n"


def test_a_backup_that_is_stopped_leaves_nothing_behind(pg_dump, tmp_path, earlier):
    pg_dump("touch begun; exec sleep 60")
    command = [sys.executable, "-m", "app", "backup", earlier]
    with subprocess.Popen(command, cwd=ROOT, env=environment(database_url=ELSEWHERE)) as backup:
        eventually((tmp_path / "begun").exists, 60)
        backup.terminate()
    assert backup.returncode != 0


def test_the_source_is_named_without_its_password(sqlite_server, pg_dump, tmp_path):
    file, source = tmp_path / "nightly", sqlite_server.settings["database_url"]
    said = gamenight("backup", file, database_url=source).stdout
    assert said.startswith(f"Backed up {source.removeprefix('sqlite:///')} to {file} (")
    pg_dump("true")
    said = gamenight("backup", file, database_url=f"{ELSEWHERE}&password=hunter3").stdout
    assert said.startswith(f"Backed up postgresql://ada:***@127.0.0.1:1/games to {file} (")
