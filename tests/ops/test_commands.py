"""Starting, failing to start, and keys."""

import socket
from importlib.metadata import version
from pathlib import Path

import pytest
from sqlalchemy import make_url

from tests.kit.server import eventually, gamenight, ok, refusal
from tests.ops.tools import only_line, tables


def failure(*arguments, **settings):
    return only_line(gamenight("serve", "--port", 0, *arguments, **settings))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("idle_s", "soon"),
        ("idle_s", "inf"),
        ("max_streams", "0"),
        ("timezone", "Europe"),
        ("trusted_proxies", "10.0.0.1, proxy"),
        ("database_url", "mysql://ada:hunter2@127.0.0.1/games"),
        ("databse_url", "sqlite:///games.db"),
    ],
)
def test_a_bad_setting_is_named(new_database, name, value):
    line = failure(**{"database_url": new_database("sqlite"), name: value})
    assert line.startswith(f"gamenight: GAMENIGHT_{name.upper()}")
    assert "hunter2" not in line


def test_a_port_in_use_is_named(new_database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = failure("--port", port, database_url=new_database("sqlite"))
    assert line == f"gamenight: cannot listen on 127.0.0.1 port {port}: Address already in use"


def test_an_unreachable_postgres_is_named_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}/games"
        line = failure(database_url=f"postgres://ada:hunter2@{place}")
    assert f"cannot use the database postgresql://ada:***@{place}" in line
    assert "hunter2" not in line


def test_a_file_that_cannot_be_a_database_is_named_and_left_alone(tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Ada,\n" * 100)
    for path in (letter, tmp_path / "missing" / "games.db"):
        assert str(path) in failure(database_url=f"sqlite:///{path}")
    assert letter.read_text() == "Dear Ada,\n" * 100


def test_a_database_from_a_newer_version_is_left_alone(database_url):
    with tables(database_url) as sql:
        sql("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
        sql("INSERT INTO alembic_version VALUES ('9999')")
    assert failure(database_url=database_url).endswith("is from a newer version of gamenight")


def test_sqlite_takes_one_process(sqlite_server, new_database):
    assert "another server is using" in failure(**sqlite_server.settings)
    assert "Postgres" in failure("--workers", 2, database_url=new_database("sqlite"))
    ok(sqlite_server.nobody.get("/readyz"))


def test_a_key_is_listed_without_its_secret_and_revoked_beside_a_running_server(server):
    def keys(*arguments, cold=False):
        return gamenight("keys", *arguments, cold=cold, **server.settings)

    def listed():
        listing = keys("list").stdout
        assert key.token not in listing
        (line,) = (line for line in listing.splitlines() if line.endswith("  quiz night"))
        return line.split()

    key = server.key(" quiz night ")
    ok(key.get("/v1/players/me/sessions"))
    id, _, status, *_ = listed()
    assert status == "active"
    assert keys("revoke", "quiz night", cold=True).stdout == f"Revoked {id} (quiz night).\n"
    eventually(lambda: not key.get("/v1/players/me/sessions").is_success)
    assert refusal(key.get("/v1/players/me/sessions")) == (401, "unauthenticated")
    assert listed()[2] == "revoked"
    assert "no active key" in only_line(keys("revoke", id))


def test_a_name_that_two_keys_share_revokes_neither(sqlite_server):
    twins = [sqlite_server.key("twin") for _ in range(2)]
    assert "2 keys" in only_line(gamenight("keys", "revoke", "twin", **sqlite_server.settings))
    for twin in twins:
        ok(twin.get("/v1/players/me/sessions"))


def test_the_version_is_printed():
    run = gamenight("--version")
    assert (run.returncode, run.stdout) == (0, f"gamenight {version('gamenight')}\n")


def test_only_creating_a_key_makes_a_database_and_it_says_so(tmp_path):
    def keys(*arguments):
        return gamenight("keys", *arguments, cold=True, database_url=f"sqlite:///{file}")

    file = tmp_path / "games.db"
    for arguments in (["list"], ["revoke", "quiz"]):
        assert f"there is no database at {file}" in only_line(keys(*arguments))
    assert list(tmp_path.iterdir()) == []

    first, second = keys("create", "quiz"), keys("create", "quiz")
    for made in (first, second):
        assert (made.returncode, len(made.stdout.split())) == (0, 1)
        assert str(file) in made.stderr
    assert ("is new" in first.stderr, "is new" in second.stderr) == (True, False)
    assert f"{keys('list').stdout.split()[0]} has that name too" in second.stderr


def test_an_empty_list_of_keys_names_the_database(database_url):
    if database_url.startswith("sqlite"):
        Path(database_url.removeprefix("sqlite:///")).touch()
    listed = gamenight("keys", "list", database_url=database_url)
    assert (listed.returncode, listed.stdout) == (0, "")
    assert "there are no keys" in listed.stderr
    assert make_url(database_url).database in listed.stderr
