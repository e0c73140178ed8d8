"""Server-sent events and WebSockets, on one server."""

import json
import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.kit.server import ok, refusal
from tests.kit.streams import socket, stream


def events_of(docs):
    return [event for doc in docs for event in doc["events"]]


def close_code(live):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            live.receive()
    return closed.value.rcvd.code


def test_each_viewer_is_streamed_their_own_events(server):
    party = server.party(seats=2)
    with stream(party.host, party.url) as mine, stream(server.nobody, party.url) as theirs:
        assert mine.doc()["events"] == theirs.doc()["events"] == []
        for col in range(3):
            party.act(0, "place", row=0, col=col)
        assert events_of(mine.until(lambda d: d["cursor"] == 6)) == party.doc(after=3)["events"]
        assert events_of(theirs.until(lambda d: d["cursor"] == 6)) == []


def test_a_stream_resumes_from_the_header_rather_than_the_address(server):
    party = server.party(seats=2)
    with stream(party.host, party.url, after=1) as live:
        assert [event["seq"] for event in live.doc()["events"]] == [2, 3]
    with stream(party.host, party.url, {"Last-Event-ID": "2"}, after=0) as live:
        assert [event["seq"] for event in live.doc()["events"]] == [3]


def test_a_stream_outlasts_the_game_and_ends_with_the_rematch(server):
    party = server.party()
    with stream(party.host, party.url) as live, socket(party.host, party.url) as both_ways:
        ok(party.host.post(f"{party.shared}/abort"))
        live.until(lambda doc: doc["status"] == "aborted")
        following = ok(party.host.post(f"{party.shared}/rematch"))
        assert live.doc()["rematch"] == following["url"]
        assert (live.event().event, live.event()) == ("end", None)
        assert close_code(both_ways) == 1000
    with stream(party.host, party.url) as late:
        assert (late.doc()["rematch"], late.event().event) == (following["url"], "end")


def test_a_quiet_stream_is_pinged_and_ends_some_time_after_the_game(serve, new_database):
    server = serve(new_database("sqlite"), heartbeat_s=0.1, linger_s=1)
    party = server.party()
    with party.host.stream("GET", f"{party.url}/stream") as response:
        lines = response.iter_lines()
        assert next(lines) == "event: session"
        assert ": ping" in lines
        began = time.monotonic()
        ok(party.host.post(f"{party.shared}/abort"))
        assert list(lines)[-3:] == ["event: end", "data: {}", ""]
    assert time.monotonic() - began > 0.99


@pytest.mark.parametrize("spectators", [True, False])
def test_a_kicked_players_stream_becomes_a_spectators_or_ends(server, spectators):
    party = server.party(seats=3, spectators=spectators)
    with stream(party.players[1], party.url) as live:
        assert live.doc()["view"]["number"]
        ok(party.host.delete(f"{party.shared}/seats/1"))
        if spectators:
            doc = live.doc()
            assert (doc["you"], doc["code"], doc["view"]["number"]) == (None, None, None)
        else:
            last = live.event()
            assert (last.event, last.json()["problem"]["code"]) == ("end", "forbidden")


def test_renaming_and_erasing_reach_open_streams(server):
    party = server.party(seats=2)
    with stream(party.host, party.url) as adas, stream(party.players[1], party.url) as bos:
        adas.doc()
        ok(party.players[1].patch("/v1/players/me", json={"name": "Bob"}))
        adas.until(lambda doc: doc["seats"][1]["name"] == "Bob")
        ok(party.players[1].delete("/v1/players/me"))
        adas.until(lambda doc: doc["seats"][1]["name"] == "A former player")
        while (last := bos.event()).event != "end":
            pass
        assert last.json()["problem"]["code"] == "unauthenticated"


def test_a_ticket_reads_one_session_and_does_nothing_else(server):
    party, other = server.party(spectators=False), server.party()
    ticket = ok(party.host.post(f"{party.shared}/ticket"))["ticket"]
    with stream(server.nobody, party.url, ticket=ticket) as live:
        assert live.doc()["you"] == 0
    with socket(server.nobody, party.url, f"?ticket={ticket}") as live:
        assert live.doc()["you"] == 0
        assert live.act("place", row=0, col=0)["problem"]["code"] == "unauthenticated"
    for refused in (
        server.nobody.get(f"{other.url}?ticket={ticket}"),
        server.nobody.get(f"{party.url}?ticket={party.host.token}"),
        server.nobody.post(f"{party.shared}/abort?ticket={ticket}"),
        server.caller(ticket).get(party.url),
    ):
        assert refusal(refused) == (401, "unauthenticated")
    assert refusal(server.nobody.get(f"{party.url}/stream")) == (403, "forbidden")


def test_over_a_socket_the_answer_to_an_action_is_the_next_document(server):
    party = server.party()
    with socket(party.host, party.url, "?after=0") as live:
        docs = [live.doc()]
        for col in range(3):
            live.send(id={"n": col}, action="place", body={"row": 0, "col": col})
        for col in range(3):
            answer = live.receive()
            assert (answer["type"], answer["id"]) == ("session", {"n": col})
            docs.append(answer["session"])
        party.act(0, "place", row=1, col=1)
        docs.append(live.doc())
    assert events_of(docs) == party.doc(after=0)["events"]


def test_a_socket_survives_problems(server):
    party = server.party()
    with socket(party.host, party.url) as live:
        live.act("place", 1, row=0, col=0)
        assert live.act("place", 2, row=0, col=0)["problem"]["code"] == "square_taken"
        assert live.act("place", 3, row=9, col=0)["problem"]["errors"][0]["field"] == "row"
        assert live.act("fly", 4)["problem"]["code"] == "not_found"
        for junk in ("not json", "[]", b"\xff", '{"id": NaN}'):
            live.connection.send(junk)
            assert live.receive()["problem"]["code"] == "invalid"
        for unfit in ("\0", "\ud800", float("nan"), "x" * 70_000):
            live.connection.send(json.dumps({"id": 7, "action": "place", "body": {"row": unfit}}))
            assert live.receive()["id"] == 7
        assert live.act("place", 5, row=0, col=1)["session"]["view"]["placed"] == 2


def test_a_move_sent_over_a_socket_can_be_retried_over_http(server):
    party, body = server.party(), {"row": 0, "col": 0}
    with socket(party.host, party.url) as live:
        assert "replayed" not in live.act("place", 1, "a", **body)
        assert live.act("place", 2, "a", **body)["replayed"]
    again = party.host.post(
        f"{party.url}/actions/place", json=body, headers={"Idempotency-Key": "a"}
    )
    assert (again.headers["idempotent-replayed"], again.json()["view"]["placed"]) == ("true", 1)


def test_a_browser_signs_in_with_its_first_message(server):
    party = server.party(spectators=False)
    with socket(server.nobody, party.url) as live:
        live.send(token=party.host.token)
        assert live.doc()["you"] == 0
        assert live.act("place", row=0, col=0)["type"] == "session"
    with socket(server.nobody, party.url) as live:
        live.send(token="wrong")
        assert (live.receive()["problem"]["code"], close_code(live)) == ("unauthenticated", 4401)


def test_a_socket_without_a_token_watches_until_it_gets_one(server):
    party = server.party()
    with socket(server.nobody, party.url) as live:
        assert live.doc()["you"] is None
        assert live.act("place", row=0, col=0)["problem"]["code"] == "unauthenticated"
        live.send(token=party.host.token)
        assert live.doc()["you"] == 0


def test_on_sigterm_streams_close_so_that_the_server_can_go(serve, database_url):
    server = serve(database_url)
    party = server.party()
    with stream(party.host, party.url) as live, socket(party.host, party.url) as both_ways:
        live.doc()
        both_ways.doc()
        server.stop()
        assert (live.event(), close_code(both_ways)) == (None, 1012)
    # uvicorn logs an error if it had to cut anything off.
    assert '"level":"error"' not in server.log
