"""HTTP as bytes, for what a well-behaved client would not send."""

import json
import socket
from contextlib import contextmanager, suppress
from http.client import HTTPResponse

from tests.kit.server import PATIENCE_S


@contextmanager
def wire(server, first=b""):
    with socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE_S) as connection:
        connection.sendall(first)
        yield connection


def reply(connection):
    """The next reply's status and JSON."""
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.load(response)


def answer(connection):
    """The next reply's status, and its code if it is a problem."""
    status, body = reply(connection)
    return status, body["code"] if status >= 400 else None


def is_closed(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True
