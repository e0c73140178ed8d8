"""The proxy settings of docs/production.md, behind a real nginx."""

import re
import shutil
import subprocess
from contextlib import suppress

import httpx
import pytest

from tests.kit.postgres import free_port
from tests.kit.server import ROOT, Caller, eventually, ok
from tests.kit.streams import socket, stream


@pytest.fixture
def proxied(serve, new_database, tmp_path):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        pytest.skip("nginx is not installed")
    server, port = serve(new_database("sqlite"), trusted_proxies="127.0.0.1"), free_port()
    printed = re.search(
        r"```nginx\n(.*?)```", (ROOT / "docs/production.md").read_text(), re.DOTALL
    )[1]
    site = printed.replace(":8000", f":{server.port}").replace("8080", f"127.0.0.1:{port}")
    site = site.replace("/var/log/nginx", str(tmp_path))
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    head = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{head} http {{ {scratch} {site} }}")

    def is_up():
        with suppress(httpx.TransportError):
            return front.get("/healthz").is_success

    with (
        subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]) as process,
        Caller(f"http://127.0.0.1:{port}") as front,
    ):
        try:
            eventually(is_up)
            yield server, front
        finally:
            process.terminate()


def test_streams_sockets_and_links_work_through_nginx(proxied, tmp_path):
    server, front = proxied
    party = server.party()
    ticket = ok(party.host.post(f"{party.shared}/ticket"))["ticket"]
    with stream(front, party.url, ticket=ticket) as live, socket(front, party.url) as both_ways:
        assert live.doc()["you"] == 0
        both_ways.send(token=party.host.token)
        assert both_ways.act("place", row=0, col=0)["session"]["view"]["placed"] == 1
        assert live.doc()["view"]["placed"] == 1

    assert ok(front.get(party.url, params={"after": 3, "wait": 0.2, "ticket": ticket}))["seq"] == 3
    link = ok(front.post("/v1/players/me/link", headers=party.host.headers))
    assert link["url"].startswith(f"{front.base_url}/#link=")
    assert front.get("/metrics").status_code == 404
    logged = eventually(
        lambda: "/metrics" in (text := (tmp_path / "gamenight.log").read_text()) and text
    )
    assert ticket not in logged


def test_a_body_arrives_through_nginx_although_http_2_is_offered(proxied):
    server, front = proxied
    headers = {**server.player().headers, "connection": "Upgrade", "upgrade": "h2c"}
    made = ok(front.post("/v1/spedoh/sessions", json={"spectators": False}, headers=headers))
    assert made["spectators"] is False
