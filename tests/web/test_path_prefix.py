"""The server lives under a path of its host, behind a proxy."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from gamenight_client import Client
from tests.kit.nginx import nginx, under
from tests.kit.postgres import free_port
from tests.kit.server import ROOT, Caller, ok
from tests.web.device import HOST, Device


@pytest.fixture
def proxy(serve, new_database, tmp_path):
    """Gives the server, and the port of its proxy."""
    with ExitStack() as running:

        def start(path, strips):
            port = free_port()
            server = serve(new_database("sqlite"), public_url=f"http://{HOST}:{port}{path}/")
            running.enter_context(nginx(server, port, tmp_path, under(path, strips=strips)))
            return server, port

        yield start


@pytest.mark.parametrize(
    ("path", "strips"), [("/fun/games", False), ("/games", True), ("/web", True), ("/v1", True)]
)
def test_pages_files_and_the_api_are_all_under_the_path(proxy, path, strips):
    server, port = proxy(path, strips)
    with Caller(f"http://127.0.0.1:{port}") as front:
        for page in ("/", "/docs"):
            html = front.get(f"{path}{page}").text
            addresses = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", html)
            assert len(addresses) > 3
            for address in addresses:
                assert front.get(address).status_code == 200, address
        assert ok(front.get(f"{path}/openapi.json"))["servers"] == [{"url": path}]
        for hidden in ("/metrics", f"{path}/metrics"):
            assert front.get(f"{path}{hidden}").status_code == 404
    assert server.nobody.get("/metrics").status_code == 200

    with Client(f"http://127.0.0.1:{port}{path}") as client:
        session = client.sign_up("Ada").create_session("spedoh")
        session.start()
        session.act("place", row=0, col=0)
        assert session.view["placed"] == 1


def test_two_phones_play_under_the_path(browser, proxy):
    _, port = proxy("/games", strips=False)
    home = f"http://{HOST}:{port}/games"
    ada, bo = (Device(browser, home, name) for name in ("Ada", "Bo"))
    code = ada.host("SPEDOH!")
    ada.sees(f"Open {HOST}:{port}/games and enter")
    expect(ada.field("Join link")).to_have_value(f"{home}/#join={code}")
    bo.join(code)
    ada.sees("Bo")
    ada.press("Start")
    bo.is_asked("place")
    bo.page.wait_for_function("() => [...document.images].every((each) => each.naturalWidth)")
    for phone in (ada, bo):
        assert not phone.errors
        phone.page.context.close()


def test_no_script_names_a_path_of_the_servers_without_the_prefix():
    bare = re.compile(r"""(?:src|href)=(?:"/|"?\$\{[\w.]*url\})|fetch\((?!served)|url\(["']?/""")
    own = (file for file in (ROOT / "app/web").rglob("*.*s") if "vendor" not in file.parts)
    assert [file.name for file in own if bare.search(file.read_text("utf-8"))] == []
