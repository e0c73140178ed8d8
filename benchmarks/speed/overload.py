"""Twice as many moves as the server can take, sent on time whether or not it keeps up."""

import asyncio
import gc
import time
from collections import Counter, deque
from datetime import datetime
from itertools import count
from typing import NamedTuple

from benchmarks.speed import scripts
from benchmarks.speed.crowd import timer_lateness
from benchmarks.speed.rig import AT_ONCE, Limited, database, percentile, report, seat_tables
from benchmarks.speed.wire import Http, Socket, Stream, request

SECONDS, TIMES_CAPACITY, SETTLE_S = 30, 2, 2
SQUARES, CONNECTIONS, SIGN_UPS_PER_S = 36, 8000, 10


class Reply(NamedTuple):
    code: str
    took_s: float
    """From when it was due to be sent."""


async def overload():
    # The generator keeps every reply, and must not pause to collect garbage.
    gc.disable()
    for kind, way in [("SQLite", OverHttp), ("SQLite", OverSockets), ("Postgres", OverHttp)]:
        with database(kind) as url, Limited(url) as server:
            await _overload(server, way, f"Overload {way.name}, {kind}")
        gc.collect()
    gc.enable()


async def _overload(server, way, title):
    http = OverHttp(server)
    mover = http if way is OverHttp else way(server)
    # Enough for a machine a little quicker than the first try shows it to be.
    first_try = await _closed_loop(mover, await _tables(server, mover, 100))
    games = int(1.5 * TIMES_CAPACITY * first_try * SECONDS / SQUARES)
    tables = await _tables(server, mover, games + 10)
    trial = await _tables(server, mover, 300)
    await http.connect(CONNECTIONS if way is OverHttp else 200)
    capacity = await _closed_loop(mover, trial)
    report(title, f"capacity {capacity:,.0f} moves a second")

    per_s = TIMES_CAPACITY * capacity
    assert per_s * SECONDS <= games * SQUARES, "the machine's speed has changed too much"
    lateness, last_answers, streams = await _clocks(server, mover)
    memory = []

    async def watch_memory():
        for _ in range(SECONDS):
            await asyncio.sleep(1)
            memory.append(server.resident_mb)

    def sign_up(_):
        return http.send(request("POST", "/v1/players", None, {"name": "Ada"}))

    moves, sign_ups, _ = await asyncio.gather(
        _open_loop(per_s, SECONDS, lambda n: mover.move(tables[n % games], n // games)),
        _open_loop(SIGN_UPS_PER_S, SECONDS, sign_up),
        watch_memory(),
    )
    await asyncio.sleep(SETTLE_S - min(SETTLE_S, moves[-1].took_s))
    after = await _open_loop(100, 3, lambda n: mover.move(tables[games + n % 10], n // 10))
    early = Counter(reply.code for reply in await asyncio.gather(*last_answers))

    stored = sum(reply.code == "ok" for reply in moves) / SECONDS
    report("  moves stored", f"{stored:,.0f} a second, {stored / capacity:.0%} of capacity")
    for what, replies in [("moves", moves), ("sign-ups", sign_ups), ("two seconds after", after)]:
        p99_ms = percentile([reply.took_s for reply in replies], 0.99) * 1000
        report(f"  {what}", f"{p99_ms:,.0f} ms at p99; {dict(Counter(r.code for r in replies))}")
    report("  answers sent a second early", dict(early))
    report(f"  {len(lateness)} timers", f"{max(lateness) * 1000:,.0f} ms late at the worst")
    report("  memory after 5, 15 and 30 s", f"{[round(memory[n]) for n in (4, 14, -1)]} MB")
    for connection in (*streams, *http.idle, *mover.sockets.values()):
        connection.close()


async def _tables(server, mover, games):
    tables = await seat_tables(server, games, "spedoh", 1, {"options": {"clock_s": scripts.LONG}})
    await mover.sit(tables)
    return tables


async def _closed_loop(mover, tables):
    """Moves a second, with the same connections, when each move waits for an earlier one."""
    moves = ((table, square) for square in range(SQUARES) for table in tables)

    async def lane():
        return sum([(await mover.move(*move))[0] for move in moves])

    began = time.perf_counter()
    stored = sum(await asyncio.gather(*(lane() for _ in range(AT_ONCE))))
    return stored / (time.perf_counter() - began)


async def _clocks(server, mover):
    """Games that end during the overload. Each is watched, and has a move in its last second."""
    lateness, answers, streams, lobbies = [], [], [], []
    for clock_s in range(5, SECONDS):
        body = {"options": {"clock_s": clock_s}}
        lobbies += await seat_tables(server, 4, "spedoh", 1, body, started=False)
    await mover.sit(lobbies)

    async def answer_early(table, deadline):
        await asyncio.sleep(deadline - 1 - time.time())
        return await _timed(time.perf_counter(), mover.move(table, 0))

    host = await Http.to(server)
    for table in lobbies:
        doc = await host.call("POST", f"/v1/sessions/{table.id}/start", table.tokens[0])
        stream = await Stream.to(server, timer_lateness(lateness))
        streams.append(await stream.open(table.url, table.tokens[0]))
        deadline = datetime.fromisoformat(doc["deadline"]["at"]).timestamp()
        answers.append(asyncio.create_task(answer_early(table, deadline)))
    host.close()
    return lateness, answers, streams


async def _open_loop(per_s, seconds, send):
    began, replies = time.perf_counter(), []
    for number in range(int(per_s * seconds)):
        due = began + number / per_s
        if (early_s := due - time.perf_counter()) > 0:
            await asyncio.sleep(early_s)
        replies.append(asyncio.create_task(_timed(due, send(number))))
    return await asyncio.gather(*replies)


async def _timed(due, sending):
    succeeded, body = await sending
    code = "ok" if succeeded else body.partition(b'"code":"')[2].partition(b'"')[0].decode()
    return Reply(code, time.perf_counter() - due)


def _place(square):
    return {"row": square // 6, "col": square % 6}


class OverHttp:
    """Takes all its connections in turn, and opens another if none is free."""

    name = f"over {CONNECTIONS:,} connections"

    def __init__(self, server):
        self._server, self.idle, self.sockets = server, deque(), {}

    async def connect(self, connections):
        for _ in range(connections):
            self.idle.append(http := await Http.to(self._server))
            # A connection that has said nothing would soon be closed.
            await http.call("GET", "/healthz")

    async def sit(self, tables):
        pass

    async def send(self, message):
        while self.idle and self.idle[0].transport.is_closing():
            self.idle.popleft()
        http = self.idle.popleft() if self.idle else await Http.to(self._server)
        reply = await http.send(message)
        self.idle.append(http)
        return reply

    def move(self, table, square):
        path = f"{table.url}/actions/place"
        return self.send(request("POST", path, table.tokens[0], _place(square)))


class OverSockets:
    name = "over WebSockets"

    def __init__(self, server):
        self._server, self.sockets, self._ids = server, {}, count()

    async def sit(self, tables):
        for table in tables:
            socket = await Socket.to(self._server)
            self.sockets[table.id] = await socket.open(f"{table.url}/socket", table.tokens[0])

    def move(self, table, square):
        message = {"id": next(self._ids), "action": "place", "body": _place(square)}
        return self.sockets[table.id].send(Socket.frame(message))
