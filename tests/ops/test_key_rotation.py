"""`gamenight keys rotate`, beside running servers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from uuid import uuid4

import pytest

from app.players import keys
from app.storage.database import Database
from tests.kit.receiver import Receiver
from tests.kit.server import Party, eventually, gamenight, ok, refusal
from tests.kit.streams import socket, stream
from tests.webhooks.kit import player_of

ENDED = (401, "unauthenticated")


class Key:
    """A new key with one player, who hosts a lobby that takes no spectators."""

    def __init__(self, server):
        self.server, self.name = server, uuid4().hex
        self.old = server.key(self.name)
        self.ada = player_of(server, self.old, "Ada", "ada")
        self.party = Party([self.ada], "spedoh", False, {"spectators": False})

    def command(self, verb, *flags, **how):
        return gamenight("keys", verb, self.name, *flags, **how, **self.server.settings)

    def rotate(self, *flags, **how):
        """A caller with the new secret."""
        self.said = self.command("rotate", *flags, **how)
        assert self.said.returncode == 0, self.said.stderr
        (secret,) = self.said.stdout.splitlines()
        return self.server.caller(secret)

    def as_ada(self, caller, server=None):
        return (server or self.server).caller(caller.token, **{"Gamenight-Player": "ada"})

    def ticket(self, caller):
        return ok(caller.post(f"{self.party.shared}/ticket"))

    def read_with(self, ticket):
        return self.server.nobody.get(self.party.url, params={"ticket": ticket["ticket"]})


@pytest.fixture
def key(server):
    return Key(server)


def works(caller):
    return {200: True, 401: False}[caller.get("/v1/players/me/sessions").status_code]


def ending_of(events):
    while (event := events.event()).event != "end":
        pass
    return event.json()["problem"]["code"]


def test_the_old_secret_ends_when_the_new_one_is_first_used(server, key):
    lobby = ok(key.old.post("/v1/spedoh/sessions", json={"spectators": False}))
    plan = {"name": "Cup", "game": "spedoh", "format": "swiss"}
    cup = ok(key.old.post("/v1/tournaments", json=plan))
    own_ticket = ok(key.old.post(f"/v1/sessions/{lobby['id']}/ticket"))["ticket"]
    ticket = key.ticket(key.as_ada(key.old))
    with Receiver() as receiver, stream(key.old, lobby["url"]) as events:
        receiver.register(key.old)
        new = receiver.key = key.rotate(cold=True)
        assert "until this one is first used" in key.said.stderr
        assert works(key.old)

        assert ok(key.as_ada(new).get("/v1/players/me"))["id"] == key.ada.id
        assert not works(key.old)
        assert not works(key.as_ada(key.old))
        assert ending_of(events) == "unauthenticated"

        assert works(key.ada)
        ok(key.read_with(ticket))
        ok(server.nobody.get(lobby["url"], params={"ticket": own_ticket}))
        ok(new.post(f"{cup['url']}/abort"))
        ok(new.post(f"/v1/sessions/{lobby['id']}/abort"))
        assert [message["type"] for message in receiver.messages()] == ["session.aborted"]
        ok(new.delete(receiver.path))


def test_a_secret_ends_those_before_it_and_none_after(key):
    lost, second, third = (key.rotate() for _ in range(3))
    assert works(second)
    assert [works(each) for each in (key.old, lost, second)] == [False, False, True]
    assert works(third)
    assert not works(second)


def test_now_ends_all_that_a_thief_could_hold(server, key):
    stranger, thief = server.player(), key.as_ada(key.old)
    unused = key.rotate()
    tickets = [key.ticket(each) for each in (key.ada, thief)]
    links = [ok(each.post("/v1/players/me/link"))["code"] for each in (key.ada, thief)]
    ok(key.read_with(tickets[0]))
    url = key.party.url
    with stream(key.ada, url) as events, socket(thief, url) as connection:
        new = key.rotate("--now")
        assert ending_of(events) == "unauthenticated"
        while (message := connection.receive())["type"] != "problem":
            pass
        assert message["problem"]["code"] == "unauthenticated"

    assert not any(map(works, (key.old, unused, key.ada, thief)))
    assert {refusal(key.read_with(ticket)) for ticket in tickets} == {ENDED}
    for code in links:
        assert server.nobody.post("/v1/players/claim", json={"code": code}).status_code == 404
    assert works(stranger)
    again = player_of(server, new, "Ada", "ada")
    assert (again.id, ok(again.get(url))["you"]) == (key.ada.id, 0)
    assert "no active webhooks" in key.said.stderr


def test_now_lists_the_webhooks(sqlite_server):
    key = Key(sqlite_server)
    made = [
        ok(
            key.old.post(
                "/v1/webhooks", json={"url": f"http://127.0.0.1:9/{views}", "views": views}
            )
        )
        for views in (False, True)
    ]
    new = key.rotate("--now")
    plain, with_views = (f"{each['id']}  {each['created_at']}  {each['url']}" for each in made)
    assert key.said.stderr.splitlines()[-2:] == [plain, f"{with_views}  views"]
    assert "whsec_" not in key.said.stderr
    for each in made:
        ok(new.delete(f"/v1/webhooks/{each['id']}"))


def reset(key):
    """As `--now`, but without waiting for servers to notice."""
    with closing(Database(key.server.settings["database_url"])) as database:

        def work(db):
            (row,) = keys.active(db, key.name)
            assert keys.lock_if_active(db, row)
            return keys.reset(db, row)

        return database.write_now(work)


def test_an_ended_secret_that_is_still_cached_makes_nothing_that_lasts(key):
    thief = key.as_ada(key.old)
    assert works(thief)
    reset(key)
    replies = [
        key.old.post("/v1/players", json={"name": "Ada", "external_id": "ada"}),
        key.old.post("/v1/webhooks", json={"url": "http://127.0.0.1:9/"}),
        *(
            caller.post(path)
            for caller in (thief, key.ada)
            for path in (
                "/v1/players/me/token",
                "/v1/players/me/link",
                f"{key.party.shared}/ticket",
            )
        ),
    ]
    assert {refusal(reply) for reply in replies} == {ENDED}


def test_no_token_that_is_made_during_a_reset_outlives_it(server, key):
    tokens = []

    def make_tokens(caller):
        body = {"name": "Ada", "external_id": "ada"}
        while (reply := caller.post("/v1/players", json=body)).is_success:
            tokens.append(reply.json()["token"])
        return refusal(reply)

    with ThreadPoolExecutor(3) as threads:
        endings = threads.map(make_tokens, [server.caller(key.old.token) for _ in range(3)])
        eventually(lambda: len(tokens) > 5)
        reset(key)
        assert set(endings) == {ENDED}
    for token in tokens[-6:]:
        eventually(lambda token=token: not works(server.caller(token)))


def test_every_process_notices(serve, new_database):
    url = new_database("postgres")
    first, second = serve(url), serve(url)
    key = Key(first)
    old, ada = key.as_ada(key.old, second), second.caller(key.ada.token)
    with stream(old, key.party.url) as by_key, stream(ada, key.party.url) as by_token:
        new = key.rotate()
        assert works(new)
        assert ending_of(by_key) == "unauthenticated"
        assert [works(each) for each in (old, ada, key.as_ada(new, second))] == [False, True, True]
        key.rotate("--now")
        assert ending_of(by_token) == "unauthenticated"
        assert not any(map(works, (ada, key.as_ada(new, second))))


def test_revoking_ends_both_secrets_and_a_revoked_key_is_not_rotated(key):
    new = key.rotate()
    assert key.command("revoke").returncode == 0
    assert not works(new)
    eventually(lambda: not works(key.old))
    for flags in ([], ["--now"]):
        refused = key.command("rotate", *flags)
        assert (refused.returncode, refused.stdout) == (1, "")
        assert "no active key" in refused.stderr
    assert works(key.ada)


def test_a_name_that_two_keys_share_rotates_neither(sqlite_server):
    key = Key(sqlite_server)
    assert "gamenight keys rotate" in key.command("create").stderr
    assert "2 keys have that name" in key.command("rotate", "--now").stderr
    assert works(key.ada)
