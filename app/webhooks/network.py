"""Opens connections, and only to addresses that it has checked."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import ip_address
from typing import Any, cast

import httpcore

from app.webhooks.addresses import Address

Resolve = Callable[[str], Awaitable[Sequence[Address]]]

MOST_ADDRESSES = 4


class Unreachable(Exception):
    """No connection was tried. The message is for the webhook's owner."""


class CheckedNetwork(httpcore.AsyncNetworkBackend):
    """The name is looked up once for each connection, so it cannot change after the check.

    The request itself keeps the name, for `Host` and for TLS.
    """

    def __init__(self, resolve: Resolve, allows: Callable[[Address], bool]) -> None:
        self._resolve, self._allows = resolve, allows
        self._network = cast("httpcore.AsyncNetworkBackend", httpcore.AnyIOBackend())

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,  # noqa: ASYNC109
        local_address: str | None = None,
        socket_options: Any = None,
    ) -> httpcore.AsyncNetworkStream:
        try:
            found = await self._resolve(host)
        except (OSError, UnicodeError):
            raise Unreachable("the host's name was not found") from None
        if not (allowed := list(filter(self._allows, found))[:MOST_ADDRESSES]):
            raise Unreachable("the host has no public address")

        async def connect(address: Address) -> httpcore.AsyncNetworkStream:
            share = timeout and timeout / len(allowed)
            return await self._network.connect_tcp(str(address), port, share)

        for address in allowed[:-1]:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return await connect(address)
        return await connect(allowed[-1])


class SystemResolver:
    """Each name has one thread of its own, so one that hangs holds up no other, nor the exit."""

    def __init__(self) -> None:
        self._pending: dict[str, Future[list[Address]]] = {}

    async def __call__(self, host: str) -> Sequence[Address]:
        with suppress(ValueError):
            return [ip_address(host)]
        if (answer := self._pending.get(host)) is None:
            answer = self._pending[host] = Future()
            # Once it runs, an attempt that times out cannot cancel it for the others.
            answer.set_running_or_notify_cancel()
            threading.Thread(target=self._look_up, args=(host, answer), daemon=True).start()
        return await asyncio.wrap_future(answer)

    def _look_up(self, host: str, answer: Future[list[Address]]) -> None:
        try:
            found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
            answer.set_result([ip_address(entry[4][0]) for entry in found])
        except (OSError, ValueError) as error:
            answer.set_exception(error)
        finally:
            del self._pending[host]
