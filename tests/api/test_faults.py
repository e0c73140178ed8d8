"""A bug in a game's rules or bots traps nobody, and is logged once."""

import pytest

from tests.api.buggy import LEAVE_FAILS_TOO, RUN_OUT_FAILS, SOUND
from tests.conftest import DATABASES
from tests.kit.server import Server, eventually, gamenight, ok, refusal
from tests.ops.tools import log_lines
from tests.tournaments.kit import Cup


class BuggyServer(Server):
    module = "tests.api.buggy"


@pytest.fixture(scope="module", params=DATABASES)
def server(request, new_database):
    with BuggyServer(new_database(request.param)) as server:
        yield server


def logged(server, id):
    return [line for line in log_lines(server) if line.get("session") == id]


def stuck(server, seats, bug=RUN_OUT_FAILS):
    party = server.party(seats=seats, options={"clock_s": bug}, grace_ms=0)
    eventually(lambda: logged(server, party.id))
    return party


def flushed(server):
    """Lines are written in order, so all that came before this request's line is there."""
    id = server.nobody.get("/healthz").headers["x-request-id"]
    eventually(lambda: id in server.log)


def test_the_fault_is_logged_once_however_many_meet_it_and_other_games_go_on(server):
    party = stuck(server, 2)
    for _ in range(3):
        failed = party.host.post(f"{party.shared}/pause")
        assert refusal(failed) == (500, "internal")
        assert refusal(party.send(1, "place", row=0, col=0)) == (409, "too_late")
    assert "You can leave it" in failed.json()["detail"]
    assert party.doc()["status"] == "playing"
    server.party(options={"clock_s": SOUND}).until(lambda doc: doc["status"] == "finished")
    assert ok(party.host.post(f"{party.shared}/abort"))["status"] == "aborted"

    flushed(server)
    (line,) = logged(server, party.id)
    assert (line["level"], "ZeroDivisionError" in line["exception"]) == ("error", True)
    assert "a request failed" not in server.log


def test_players_can_leave_and_the_replay_verifies(server, tmp_path):
    party = stuck(server, 3)
    assert ok(party.players[2].delete(f"{party.shared}/seats/2"))["status"] == "playing"
    assert party.doc(wait=0.3)["status"] == "playing"
    result = ok(party.players[1].delete(f"{party.shared}/seats/1"))["result"]
    assert (result["winners"], result["reason"]) == ([0], "forfeit")

    replay = party.host.get(f"{party.shared}/replay")
    # The clock was held where it ended, however long the game was stuck.
    assert [move["time_ms"] for move in replay.json()["moves"]] == [0, 301, 301]
    (file := tmp_path / "replay.json").write_bytes(replay.content)
    assert gamenight("verify", file).returncode == 0


def test_if_the_rules_fail_at_the_leaving_too_the_game_is_called_off(server):
    party = stuck(server, 3, LEAVE_FAILS_TOO)
    assert refusal(party.players[1].delete(f"{party.shared}/seats/2")) == (403, "not_host")
    doc = ok(party.players[1].delete(f"{party.shared}/seats/1"))
    assert [event["type"] for event in doc["events"]] == ["left", "aborted"]


def test_its_host_can_be_erased(server):
    party = stuck(server, 2)
    ok(party.host.delete("/v1/players/me"))
    assert party.doc(1)["host"] == party.players[1].id


def test_a_tournament_with_a_stuck_table_can_be_aborted(server):
    cup = Cup(server.player(), options={"clock_s": RUN_OUT_FAILS})
    players = [server.player(), server.player()]
    cup.add(*players)
    cup.start()
    id = cup.doc(players[0])["your_session"].rpartition("/")[2]
    for player in players:
        ok(player.post(f"/v1/sessions/{id}/ready"))
    eventually(lambda: logged(server, id))
    ok(cup.send("abort"))
    assert ok(players[0].get(f"/v1/sessions/{id}"))["status"] == "aborted"


def test_a_stuck_game_still_goes_idle(new_database):
    with BuggyServer(new_database("sqlite"), idle_s=1) as server:
        party = stuck(server, 1)
        party.until(lambda doc: doc["status"] == "paused")
        assert party.log()[-1]["idle"] is True


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        ("stubborn", {"event": "a bot's move was refused", "code": "square_taken"}),
        ("crashing", {"event": "a bot's move failed", "level": "error"}),
    ],
)
def test_a_bot_whose_move_fails_is_logged_once_and_rests(server, level, expected):
    party = server.party(start=False, options={"clock_s": 3600})
    ok(party.host.post(f"{party.shared}/bots", json={"level": level}))
    ok(party.host.post(f"{party.shared}/start"))
    eventually(lambda: logged(server, party.id))
    # The bot's rest is a change too, after its one good move if it made one.
    rested = 5 if level == "stubborn" else 4
    party.until(lambda doc: doc["seq"] == rested)
    assert party.doc(after=rested, wait=0.5)["seq"] == rested
    # A person's move has it try again, and rest again.
    party.act(0, "place", row=0, col=0)
    party.until(lambda doc: doc["seq"] == rested + 2)

    flushed(server)
    (line,) = logged(server, party.id)
    assert line.items() >= (expected | {"seat": 1, "bot": level}).items()
