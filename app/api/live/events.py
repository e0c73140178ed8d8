"""Server-sent events."""

from contextlib import suppress
from typing import Any

from fastapi import Request, Response
from pydantic_core import to_json
from starlette.types import Receive, Scope, Send

from app.api.http.auth import credentials_of
from app.api.http.parameters import cursor_of
from app.api.http.problems import problem
from app.api.http.services import services_of
from app.api.live.polling import until_disconnected
from app.common.timeouts import Timeout
from app.engine import Refusal
from app.players.identities import Caller
from app.sessions.feed import Feed

_EXAMPLE = 'event: session\nid: 7\ndata: {"id": "session_4k2m", "cursor": 7}\n\n'
EVENT_STREAM: dict[str, Any] = {
    "response_class": Response,
    "responses": {
        200: {
            "description": "Each `id` is a cursor, and each `data` a session document.",
            "content": {"text/event-stream": {"schema": {"type": "string"}, "example": _EXAMPLE}},
        }
    },
}
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    # nginx would hold events back until its buffer is full.
    (b"x-accel-buffering", b"no"),
]


class EventStream(Response):
    def __init__(self, request: Request, id: str, caller: Caller | None) -> None:
        self.background = None
        self._request, self._id, self._caller = request, id, caller
        self._after = cursor_of(request, "Last-Event-ID")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, services = self._request, services_of(self._request)
        reader, settings = services.session_reader, services.settings
        credentials = credentials_of(request, or_ticket=True)
        with (
            services.rate_limits.stream(request, self._caller),
            reader.cache.subscribe(self._id) as subscription,
        ):
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            feed = Feed(settings, reader, subscription, credentials, self._after)
            # Returning in mid-reply makes the server drop a reader who is too slow.
            with suppress(TimeoutError):
                await until_disconnected(request, _stream(feed, send, settings.slow_reader_s))


async def _stream(feed: Feed, send: Send, timeout_s: float) -> None:
    async def write(text: bytes, *, more: bool = True) -> None:
        with Timeout(timeout_s):
            await send({"type": "http.response.body", "body": text, "more_body": more})

    try:
        ended = await feed.run(
            lambda document: write(
                b"event: session\nid: %d\ndata: %b\n\n" % (feed.cursor or 0, document)
            ),
            lambda: write(b": ping\n\n"),
        )
        last = b"event: end\ndata: {}\n\n" if ended else b""
    except Refusal as refusal:
        last = b"event: end\ndata: %b\n\n" % to_json({"problem": problem(refusal)})
    await write(last, more=False)
