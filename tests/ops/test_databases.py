"""The ways to name a database, and the databases that cannot be served from."""

from urllib.parse import quote

import psycopg
import pytest

from tests.chaos.load import Load
from tests.kit.postgres import free_port, postgres_program
from tests.kit.server import eventually, gamenight, ok
from tests.ops.tools import only_line

# Nothing listens on the port `closed`.
FORMS = [
    "postgresql://test@127.0.0.1:{closed},127.0.0.1:{port}/{name}",
    "postgresql://test@[::1]:{closed},127.0.0.1:{port}/{name}?target_session_attrs=primary",
    "postgresql:///{name}?host=127.0.0.1,127.0.0.1&port={closed},{port}&user=test",
    "postgresql://test@{quoted_folder}:{port}/{name}",
    "postgresql:///{name}?host={folder}&port={port}&user=test",
    "postgresql://127.0.0.1:{port}/{name}?user=test&password=a@b",
    "postgresql://?service=games",
    "host=127.0.0.1 port={port} user=test dbname={name} password='a b'",
    # SQLAlchemy's spellings
    "postgresql+psycopg2://test@127.0.0.1:{port}/{name}",
    "postgresql://test@/{name}?host=127.0.0.1:{port}&host=127.0.0.1:{closed}",
]


@pytest.fixture
def places(postgres, tmp_path, monkeypatch):
    name = postgres.new_database().rpartition("/")[2]
    services = tmp_path / "services"
    services.write_text(f"[games]\nhost=127.0.0.1\nport={postgres.port}\nuser=test\ndbname={name}")
    monkeypatch.setenv("PGSERVICEFILE", str(services))
    monkeypatch.setenv("PATH", postgres_program("pg_dump").removesuffix("/pg_dump"), ":")
    ports = {"port": postgres.port, "closed": free_port()}
    folders = {"folder": postgres.folder, "quoted_folder": quote(str(postgres.folder), safe="")}
    return {"name": name, **ports, **folders}


def check_serves_and_listens(server):
    assert ok(server.player("Ada 🎲").get("/v1/players/me"))["name"] == "Ada 🎲"
    eventually(lambda: "listening for notifications" in server.log, 20)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_url_is_served_and_backed_up(serve, places, form, tmp_path):
    url = form.format(**places)
    check_serves_and_listens(serve(url))
    backup = gamenight("backup", tmp_path / "backup", database_url=url)
    assert backup.returncode == 0, backup.stderr


@pytest.mark.parametrize("space", ["%20", "+"])
def test_options_choose_a_schema(serve, postgres, space):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as db:
        db.execute("CREATE SCHEMA gn")
        check_serves_and_listens(serve(f"{url}?options=-c{space}search_path%3Dgn"))
        assert db.execute("SELECT name FROM gn.players").fetchall() == [("Ada 🎲",)]


@pytest.fixture(scope="module")
def asking_for_passwords(postgres):
    """Only of the role `guarded`."""
    rules = postgres.folder / "data/pg_hba.conf"
    rules.write_text(f"host all guarded 127.0.0.1/32 password\n{rules.read_text()}")
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as db:
        db.execute("CREATE ROLE guarded LOGIN SUPERUSER")
        db.execute("SELECT pg_reload_conf()")
        yield db


@pytest.mark.parametrize(
    ("written", "password"),
    [("a%40%2F%20b", "a@/ b"), *((raw, raw) for raw in ("a/b", "12/b", "a?b+c", "100%", "a#b:c"))],
)
def test_passwords_with_punctuation(postgres, asking_for_passwords, written, password):
    asking_for_passwords.execute(f"ALTER ROLE guarded PASSWORD '{password}'")
    url = postgres.new_database().replace("test@", f"guarded:{written}@")
    listed = gamenight("keys", "list", database_url=url)
    assert listed.returncode == 0, listed.stderr
    assert "postgresql://guarded:***@127.0.0.1" in listed.stderr


def refused_start(url, **more):
    return only_line(gamenight("serve", "--port", 0, database_url=url, timeout=30, **more))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://ada:hunter2@127.0.0.1:1/games?sslmod=require", '"sslmod"'),
        ("postgresql://ada:hunter2@[::1/games", "GAMENIGHT_DATABASE_URL"),
        ("postgresql://ada:hunter2@127.0.0.1:port/games", "GAMENIGHT_DATABASE_URL"),
        ("host=127.0.0.1 port=1 password=my hunter2", "GAMENIGHT_DATABASE_URL"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(url, cause):
    line = refused_start(url)
    assert cause in line
    assert "hunter2" not in line


def test_hosts_that_cannot_be_reached_are_all_named():
    places = f"127.0.0.1:{free_port()},[::1]:{free_port()}/games"
    line = refused_start(f"postgresql://ada:hunter2@{places}")
    assert f"cannot use the database postgresql://ada:***@{places}: " in line


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_stops_the_start(postgres, encoding):
    url = postgres.new_database(f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    assert f"its encoding is {encoding}, and gamenight needs UTF8" in refused_start(url)
    with psycopg.connect(url) as db:
        assert not db.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount


def test_the_encoding_and_isolation_of_connections_are_the_servers_to_choose(
    serve, postgres, monkeypatch
):
    url = postgres.new_database()
    monkeypatch.setenv("PGCLIENTENCODING", "LATIN1")
    monkeypatch.setenv("PGOPTIONS", "-c default_transaction_isolation=serializable")
    servers = serve(url), serve(url)
    check_serves_and_listens(servers[0])
    with Load(servers) as load:
        for _ in range(10):
            load.wait_for_moves()
    assert not load.unavailable


def test_a_read_only_database_stops_the_start(postgres):
    url = postgres.new_database()
    assert gamenight("keys", "create", "bot", database_url=url).returncode == 0
    read_only = f"{url}?options=-c%20default_transaction_read_only%3Don"
    assert "in a read-only transaction" in refused_start(read_only)
    assert "bot" in gamenight("keys", "list", database_url=read_only).stdout


def test_an_old_sqlite_stops_the_start(tmp_path):
    # So old a library is hard to come by, so Python is made to report one.
    (tmp_path / "sitecustomize.py").write_text(
        "import sqlite3; sqlite3.sqlite_version, sqlite3.sqlite_version_info = '3.34.1', (3, 34, 1)"
    )
    file = tmp_path / "gamenight.db"
    line = refused_start(f"sqlite:///{file}", variables={"PYTHONPATH": str(tmp_path)})
    assert "SQLite 3.34.1" in line
    assert "3.35 or newer" in line
    assert not file.exists()
