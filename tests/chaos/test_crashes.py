import time
from datetime import datetime
from random import Random

from tests.chaos.load import Load, self_running_game
from tests.kit.server import eventually, ok
from tests.kit.streams import stream


def test_kill_9_under_load_loses_and_repeats_nothing(serve, database_url, rounds):
    server, random, unattended = serve(database_url), Random(1), []
    with Load([server]) as load:
        for _ in range(rounds):
            load.wait_for_moves()
            unattended.append(self_running_game(server))
            time.sleep(random.uniform(0, 0.5))
            server.kill()
            server.start()
        load.wait_for_moves()
    load.check()
    for party in unattended:
        party.until(lambda doc: doc["status"] == "finished")


def test_play_goes_on_through_one_server_while_another_is_killed(serve, new_database, rounds):
    url, random = new_database("postgres"), Random(2)
    servers = [serve(url), serve(url)]
    with Load(servers) as load:
        for _ in range(rounds):
            victim = random.choice(servers)
            time.sleep(random.uniform(0, 0.5))
            victim.kill()
            load.wait_for_moves()
            victim.start()
    load.check()


def test_a_dead_servers_timers_are_fired_by_another(serve, new_database):
    url = new_database("postgres")
    survivor = serve(url)

    def orphan():
        doomed = serve(url)
        party = doomed.party(start=False, options={"clock_s": 1}, grace_ms=0)
        began = time.monotonic()
        ok(party.host.post(f"{party.shared}/start"))
        doomed.kill()
        # Any later, and it may have fired the timer itself.
        return time.monotonic() - began < 1 and party

    party = eventually(orphan)
    with stream(survivor.nobody, party.url, after=0) as live:
        docs = live.until(lambda doc: doc["status"] == "finished")
    at = {e["type"]: datetime.fromisoformat(e["at"]) for doc in docs for e in doc["events"]}
    assert at["time_up"].timestamp() - at["started"].timestamp() >= 1


def test_workers_of_one_command_share_the_games(serve, new_database):
    server = serve(new_database("postgres"), workers=2)
    with Load([server, server]) as load:
        load.wait_for_moves()
    load.check()
    with stream(server.nobody, load.parties[0].url) as live:
        live.doc()
        ok(load.parties[0].host.post(f"{load.parties[0].shared}/pause"))
        assert live.doc()["status"] == "paused"
        server.stop()
        assert live.event() is None
