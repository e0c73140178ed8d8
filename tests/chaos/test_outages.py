"""The database goes away, and comes back."""

import os
import resource
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import psycopg
import pytest

from app.storage.database import Database, Unavailable
from tests.chaos.load import Load, self_running_game
from tests.kit.pgbouncer import pgbouncer
from tests.kit.postgres import Postgres
from tests.kit.server import eventually, ok, refusal
from tests.kit.streams import stream


@pytest.fixture(scope="module")
def cluster():
    with Postgres(fsync=False) as own:
        yield own


def check_outage(server, outage, rounds):
    """Play through `outage`, a context in which the database cannot be written to."""
    timed = server.party(options={"clock_s": 3600})
    with Load([server]) as load, stream(timed.host, timed.url) as live:
        for _ in range(rounds):
            load.wait_for_moves()
            unattended, ends_at = self_running_game(server), deadline(timed.doc())
            with outage():
                eventually(lambda: server.nobody.get("/readyz").status_code == 503)
                began = time.monotonic()
                refused = server.nobody.post("/v1/players", json={"name": "Ada"})
                assert refusal(refused) == (503, "unavailable")
                assert refused.headers["retry-after"] == "1"
                ok(server.nobody.get("/healthz"))
                time.sleep(2)
                ends_at += time.monotonic() - began
            load.wait_for_moves()
            ok(server.nobody.get("/readyz"))
            unattended.until(lambda doc: doc["status"] == "finished")
            # The time away is added to the clock, and the stream that stayed open is told so.
            live.until(lambda doc, earliest=ends_at: deadline(doc) >= earliest)
    load.check()
    assert load.unavailable
    assert '"exception"' not in server.log


def deadline(doc):
    return datetime.fromisoformat(doc["deadline"]["at"]).timestamp()


def test_postgres_is_stopped_and_started_under_load(serve, cluster, rounds):
    @contextmanager
    def stopped():
        cluster.stop("immediate")
        try:
            yield
        finally:
            cluster.start()

    check_outage(serve(cluster.new_database()), stopped, rounds - 1)


def test_postgres_hangs_without_a_word(serve, cluster, rounds):
    check_outage(serve(cluster.new_database()), cluster.frozen, rounds - 1)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("default_transaction_read_only = on", "read-only transaction"),
        # Commits then wait for a standby that never comes.
        ("synchronous_standby_names = 'absent'", "no answer"),
    ],
)
def test_postgres_is_set_to_take_no_writes(serve, cluster, rounds, setting, cause):
    url = cluster.new_database()

    @contextmanager
    def changed():
        with psycopg.connect(url, autocommit=True) as db:
            db.execute("SET default_transaction_read_only = off")
            db.execute(f"ALTER SYSTEM SET {setting}")
            db.execute("SELECT pg_reload_conf()")
            try:
                yield
            finally:
                db.execute("ALTER SYSTEM RESET ALL")
                db.execute("SELECT pg_reload_conf()")

    server = serve(url)
    check_outage(server, changed, rounds - 1)
    assert cause in server.log


def test_connections_that_were_opened_read_only_are_replaced(serve, cluster):
    url = cluster.new_database()
    server, name = serve(url), url.rpartition("/")[2]

    @contextmanager
    def read_only():
        with psycopg.connect(cluster.url("postgres"), autocommit=True) as db:
            db.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
            ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
            db.execute(ending, [name])
            yield
            db.execute(f"ALTER DATABASE {name} RESET ALL")

    check_outage(server, read_only, 1)


def test_the_right_to_write_is_taken_away(serve, cluster):
    url = cluster.new_database()
    with psycopg.connect(url, autocommit=True) as db:
        db.execute("CREATE ROLE ada LOGIN; GRANT ALL ON SCHEMA public TO ada")
        server = serve(url.replace("test@", "ada@"))
        db.execute("REVOKE INSERT ON players FROM ada")
        refused = server.nobody.post("/v1/players", json={"name": "Ada"})
        assert refusal(refused) == (503, "unavailable")
        eventually(lambda: "permission denied for table players" in server.log)
        db.execute("GRANT INSERT ON players TO ada")
        server.party().act(0, "place", row=0, col=0)


def test_play_follows_the_primary_from_one_host_to_another(serve):
    with Postgres(fsync=False) as first, Postgres(fsync=False) as second:
        second.stop()
        url = first.new_database()
        server = serve(url.replace(f":{first.port}", f":{first.port},127.0.0.1:{second.port}"))
        with Load([server]) as load:
            load.wait_for_moves()
            first.hand_over_to(second)
            load.wait_for_moves()
        load.check()
        assert '"exception"' not in server.log


def is_stopped(pid):
    """A signal takes a moment to reach each thread."""
    threads = Path(f"/proc/{pid}/task").glob("*/status")
    return all("(stopped)" in status.read_text() for status in threads)


@pytest.mark.parametrize("pooled", [False, True])
def test_a_process_that_freezes_in_a_transaction_loses_it(serve, cluster, pooled):
    url = cluster.new_database()
    waiting = "SELECT pid FROM pg_locks WHERE relation = 'changes'::regclass AND NOT granted"
    with (
        pgbouncer(cluster, url, "transaction") as through_pooler,
        psycopg.connect(url, autocommit=True) as db,
        ThreadPoolExecutor() as threads,
    ):
        server = serve(through_pooler if pooled else url)
        party = server.party()
        with db.transaction():
            db.execute("LOCK changes IN SHARE MODE")
            move = threads.submit(party.send, 0, "place", row=0, col=0)
            backend = eventually(lambda: db.execute(waiting).fetchone())
            os.kill(server.process.pid, signal.SIGSTOP)
            eventually(lambda: is_stopped(server.process.pid))
        alive = "SELECT FROM pg_stat_activity WHERE pid = %s"
        eventually(lambda: not db.execute(alive, backend).rowcount)
        os.kill(server.process.pid, signal.SIGCONT)
        assert refusal(move.result()) == (503, "unavailable")
        eventually(lambda: server.nobody.get("/readyz").is_success)
        assert party.act(0, "place", row=0, col=0)["view"]["placed"] == 1
        assert '"exception"' not in server.log


@pytest.mark.parametrize("then", ["SELECT 1", None], ids=["statement", "commit"])
def test_a_transaction_that_is_ended_between_two_steps_is_an_outage(cluster, then):
    """No signal could be timed to stop a server just there."""
    url = cluster.new_database()

    def dawdle(db):
        run = db.connection().exec_driver_sql
        backend = run("SELECT pg_backend_pid()").one()
        run("SET LOCAL idle_in_transaction_session_timeout = 200")
        alive = "SELECT FROM pg_stat_activity WHERE pid = %s"
        eventually(lambda: not watcher.execute(alive, tuple(backend)).rowcount)
        if then:
            run(then)

    with psycopg.connect(url, autocommit=True) as watcher, closing(Database(url)) as database:
        with pytest.raises(Unavailable):
            database.write_now(dawdle)
        assert database.write_now(lambda db: db.connection().exec_driver_sql("SELECT 1").scalar())


def test_streams_go_on_when_the_listening_connection_is_killed(serve, cluster):
    url = cluster.new_database()
    writer, reader = serve(url), serve(url)
    party = writer.party()
    doorbells = (
        "FROM pg_stat_activity "
        "WHERE application_name = 'gamenight doorbell' AND datname = current_database()"
    )
    with psycopg.connect(url, autocommit=True) as db, stream(reader.nobody, party.url) as live:
        for col in range(3):
            eventually(lambda: db.execute(f"SELECT count(*) {doorbells}").fetchone() == (2,))
            db.execute(f"SELECT pg_terminate_backend(pid, 5000) {doorbells}")
            seq = party.act(0, "place", row=0, col=col)["seq"]
            live.until(lambda doc, seq=seq: doc["seq"] == seq)


@pytest.fixture
def small_disk(tmp_path):
    """A file system of its own, or None where we may not mount one."""
    mount = subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", tmp_path],
        capture_output=True,
        check=False,
    )
    yield tmp_path if mount.returncode == 0 else None
    if mount.returncode == 0:
        subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_the_disk_fills_up_under_sqlite(serve, small_disk, tmp_path, rounds):
    if not hasattr(resource, "prlimit"):
        pytest.skip("a full disk can be staged only on Linux")
    server = serve(f"sqlite:///{tmp_path}/gamenight.db")

    @contextmanager
    def full():
        with suppress(OSError), (tmp_path / "ballast").open("wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(4096))
        try:
            yield
        finally:
            (tmp_path / "ballast").unlink()

    @contextmanager
    def over_quota():
        before = resource.prlimit(
            server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY)
        )
        try:
            yield
        finally:
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)

    check_outage(server, full if small_disk else over_quota, rounds - 1)


def test_requests_that_wait_for_a_permit_are_told_of_the_outage_too(serve, cluster):
    server = serve(cluster.new_database(), rate_limits="on")
    party = server.party()
    ok(party.host.post(f"{party.shared}/abort"))
    # They run one at a time. If each waited out its own time limit, the client would give up.
    with ThreadPoolExecutor(12) as threads, cluster.frozen():
        replies = threads.map(party.host.get, [f"{party.shared}/replay"] * 12)
        assert set(map(refusal, replies)) == {(503, "unavailable")}
        assert server.nobody.get("/").is_success
