"""The log and the metrics, of one process and of several."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from tests.kit.server import ROOT, Caller, environment, eventually, ok, refusal
from tests.kit.streams import socket, stream
from tests.ops.tools import log_lines, metric, tables

SEED = "aardvark"


def logged(server, request_id):
    return eventually(lambda: [e for e in log_lines(server) if e.get("request_id") == request_id])


def test_a_request_is_logged_under_the_id_that_its_reply_carries(sqlite_server):
    party = sqlite_server.party()
    (entry,) = logged(sqlite_server, party.send(0, "place", row=0, col=0).headers["x-request-id"])
    expected = {"level": "info", "operation": "spedoh_place", "id": party.id, "status": 200}
    assert expected.items() <= entry.items()
    assert {"time", "ms"} <= entry.keys()


@pytest.mark.parametrize(("sent", "kept"), [("proxy-7.a", True), ('a"b', False), ("a" * 65, False)])
def test_a_proxy_s_request_id_is_kept_if_it_is_plain(sqlite_server, sent, kept):
    id = sqlite_server.nobody.get("/healthz", headers={"X-Request-ID": sent}).headers[
        "x-request-id"
    ]
    assert (id == sent) == kept
    assert logged(sqlite_server, id)


def test_no_secret_reaches_the_log(serve, database_url):
    server = serve(database_url, log_level="debug")
    party, key = server.party(seed=SEED), server.key()
    host = party.host
    ticket = ok(host.post(f"{party.shared}/ticket"))["ticket"]
    link = ok(host.post("/v1/players/me/link"))["code"]
    claimed = ok(server.nobody.post("/v1/players/claim", json={"code": link}))["token"]
    secrets = [host.token, key.token, ticket, link, claimed]

    with stream(server.nobody, party.url, ticket=ticket) as events:
        events.doc()
    for secret in secrets:
        with socket(server.nobody, party.url, f"?ticket={secret}") as line:
            line.receive()
        with socket(server.nobody, party.url) as line:
            line.send(token=secret)
            line.receive()
        with socket(server.nobody, f"/v1/spedoh/sessions/{secret}") as line:
            line.receive()
        # Every place where a muddled client might put one.
        for path in (f"/{secret}", f"/v1/sessions/{secret}", f"/v1/codes/{secret}?token={secret}"):
            server.caller(secret).get(path, headers={"X-Request-ID": secret})
        host.post("/v1/spedoh/sessions", content=f'{{"seed": "{SEED}", "{secret}"')

    # Loading a damaged game fails, with an error that quotes what was stored.
    ok(host.post(f"{party.shared}/abort"))
    with tables(database_url) as sql:
        state = json.loads(sql("SELECT state FROM sessions")[0]) | {"terms": {"seed": SEED}}
        sql("UPDATE sessions SET state = :state", state=json.dumps(state))
    failed = eventually(lambda: (r := host.get(party.url)).status_code == 500 and r)
    assert refusal(failed) == (500, "internal")
    assert SEED not in failed.text
    assert "terms.maker" in logged(server, failed.headers["x-request-id"])[0]["exception"]
    with socket(server.nobody, party.url, f"?ticket={ticket}"):
        eventually(lambda: "a socket failed" in server.log)

    # Postgres quotes a row that it refuses.
    if database_url.startswith("postgres"):
        with tables(database_url) as sql:
            sql("ALTER TABLE sessions ADD CHECK (state = '') NOT VALID")
        assert not host.post("/v1/spedoh/sessions", json={"seed": SEED}).is_success
        eventually(lambda: "violates check constraint" in server.log)
        assert "Failing row" not in server.log

    server.stop()
    assert {"request", "socket closed"} <= {entry["event"] for entry in log_lines(server)}
    for secret in (*secrets, SEED, party.code):
        assert secret.rpartition("_")[2] not in server.log


def test_the_last_request_before_a_stop_is_logged(serve, new_database):
    server = serve(new_database("sqlite"))
    id = server.nobody.get("/healthz").headers["x-request-id"]
    server.stop()
    assert id in server.log


def test_processes_that_share_a_pipe_do_not_mix_their_lines():
    program = """if True:
        import structlog, sys, threading, time, warnings
        from app import logs
        logs.configure("info")
        for _ in range(4):
            structlog.get_logger().info("long", text="x" * 100_000)
        warnings.warn("from a library")
        (thread := threading.Thread(target=lambda: 1 / 0)).start()
        thread.join()
        time.sleep(0.3)
        print(flush=True)
        sys.stdin.read()
        raise ValueError("half a pair: \\ud800")
    """
    reading, writing = os.pipe()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": writing}
    with ExitStack() as stack:
        start = partial(subprocess.Popen, [sys.executable, "-c", program], cwd=ROOT, **pipes)
        processes = [stack.enter_context(start(env=environment())) for _ in range(3)]
        log = stack.enter_context(os.fdopen(reading, "rb"))
        os.close(writing)
        # The pipe is left unread until all three have more to write than it holds.
        for process in processes:
            process.stdout.readline()
        lines = [log.readline() for _ in range(18)]
        for process in processes:
            process.stdin.close()
        lines += log.readlines()
    levels = sorted(json.loads(line)["level"] for line in lines)
    assert levels == ["error"] * 6 + ["info"] * 12 + ["warning"] * 3


def test_metrics_follow_a_game_and_a_finished_one_leaves_memory(serve, new_database):
    server = serve(new_database("sqlite"))
    party = server.party()
    with stream(party.host, party.url) as events:
        events.doc()
        assert metric(server, "gamenight_open_streams") == 1
        assert metric(server, "gamenight_sessions_in_memory") == 1
        for square in range(36):
            choice = party.choices(0)[0]
            doc = party.act(0, choice["action"], **choice["body"])
            assert metric(server, "gamenight_moves_total", game="spedoh") == square + 1
    assert doc["status"] == "finished"
    timed = {"operation": "spedoh_place", "status": "200"}
    assert metric(server, "gamenight_request_seconds_count", **timed) == 36
    eventually(lambda: metric(server, "gamenight_open_streams") == 0)
    eventually(lambda: metric(server, "gamenight_sessions_in_memory") == 0)

    with_bot = server.party("codestack", start=False)
    ok(with_bot.host.post(f"{with_bot.shared}/bots", json={"level": "filler"}))
    ok(with_bot.host.post(f"{with_bot.shared}/start"))
    eventually(lambda: metric(server, "gamenight_timer_lateness_seconds_count") > 0)


def workers_of(server):
    children = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            parent = int((process / "stat").read_text().rpartition(")")[2].split()[1])
            if parent == server.process.pid and b"spawn_main" in (process / "cmdline").read_bytes():
                children.append(int(process.name))
        except OSError:
            continue
    return children


@pytest.mark.skipif(sys.platform != "linux", reason="workers are found through Linux's /proc")
def test_workers_add_up_their_metrics_and_log_only_json(serve, new_database, monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    server = serve(new_database("postgres"), workers=2)
    party = server.party()
    (first, second), streams = workers_of(server), []
    with ExitStack() as held:
        # With one worker held still, the other has to take the connection.
        for square, resting in enumerate((first, second)):
            os.kill(resting, signal.SIGSTOP)
            mover, watcher = (
                held.enter_context(Caller(server.url, party.host.token)) for _ in "ab"
            )
            ok(mover.post(f"{party.url}/actions/place", json={"row": 0, "col": square}))
            streams.append(held.enter_context(stream(watcher, party.url)))
            streams[-1].doc()
            os.kill(resting, signal.SIGCONT)
        assert metric(server, "gamenight_moves_total") == 2
        assert metric(server, "gamenight_open_streams") == 2
        eventually(lambda: metric(server, "gamenight_sessions_in_memory") == 2)

        os.kill(first, signal.SIGKILL)
        eventually(lambda: first not in workers_of(server))
        eventually(lambda: metric(server, "gamenight_open_streams") == 1)
        assert metric(server, "gamenight_moves_total") == 2
    eventually(lambda: len(workers_of(server)) == 2)
    (rest_of_greeting,) = map(json.loads, server.stop().splitlines())
    assert "--host 0.0.0.0" in rest_of_greeting["event"]
    assert server.log.endswith("\n")
    assert all({"time", "level", "event"} <= entry.keys() for entry in log_lines(server))
    assert not list(tmp_path.glob("gamenight-metrics-*"))
