"""The sockets that `gamenight serve` listens on."""

import errno
import socket
from typing import Any

UNACKNOWLEDGED_MS = 60_000


def listen(host: str, port: int) -> list[socket.socket]:
    """One socket, or for `::` two: IPv6's and IPv4's.

    A single socket for both would show IPv4 callers as `::ffff:1.2.3.4`, which matches no trusted
    proxy and puts them all in one network for the rate limits.
    """
    family, address = _resolve(host, port)
    first = _bind(family, address)
    if address[0] != "::":
        return [first]
    try:
        return [first, _bind(socket.AF_INET, ("0.0.0.0", first.getsockname()[1]))]
    except OSError as error:
        first.close()
        # Any port will do, but the one that IPv6 gave is taken in IPv4.
        if port == 0 and error.errno == errno.EADDRINUSE:
            return listen(host, port)
        raise


def _resolve(host: str, port: int) -> tuple[socket.AddressFamily, Any]:
    """A name's IPv4 address if it has one. An IPv6 address may be in brackets, as in a URL."""
    try:
        found = socket.getaddrinfo(host.strip("[]") or "0.0.0.0", port, type=socket.SOCK_STREAM)
    except UnicodeError:
        raise OSError("that is no name or address") from None
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    return family, address


def _bind(family: socket.AddressFamily, address: Any) -> socket.socket:
    listener = socket.create_server(address, family=family, backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Otherwise closing a connection waits for ever on a client that has stopped reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS)
    listener.set_inheritable(True)
    return listener
