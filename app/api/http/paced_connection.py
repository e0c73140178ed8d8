"""Reads from a connection only as fast as its requests are dealt with.

uvicorn parses all that a read brings, and goes on reading while it waits to write. So a client that
sends and never reads would fill the memory, and one read of tiny messages would hold up the loop.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from time import thread_time
from typing import Any, cast

READ_BYTES = 1024
# A read of ordinary requests takes less CPU than `CHEAP_S`. Time beyond that adds up as a debt.
# One read alone, such as a socket's handshake, never makes it too high.
CHEAP_S, MOST_OWED_S = 0.0003, 0.001

# The loop hands each read over before it makes the next, so one buffer serves all.
_buffer = memoryview(bytearray(READ_BYTES))
_in_debt: deque["_SharedTransport"] = deque()


class PacedConnection(asyncio.BufferedProtocol):
    """Stands between the transport and uvicorn's protocol: HTTP at first, then maybe WebSocket."""

    def __init__(self, make_protocol: Callable[..., asyncio.Protocol], **arguments: Any) -> None:
        self._make_protocol = partial(make_protocol, **arguments)
        self._owed_s = 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        protocol = self._make_protocol()
        self._transport = _SharedTransport(cast(asyncio.Transport, transport), protocol)
        protocol.connection_made(cast(asyncio.Transport, self._transport))

    def get_buffer(self, sizehint: int) -> memoryview:
        return _buffer

    def buffer_updated(self, nbytes: int) -> None:
        began = thread_time()
        self._transport.protocol.data_received(bytes(_buffer[:nbytes]))
        took_s = min(thread_time() - began, MOST_OWED_S)
        self._owed_s = max(0, self._owed_s + took_s - CHEAP_S)
        if self._owed_s > MOST_OWED_S:
            self._owed_s = MOST_OWED_S
            _wait_for_turn(self._transport)

    def eof_received(self) -> bool | None:
        return self._transport.protocol.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport.connection_lost(exc)

    def pause_writing(self) -> None:
        self._transport.pause_reading("unread replies")
        self._transport.protocol.pause_writing()

    def resume_writing(self) -> None:
        self._transport.resume_reading("unread replies")
        self._transport.protocol.resume_writing()


class _SharedTransport:
    """What uvicorn takes for its transport.

    It can be paused for several reasons at once, and reads again when none is left.
    """

    def __init__(self, transport: asyncio.Transport, protocol: asyncio.Protocol) -> None:
        self._transport, self.protocol = transport, protocol
        self.is_closing = transport.is_closing
        self._head = b""
        self._reasons: set[str] = set()

    def write(self, data: bytes) -> None:
        """uvicorn writes a reply's head and body apart. Together they cost one system call."""
        if not self._head and data.startswith(b"HTTP/1.1 "):
            self._head = data
            asyncio.get_running_loop().call_soon(self._flush)
        else:
            head, self._head = self._head, b""
            self._transport.write(head + data)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        if self._head and not self.is_closing():
            self.write(b"")

    def pause_reading(self, reason: str = "uvicorn") -> None:
        if not self._reasons and not self.is_closing():
            self._transport.pause_reading()
        self._reasons.add(reason)

    def resume_reading(self, reason: str = "uvicorn") -> None:
        self._reasons.discard(reason)
        if not self._reasons and not self.is_closing():
            self._transport.resume_reading()

    def set_protocol(self, protocol: asyncio.Protocol) -> None:
        self.protocol = protocol

    def connection_lost(self, exc: Exception | None) -> None:
        self.protocol.connection_lost(exc)
        # The two refer to each other, and the garbage collector runs seldom.
        del self.protocol

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


def _wait_for_turn(transport: _SharedTransport) -> None:
    """All the connections in debt share one read for each round of the loop."""
    transport.pause_reading("debt")
    if not _in_debt:
        asyncio.get_running_loop().call_soon(_resume_next)
    _in_debt.append(transport)


def _resume_next() -> None:
    _in_debt.popleft().resume_reading("debt")
    if _in_debt:
        asyncio.get_running_loop().call_soon(_resume_next)
