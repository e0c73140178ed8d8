"""`--host`, and as much of macOS and Windows as can be tried on Linux."""

import re
import socket
from contextlib import contextmanager, suppress

import pytest

from app.storage.database import Database
from tests.chaos.load import self_running_game
from tests.kit.server import Caller, eventually, gamenight, launch, ok
from tests.kit.streams import socket as web_socket
from tests.kit.streams import stream
from tests.ops.tools import only_line


@pytest.fixture
def ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return
    pytest.skip("this machine has no IPv6")


@contextmanager
def listening(host, folder, **settings):
    """Gives the first address that the server prints."""
    settings["database_url"] = f"sqlite:///{folder}/gamenight.db"
    with (folder / "out").open("w") as out:
        arguments = ["serve", "--host", host, "--port", 0]
        process = launch(arguments, settings, cold=False, stdout=out, stderr=out)
    try:
        yield eventually(lambda: re.search(r"http://\S+:\d+", (folder / "out").read_text()))[0]
    finally:
        process.kill()
        process.wait()


@pytest.mark.usefixtures("ipv6")
@pytest.mark.parametrize("host", ["::", "[::0]"])
def test_the_ipv6_wildcard_takes_ipv4_callers_as_they_are(host, tmp_path):
    with listening(host, tmp_path, trusted_proxies="127.0.0.1") as printed:
        assert printed.startswith("http://[::1]:")
        for url, believed in (
            (printed, "http:"),
            (printed.replace("[::1]", "127.0.0.1"), "https:"),
        ):
            with Caller(url, **{"X-Forwarded-Proto": "https"}) as caller:
                token = ok(caller.post("/v1/players", json={"name": "Ada"}))["token"]
                caller.headers["Authorization"] = f"Bearer {token}"
                assert ok(caller.post("/v1/players/me/link"))["url"].startswith(believed)


@pytest.mark.usefixtures("ipv6")
@pytest.mark.parametrize("host", ["::1", "localhost", "0"])
def test_the_address_that_is_printed_answers(host, tmp_path):
    with listening(host, tmp_path) as printed, Caller(printed) as caller:
        ok(caller.get("/healthz"))


@pytest.mark.usefixtures("ipv6")
def test_the_wildcard_does_not_start_on_half_a_port(new_database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = gamenight(
            "serve", "--host", "::", "--port", port, database_url=new_database("sqlite")
        )
    assert only_line(run).endswith(f"port {port}: Address already in use")


def test_sqlite_asks_macos_to_flush_the_drive(new_database):
    database = Database(new_database("sqlite"))
    asked = database.write_now(lambda db: db.connection().exec_driver_sql("PRAGMA fullfsync").all())
    database.close()
    assert asked == [(1,)]


LIKE_WINDOWS = """
import socket, sys
import subprocess, multiprocessing.util
sys.modules.update(uvloop=None, fcntl=None, resource=None)
del socket.TCP_USER_TIMEOUT

import asyncio
def refuse(*_):
    raise NotImplementedError
for method in ("add_reader", "add_writer", "add_signal_handler"):
    setattr(asyncio.SelectorEventLoop, method, refuse)
"""


def test_it_serves_without_what_windows_lacks(serve, database_url, tmp_path):
    """No uvloop, no POSIX modules, a loop that watches no files, and no UTF-8 by default."""
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    not_utf8 = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    server = serve(database_url, variables={"PYTHONPATH": str(tmp_path), **not_utf8})
    unattended, party = self_running_game(server), server.party()
    with stream(party.host, party.url) as live, web_socket(party.host, party.url) as both_ways:
        both_ways.act("place", row=0, col=0)
        live.until(lambda doc: doc["view"]["placed"] == 1)
    unattended.until(lambda doc: doc["status"] == "finished")
    if database_url.startswith("postgres"):
        eventually(lambda: "listening for notifications" in server.log)
    server.stop()
    assert '"exception"' not in server.log
