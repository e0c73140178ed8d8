"""A cancelled call leaves no socket or task behind, and the session loses no event."""

import asyncio
import gc
import os
from contextlib import aclosing, suppress
from itertools import count
from pathlib import Path

import httpx
import pytest

from gamenight_client import AsyncClient, AsyncSession, GamenightError
from tests.client.network import async_solo, place_next, until
from tests.kit.server import PATIENCE_S, eventually

pytestmark = pytest.mark.anyio


def open_sockets():
    if not (descriptors := Path("/proc/self/fd")).exists():
        pytest.skip("there is no /proc to count sockets in")
    found = set()
    for descriptor in descriptors.iterdir():
        with suppress(FileNotFoundError):
            found.add(os.readlink(descriptor))  # noqa: PTH115
    return {name for name in found if name.startswith("socket:")}


async def cancel(task):
    task.cancel()
    await asyncio.wait([task], timeout=PATIENCE_S)
    assert task.cancelled()


class Stepped:
    """Runs a coroutine, and cancels its task when it suspends for the `step`th time."""

    def __init__(self, coroutine, step, times):
        self.coroutine, self.steps = coroutine, range(step, step + times)

    def __await__(self):
        resume, value = self.coroutine.send, None
        for step in count():
            try:
                awaited = resume(value)
            except StopIteration:
                return
            if step in self.steps:
                asyncio.current_task().cancel()
            try:
                resume, value = self.coroutine.send, (yield awaited)
            except asyncio.CancelledError as error:
                resume, value = self.coroutine.throw, error


async def cancelled_at(step, coroutine, times=1):
    """False if it ended in fewer steps."""
    task = asyncio.ensure_future(Stepped(coroutine, step, times))
    await asyncio.wait([task], timeout=PATIENCE_S)
    return task.cancelled() or bool(task.result())


@pytest.fixture
def no_collector():
    """Or it might close what was leaked."""
    gc.disable()
    yield
    gc.enable()


async def read_stream(session):
    async for _ in session.follow():
        pass


@pytest.mark.usefixtures("no_collector")
@pytest.mark.parametrize("times", [1, 2], ids=["once", "twice"])
@pytest.mark.parametrize("connected", [False, True], ids=["new connection", "kept connection"])
@pytest.mark.parametrize("call", [AsyncSession.refresh, read_stream])
async def test_a_call_may_be_cancelled_at_any_step(async_ada, call, connected, times):
    session = await async_ada.create_session("spedoh")
    await session.abort()
    # One of these is the client's idle connection, which a cancelled call takes with it.
    tasks, sockets = asyncio.all_tasks(), len(open_sockets())
    for step in count():
        if connected:
            await async_ada.me()
        if not await cancelled_at(step, call(session), times):
            break
    assert step > 3
    await async_ada.me()
    await until(lambda: asyncio.all_tasks() == tasks and len(open_sockets()) <= sockets)


@pytest.mark.usefixtures("no_collector")
async def test_a_tls_handshake_may_be_cancelled():
    accepted = asyncio.Queue()
    listener = await asyncio.start_server(lambda *ends: accepted.put_nowait(ends), "127.0.0.1", 0)
    port = listener.sockets[0].getsockname()[1]
    async with listener, AsyncClient(f"https://127.0.0.1:{port}") as client:
        calling = asyncio.create_task(client.games())
        reader, writer = await accepted.get()
        await reader.readexactly(1)
        await cancel(calling)
        async with asyncio.timeout(PATIENCE_S):
            await reader.read()
        assert reader.at_eof()
        writer.close()


async def test_the_server_sees_cancelled_waits_and_streams_end(serve, new_database):
    server = serve(new_database("sqlite"))
    async with AsyncClient(server.url) as client:
        ada = await client.sign_up("Ada")
        session = await ada.create_session("spedoh")
        cup = await ada.create_tournament("Cup", "spedoh", "swiss")
        waits = [session.wait_for_turn(), read_stream(session), anext(cup.follow())]
        tasks = [asyncio.ensure_future(wait) for wait in waits]
        await until(lambda: server.open_streams() == 3)
        for task in tasks:
            await cancel(task)
        # The event loop stands still here, so nothing was left for it to do later.
        eventually(lambda: server.open_streams() == 0)

        await session.start()
        assert await session.wait_for_turn()


async def test_leaving_a_stream_closes_it(serve, new_database):
    server = serve(new_database("sqlite"))
    async with AsyncClient(server.url) as client:
        session = await async_solo(await client.sign_up("Ada"))
        async with aclosing(session.follow()) as stream:
            await anext(stream)
            assert server.open_streams() == 1
        eventually(lambda: server.open_streams() == 0)

        async for _ in session.follow():
            break
        await until(lambda: server.open_streams() == 0)


async def test_a_retry_ends_when_it_is_cancelled():
    requests = []

    def busy(request):
        requests.append(request)
        return httpx.Response(503, json={"code": "overloaded"}, headers={"Retry-After": "3000"})

    tasks = asyncio.all_tasks()
    transport = httpx.MockTransport(busy)
    async with AsyncClient("http://127.0.0.1", transport=transport, retry_s=3600) as client:
        calling = asyncio.create_task(client.games())
        await until(lambda: requests)
        await cancel(calling)
        assert (len(requests), asyncio.all_tasks()) == (1, tasks)


async def test_a_stream_that_is_cancelled_again_and_again_gives_each_event_once(async_ada):
    session, seen = await async_solo(async_ada), []
    watched = await async_ada.session(session.id)

    async def watch():
        async with aclosing(watched.follow()) as stream:
            async for events in stream:
                seen.extend(events)
                return

    for step in range(36):
        await place_next(session)
        await cancelled_at(step, watch())
    await watch()
    assert seen == session.events


async def test_after_a_cancelled_move_the_next_turn_is_the_servers(async_ada):
    session = await async_solo(async_ada)
    for step in count():
        if not await session.wait_for_turn():
            break
        # A move that was sent may still be on its way, and then the next is too late.
        with suppress(GamenightError):
            await async_ada.me()
            await cancelled_at(step % 12, place_next(session))
    placed = [6 * event.row + event.col for event in session.events if event.type == "placed"]
    assert placed == list(range(36))


async def test_a_cancelled_catch_up_is_finished_by_the_next_wait(async_ada):
    session = await async_ada.create_session("spedoh")
    behind = await async_ada.session(session.id)
    for number in range(201):
        await session.change_options(clock_s=1 + number)
    await session.abort()
    for step in count():
        assert await cancelled_at(step, behind.refresh())
        if behind.over:
            break
    assert len(behind.events) < len(session.events)

    assert not await behind.wait_for_turn()
    assert behind.events == session.events


@pytest.mark.parametrize("kept", [False, True], ids=["dropped", "kept"])
def test_a_program_may_end_in_the_middle_of_a_stream(sqlite_server, caplog, kept):
    async def main():
        async with AsyncClient(sqlite_server.url) as client:
            session = await async_solo(await client.sign_up("Ada"))
            stream = session.follow()
            await anext(stream)
        return stream if kept else None

    sockets = open_sockets()
    asyncio.run(main())
    gc.collect()
    assert (caplog.messages, open_sockets() - sockets) == ([], set())
