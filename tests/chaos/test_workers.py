"""`--workers`: what the parent does when a worker dies, freezes or cannot start."""

import os
import signal
import socket
from contextlib import suppress
from pathlib import Path

from tests.chaos.load import self_running_game
from tests.kit.postgres import Postgres
from tests.kit.server import Caller, eventually, gamenight, ok, refusal
from tests.ops.tools import log_lines


def workers_of(server):
    pid = server.process.pid
    found = set()
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with suppress(OSError):
            if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes():
                found.add(int(child))
    return found


def wait_for_starts(server, count):
    eventually(lambda: server.log.count("listening for notifications") >= count, 120)


def losses(server):
    return [(line["event"], line["pid"]) for line in log_lines(server) if "pid" in line]


def test_workers_that_die_while_postgres_is_away_are_replaced(serve):
    with Postgres(fsync=False) as cluster:
        server = serve(cluster.new_database(), workers=2)
        wait_for_starts(server, 2)
        unattended, first = self_running_game(server), workers_of(server)
        cluster.stop()
        for pid in first:
            os.kill(pid, signal.SIGKILL)
        eventually(lambda: len(workers_of(server) - first) == 2)
        second = workers_of(server)
        with Caller(server.url) as caller:
            assert refusal(caller.get("/readyz", timeout=120)) == (503, "unavailable")

        cluster.start()
        eventually(lambda: server.nobody.get("/readyz").is_success)
        unattended.until(lambda doc: doc["status"] == "finished")
        assert workers_of(server) == second
        assert sorted(losses(server)) == [("a worker died", pid) for pid in sorted(first)]
        assert '"exception"' not in server.log


def test_a_frozen_worker_is_replaced_and_holds_up_nothing(serve, new_database):
    server = serve(new_database("postgres"), workers=2)
    wait_for_starts(server, 2)
    frozen, killed = workers_of(server)
    os.kill(frozen, signal.SIGSTOP)
    os.kill(killed, signal.SIGKILL)
    # It takes 10 s, or 60 s if the parent had yet to hear that the worker had started.
    eventually(lambda: len(losses(server)) == 2, 100)
    assert losses(server) == [("a worker died", killed), ("a worker froze", frozen)]
    wait_for_starts(server, 4)
    with Caller(server.url) as caller:
        ok(caller.get("/readyz"))

    os.kill(workers_of(server).pop(), signal.SIGSTOP)
    server.stop()
    assert server.process.returncode == 0


def test_workers_stop_when_their_parent_is_killed(serve, new_database):
    server = serve(new_database("postgres"), workers=2)
    server.process.kill()

    def port_is_free():
        with suppress(OSError), socket.create_server(("127.0.0.1", server.port)):
            return True

    eventually(port_is_free)


def test_workers_that_cannot_start_at_all_end_the_command_with_a_failure(new_database, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['app.server'] = None")
    broken = {"PYTHONPATH": str(tmp_path)}
    url = new_database("postgres")
    run = gamenight("serve", "--port", 0, "--workers", 2, variables=broken, database_url=url)
    assert run.returncode == 1
    assert "a worker could not start" in run.stderr.splitlines()[-1]
