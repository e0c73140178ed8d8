"""Too much work, from a crowd or from one caller. `scripts/benchmark` has the timings."""

import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import product
from string import ascii_lowercase

import pytest

from benchmarks.speed.wire import request
from tests.conftest import DATABASES
from tests.kit.server import Server, eventually, gamenight, ok, refusal, whole_log
from tests.kit.streams import socket, stream
from tests.kit.wire import answer, wire
from tests.ops.tools import metric, peak_mb

OVERLOADED = (503, "overloaded")
LIMITS_ON = {"rate_limits": "on", "guests_per_hour": 10_000, "max_sessions": 1000}
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n"


class SlowServer(Server):
    module = "tests.chaos.slow"


def place(party, square):
    body = {"row": square // 6, "col": square % 6}
    return request("POST", f"{party.url}/actions/place", party.host.token, body)


def pour(connection, data, megabytes=40):
    """Send until the server stops reading. Gives whether it did."""
    connection.settimeout(1)
    with suppress(TimeoutError):
        for _ in range(megabytes * 2**20 // len(data)):
            connection.sendall(data)
        return False
    return True


# One connection


def test_a_client_that_pipelines_and_never_reads_is_held_back(serve, new_database):
    server = serve(new_database("sqlite"))
    party, before = server.party(), peak_mb(server)
    with wire(server) as connection:
        assert pour(connection, HEALTH * 1000)
        for square in range(36):
            party.act(0, "place", row=square // 6, col=square % 6)
        assert peak_mb(server) - before < 20
    ok(server.nobody.get("/healthz"))
    assert '"exception"' not in server.log


def test_a_socket_that_pings_and_never_reads_is_held_back(serve, new_database):
    server = serve(new_database("sqlite"))
    party, before = server.party(), peak_mb(server)
    handshake = (
        f"GET {party.url}/socket HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    with wire(server, handshake.encode()) as connection:
        assert connection.recv(12) == b"HTTP/1.1 101"
        assert pour(connection, (b"\x89\xfd\0\0\0\0" + bytes(125)) * 500, megabytes=100)
        party.act(0, "place", row=0, col=0)
        assert peak_mb(server) - before < 20


def test_pipelined_requests_are_all_answered_in_order(server):
    party = server.party()
    last = b"GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n"
    moves = b"".join(place(party, square) + HEALTH * 5 for square in range(36))
    with wire(server, moves + last) as connection:
        replies = b"".join(iter(lambda: connection.recv(65_536), b""))
    assert re.findall(rb"HTTP/1.1 (\d+)", replies) == [b"200"] * (36 * 6 + 1)
    assert list(map(int, re.findall(rb'"placed":(\d+)', replies))) == list(range(1, 37))


def test_a_stream_with_a_request_behind_it_ends_with_its_connection(serve, new_database):
    server = serve(new_database("sqlite"), heartbeat_s=0.05)
    with wire(server, request("GET", f"{server.party().url}/stream") + HEALTH):
        eventually(lambda: server.open_streams() == 1)
    eventually(lambda: server.open_streams() == 0)
    assert '"exception"' not in server.log


# A crowd


@contextmanager
def crowd(server, players=35, each=4):
    """Each sends moves without a pause on several connections. Gives the answers by party."""
    answers = {server.party(options={"clock_s": 3600}): [] for _ in range(players)}
    enough = threading.Event()

    def play(party):
        with wire(server) as connection:
            while not enough.is_set():
                # The last square is left, so that the game and its load go on.
                connection.sendall(place(party, min(len(answers[party]), 34)))
                answers[party].append(answer(connection))

    with ThreadPoolExecutor(players * each) as threads:
        playing = threads.map(play, [*answers] * each)
        try:
            eventually(lambda: any(OVERLOADED in its for its in answers.values()))
            yield answers
        finally:
            enough.set()
        list(playing)


def until_overloaded(send):
    return eventually(lambda: (response := send()).status_code == 503 and response)


@pytest.fixture(scope="module", params=DATABASES)
def slow(request, new_database):
    with SlowServer(new_database(request.param), **LIMITS_ON) as server:
        yield server
        assert '"exception"' not in server.log


def test_an_overloaded_server_sheds_what_matters_least_and_stores_none_of_it(slow):
    latecomer, timed = slow.player(), slow.party(start=False, options={"clock_s": 0.5})
    finished = slow.party()
    ok(finished.host.post(f"{finished.shared}/abort"))
    opened = []

    def open_session():
        opened.append(latecomer.post("/v1/juduku/sessions", headers={"Origin": "https://a.test"}))
        return opened[-1]

    with crowd(slow) as players:
        refused = until_overloaded(open_session)
        assert refusal(refused) == OVERLOADED
        assert refused.headers["retry-after"] == "1"
        assert refused.headers["access-control-allow-origin"] == "*"
        for send in (
            lambda: slow.nobody.post("/v1/players", json={"name": "Bo"}),
            lambda: finished.host.get(f"{finished.shared}/replay"),
        ):
            assert refusal(until_overloaded(send)) == OVERLOADED

        for path in ("/healthz", "/readyz", "/"):
            assert slow.nobody.get(path).status_code == 200
        assert metric(slow, "gamenight_shed_total", queue="moves") > 0
        assert metric(slow, "gamenight_request_seconds_count", operation="shed", status="503") > 0
        ok(timed.host.post(f"{timed.shared}/start"))
        timed.until(lambda doc: doc["status"] == "finished")

    for party, answers in players.items():
        assert set(answers) <= {(200, None), (409, "square_taken"), OVERLOADED}
        assert party.doc()["view"]["placed"] == answers.count((200, None))
    stored = ok(latecomer.get("/v1/players/me/sessions"))["items"]
    assert len(stored) == sum(response.is_success for response in opened)
    ok(open_session())


def test_moves_at_the_last_moment_pass_the_others(slow):
    party = slow.party(start=False, options={"clock_s": 1.7})
    with crowd(slow):
        sent_at = time.monotonic()
        ok(party.host.post(f"{party.shared}/start"))
        for col in range(6):
            reply = party.send(0, "place", row=0, col=col)
            # Once the clock has ended, they are moves like any other.
            assert reply.status_code == 200 or time.monotonic() > sent_at + 1.7


@pytest.mark.parametrize(("players", "each"), [(35, 4), (150, 1)])
def test_a_socket_s_moves_are_shed_too_and_the_rest_keep_their_order(slow, players, each):
    party, answers = slow.party(options={"clock_s": 3600}), []
    with socket(party.host, party.url) as line, crowd(slow, players, each):
        for square in range(16):
            line.send(id=square, action="place", body={"row": square // 6, "col": square % 6})
        while len(answers) < 16:
            if "id" in (message := line.receive()):
                answers.append(message)
    assert [each["id"] for each in answers] == list(range(16))
    assert {each["problem"]["code"] for each in answers if "problem" in each} == {"overloaded"}
    placed = [event["row"] * 6 + event["col"] for event in party.log() if "row" in event]
    assert placed == [each["id"] for each in answers if "session" in each]


@pytest.mark.parametrize("way", ["http", "socket"])
def test_a_move_that_came_in_time_counts_however_long_it_waits(new_database, way):
    """The player's own moves at another table hold it up until its clock has ended."""
    clock_s, ahead = 3, 50
    with ExitStack() as held:
        url = new_database("sqlite")
        server = held.enter_context(SlowServer(url, **LIMITS_ON, test_move_s=1.5 * clock_s / ahead))
        other = server.party(options={"clock_s": 3600})
        body = {"options": {"clock_s": clock_s}, "grace_ms": 0}
        lobby = ok(other.host.post("/v1/spedoh/sessions", json=body))
        line = held.enter_context(socket(other.host, lobby["url"]))
        connections = [held.enter_context(wire(server)) for _ in range(ahead)]

        stranger, shared = server.player(), f"/v1/sessions/{lobby['id']}"

        started = ok(other.host.post(f"{shared}/start"))
        for connection in connections:
            connection.sendall(place(other, 0))
        ok(server.nobody.get("/healthz"))
        # Any command would run the clock out, even one that is refused.
        meddling = threading.Timer(clock_s + 0.1, stranger.post, [f"{shared}/pause"])
        meddling.start()
        if way == "http":
            doc = ok(other.host.post(f"{lobby['url']}/actions/place", json={"row": 0, "col": 0}))
        else:
            doc = line.act("place", row=0, col=0)["session"]
        meddling.join()
        assert doc["view"]["placed"] == 1
        assert doc["server_time"] > started["deadline"]["at"]


# One caller


def test_a_costly_request_counts_as_many(serve, new_database):
    # A burst of twenty requests, and nothing more for a while.
    server = serve(new_database("sqlite"), rate_limits="on", requests_per_s=1)
    uploader, other = server.player(), server.player()
    words = ["".join(letters) for letters in product(ascii_lowercase, repeat=3)][:5000]
    deck = "\n".join(f"{word},{'a long meaning ' * 12}" for word in words)
    replies = [uploader.post("/v1/decks?game=coodju", content=deck) for _ in range(10)]
    assert replies[0].status_code == 201
    assert refusal(replies[-1]) == (429, "rate_limited")
    assert {other.get("/v1/decks").status_code for _ in range(10)} == {200}


def test_a_crowd_of_spectators_all_hear_every_move(serve, new_database):
    server = serve(new_database("sqlite"), **LIMITS_ON)
    party = server.party()
    with ExitStack() as held:
        watching = [
            held.enter_context(stream(server.nobody, party.url, after=0)) for _ in range(30)
        ]
        for square in range(36):
            party.act(0, "place", row=square // 6, col=square % 6)
        told = whole_log(server.nobody, party.url)
        for spectator in watching:
            docs = spectator.until(lambda doc: doc["cursor"] == told[-1]["seq"])
            assert [event for doc in docs for event in doc["events"]] == told


def bots_only(maker, clock_s):
    body = {"sit": False, "options": {"clock_s": clock_s}}
    lobby = ok(maker.post("/v1/spedoh/sessions", json=body))
    ok(maker.post(f"/v1/sessions/{lobby['id']}/bots", json={"level": "filler"}))
    return ok(maker.post(f"/v1/sessions/{lobby['id']}/start"))


def result_of(caller, doc):
    return eventually(lambda: (now := ok(caller.get(doc["url"])))["result"] and now)


def test_bots_past_their_maker_s_share_are_slowed_and_still_finish(serve, database_url, tmp_path):
    # The burst is 20 ms of CPU, which is twenty wakes at most, and each further one takes a second.
    server = serve(database_url, **LIMITS_ON, bot_cpu_share=0.001)
    maker = server.player()
    doc = bots_only(maker, clock_s=4)
    eventually(lambda: metric(server, "gamenight_wakes_slowed_total") >= 3)
    assert ok(maker.get(doc["url"]))["status"] == "playing"

    # A table with a person at it has that person's share, even if the same maker opened it.
    lobby = ok(maker.post("/v1/spedoh/sessions", json={"options": {"clock_s": 0.2}}))
    ok(server.player().post("/v1/sessions/join", json={"code": lobby["code"]}))
    ok(maker.post(f"/v1/sessions/{lobby['id']}/start"))
    result_of(maker, lobby)

    server.stop()
    server.settings["bot_cpu_share"] = 1
    server.start()
    # A lone player wins by filling the board, which the bot can only if its clock has waited.
    assert result_of(maker, doc)["result"]["winners"] == [0]
    replay = tmp_path / "replay.json"
    replay.write_text(json.dumps(ok(maker.get(f"/v1/sessions/{doc['id']}/replay"))))
    assert gamenight("verify", replay).returncode == 0
