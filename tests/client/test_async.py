"""`Client` is generated from `AsyncClient`, so the other tests cover the logic of both."""

import asyncio
import inspect

import httpx
import pytest

import gamenight_client
from gamenight_client import AsyncClient
from tests.client.network import async_solo, place_next, refused, until
from tests.kit.receiver import Receiver

pytestmark = pytest.mark.anyio
WORDS = ["café", "otter", "heron", "badger", "puffin", "marten"]


@pytest.mark.parametrize("name", [n for n in gamenight_client.__all__ if n.startswith("Async")])
async def test_each_class_has_the_methods_and_arguments_of_its_twin(name):
    def methods(cls):
        return {
            name.replace("aclose", "close"): list(inspect.signature(method).parameters)
            for name, method in vars(cls).items()
            if inspect.isfunction(method) and not name.startswith("_")
        }

    twin = getattr(gamenight_client, name.removeprefix("Async"))
    assert methods(getattr(gamenight_client, name)) == methods(twin) != {}


async def test_two_bots_and_a_watcher_share_one_event_loop(async_client, async_ada):
    hosted = await async_ada.spedoh.create_session()
    joined = await (await async_client.sign_up("Bo")).spedoh.join(hosted.code)
    watched = await async_client.session(hosted.id)

    async def watch():
        return [event async for events in watched.follow() for event in events]

    seen, *_ = await asyncio.gather(
        watch(), joined.play(place_next), hosted.play(place_next), hosted.start()
    )
    assert hosted.view["placed"] == joined.view["placed"] == 36
    assert seen == (await async_client.session(hosted.id)).events
    assert [session.id async for session in async_ada.my_sessions()] == [hosted.id]


async def test_long_polls_do_not_hold_up_a_move(serve, new_database):
    server = serve(new_database("sqlite"))
    async with AsyncClient(server.url) as client, asyncio.TaskGroup() as tasks:
        session = await async_solo(ada := await client.sign_up("Ada"))
        # httpx's own limit is 100.
        copies = [ada.spedoh.typed(session) for _ in range(110)]
        for copy in copies:
            tasks.create_task(copy.refresh(wait_s=60))
        await until(lambda: server.open_streams() == 110)
        await place_next(session)
    assert {copy.view["placed"] for copy in copies} == {1}


async def test_entrants_play_a_tournament_through_a_crash(serve, new_database):
    async def take_part(tournament):
        async for session in tournament.my_sessions():
            await session.play(place_next)

    server = serve(new_database("sqlite"))
    async with AsyncClient(server.url) as client, asyncio.TaskGroup() as tasks:
        cup = await (await client.sign_up("Host")).create_tournament("Cup", "spedoh", "knockout")
        for name in ("Ada", "Bo"):
            entered = await (await client.sign_up(name)).tournament(cup.url)
            await entered.enter()
            tasks.create_task(take_part(entered))
        await cup.start()
        table = await client.session((await cup.pairings(1)).tables[0].session)
        crashed = False
        async for _ in table.follow():
            if table.seq > 10 and not crashed:
                server.kill()
                await asyncio.to_thread(server.start)
                crashed = True
        assert [round.round async for round in cup.follow()] == [1]
        assert {standing.name for standing in await cup.standings()} == {"Ada", "Bo"}
        assert b"Ada" in await cup.csv()
    assert [rival["placed"] for rival in table.view["rivals"]] == [36, 36]


async def test_decks_and_webhooks(sqlite_server, tmp_path):
    (file := tmp_path / "words.txt").write_text("\n".join(WORDS), "utf-16")
    async with AsyncClient(sqlite_server.url, sqlite_server.key().token) as key:
        deck = await key.decks.create("morphology", "Pond", file)
        assert [card["word"] for card in (await key.decks.get(deck.id)).cards] == WORDS
        assert [listed.name async for listed in key.decks] == ["Pond"]
        with Receiver() as receiver:
            webhook = await key.webhooks.create(receiver.url)
            await (await key.create_session("spedoh")).abort()
            sent = [delivery.type async for delivery in key.webhooks.deliveries(webhook.id)]
            await key.webhooks.delete(webhook.id)
        assert (sent, [listed async for listed in key.webhooks]) == (["session.aborted"], [])


async def test_refusals_are_raised_by_calls_and_streams(async_client, async_ada):
    session = await async_ada.create_session("spedoh", spectators=False)
    guest = await (await async_client.sign_up("Bo")).join(session.code)
    with refused("not_host"):
        await guest.start()
    await session.kick(1)
    with refused("forbidden"):
        await anext(guest.follow())


async def test_a_transport_of_ones_own_is_used_and_closed(sqlite_server):
    log = []

    class Logged(httpx.AsyncHTTPTransport):
        async def handle_async_request(self, request):
            log.append(request.url.path)
            return await super().handle_async_request(request)

        async def aclose(self):
            log.append("closed")
            await super().aclose()

    async with AsyncClient(sqlite_server.url, transport=Logged(verify=False)) as client:
        await client.games()
    assert log == ["/v1/games", "closed"]


async def test_only_the_first_client_closes_the_connections(async_client, async_ada):
    await async_ada.aclose()
    assert (await async_ada.me()).name == "Ada"
    await async_client.aclose()
    with pytest.raises(RuntimeError, match="closed"):
        await async_ada.me()
