"""All that the two clients do differently. Each `async_x` or `AsyncX` has a synchronous twin."""

import time
from http.cookiejar import CookieJar
from os import PathLike
from pathlib import Path
from typing import Any

import anyio
import httpx

# A long poll holds a connection, and must never keep a move from getting one.
NO_LIMITS = httpx.Limits(max_connections=None)
MAX_IDLE_CONNECTIONS = 32


def sleep(seconds: float) -> None:
    time.sleep(seconds)


async def async_sleep(seconds: float) -> None:
    await anyio.sleep(seconds)


def read_file(path: PathLike[str]) -> bytes:
    return Path(path).read_bytes()


async def async_read_file(path: PathLike[str]) -> bytes:
    return await anyio.Path(path).read_bytes()


class Pool:
    """The connections to one server. Every request shares one httpx client."""

    def __init__(self, url: str, transport: httpx.BaseTransport | None) -> None:
        self.url = httpx.URL(url)
        self._http = httpx.Client(base_url=url, transport=transport, limits=NO_LIMITS)

    def acquire(self) -> httpx.Client:
        return self._http

    def release(self, http: httpx.Client, *, reusable: bool) -> None:
        """httpx has released the connection already."""

    def close(self) -> None:
        self._http.close()


class AsyncPool:
    """The connections to one server. A request has an httpx client, of one connection, to itself.

    If a task is cancelled just as httpx has opened a connection or is releasing it, httpx keeps
    that connection open and never uses it again. Closing the whole client is the only way to end
    it, so a client must not be shared. A caller's own transport cannot be replaced, and is shared.
    """

    def __init__(self, url: str, transport: httpx.AsyncBaseTransport | None) -> None:
        self.url = httpx.URL(url)
        self._shared = transport and httpx.AsyncClient(base_url=url, transport=transport)
        # Loading the certificates is slow, so it is done once.
        self._tls = transport is not None or httpx.create_ssl_context()
        self._cookies = CookieJar()
        self._open: set[httpx.AsyncClient] = set()
        self._idle: list[httpx.AsyncClient] = []
        self._closed = False

    def acquire(self) -> httpx.AsyncClient:
        if self._closed:
            raise RuntimeError("Cannot send a request, as the client has been closed.")
        return self._shared or (self._idle.pop() if self._idle else self._new())

    async def release(self, http: httpx.AsyncClient, *, reusable: bool) -> None:
        if http is self._shared:
            return
        if reusable and len(self._idle) < MAX_IDLE_CONNECTIONS:
            self._idle.append(http)
        else:
            self._open.discard(http)
            await http.aclose()

    async def aclose(self) -> None:
        self._closed = True
        if self._shared:
            await self._shared.aclose()
        with anyio.CancelScope(shield=True):
            while self._open:
                await self._open.pop().aclose()

    def _new(self) -> httpx.AsyncClient:
        http = _SingleConnection(base_url=self.url, verify=self._tls, cookies=self._cookies)
        self._open.add(http)
        return http


class _SingleConnection(httpx.AsyncClient):
    """Also closes a socket that is still in its TLS handshake, which httpx has no hold on."""

    _socket: Any = None

    async def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        request.extensions = {**request.extensions, "trace": self._trace}
        return await super().send(request, **options)

    async def aclose(self) -> None:
        try:
            await super().aclose()
        finally:
            if self._socket is not None:
                await self._socket.aclose()

    async def _trace(self, event: str, info: dict[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            self._socket = info["return_value"]
        elif event == "http11.send_request_headers.started":
            self._socket = None
