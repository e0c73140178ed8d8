"""Webhooks when receivers and servers fail, on servers of these tests' own."""

import sqlite3
import time
from contextlib import closing

from app.webhooks.outbox import LEASE_MS
from tests.kit.receiver import Receiver
from tests.kit.server import eventually, gamenight, ok, refusal
from tests.webhooks.kit import SETTINGS


def change(key):
    """Make two changes, and give their session's id."""
    id = ok(key.post("/v1/spedoh/sessions"))["id"]
    ok(key.post(f"/v1/sessions/{id}/abort"))
    return id


def depth(server):
    lines = server.nobody.get("/metrics").text.splitlines()
    return next(float(line.split()[-1]) for line in lines if line.startswith("gamenight_outbox"))


def test_a_receiver_that_is_down_then_slow_then_well_gets_everything(serve, database_url):
    server = serve(database_url, webhooks_timeout_s=1, **SETTINGS)
    key = server.key()
    with Receiver(listening=False) as receiver:
        receiver.register(key, "session.changed")

        def seen(outcome):
            attempts = (a for delivery in receiver.deliveries() for a in delivery["attempts"])
            return any(outcome in (attempt["status"], attempt["error"]) for attempt in attempts)

        ids = [change(key)]
        eventually(lambda: seen("no connection could be made") and depth(server) == 2)
        receiver.awake.clear()
        receiver.status = 503
        receiver.listen()
        ids.append(change(key))
        eventually(lambda: seen("no reply within 1 seconds"))
        receiver.awake.set()
        ids.append(change(key))
        eventually(lambda: seen(503))
        receiver.status = 204

        sent = [(message["data"]["id"], message["data"]["seq"]) for message in receiver.messages()]
        assert sorted(sent) == sorted((id, seq) for id in ids for seq in (1, 2))
        assert {call.id for call in receiver.calls} == {d["id"] for d in receiver.deliveries()}
        eventually(lambda: depth(server) == 0)


def test_what_was_in_flight_at_a_crash_is_sent_after_the_restart(serve, new_database):
    url = new_database("sqlite")
    server = serve(url, webhooks_timeout_s=600, **SETTINGS)
    key = server.key()
    with Receiver() as receiver:
        receiver.register(key).awake.clear()
        change(key)
        eventually(lambda: receiver.calls)
        server.kill()
        receiver.awake.set()
        server.start()
        assert len(receiver.messages()) == 1
        first, second = receiver.calls
        assert (first.id, first.body) == (second.id, second.body)

    # With nothing left to send, it leaves the disk alone.
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as file:

        def is_quiet():
            before = file.execute("PRAGMA data_version").fetchone()
            time.sleep(1.2)
            return file.execute("PRAGMA data_version").fetchone() == before

        eventually(is_quiet)


def test_two_servers_share_the_outbox(serve, new_database):
    url = new_database("postgres")
    doomed = serve(url, webhooks_timeout_s=600, **SETTINGS)
    key = doomed.key()
    with Receiver() as receiver:
        receiver.register(key).awake.clear()
        change(key)
        eventually(lambda: receiver.calls)
        survivor = serve(url, webhooks_timeout_s=600, **SETTINGS)
        receiver.key = there = survivor.caller(key.token)

        # Each time, one server has just found that nothing wants what the other is asked for.
        for _ in range(3):
            lobby = ok(key.post("/v1/spedoh/sessions"))["id"]
            with Receiver() as newcomer:
                newcomer.register(there, "session.changed")
                ok(key.post(f"/v1/sessions/{lobby}/bots", json={"level": "filler"}))
                assert [message["data"]["seq"] for message in newcomer.messages()] == [2]
                ok(there.delete(newcomer.path))

        time.sleep(2 * LEASE_MS / 1000)
        assert receiver.deliveries()[0]["attempts"] == []
        doomed.kill()
        receiver.awake.set()
        assert [message["type"] for message in receiver.messages()] == ["session.aborted"]
        assert len(receiver.calls) > 1
        assert len({call.id for call in receiver.calls}) == 1


def test_a_revoked_keys_webhooks_stop(serve, new_database):
    server = serve(new_database("sqlite"), **SETTINGS)
    revoked, other = server.key("revoked"), server.key("other")
    player = server.caller(ok(revoked.post("/v1/players", json={"name": "Ada"}))["token"])
    with Receiver() as silenced, Receiver() as witness:
        silenced.register(revoked).status = 500
        witness.register(other)
        change(player)
        eventually(lambda: depth(server) == 1)
        assert gamenight("keys", "revoke", "revoked", **server.settings).returncode == 0
        eventually(lambda: depth(server) == 0)

        later = change(player)
        change(other)
        assert len(witness.messages()) == 1
        assert later not in {call.message["data"]["id"] for call in silenced.calls}


def test_by_default_a_private_address_is_refused(serve, new_database):
    key = serve(new_database("sqlite")).key()
    for host in ("127.0.0.1", "localhost", "[::1]", "[::ffff:127.0.0.1]", "0x7f.1", "2130706433"):
        reply = key.post("/v1/webhooks", json={"url": f"http://{host}:9/"})
        assert refusal(reply) == (422, "invalid")
        assert "not a public address" in reply.json()["detail"]
