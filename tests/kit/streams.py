"""Reading server-sent events and WebSockets."""

import json
from contextlib import contextmanager

from httpx_sse import connect_sse
from websockets.sync.client import connect

from tests.kit.server import PATIENCE_S


class Stream:
    def __init__(self, source):
        self.response = source.response
        # The library makes an empty event of each ping.
        self._events = (event for event in source.iter_sse() if event.data)

    def event(self):
        """The next event, or None when the server has closed the stream."""
        return next(self._events, None)

    def doc(self):
        event = self.event()
        assert event.event == "session", event
        assert event.id == str(event.json()["cursor"])
        return event.json()

    def until(self, check):
        """The documents up to one that passes `check`."""
        docs = [self.doc()]
        while not check(docs[-1]):
            docs.append(self.doc())
        return docs


@contextmanager
def stream(caller, url, headers=None, **params):
    with connect_sse(
        caller, "GET", f"{url}/stream", params=params, headers=headers or {}
    ) as source:
        assert source.response.status_code == 200, source.response.read()
        yield Stream(source)


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self):
        return json.loads(self.connection.recv(timeout=PATIENCE_S))

    def doc(self):
        message = self.receive()
        assert message["type"] == "session", message
        return message["session"]

    def act(self, action, id=1, idempotency_key=None, /, **body):
        """The message that answers an action."""
        self.send(id=id, action=action, body=body, idempotency_key=idempotency_key)
        while (message := self.receive()).get("id") != id:
            pass
        return message


@contextmanager
def socket(caller, url, query=""):
    address = f"{str(caller.base_url).replace('http', 'ws')}{url}/socket{query}"
    headers = {
        k: v for k, v in caller.headers.items() if k in ("authorization", "gamenight-player")
    }
    with connect(address, additional_headers=headers, proxy=None) as connection:
        yield Socket(connection)
