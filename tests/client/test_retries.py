import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gamenight_client import Client
from tests.client.network import answer, lose_reply, lose_request, place_next, refused, solo
from tests.kit.server import eventually

AWAY = {"code": "unavailable", "detail": "The database is away."}
OVERLOADED = {"code": "overloaded", "detail": "The server is too busy."}
LIMITED = {"code": "rate_limited", "detail": "Too many requests."}
WORDS = "rhythm\nisland\nweird\nqueue\nyacht\ngauge"


def test_a_move_is_made_once_whatever_befalls_it(ada, network):
    session = solo(ada)
    network.requests.clear()
    network.mishaps += [lose_request, lose_reply, answer(502, html="<h1>Bad Gateway</h1>")]
    network.mishaps += [answer(503, json=AWAY), answer(429, json=LIMITED)]

    events = place_next(session)

    assert [event.type for event in events] == ["placed"]
    assert session.view["placed"] == 1
    assert len(network.requests) == 6
    assert len({request.headers["Idempotency-Key"] for request in network.requests}) == 1


def test_a_lost_reply_makes_no_second_session(ada, network):
    network.mishaps.append(lose_reply)
    made = ada.create_session("spedoh")
    assert [session.id for session in ada.my_sessions()] == [made.id]


def test_a_lost_reply_kicks_nobody_else(client, ada, bo, network):
    session = ada.create_session("spedoh")
    for guest in (bo, client.sign_up("Cy")):
        guest.join(session.code)
    network.mishaps.append(lose_reply)
    session.kick(1)
    assert [seat.name for seat in session.seats] == ["Ada", "Cy"]


def test_erasing_survives_a_lost_reply_but_is_refused_a_second_time(ada, network):
    network.mishaps.append(lose_reply)
    ada.erase()
    with refused("unauthenticated"):
        ada.erase()


@pytest.mark.parametrize(
    ("reply", "least_s"),
    [
        (answer(503, json=AWAY, headers={"Retry-After": "1"}), 1),
        # Had it gone by the header, it would have given up.
        (answer(429, json=LIMITED | {"retry_in_ms": 300}, headers={"Retry-After": "999"}), 0.3),
    ],
)
def test_it_waits_as_long_as_it_is_told(ada, network, reply, least_s):
    network.mishaps.append(reply)
    began = time.monotonic()
    assert ada.me().name == "Ada"
    assert time.monotonic() - began >= least_s


def test_callers_that_an_overloaded_server_turns_away_come_back_at_different_times(
    ada, network, monkeypatch
):
    monkeypatch.setattr(time, "sleep", (pauses := []).append)
    network.mishaps += [answer(503, json=OVERLOADED, headers={"Retry-After": "2"})] * 10
    assert ada.me().name == "Ada"
    assert len(set(pauses)) == 10
    assert 2 <= min(pauses) < max(pauses) <= 3


@pytest.mark.parametrize("reply", [answer(503, json=OVERLOADED), answer(429, json=LIMITED)])
def test_a_try_that_was_turned_away_is_not_taken_to_have_deleted_anything(ada, network, reply):
    network.mishaps.append(reply)
    with refused("not_found"):
        ada.decks.delete("deck_that_never_was")


def test_a_wait_beyond_its_patience_is_an_error_at_once(ada, network):
    network.mishaps.append(answer(429, json=LIMITED | {"retry_in_ms": 3_600_000}))
    with refused("rate_limited") as caught:
        ada.me()
    assert (caught.value.status, caught.value.problem["retry_in_ms"]) == (429, 3_600_000)
    assert caught.value.limit is None


@pytest.mark.parametrize(
    ("limit", "create"),
    [
        ("GAMENIGHT_MAX_SESSIONS", lambda ada: ada.create_session("spedoh")),
        ("GAMENIGHT_MAX_DECKS", lambda ada: ada.decks.create("coodju", "Week 3", WORDS)),
    ],
    ids=["sessions", "decks"],
)
def test_a_full_quota_is_an_error_at_once(serve, new_database, network, limit, create):
    server = serve(new_database("sqlite"), rate_limits="on", max_sessions=1, max_decks=1)
    with Client(server.url, transport=network, retry_s=15) as client:
        ada = client.sign_up("Ada")
        create(ada)
        network.requests.clear()
        with refused("rate_limited") as caught:
            create(ada)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.status, error.limit) == (429, limit)
    # The wait that it asks for is short enough that only `limit` can have prevented a retry.
    assert error.problem["retry_in_ms"] < 15_000
    assert len(network.requests) == 1


def test_a_refusal_is_not_repeated_and_carries_the_problem(ada, network):
    network.requests.clear()
    with refused("invalid") as caught:
        ada.create_session("spedoh", {"clock_s": -1})
    error = pickle.loads(pickle.dumps(caught.value))
    assert len(network.requests) == 1
    assert (error.status, error.problem["errors"][0]["field"]) == (422, "options.clock_s")
    assert str(error) == f"invalid: {error.detail}"


@pytest.mark.parametrize("retry_s", [0, 0.2])
def test_it_gives_up_on_a_server_that_stays_away(sqlite_server, network, retry_s):
    network.mishaps += [lose_request] * 100
    client = Client(sqlite_server.url, transport=network, retry_s=retry_s)
    with client, refused("unreachable") as caught:
        client.games()
    assert caught.value.status is None
    assert sqlite_server.url in caught.value.detail
    assert len(network.requests) == 1 or retry_s


@pytest.mark.parametrize(
    "reply", [answer(200, html="<h1>Hello</h1>"), answer(404, json=[]), answer(500, text="Oops")]
)
def test_another_program_on_the_port_is_named_as_such(client, network, reply):
    network.mishaps.append(reply)
    with refused("bad_reply"):
        client.games()


def test_a_bot_and_a_watcher_go_on_through_a_restart(serve, new_database):
    server = serve(new_database("sqlite"))
    with Client(server.url) as client, ThreadPoolExecutor() as threads:
        ada = client.sign_up("Ada")
        session = solo(ada)
        watched, seen = ada.session(session.id), []
        watching = threads.submit(lambda: seen.extend(e for new in watched.follow() for e in new))
        for _ in range(10):
            place_next(session)
        eventually(lambda: watched.view["placed"] == 10)

        server.kill()
        playing = threads.submit(session.play, place_next)
        server.start()
        playing.result(), watching.result()

    assert session.result.winners == [0]
    assert seen == session.events
    assert [6 * e.row + e.col for e in seen if e.type == "placed"] == list(range(36))
