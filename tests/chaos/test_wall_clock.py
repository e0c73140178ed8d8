"""A machine's clock is set back or forward, and the games' clocks take no notice."""

import time
from datetime import datetime

import pytest

from tests.chaos.load import self_running_game
from tests.kit.faketime import WallClock
from tests.kit.postgres import Postgres
from tests.kit.receiver import Receiver
from tests.kit.server import eventually, ok, refusal
from tests.kit.streams import stream
from tests.webhooks.kit import SETTINGS as WEBHOOK_SETTINGS

HOUR_S = 3600
# Forward, then back to before the true time.
SETTINGS_S = [HOUR_S, -HOUR_S]


@pytest.fixture
def wall(tmp_path):
    return WallClock(tmp_path)


class Countdown:
    """A game of ten minutes, beside the test's own stopwatch."""

    def __init__(self, server):
        self._began = time.monotonic()
        self.party = server.party(options={"clock_s": 600})

    def left_s(self, server):
        return ok(server.nobody.get(self.party.url))["deadline"]["remaining_ms"] / 1000

    def check(self, server):
        """It has lost no more than the time that has passed, has gained nothing, and runs."""
        left_s = self.left_s(server)
        assert 600 - (time.monotonic() - self._began) - 0.1 <= left_s <= 601
        eventually(lambda: self.left_s(server) < left_s - 0.1, 20)


def ahead_s(stamp):
    return datetime.fromisoformat(stamp).timestamp() - time.time()


def check_play(server):
    """Timers and bots move, and a late move is refused."""
    unattended, brief = self_running_game(server), server.party(options={"clock_s": 0.2})
    brief.until(lambda doc: doc["status"] == "finished")
    assert refusal(brief.send(0, "place", row=0, col=0))[0] == 409
    unattended.until(lambda doc: doc["status"] == "finished")


def test_the_clock_is_set_under_a_running_server(serve, database_url, wall):
    server = serve(database_url, variables=wall.variables, heartbeat_s=600)
    countdown = Countdown(server)
    with stream(server.nobody, countdown.party.url) as live:
        for seconds in reversed(SETTINGS_S):
            unattended = self_running_game(server)
            wall.set(seconds)
            countdown.check(server)
            # The stream is told the deadline by the new time of day.
            live.until(lambda doc, s=seconds: abs(ahead_s(doc["deadline"]["at"]) - s - 600) < 200)
            unattended.until(lambda doc: doc["status"] == "finished")


def test_the_clock_is_set_while_the_server_is_stopped(serve, database_url, wall):
    server = serve(database_url, variables=wall.variables)
    countdown = Countdown(server)
    for seconds in SETTINGS_S:
        server.kill()
        wall.set(seconds)
        server.start()
        countdown.check(server)
    check_play(server)


def test_one_of_two_machines_has_the_wrong_time(serve, new_database, wall):
    url = new_database("postgres")
    right, wrong = serve(url), serve(url, variables=wall.variables)
    for seconds in SETTINGS_S:
        countdowns = Countdown(right), Countdown(wrong)
        wall.set(seconds)
        for countdown in countdowns:
            countdown.check(wrong)
            countdown.check(right)
            # The later reading is never the longer, but for what a stall may give back.
            assert countdown.left_s(wrong) + 1 > countdown.left_s(right)
            assert countdown.left_s(right) + 1 > countdown.left_s(wrong)
    check_play(wrong)


@pytest.mark.parametrize("seconds", SETTINGS_S)
def test_a_rename_reaches_a_machine_with_another_time(serve, new_database, wall, seconds):
    url = new_database("postgres")
    wall.set(seconds)
    servers = serve(url), serve(url, variables=wall.variables)
    party = servers[0].party()
    for name, (renaming, watching) in {"Bea": servers, "Cy": servers[::-1]}.items():
        with stream(watching.nobody, party.url) as live:
            live.doc()
            ok(renaming.caller(party.host.token).patch("/v1/players/me", json={"name": name}))
            eventually(lambda name=name: live.doc()["seats"][0]["name"] == name)


def test_the_clock_is_set_on_the_machine_of_postgres(serve):
    with Postgres(fsync=False) as cluster:
        wall = WallClock(cluster.folder)
        cluster.stop()
        cluster.start(wall.variables)
        url = cluster.new_database()
        first, second = serve(url), serve(url)
        countdown = Countdown(first)
        for seconds in SETTINGS_S:
            wall.set(seconds)
            for server in (first, second):
                ok(server.nobody.get("/readyz"))
                countdown.check(server)
        check_play(second)


def test_a_stream_ends_on_time_after_the_clock_is_set_back(serve, new_database, wall):
    server = serve(new_database("sqlite"), variables=wall.variables, linger_s=1)
    party = server.party()
    ok(party.host.post(f"{party.shared}/abort"))
    wall.set(-HOUR_S)
    with stream(server.nobody, party.url) as live:
        assert live.doc()["status"] == "aborted"
        eventually(lambda: server.open_streams() == 0, 20)


def test_a_new_token_ends_one_that_is_dated_later(serve, new_database, wall):
    server = serve(new_database("sqlite"), variables=wall.variables)
    before = server.player()
    wall.set(-HOUR_S)
    after = server.caller(ok(before.post("/v1/players/me/token"))["token"])
    ok(after.get("/v1/players/me"))
    assert refusal(before.get("/v1/players/me")) == (401, "unauthenticated")


def test_a_webhooks_retry_does_not_wait_for_the_clock_to_catch_up(serve, database_url, wall):
    server = serve(database_url, variables=wall.variables, **WEBHOOK_SETTINGS)
    key = server.key()
    with Receiver() as receiver:
        receiver.register(key, "session.changed")
        for hours, restart in ((1, False), (2, True)):
            receiver.status = 500
            id = ok(key.post("/v1/spedoh/sessions"))["id"]
            eventually(lambda: all(each["attempts"] for each in receiver.deliveries()))
            if restart:
                server.kill()
            wall.set(-hours * HOUR_S)
            if restart:
                server.start()
            receiver.status = 200
            eventually(lambda id=id: receiver.about(id), 20)
