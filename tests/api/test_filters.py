"""Narrowing lists by `game`, `status` and `tag`."""

import pytest

from tests.kit.receiver import Receiver
from tests.kit.server import eventually, ok

SESSIONS, TOURNAMENTS = "/v1/players/me/sessions", "/v1/players/me/tournaments"


def listed(caller, path, **filters):
    """The ids, read two at a time. They must be those of one long page."""
    whole = [each["id"] for each in ok(caller.get(path, params=filters))["items"]]
    ids, params = [], filters | {"limit": 2}
    while True:
        page = ok(caller.get(path, params=params))
        ids += [each["id"] for each in page["items"]]
        if page["next"] is None:
            assert ids == whole
            return sorted(ids)
        params["cursor"] = page["next"]


def ids(*documents):
    return sorted(each["id"] for each in documents)


def test_sessions(server):
    ada, bo = server.player(), server.player()
    a, b, c, d, e = (
        ok(ada.post(f"/v1/{game}/sessions", json={"tag": tag}))
        for game, tag in [
            ("spedoh", "#one"),
            ("juduku", "#one"),
            ("spedoh", "#two"),
            ("spedoh", "#one"),
            ("spedoh", None),
        ]
    )
    for each in (a, b):
        ok(bo.post("/v1/sessions/join", json={"code": each["code"]}))
    for each, verb in [(a, "start"), (c, "start"), (c, "pause"), (d, "abort")]:
        ok(ada.post(f"/v1/sessions/{each['id']}/{verb}"))

    assert listed(ada, SESSIONS, game="spedoh") == ids(a, c, d, e)
    assert listed(ada, SESSIONS, tag="#one") == ids(a, b, d)
    assert listed(ada, SESSIONS, game="spedoh", tag="#one", status="playing") == ids(a)
    statuses = {"lobby": [b, e], "playing": [a], "paused": [c], "aborted": [d], "finished": []}
    for status, expected in statuses.items():
        assert listed(ada, SESSIONS, status=status) == ids(*expected)
    assert listed(bo, SESSIONS, game="juduku", status="lobby") == ids(b)
    assert listed(bo, SESSIONS, tag="#one") == []

    ok(bo.delete(f"/v1/sessions/{a['id']}/seats/1"))
    again = ok(ada.post(f"/v1/sessions/{a['id']}/rematch", json={"game": "juduku"}))
    assert listed(bo, SESSIONS, status="finished") == ids(a)
    assert listed(ada, SESSIONS, game="juduku", tag="#one") == ids(b, again)


def test_tournaments(server):
    ada, bo = server.player(), server.player()
    plan = {"name": "Cup", "format": "swiss"}
    a, b, c, d = (
        ok(ada.post("/v1/tournaments", json=plan | {"game": game, "tag": tag}))
        for game, tag in [
            ("spedoh", "#one"),
            ("juduku", "#one"),
            ("spedoh", "#two"),
            ("spedoh", None),
        ]
    )
    for player in (ada, bo, server.player(), server.player()):
        ok(player.post(f"{a['url']}/entrants", json={}))
    ok(ada.post(f"{a['url']}/start"))
    ok(ada.post(f"{c['url']}/abort"))
    late = server.player()
    ok(late.post(f"{a['url']}/entrants", json={}))

    assert listed(ada, TOURNAMENTS, game="spedoh") == ids(a, c, d)
    assert listed(ada, TOURNAMENTS, tag="#one") == ids(a, b)
    assert listed(ada, TOURNAMENTS, game="spedoh", status="registering") == ids(d)
    assert listed(ada, TOURNAMENTS, status="aborted") == ids(c)
    for entrant in (bo, late):
        assert listed(entrant, TOURNAMENTS, game="spedoh", status="running") == ids(a)
        assert listed(entrant, TOURNAMENTS, tag="#one") == []


def test_decks(server):
    ada, cards = server.player(), "\n".join(f"word{letter}" for letter in "abcdefghijkl")
    a, b, c, d = (
        ok(ada.post("/v1/decks", params={"game": game}, content=cards))
        for game in ("coodju", "morphology", "coodju", "coodju")
    )
    assert listed(ada, "/v1/decks", game="coodju") == ids(a, c, d)
    assert listed(ada, "/v1/decks", game="morphology") == ids(b)
    assert listed(ada, "/v1/decks", game="spedoh") == []


def test_deliveries(server):
    key = server.key()
    with Receiver() as receiver:
        receiver.register(key, "session.changed")

        def counts():
            """Each list must hold just the deliveries that show its status."""
            path, statuses = f"{receiver.path}/deliveries", ("delivered", "pending", "failed")
            lists = [listed(key, path, status=status) for status in statuses]
            shown = receiver.deliveries()
            assert lists == [ids(*(d for d in shown if d["status"] == each)) for each in statuses]
            return [len(each) for each in lists]

        for _ in range(3):
            ok(key.post("/v1/spedoh/sessions"))
        receiver.messages()
        receiver.awake.clear()
        receiver.status = 410
        for _ in range(2):
            ok(key.post("/v1/spedoh/sessions"))
        assert counts() == [3, 2, 0]
        receiver.awake.set()
        eventually(lambda: not ok(key.get("/v1/webhooks"))["items"][0]["active"])
        assert counts() == [3, 0, 2]


@pytest.mark.parametrize("path", ["/v1/sessions", SESSIONS, TOURNAMENTS, "/v1/decks"])
def test_an_unknown_game_is_refused_with_the_known_ones(sqlite_server, path):
    reply = sqlite_server.player().get(path, params={"game": "chess"})
    (error,) = reply.json()["errors"]
    assert (reply.status_code, error["field"]) == (422, "game")
    assert "spedoh" in error["message"]


@pytest.mark.parametrize("path", [SESSIONS, TOURNAMENTS])
def test_a_tag_is_only_text(server, path):
    ada = server.player()
    ok(ada.post("/v1/spedoh/sessions", json={"tag": "x"}))
    ok(
        ada.post(
            "/v1/tournaments", json={"name": "Cup", "game": "spedoh", "format": "swiss", "tag": "x"}
        )
    )
    for tag in ("%", "X", "' OR '1'='1", ""):
        assert listed(ada, path, tag=tag) == []
    assert ada.get(path, params={"tag": "x\0"}).status_code == 422
