"""Requests that arrive together, through different processes where there can be several."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from random import Random

import psycopg

from tests.kit.server import eventually, ok
from tests.kit.streams import socket, stream


def at_once(*calls):
    barrier = threading.Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def post(server, player, url, headers=None, **body):
    """A request made ready, with its connection open and its token known."""
    caller = server.caller(player.token)
    ok(caller.get("/v1/players/me"))
    return partial(caller.post, url, json=body, headers=headers)


@contextmanager
def locked(server, party):
    """As if another server were storing a change to it."""
    with psycopg.connect(server.settings["database_url"]) as db:
        db.execute("SELECT FROM sessions WHERE id = %s FOR UPDATE", [party.id])
        yield


def outcomes(responses):
    return sorted("ok" if r.is_success else r.json()["code"] for r in responses)


def test_servers_take_turns_on_one_game(doors):
    party = doors[0].party()
    callers = [server.caller(party.host.token) for server in doors]
    for square in range(36):
        caller, (row, col) = callers[square % 2], divmod(square, 6)
        doc = ok(caller.get(party.url)) if square % 4 < 2 else {"turn": square + 1}
        body = {"row": row, "col": col, "turn": doc["turn"]}
        assert (
            ok(caller.post(f"{party.url}/actions/place", json=body))["view"]["placed"] == square + 1
        )
    assert [ok(caller.get(party.url))["status"] for caller in callers] == ["finished"] * 2


def test_one_of_two_gets_the_last_seat(doors, rounds):
    for _ in range(rounds * 2):
        party = doors[0].party("codestack", 7, start=False)
        joins = [post(s, s.player(), "/v1/sessions/join", code=party.code) for s in doors]
        assert outcomes(at_once(*joins)) == ["ok", "session_full"]
        assert len(party.doc()["seats"]) == 8


def test_the_same_square_is_taken_once(doors):
    party = doors[0].party()
    for square in range(12):
        move = {"row": square // 6, "col": square % 6}
        twins = [post(s, party.host, f"{party.url}/actions/place", **move) for s in doors]
        assert outcomes(at_once(*twins)) == ["ok", "square_taken"]
    assert party.doc()["view"]["placed"] == 12


def test_the_same_idempotency_key_is_carried_out_once(doors):
    party = doors[0].party(start=False)
    for number in range(8):
        key = {"Idempotency-Key": str(number)}
        twins = at_once(
            *(post(s, party.host, f"{party.shared}/bots", key, level="easy") for s in doors)
        )
        assert ok(twins[0])["events"] == ok(twins[1])["events"]
    assert len(party.doc()["seats"]) == 9


def test_sealed_answers_at_the_same_instant_are_all_kept(doors, rounds):
    options = {"specials": ["round_for_everyone"], "special_rate": 0.5, "answer_s": 600}
    parties = (doors[0].party("juduku", 5, options=options, seed=str(n)) for n in range(1000))
    for _ in range(rounds):
        party = next(party for party in parties if party.doc()["view"]["special"])
        turns = party.act(0, "ask") and [party.doc(seat)["turn"] for seat in range(5)]
        url = f"{party.url}/actions/answer"
        answers = [
            post(doors[seat % 2], party.players[seat], url, text=f"by {seat}", turn=turns[seat])
            for seat in range(1, 5)
        ]
        assert outcomes(at_once(*answers)) == ["ok"] * 4
        shown = sorted(answer["text"] for answer in party.doc()["view"]["answers"])
        assert shown == ["by 1", "by 2", "by 3", "by 4"]


def test_an_answer_against_its_deadline_is_counted_or_late_never_both_or_neither(doors, rounds):
    counted, late = ("ok", "answers_shown"), ("too_late", "time_up")

    def race(answer_s, hold_back):
        options = {"answer_s": answer_s, "wait_s": 3600, "special_rate": 0}
        party = doors[0].party("juduku", 2, options=options, grace_ms=0)
        answer = post(doors[1], party.players[1], f"{party.url}/actions/answer", text="just now")

        def run():
            deadline = datetime.fromisoformat(party.act(0, "ask")["deadline"]["at"])
            hold_back(party, deadline.timestamp())
            response = answer()
            until_it_is_over(party)
            told = {event["type"] for event in party.log()} & {"answers_shown", "time_up"}
            return *outcomes([response]), *told

        return run

    def until_it_is_over(party, *_):
        party.until(lambda doc: doc["view"]["phase"] != "answering")

    def until_about_the_deadline(off_s, _, deadline):
        time.sleep(max(0, deadline + off_s - time.time()))

    assert race(3600, lambda *_: None)() == counted
    assert race(0.2, until_it_is_over)() == late
    # Which way each of these goes is up to the machine.
    random = Random(3)
    offsets = [random.uniform(-0.05, 0.02) for _ in range(rounds * 5)]
    close = [race(1, partial(until_about_the_deadline, off_s)) for off_s in offsets]
    assert set(at_once(*close)) <= {counted, late}


def test_a_rename_and_a_new_token_reach_the_other_server(pair):
    party = pair[0].party()
    elsewhere = pair[1].caller(party.host.token)
    with stream(elsewhere, party.url) as live:
        live.doc()
        ok(party.host.patch("/v1/players/me", json={"name": "Countess"}))
        live.until(lambda doc: doc["seats"][0]["name"] == "Countess")
        replacement = pair[0].caller(ok(party.host.post("/v1/players/me/token"))["token"])
        ok(replacement.get("/v1/players/me"))
        eventually(lambda: elsewhere.get("/v1/players/me").status_code == 401)
        assert live.event().json()["problem"]["code"] == "unauthenticated"


def test_a_session_that_is_locked_elsewhere_holds_up_no_other(pair):
    server = pair[0]

    def others_go_first():
        stuck, other = server.party(), server.party()
        with locked(server, stuck), ThreadPoolExecutor(1) as threads:
            waiting = threads.submit(stuck.send, 0, "place", row=0, col=0)
            for square in range(12):
                other.act(0, "place", row=square // 6, col=square % 6)
            went_first = not waiting.done()
            assert waiting.result().status_code == 503
        assert stuck.act(0, "place", row=0, col=0)["view"]["placed"] == 1
        return went_first

    # On a busy machine, the stuck move may give up before the others are through.
    eventually(others_go_first)


def test_moves_that_reach_a_socket_in_time_count_however_long_the_first_takes(pair):
    server = pair[0]

    def moves_held_past_the_deadline():
        party = server.party(start=False, options={"clock_s": 1}, grace_ms=0)
        with socket(party.host, party.url) as live:
            live.doc()
            began = time.monotonic()
            ok(party.host.post(f"{party.shared}/start"))
            with locked(server, party):
                live.doc()
                for col in range(2):
                    live.send(id=col, action="place", body={"row": 0, "col": col})
                # By the time that it answers this, the server has read what came before.
                ok(server.nobody.get("/healthz"))
                if time.monotonic() - began > 0.9:
                    return None
                time.sleep(1.3)
            answers = [live.receive() for _ in range(2)]
        return time.monotonic() - began < 4 and (party, answers)

    # A busy machine may miss the deadline, or the four seconds that a move may wait.
    party, answers = eventually(moves_held_past_the_deadline)
    assert [(answer["type"], answer["id"]) for answer in answers] == [
        ("session", n) for n in (0, 1)
    ]
    assert party.until(lambda doc: doc["result"])["view"]["placed"] == 2
