"""What `gamenight serve` prints first: the URLs to open."""

import socket
import sys
from collections.abc import Iterator
from contextlib import suppress

import typer

from app import logs

_WILDCARDS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def greet(host: str, address: str, port: int) -> None:
    """`address` is what `host` turned out to mean."""
    for text in _greeting(host, address, port):
        # Docker and systemd put standard output in the log, where every line is JSON.
        typer.echo(text if sys.stdout.isatty() else logs.line("info", {"event": text}).decode())


def _greeting(host: str, address: str, port: int) -> Iterator[str]:
    here = _WILDCARDS.get(address, host.strip("[]"))
    shown = f"[{here}]" if ":" in here else here
    yield f"gamenight is at http://{shown}:{port} (the API's docs are at /docs)"
    if address in _WILDCARDS:
        addresses = _own_addresses() or ["<this computer's address>"]
        urls = " or ".join(f"http://{each}:{port}" for each in addresses)
        yield f"Phones on this network can open {urls}"
        yield "Host the game from that address, so that its QR code leads there too"
    elif address in _WILDCARDS.values():
        yield "To let phones on this network in, start it with --host 0.0.0.0"


def _own_addresses() -> list[str]:
    """Each network card's IPv4 address. The kernel is asked, so nothing is sent anywhere."""
    if sys.platform == "win32":
        return []
    from fcntl import ioctl

    get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
    addresses = []
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as unconnected:
        for _, card in socket.if_nameindex():
            if not card.startswith(("lo", "docker", "br-", "veth", "virbr")):
                with suppress(OSError):
                    reply = ioctl(unconnected, get_address, card.encode().ljust(40, b"\0"))
                    addresses.append(socket.inet_ntoa(reply[20:24]))
    return addresses
