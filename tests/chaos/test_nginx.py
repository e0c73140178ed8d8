"""The proxy settings of docs/production.md, behind a real nginx."""

import pytest

from tests.kit.nginx import nginx
from tests.kit.postgres import free_port
from tests.kit.server import Caller, eventually, ok
from tests.kit.streams import socket, stream


@pytest.fixture
def proxied(serve, new_database, tmp_path):
    server, port = serve(new_database("sqlite"), trusted_proxies="127.0.0.1"), free_port()
    with nginx(server, port, tmp_path), Caller(f"http://127.0.0.1:{port}") as front:
        yield server, front


def test_streams_sockets_and_links_work_through_nginx(proxied, tmp_path):
    server, front = proxied
    party = server.party()
    ticket = ok(party.host.post(f"{party.shared}/ticket"))["ticket"]
    with stream(front, party.url, ticket=ticket) as live, socket(front, party.url) as both_ways:
        assert live.doc()["you"] == 0
        both_ways.send(token=party.host.token)
        assert both_ways.act("place", row=0, col=0)["session"]["view"]["placed"] == 1
        live.until(lambda doc: doc["view"]["placed"] == 1)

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
