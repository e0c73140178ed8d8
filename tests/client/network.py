"""A transport to a real server that fails on demand, and small helpers."""

import asyncio
from contextlib import contextmanager

import httpx
import pytest

from gamenight_client import GamenightError
from tests.kit.server import PATIENCE_S


class Network(httpx.HTTPTransport):
    """Each of `mishaps` befalls one request, and is given it and a way to really send it."""

    def __init__(self):
        super().__init__(verify=False)
        self.mishaps, self.requests = [], []

    def handle_request(self, request):
        self.requests.append(request)
        send = super().handle_request
        return self.mishaps.pop(0)(request, send) if self.mishaps else send(request)


def lose_request(request, send):
    raise httpx.ConnectError("refused")


def lose_reply(request, send):
    send(request).close()
    raise httpx.ReadError("reset")


def answer(status, **response):
    return lambda request, send: httpx.Response(status, **response)


def cut_after(size):
    """The connection breaks when `size` bytes of the reply have come."""

    def mishap(request, send):
        response = send(request)

        def content():
            left = size
            try:
                for chunk in response.stream:
                    yield chunk[:left]
                    if (left := left - len(chunk)) <= 0:
                        raise httpx.ReadError("reset")
            finally:
                response.close()

        return httpx.Response(response.status_code, headers=response.headers, content=content())

    return mishap


@contextmanager
def refused(code):
    with pytest.raises(GamenightError) as caught:
        yield caught
    assert caught.value.code == code


async def until(check):
    """Like `eventually`, but other tasks run meanwhile."""
    async with asyncio.timeout(PATIENCE_S):
        while not check():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def solo(player, **options):
    session = player.create_session("spedoh", options)
    session.start()
    return session


async def async_solo(player, **options):
    session = await player.create_session("spedoh", options)
    await session.start()
    return session


def place_next(session):
    """Fills a SPEDOH! board in reading order. For an `AsyncSession`, await the result."""
    row, col = divmod(session.view["placed"], 6)
    return session.act("place", row=row, col=col)
