"""What HTTP clients do by themselves, and what people try first."""

import json
import re
import subprocess

import pytest
from websockets import ConnectionClosed, InvalidStatus

from tests.kit.server import eventually, ok, refusal
from tests.kit.streams import socket
from tests.kit.wire import answer, is_closed, reply, wire

H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
SIGN_UP = b"POST /v1/players HTTP/1.1\r\nHost: test\r\n"
SIZED = b'Content-Length: 15\r\n\r\n{"name": "Ada"}'
CHUNKED = b'Transfer-Encoding: chunked\r\n\r\nf\r\n{"name": "Ada"}\r\n0\r\n\r\n'


def test_curl_offers_http_2_and_its_body_counts(sqlite_server):
    token = f"Authorization: Bearer {sqlite_server.player().token}"
    command = ["curl", "--silent", "--noproxy", "*", "--http2", "--header", token]
    command += ["--data", '{"spectators": false}', f"{sqlite_server.url}/v1/spedoh/sessions"]
    assert json.loads(subprocess.check_output(command))["spectators"] is False


@pytest.mark.parametrize("body", [SIZED, CHUNKED], ids=["sized", "chunked"])
@pytest.mark.parametrize("offer", [H2C, b"Connection: upgrade\r\nUpgrade: TLS/1.2\r\n"])
def test_an_upgrade_that_we_do_not_speak_is_ignored_however_the_request_is_cut(
    sqlite_server, offer, body
):
    request = SIGN_UP + offer + body
    with wire(sqlite_server) as connection:
        for cut in (len(request), request.index(b"\r\n\r\n") + 4, len(request) - 9, 50):
            connection.sendall(request[:cut])
            ok(sqlite_server.nobody.get("/healthz"))
            connection.sendall(request[cut:])
            status, made = reply(connection)
            assert (status, made["name"]) == (201, "Ada")


def test_requests_that_offer_an_upgrade_can_be_pipelined_and_can_close(sqlite_server):
    last = b"Connection: close, upgrade\r\nUpgrade: h2c\r\n"
    requests = (SIGN_UP + offer + SIZED for offer in (H2C, last, H2C))
    with wire(sqlite_server, b"".join(requests)) as connection:
        replies = b"".join(iter(lambda: connection.recv(4096), b""))
    assert re.findall(rb"HTTP/1.1 (\d+)", replies) == [b"201", b"201"]


def test_a_request_for_a_tunnel_is_refused(sqlite_server):
    with wire(sqlite_server, b"CONNECT test:80 HTTP/1.1\r\nUpgrade: h2c\r\n\r\n") as connection:
        assert answer(connection) == (400, "malformed")
        assert is_closed(connection)


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/docs",
        "/openapi.json",
        "/healthz",
        "/readyz",
        "/v1/games",
        "/v1/players/me",
        "{url}",
        "/v1/sessions/{id}/replay",
        "/v1/nothing",
    ],
)
def test_head_is_a_get_without_its_body(sqlite_server, path):
    party = sqlite_server.party()
    path = path.format(url=party.url, id=party.id)
    ok(party.host.post(f"{party.shared}/abort"))
    head, get = party.host.head(path), party.host.get(path)
    assert (head.status_code, head.content) == (get.status_code, b"")
    assert head.headers["content-type"] == get.headers["content-type"]
    assert int(head.headers["content-length"]) == len(get.content)


def test_head_changes_nothing_and_holds_no_stream(serve, new_database):
    server = serve(new_database("sqlite"))
    party = server.party(start=False)
    assert party.host.head(f"{party.shared}/start").status_code == 405
    assert "text/event-stream" in party.host.head(f"{party.url}/stream").headers["content-type"]
    assert party.doc()["status"] == "lobby"
    eventually(lambda: server.open_streams() == 0)
    assert '"level":"error"' not in server.log


@pytest.mark.parametrize(
    ("url", "status", "advice"),
    [("/v1/sessions/any", 404, "`url` plus `/socket`"), ("/v1/spedoh/sessions/%00", 422, "NUL")],
)
def test_a_socket_on_a_wrong_path_gets_a_problem(sqlite_server, url, status, advice):
    with pytest.raises(InvalidStatus) as refused, socket(sqlite_server.nobody, url):
        pass
    response = refused.value.response
    assert response.status_code == status
    assert response.headers["content-type"] == "application/problem+json"
    assert advice in json.loads(response.body)["detail"]


@pytest.mark.parametrize("name", ["token", "access_token"])
@pytest.mark.parametrize("path", ["{url}", "{url}/stream", "/v1/players/me"])
def test_a_token_in_the_url_is_told_of_tickets(sqlite_server, path, name):
    party = sqlite_server.party()
    response = sqlite_server.nobody.get(path.format(url=party.url), params={name: party.host.token})
    assert refusal(response) == (401, "unauthenticated")
    assert "`?ticket=`" in response.json()["detail"]
    assert party.host.token not in response.text


def test_a_socket_with_a_token_in_its_url_is_told_so_too(sqlite_server):
    party = sqlite_server.party()
    with socket(sqlite_server.nobody, party.url, f"?token={party.host.token}") as line:
        assert "`?ticket=`" in line.receive()["problem"]["detail"]
        with pytest.raises(ConnectionClosed) as closed:
            line.receive()
    assert closed.value.rcvd.code == 4401


def test_a_token_in_the_url_is_ignored_beside_real_credentials(sqlite_server):
    party = sqlite_server.party(spectators=False)
    assert party.doc(token=party.host.token)["you"] == 0
    with socket(sqlite_server.nobody, party.url, f"?token={party.host.token}") as line:
        line.send(token=party.host.token)
        assert line.doc()["you"] == 0


def test_a_parameter_called_token_that_is_none_of_ours_is_ignored(sqlite_server):
    party = sqlite_server.party()
    assert ok(sqlite_server.nobody.get(party.url, params={"token": "of-a-proxy"}))["you"] is None
