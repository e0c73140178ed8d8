"""Registering webhooks, and what they are sent."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.kit.server import eventually, ok, refusal
from tests.webhooks.kit import move, party_of, stored_deliveries

USUAL = [
    "session.started",
    "session.finished",
    "session.aborted",
    "tournament.round_started",
    "tournament.finished",
]


def test_a_webhook_is_registered_listed_and_deleted(server, key, new_key):
    body, once = {"url": " http://127.0.0.1:9/Hook?a=b "}, {"Idempotency-Key": "first"}
    reply = key.post("/v1/webhooks", json=body, headers=once)
    made = ok(reply)
    assert (reply.status_code, made["url"]) == (201, "http://127.0.0.1:9/Hook?a=b")
    assert made["types"] == USUAL
    again = key.post("/v1/webhooks", json=body, headers=once)
    assert (ok(again), again.headers["Idempotent-Replayed"]) == (made, "true")
    assert made.pop("secret").startswith("whsec_")
    assert ok(key.get("/v1/webhooks")) == {"items": [made], "next": None}

    path, stranger = f"/v1/webhooks/{made['id']}", new_key()
    assert ok(stranger.get("/v1/webhooks"))["items"] == []
    assert refusal(stranger.get(f"{path}/deliveries")) == (404, "not_found")
    assert refusal(stranger.delete(path)) == (404, "not_found")
    assert refusal(server.player().post("/v1/webhooks", json=body)) == (403, "forbidden")
    assert refusal(key.post(f"{path}/deliveries/nothing/retry")) == (404, "not_found")
    assert key.delete(path).status_code == 204
    assert ok(key.get("/v1/webhooks"))["items"] == []
    assert refusal(key.delete(path)) == (404, "not_found")


def test_a_bad_address_or_type_is_refused_by_name(key):
    for field, body in [
        ("url", {"url": "ftp://127.0.0.1/"}),
        ("url", {"url": "bot.example/hook"}),
        ("url", {"url": "http://ada:secret@127.0.0.1/"}),
        ("url", {"url": "http://127.0.0.1:99999/"}),
        ("types", {"url": "http://127.0.0.1/", "types": []}),
        ("types.0", {"url": "http://127.0.0.1/", "types": ["session.begun"]}),
    ]:
        reply = key.post("/v1/webhooks", json=body)
        assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, field)


def test_a_key_has_twenty_at_most(key):
    def register(_):
        return key.post("/v1/webhooks", json={"url": "http://127.0.0.1:9/"}).status_code

    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(register, range(24))) == [201] * 20 + [429] * 4


def test_by_default_it_hears_of_starts_and_ends_of_its_own_sessions(server, key, new_key, hook):
    receiver, others = hook(), hook(key=new_key())
    server.party()
    played = party_of(server, key, tag="#games", spectators=False)
    ok(played.host.post(f"{played.shared}/pause"))
    ok(played.host.post(f"{played.shared}/resume"))
    while not (last := move(played))["result"]:
        pass
    lobby = ok(key.post("/v1/juduku/sessions"))
    ok(key.post(f"/v1/sessions/{lobby['id']}/abort"))

    messages = {message["type"]: message for message in receiver.messages()}
    assert len(receiver.deliveries()) == 3
    assert {type: message["data"]["id"] for type, message in messages.items()} == {
        "session.started": played.id,
        "session.finished": played.id,
        "session.aborted": lobby["id"],
    }
    finished = messages["session.finished"]
    data = finished["data"]
    assert list(finished) == ["type", "timestamp", "data"]
    assert finished["timestamp"] == last["events"][-1]["at"]
    assert (data["result"], data["seq"], data["tag"]) == (last["result"], last["seq"], "#games")
    assert (data["you"], data["code"]) == (None, None)
    assert (data["seats"][0]["name"], data["seats"][0]["external_id"]) == ("Ada", "user0")
    assert others.deliveries() == []


@pytest.mark.parametrize("game", ["coodju", "codestack", "juduku", "spedoh", "morphology"])
def test_each_change_is_what_a_spectator_saw(server, key, hook, game):
    receiver = hook("session.changed")
    party = party_of(server, key, game, ['ada "A" \\', "Bö", "李", "\\u0000"], seed="hooks")
    seen = {}
    for _ in range(4):
        doc = ok(key.get(party.url, params={"after": party.doc()["seq"] - 1}))
        seen[doc["seq"]] = doc
        if game in ("juduku", "spedoh"):
            move(party, f"\\u0000{party.host.id}\\u0000")
    ok(party.host.post(f"{party.shared}/abort"))

    sent = [message["data"] for message in receiver.messages()]
    everything = ok(server.nobody.get(party.url, params={"after": 0}))
    assert [data["seq"] for data in sent] == list(range(1, everything["seq"] + 1))
    assert [event for data in sent for event in data["events"]] == everything["events"]
    for seq, doc in seen.items():
        for field in ("seats", "prompt", "waiting_for", "actions", "cursor"):
            assert sent[seq - 1][field] == doc[field]
        assert sent[seq - 1]["view"].keys() == doc["view"].keys()


def test_a_turn_is_sent_when_something_new_is_asked(server, key, hook):
    receiver = hook("session.turn")
    party = party_of(server, key, names=["Ada", "Bo", "Cy"])
    started = party.doc()["seq"]
    move(party)
    ok(party.host.delete(f"{party.shared}/seats/1"))
    sent = [(m["data"]["seq"] - started, m["data"]["waiting_for"]) for m in receiver.messages()]
    assert sent == [(0, [0, 1, 2]), (1, [0, 1, 2]), (2, [0, 2])]


def test_a_410_switches_it_off(server, key, hook):
    receiver = hook()
    receiver.status = 410
    party = party_of(server, key)
    eventually(lambda: not ok(key.get("/v1/webhooks"))["items"][0]["active"])
    ok(party.host.post(f"{party.shared}/abort"))
    (delivery,) = receiver.deliveries()
    assert (delivery["status"], delivery["attempts"][0]["status"]) == ("failed", 410)
    retry = key.post(f"{receiver.path}/deliveries/{delivery['id']}/retry")
    assert refusal(retry) == (409, "switched_off")


def test_a_retry_has_the_same_id_and_the_names_of_now(server, database, key, hook):
    receiver = hook()
    party = party_of(server, key, names=["Philippa", "Quentin"])
    (first,) = receiver.messages()
    assert [seat["name"] for seat in first["data"]["seats"]] == ["Philippa", "Quentin"]
    ok(party.players[0].patch("/v1/players/me", json={"name": "Pip"}))
    ok(party.players[1].delete("/v1/players/me"))

    retry = f"{receiver.path}/deliveries/{receiver.calls[0].id}/retry"
    once = {"Idempotency-Key": "again"}
    ok(key.post(retry, headers=once))
    (second,) = receiver.messages()
    replay = key.post(retry, headers=once)
    assert (ok(replay)["status"], replay.headers["Idempotent-Replayed"]) == ("delivered", "true")
    assert [attempt["status"] for attempt in ok(replay)["attempts"]] == [200, 200]
    assert second["data"]["seats"] == ok(key.get(party.url))["seats"]
    assert second["data"]["seats"][0]["name"] == "Pip"
    for old in ("Philippa", "Quentin", "user1"):
        assert old not in stored_deliveries(database) + receiver.calls[-1].body.decode()


def test_a_receiver_that_hangs_holds_up_no_game_and_no_other_receiver(server, key, hook):
    stuck, well = hook("session.changed"), hook("session.changed")
    stuck.awake.clear()
    party = party_of(server, key)
    for _ in range(12):
        last = move(party)
    assert len(well.messages()) == last["seq"]
    assert {delivery["status"] for delivery in stuck.deliveries()} == {"pending"}
    stuck.awake.set()
    assert len(stuck.messages()) == last["seq"]


def test_a_tournament_is_sent_with_the_names_of_now(server, database, key, hook):
    receiver = hook("tournament.round_started", "tournament.finished")
    players = party_of(server, key, names=["Rosalind", "Septimus"], start=False).players
    plan = {"name": "Cup", "game": "spedoh", "format": "knockout", "tag": "#cup"}
    path = f"/v1/tournaments/{ok(key.post('/v1/tournaments', json=plan))['id']}"
    for player in players:
        ok(player.post(f"{path}/entrants", json={}))
    ok(key.post(f"{path}/start"))
    eventually(receiver.deliveries)
    ok(key.put(f"{path}/rounds/1/tables/0/result", json={"ranks": [1, 2]}))
    eventually(lambda: len(receiver.deliveries()) == 2)
    started, finished = receiver.messages()
    assert (started["type"], started["data"]["round"]) == ("tournament.round_started", 1)
    assert (finished["type"], finished["data"]["tag"]) == ("tournament.finished", "#cup")
    assert finished["data"]["entrants"] == ok(key.get(path))["entrants"]

    ok(players[0].patch("/v1/players/me", json={"name": "Roz"}))
    ok(players[1].delete("/v1/players/me"))
    ok(key.post(f"{receiver.path}/deliveries/{receiver.deliveries()[0]['id']}/retry"))
    assert receiver.messages()[1]["data"]["entrants"] == ok(key.get(path))["entrants"]
    for old in ("Rosalind", "Septimus", "user1"):
        assert old not in stored_deliveries(database)
