"""Servers on one core, and everything else on another."""

import asyncio
import os
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.speed.wire import Http
from tests.kit.postgres import Postgres
from tests.kit.server import Server

CORES = sorted(os.sched_getaffinity(0))
AT_ONCE = 64


@contextmanager
def on_core(core):
    """Processes that are started meanwhile stay on it."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


class Pinned(Server):
    """The real server with its default settings, but for the rate limits."""

    def start(self):
        with on_core(CORES[0]):
            super().start()

    @property
    def cpu_s(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(stat.read_text().split()[0]) for stat in threads) / 1e9

    @property
    def peak_mb(self):
        return self._memory_mb("VmHWM:")

    @property
    def resident_mb(self):
        return self._memory_mb("VmRSS:")

    def _memory_mb(self, field):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(field)[1].split()[0]) / 1024


class Limited(Pinned):
    """With its rate limits. Only the limit on new guests is lifted, since all have one address."""

    def __init__(self, url):
        super().__init__(url, rate_limits="on", guests_per_hour=10**9)


class Baseline(Pinned):
    module = "benchmarks.speed.baselines"


@contextmanager
def database(kind):
    with ExitStack() as held:
        if kind == "Postgres":
            yield held.enter_context(Postgres()).new_database()
        else:
            # Not in /tmp, which may be memory, where a commit costs nothing.
            folder = held.enter_context(
                tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".bench")
            )
            yield f"sqlite:///{folder}/gamenight.db"


class Table(NamedTuple):
    id: str
    url: str
    tokens: list[str]

    async def start(self, http):
        await http.call("POST", f"/v1/sessions/{self.id}/start", self.tokens[0])


async def seat_tables(server, count, game, seats, body, *, started=True):
    """`body` is what each is made with."""
    tables, unmade = [], iter(range(count))

    async def host():
        http = await Http.to(server)
        for _ in unmade:
            made = [
                await http.call("POST", "/v1/players", None, {"name": f"Player {n}"})
                for n in range(seats)
            ]
            tokens = [player["token"] for player in made]
            doc = await http.call("POST", f"/v1/{game}/sessions", tokens[0], body)
            for token in tokens[1:]:
                await http.call("POST", "/v1/sessions/join", token, {"code": doc["code"]})
            tables.append(Table(doc["id"], doc["url"], tokens))
            if started:
                await tables[-1].start(http)
        http.close()

    await asyncio.gather(*(host() for _ in range(min(count, 16))))
    return tables


class Run(NamedTuple):
    per_s: float
    cpu_us: float


async def compare(ways, rounds=5):
    """Report each way's medians. They take turns, since a shared machine's speed drifts.

    The share is of the first way's rate, in the same round.
    """
    runs = {what: [] for what in ways}
    for _ in range(rounds):
        for what, way in ways.items():
            runs[what].append(await way())
    first = next(iter(runs.values()))
    for what, its in runs.items():
        per_s, cpu_us = map(median, zip(*its, strict=True))
        share = median(run.per_s / other.per_s for run, other in zip(its, first, strict=True))
        report(what, f"{per_s:,.0f} a second ({share:.0%}), {cpu_us:,.0f} µs of CPU each")


async def drive(server, lanes):
    """Each lane is (connection, message) pairs, sent one at a time. Only successes count."""

    async def run(lane):
        return sum([(await connection.send(message))[0] for connection, message in lane])

    began, cpu_s = time.perf_counter(), server.cpu_s
    accepted = sum(await asyncio.gather(*map(run, lanes)))
    took_s, cpu_s = time.perf_counter() - began, server.cpu_s - cpu_s
    if refused := sum(map(len, lanes)) - accepted:
        print(f"  ({refused} were refused, and are not counted)")
    return Run(accepted / took_s, cpu_s / accepted * 1e6)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def report(what, figure):
    print(f"{what:<64}{figure}", flush=True)
