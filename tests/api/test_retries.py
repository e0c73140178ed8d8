import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.kit.server import ok, refusal

OUTAGE_S = 2


def post(caller, path, key, **body):
    return caller.post(path, json=body, headers={"Idempotency-Key": key})


def test_a_repeated_move_is_applied_once_and_answered_with_its_own_events(server):
    party = server.party()
    place = f"{party.url}/actions/place"
    first = post(party.host, place, "a", row=0, col=0)
    party.act(0, "place", row=5, col=5)
    again = post(party.host, place, "a", col=0, row=0)
    assert "idempotent-replayed" not in first.headers
    assert again.headers["idempotent-replayed"] == "true"
    assert ok(again)["events"] == ok(first)["events"]
    assert again.json()["view"]["placed"] == 2


def test_a_request_that_would_work_twice_is_still_carried_out_once(server):
    party = server.party(start=False)
    with ThreadPoolExecutor(6) as threads:
        calls = [(server.caller(party.host.token), f"{party.shared}/bots", "a") for _ in range(6)]
        answers = list(threads.map(lambda call: post(*call, level="filler"), calls))
    assert [len(ok(answer)["seats"]) for answer in answers] == [2] * 6
    assert sum("idempotent-replayed" in answer.headers for answer in answers) == 5


def test_a_session_is_made_once(server):
    ada = server.player()
    with ThreadPoolExecutor(4) as threads:
        callers = [server.caller(ada.token) for _ in range(4)]
        answers = list(threads.map(lambda c: post(c, "/v1/spedoh/sessions", "a"), callers))
    assert {(answer.status_code, answer.json()["id"]) for answer in answers} == {
        (201, item["id"]) for item in ok(ada.get("/v1/players/me/sessions"))["items"]
    }
    assert len({answer.json()["id"] for answer in answers}) == 1


def test_a_retry_succeeds_even_after_the_game_is_over(server):
    party = server.party()
    post(party.host, f"{party.url}/actions/place", "a", row=0, col=0, turn=1)
    ok(party.host.post(f"{party.shared}/abort"))
    again = ok(post(party.host, f"{party.url}/actions/place", "a", row=0, col=0, turn=1))
    assert (again["status"], again["events"][0]["type"]) == ("aborted", "placed")


def test_a_key_serves_one_request_of_one_caller(server):
    party = server.party(seats=2)
    place = f"{party.url}/actions/place"
    ok(post(party.host, place, "a", row=0, col=0))
    assert refusal(post(party.host, place, "a", row=0, col=1)) == (422, "invalid")
    assert refusal(post(party.host, f"{party.shared}/resume", "a")) == (422, "invalid")
    assert ok(post(party.players[1], place, "a", row=0, col=1))["view"]["placed"] == 1
    assert party.doc()["view"]["placed"] == 1


def test_a_refusal_is_not_remembered(server):
    party = server.party(start=False)
    place = f"{party.url}/actions/place"
    assert refusal(post(party.host, place, "a", row=0, col=0)) == (409, "not_started")
    ok(party.host.post(f"{party.shared}/start"))
    assert ok(post(party.host, place, "a", row=0, col=0))["view"]["placed"] == 1


def test_kill_9_loses_no_acknowledged_move_no_key_and_no_time(serve, database_url):
    server = serve(database_url)
    party = server.party(options={"clock_s": 3600})
    hurried = server.party("juduku", 2, options={"answer_s": 1.5, "special_rate": 0})
    for col in range(5):
        party.act(0, "place", row=0, col=col)
    began = time.monotonic()
    hurried.act(0, "ask")
    before = ok(post(party.host, f"{party.url}/actions/place", "a", row=0, col=5))
    server.kill()
    time.sleep(OUTAGE_S)
    server.start()

    after = ok(post(party.host, f"{party.url}/actions/place", "a", row=0, col=5))
    assert (after["view"], after["events"]) == (before["view"], before["events"])
    phase = hurried.doc()["view"]["phase"]
    most_played_s = time.monotonic() - began - OUTAGE_S
    # An outage is counted from the last tick, which may be a second before it.
    played_ms = before["deadline"]["remaining_ms"] - after["deadline"]["remaining_ms"]
    assert -1000 <= played_ms <= most_played_s * 1000
    # This clock would have ended during the outage. It goes on, and then ends by itself.
    assert phase == "answering" or most_played_s > 1.5
    assert hurried.until(lambda doc: doc["view"]["phase"] == "asking")["view"]["master"] == 1


def test_leaving_a_closed_lobby_can_be_repeated_but_is_no_way_to_look_in(server):
    party = server.party(seats=3, start=False, spectators=False)
    leave = partial(
        party.players[1].delete, f"{party.shared}/seats/1", headers={"Idempotency-Key": "a"}
    )
    first = ok(leave())
    ok(party.host.post(f"{party.shared}/start"))
    again = ok(leave(params={"after": 0}))
    assert (again["events"], again["view"], again["seats"]) == (first["events"], None, [])
    assert len(party.doc()["seats"]) == 2
