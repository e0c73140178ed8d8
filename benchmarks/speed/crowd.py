"""Ten thousand games with running clocks, and an open stream each."""

import asyncio
import json
import time
from datetime import datetime
from random import Random
from statistics import median

from benchmarks.speed.rig import Pinned, database, percentile, report, seat_tables
from benchmarks.speed.wire import Http, Stream

GAMES = 10_000
CLOCK_S, SPREAD_S, GRACE_S = 180, 60, 0.25


async def crowd():
    body = {"options": {"clock_s": CLOCK_S}}
    with database("SQLite") as url, Pinned(url) as server:
        tables = await seat_tables(server, GAMES, "spedoh", 1, body, started=False)
        await _start_within_a_minute(server, tables)
        server.kill()
        began = time.perf_counter()
        server.start()
        await (await Http.to(server)).call("GET", tables[0].url, tables[0].tokens[0])
        report("10,000 games: serving again after kill -9", f"{time.perf_counter() - began:.1f} s")

        lateness, unopened, streams = [], iter(tables), []

        async def open_streams():
            for table in unopened:
                stream = await Stream.to(server, timer_lateness(lateness))
                streams.append(await stream.open(table.url, table.tokens[0]))

        await asyncio.gather(*(open_streams() for _ in range(32)))
        assert not lateness, "setting up took too long"
        async with asyncio.timeout(CLOCK_S + SPREAD_S):
            while len(lateness) < GAMES:  # noqa: ASYNC110
                await asyncio.sleep(1)
        late = [percentile(lateness, share) * 1000 for share in (0.5, 0.99)]
        report(
            "  from the end of a clock until its stream hears",
            f"{late[0]:.0f} ms at the median, {late[1]:.0f} at p99",
        )
        report("  the server's peak memory", f"{server.peak_mb:,.0f} MB")
        for stream in streams:
            stream.close()


async def _start_within_a_minute(server, tables):
    random, now = Random(0), time.monotonic()
    starts = zip(sorted(now + random.uniform(0, SPREAD_S) for _ in tables), tables, strict=True)

    async def host():
        http = await Http.to(server)
        for at, table in starts:
            await asyncio.sleep(at - time.monotonic())
            await table.start(http)
        http.close()

    await asyncio.gather(*(host() for _ in range(16)))


def timer_lateness(lateness):
    """Gives a listener that adds to `lateness` how long after its clock a game was heard to end."""
    due = None

    def hear(cursor, document):
        nonlocal due
        if b'"status":"finished"' in document:
            assert due, "setting up took so long that a game is over"
            lateness.append(time.time() - due)
        else:
            due = (
                datetime.fromisoformat(json.loads(document)["deadline"]["at"]).timestamp() + GRACE_S
            )

    return hear


async def start():
    times = []
    for _ in range(5):
        with database("SQLite") as url:
            began = time.perf_counter()
            with Pinned(url):
                times.append(time.perf_counter() - began)
    report("Start to first reply, on a new database", f"{median(times):.2f} s at the median")
