import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.registry import GAMES
from tests.kit.server import gamenight, ok, refusal
from tests.replay.files import check


def replay_of(party, caller=None):
    return ok((caller or party.host).get(f"{party.shared}/replay"))


def test_a_saved_replay_verifies_with_no_database(server, tmp_path):
    party = server.party("spedoh", 6)
    promised = party.doc()["seed_hash"]
    assert refusal(party.host.get(f"{party.shared}/replay")) == (409, "not_finished")
    ok(party.host.post(f"{party.shared}/pause"))
    ok(party.host.post(f"{party.shared}/resume"))
    for square in range(36):
        for seat in range(6):
            doc = party.act(seat, "place", row=square // 6, col=(square + seat) % 6)

    file = tmp_path / "my replay.json"
    file.write_bytes(server.nobody.get(f"{party.shared}/replay").content)
    replay = json.loads(file.read_bytes())
    assert (len(replay["moves"]), replay["result"]) == (1 + 6 * 36, doc["result"])
    run = gamenight("verify", file, cold=True, database_url="none")
    assert (run.returncode, run.stderr) == (0, "")
    assert promised in run.stdout


@pytest.mark.parametrize("slug", GAMES)
def test_a_game_that_people_play_and_leave_verifies(server, slug):
    party = server.party(slug, 4)
    for _ in range(5):
        for seat in party.doc()["waiting_for"][:1]:
            choice = party.choices(seat)[0]
            typed = {choice["text_field"]: "word"} if choice["text_field"] else {}
            party.send(seat, choice["action"], **choice["body"] | typed)
    for seat in (3, 2, 1):
        party.host.delete(f"{party.shared}/seats/{seat}")
    replay = replay_of(party)
    assert {"start", "act", "leave"} <= {move.kind for move in check(replay).moves}
    assert replay["result"] == party.doc()["result"]


def test_a_game_that_the_servers_timer_ends_verifies(server):
    party = server.party("juduku", 2, options={"wait_s": 0.2, "answer_s": 0.2, "max_turns": 1})
    party.until(lambda doc: doc["result"])
    assert check(replay_of(party)).moves[-1].kind == "run_out"


@pytest.mark.parametrize("started", [False, True])
def test_an_aborted_session_has_a_replay(server, started):
    party = server.party("juduku", 2, start=started)
    ok(party.host.post(f"{party.shared}/abort"))
    replay = check(replay_of(party))
    assert (replay.status, replay.result, len(replay.moves)) == ("aborted", None, started)


def test_it_is_for_those_who_may_see_the_session(server):
    party = server.party(spectators=False)
    ok(party.host.post(f"{party.shared}/abort"))
    for outsider in (server.nobody, server.player("Eve")):
        assert refusal(outsider.get(f"{party.shared}/replay")) == (403, "forbidden")
    ticket = ok(party.host.post(f"{party.shared}/ticket"))
    assert ok(server.nobody.get(f"{party.shared}/replay", params=ticket))["id"] == party.id
    assert refusal(party.host.get("/v1/sessions/nothing/replay")) == (404, "not_found")


def test_many_who_ask_at_once_get_the_same_file_and_an_outsider_still_none(server):
    party = server.party(spectators=False)
    party.act(0, "place", row=0, col=0)
    ok(party.host.post(f"{party.shared}/abort"))
    with ThreadPoolExecutor(8) as threads:
        first, *others = threads.map(replay_of, [party] * 8)
    assert others == [first] * 7
    assert len(check(first).moves) == 2
    assert refusal(server.nobody.get(f"{party.shared}/replay")) == (403, "forbidden")


def test_an_erased_name_is_gone_and_the_digest_stays(server):
    party = server.party()
    ok(party.host.post(f"{party.shared}/abort"))
    before = replay_of(party)
    ok(party.host.delete("/v1/players/me"))
    after = replay_of(party, server.nobody)
    assert before["seats"][0]["name"] == "Ada" != after["seats"][0]["name"]
    assert check(after).digest == before["digest"]
