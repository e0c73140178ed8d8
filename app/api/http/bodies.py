"""Reading a request's body, within the limits of size and time."""

from fastapi import Request

from app.api.http.headers import header
from app.api.http.services import services_of
from app.common.timeouts import Timeout
from app.engine import Refusal, Text

_BODY = "gamenight.body"


async def receive_body(request: Request, limit: int) -> None:
    """Keep the body for `body_of`. If it is refused, that is raised there, once it is wanted."""
    try:
        request.scope[_BODY] = await _read(request, limit)
    except Refusal as refusal:
        request.scope[_BODY] = refusal


def body_of(request: Request) -> bytes:
    body: bytes | Refusal = request.scope[_BODY]
    if isinstance(body, Refusal):
        raise body
    return body


async def _read(request: Request, limit: int) -> bytes:
    """Stops at the limit, so a body with no length cannot fill the memory."""
    settings = services_of(request).settings
    if int(header(request, b"content-length") or 0) > limit:
        raise too_large(limit)
    body, more = bytearray(), True
    try:
        with Timeout(settings.body_timeout_s):
            while more:
                message = await request.receive()
                if message["type"] == "http.disconnect":
                    raise TimeoutError
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > limit:
                    raise too_large(limit)
    except TimeoutError:
        seconds = settings.body_timeout_s
        detail = Text("The body did not arrive within {seconds:g} seconds.", seconds=seconds)
        raise Refusal("too_slow", detail) from None
    return bytes(body)


def too_large(limit: int) -> Refusal:
    return Refusal(
        "too_large", Text("That is more than the limit of {limit:,} bytes.", limit=limit)
    )
