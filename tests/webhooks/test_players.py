"""`"players": true`: the sessions of other makers in which a key's players sit."""

import json

from tests.kit.receiver import Receiver
from tests.kit.server import Party, ok
from tests.webhooks.kit import SETTINGS, move, player_of


def types_and_seqs(receiver):
    return sorted((each["data"]["seq"], each["type"]) for each in receiver.messages())


def test_the_switches_are_off_unless_asked_for(key, hook):
    made = [hook().webhook, hook(players=True).webhook, hook(views=True).webhook]
    listed = {each["id"]: each for each in ok(key.get("/v1/webhooks"))["items"]}
    switches = [(listed[each["id"]]["players"], listed[each["id"]]["views"]) for each in made]
    assert switches == [(False, False), (True, False), (False, True)]


def test_a_guests_session_is_covered_once_a_player_sits_there(server, key, hook):
    receiver = hook("session.changed", "session.turn", players=True)
    plain, with_views = hook("session.changed"), hook("session.changed", views=True)
    server.party()
    Party([server.player(), player_of(server, key, "Bo", "bo")], "spedoh", True, {})
    changed, turn = "session.changed", "session.turn"
    assert types_and_seqs(receiver) == [(2, changed), (3, changed), (3, turn)]
    assert all("views" not in message for message in receiver.messages())
    assert plain.deliveries() == with_views.deliveries() == []


def test_each_key_sees_its_own_external_ids_and_only_the_maker_its_tag(server, key, new_key, hook):
    maker = new_key()
    ours, theirs = (hook(key=each, players=True, views=True) for each in (key, maker))
    players = [player_of(server, maker, "Ada", "their-ada"), player_of(server, key, "Bo", "our-bo")]
    party = Party(players, "spedoh", True, {"tag": "#private", "spectators": False})

    for receiver, tag, ids in [
        (ours, None, [None, "our-bo"]),
        (theirs, "#private", ["their-ada", None]),
    ]:
        started = receiver.messages()[-1]
        assert (started["type"], started["data"]["tag"]) == ("session.started", tag)
        assert [seat.get("external_id") for seat in started["data"]["seats"]] == ids
        assert [view["external_id"] for view in started["views"]] == list(filter(None, ids))
    for secret in ("#private", "their-ada", party.code):
        assert secret not in json.dumps(ours.messages())


def test_a_session_of_the_keys_own_is_sent_once(server, key, hook):
    receiver = hook(players=True)
    players = [player_of(server, key, name, name) for name in ("Ada", "Bo")]
    Party(players, "spedoh", True, {"tag": "#ours"})
    (started,) = receiver.messages()
    assert started["data"]["tag"] == "#ours"


def test_a_turn_of_anothers_player_is_not_told(server, key, hook):
    receiver = hook("session.turn", players=True)
    party = Party([server.player(), player_of(server, key, "Bo", "bo")], "spedoh", True, {})
    started = party.doc()["seq"]
    assert move(party, seat=0)["waiting_for"] == [0, 1]
    move(party, seat=1)
    assert [seq - started for seq, _ in types_and_seqs(receiver)] == [0, 2]


def test_a_player_who_leaves_or_is_erased_ends_the_cover(server, key, hook):
    receiver = hook("session.changed", players=True)
    bo, cy = (player_of(server, key, name, name) for name in ("Bo", "Cy"))
    party = Party([server.player(), bo, cy, server.player()], "spedoh", True, {})
    ok(cy.delete("/v1/players/me"))
    left = ok(bo.delete(f"{party.shared}/seats/1"))
    move(party)
    ok(party.host.post(f"{party.shared}/abort"))
    assert receiver.messages()[-1]["data"]["seq"] == left["seq"]


def test_a_player_kicked_from_a_private_game_is_told_that_and_no_more(server, key, hook):
    receiver = hook("session.changed", players=True, views=True)
    turns = hook("session.turn", players=True)
    bo = player_of(server, key, "Bo", "bo")
    party = Party([server.player(), bo], "spedoh", True, {"spectators": False})
    kicked = ok(party.host.delete(f"{party.shared}/seats/1"))
    assert "finished" in [event["type"] for event in kicked["events"]]
    ok(party.host.post(f"{party.shared}/rematch"))

    last = receiver.messages()[-1]
    (listed,) = ok(bo.get("/v1/players/me/sessions"))["items"]
    (view,) = last["views"]
    assert (last["data"]["seq"], last["data"]["view"]) == (kicked["seq"], None)
    assert (view["seat"], view["choices"], view["prompt"]) == (None, [], listed["prompt"])
    for events in (view["events"], last["data"]["events"]):
        assert [event["text"] for event in events] == ["Bo was sent away."]
    assert len(turns.messages()) == 1


def test_a_new_webhook_is_noticed_by_every_process(serve, new_database):
    url = new_database("postgres")
    first, second = (serve(url, **SETTINGS) for _ in range(2))
    key = first.key()
    party = Party([second.player(), player_of(second, key, "Bo", "bo")], "spedoh", True, {})
    with Receiver() as receiver:
        receiver.register(key, "session.changed", players=True)
        seqs = [move(party)["seq"] for _ in range(3)]
        assert [message["data"]["seq"] for message in receiver.messages()] == seqs


def test_a_server_that_has_just_started_knows_whose_players_sit_there(serve, new_database):
    server = serve(new_database("sqlite"), **SETTINGS)
    key = server.key()
    party = Party([server.player(), player_of(server, key, "Bo", "bo")], "spedoh", True, {})
    with Receiver() as receiver:
        receiver.register(key, players=True)
        server.stop()
        server.start()
        ok(party.host.post(f"{party.shared}/abort"))
        assert [message["type"] for message in receiver.messages()] == ["session.aborted"]
