"""What is too large or too slow is refused, and costs the server no memory."""

import select
from contextlib import suppress

import pytest
from websockets import ConnectionClosed

from tests.kit.server import Server, ok, refusal
from tests.kit.streams import socket, stream
from tests.kit.wire import answer, is_closed, wire
from tests.ops.tools import peak_mb

LIMIT = 65_536
POST = b"POST /v1/players HTTP/1.1\r\nHost: test\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"


@pytest.fixture(scope="module")
def impatient(new_database):
    with Server(new_database("sqlite"), body_timeout_s=1) as server:
        yield server
        assert '"exception"' not in server.log


def drip(connection, drop):
    """Send a little at a time, until the server has something to say."""
    for _ in range(200):
        if select.select([connection], [], [], 0.1)[0]:
            return
        with suppress(ConnectionError):
            connection.sendall(drop)
    pytest.fail("the server is still waiting")


def test_a_body_may_be_as_large_as_the_limit_and_no_larger(sqlite_server):
    body, party = b'{"name": "Ada"}'.ljust(LIMIT), sqlite_server.party()
    assert ok(sqlite_server.nobody.post("/v1/players", content=body))["name"] == "Ada"
    for path in ("/v1/players", f"{party.url}/actions/place"):
        response = party.host.post(path, content=body + b" ")
        assert refusal(response) == (413, "too_large")
        assert "65,536 bytes" in response.json()["detail"]


def test_a_stated_length_is_refused_before_the_body_is_sent(sqlite_server):
    with wire(sqlite_server, POST + b"Content-Length: 10000000000\r\n\r\n") as connection:
        assert answer(connection) == (413, "too_large")


def test_a_body_may_come_in_the_smallest_chunks(sqlite_server):
    chunks = b"".join(b"1\r\n%c\r\n" % byte for byte in b'{"name": "Ada"}'.ljust(20_000))
    with wire(sqlite_server, CHUNKED + chunks + b"0\r\n\r\n") as connection:
        assert answer(connection) == (201, None)


@pytest.mark.parametrize(
    ("start", "more"),
    [
        (CHUNKED, b"100000\r\n" + b" " * 2**20 + b"\r\n"),
        (POST + b"X-Long: ", b"a" * 2**20),
        (POST, b"X-Many: a\r\n" * 100_000),
        (b"GET /", b"a" * 2**20),
        (CHUNKED + b"0\r\nX-Trailer: ", b"a" * 2**20),
    ],
    ids=["chunks", "one header", "many headers", "url", "trailer"],
)
def test_memory_stays_flat_under_a_request_with_no_end(sqlite_server, start, more):
    sqlite_server.player()
    before = peak_mb(sqlite_server)
    with wire(sqlite_server, start) as connection:
        with suppress(ConnectionError):
            for _ in range(100):
                connection.sendall(more)
        assert answer(connection) == (413, "too_large")
    assert peak_mb(sqlite_server) - before < 20


def test_headers_have_a_limit_of_their_own(sqlite_server):
    get = sqlite_server.caller().get
    ok(get("/healthz", headers={"Cookie": "a" * 32_000}))
    assert refusal(get("/healthz", headers={"Cookie": "a" * 33_000})) == (413, "too_large")


@pytest.mark.parametrize(("depth", "status"), [(16, 422), (17, 413), (20_000, 413)])
def test_json_may_be_nested_only_so_deep(sqlite_server, depth, status):
    body = b'{"name": ' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"
    assert sqlite_server.nobody.post("/v1/players", content=body).status_code == status


def test_a_body_may_hold_only_so_many_items(sqlite_server):
    response = sqlite_server.nobody.post("/v1/players", json={"name": [{}] * 4002})
    assert refusal(response) == (422, "invalid")
    assert "4,000 items" in response.json()["detail"]


def test_what_is_not_http_gets_a_problem_too(sqlite_server):
    with wire(sqlite_server, b"hello\r\n\r\n") as connection:
        assert answer(connection) == (400, "malformed")


@pytest.mark.parametrize(
    "start", [POST + b"Content-Length: 1000\r\n\r\n", POST + b"X-Slow:"], ids=["body", "headers"]
)
@pytest.mark.parametrize("reused", [False, True])
def test_a_slow_request_is_ended_however_steadily_it_drips(impatient, start, reused):
    with wire(impatient) as connection:
        if reused:
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n")
            assert answer(connection) == (200, None)
        connection.sendall(start)
        drip(connection, b" ")
        assert answer(connection) == (408, "too_slow")
        assert is_closed(connection)


def test_a_connection_that_says_nothing_is_closed(impatient):
    with wire(impatient) as connection:
        assert is_closed(connection)


def test_a_refused_body_cannot_go_on_for_ever(impatient):
    with wire(impatient, POST + b"Content-Length: 10000000\r\n\r\n") as connection:
        assert answer(connection) == (413, "too_large")
        drip(connection, b" ")
        assert is_closed(connection)


def test_streams_sockets_and_long_polls_outlast_the_time_to_send(impatient):
    party = impatient.party(start=False)
    with stream(party.host, party.url) as events, socket(party.host, party.url) as line:
        seq = events.doc()["seq"]
        assert line.doc()["seq"] == party.doc(after=seq, wait=2)["seq"] == seq
        ok(party.host.post(f"{party.shared}/start"))
        assert events.doc()["status"] == line.doc()["status"] == "playing"


def test_a_socket_refuses_a_large_message_and_hangs_up_on_a_huge_one(sqlite_server):
    party = sqlite_server.party()
    with socket(party.host, party.url) as line:
        line.doc()
        for message in (" " * (LIMIT + 1), "[" * 17 + "]" * 17):
            line.connection.send(message)
            assert line.receive()["problem"]["code"] == "too_large"
        assert line.act("place", row=0, col=0)["session"]["view"]["placed"] == 1
        line.connection.send(" " * (2 * LIMIT + 1))
        with pytest.raises(ConnectionClosed) as closed:
            line.receive()
        assert closed.value.rcvd.code == 1009
