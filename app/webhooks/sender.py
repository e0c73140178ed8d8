"""Signs and sends one delivery.

It uses httpcore, the layer under httpx, which knows nothing of redirects, proxies in the
environment or compressed replies.
"""

import asyncio
import ssl
import time
from datetime import UTC, datetime
from urllib.parse import urlsplit

import httpcore
import structlog
from standardwebhooks import Webhook

from app.common.wall_clock import wall_ms
from app.webhooks.attempts import Attempt, OutgoingRequest
from app.webhooks.network import CheckedNetwork, Unreachable

MAX_REPLY_BYTES = 65_536
# Shorter than most servers keep an idle connection, so that ours is the side to hang up.
KEEP_ALIVE_S = 1.5

log = structlog.get_logger()


class Sender:
    def __init__(
        self, timeout_s: float, network: CheckedNetwork, tls: ssl.SSLContext | None = None
    ) -> None:
        self._timeout_s = timeout_s
        self._pool = httpcore.AsyncConnectionPool(
            ssl_context=tls or httpcore.default_ssl_context(),
            max_connections=None,
            max_keepalive_connections=100,
            keepalive_expiry=KEEP_ALIVE_S,
            network_backend=network,
        )

    async def send(self, request: OutgoingRequest) -> Attempt:
        """Only the status counts: a reply whose body is too long or too slow is cut off."""
        at, began = wall_ms(), time.monotonic()
        status = error = None
        try:
            async with asyncio.timeout(self._timeout_s):
                reply = await self._pool.handle_async_request(self._request(request, at))
                status = reply.status
                await _discard(reply)
        except Exception as failure:
            error = None if status else self._explain(failure)
        return Attempt(at, round((time.monotonic() - began) * 1000), status, error)

    async def close(self) -> None:
        await self._pool.aclose()

    def _request(self, request: OutgoingRequest, at: int) -> httpcore.Request:
        url, seconds = urlsplit(request.url), at // 1000
        moment = datetime.fromtimestamp(seconds, UTC)
        headers = {
            "Host": url.netloc,
            "User-Agent": "gamenight",
            "Content-Type": "application/json",
            "Content-Length": str(len(request.body)),
            "webhook-id": request.id,
            "webhook-timestamp": str(seconds),
            "webhook-signature": Webhook(request.secret).sign(
                request.id, moment, request.body.decode()
            ),
        }
        target = f"{url.path}?{url.query}" if url.query else url.path
        return httpcore.Request(
            "POST",
            httpcore.URL(scheme=url.scheme, host=url.hostname or "", port=url.port, target=target),
            headers=list(headers.items()),
            content=request.body,
            # A handshake that times out by itself closes its socket; a cancelled one does not.
            extensions={"timeout": {"connect": self._timeout_s / 2}},
        )

    def _explain(self, failure: Exception) -> str:
        """In our own words: the library's may quote what the receiver sent."""
        match failure:
            case Unreachable():
                return str(failure)
            case httpcore.ConnectTimeout():
                return "the connection timed out"
            case TimeoutError():
                return f"no reply within {self._timeout_s:g} seconds"
            case httpcore.ConnectError(args=[ssl.SSLCertVerificationError() as cause]):
                return f"the certificate was refused: {cause.verify_message}"
            case httpcore.ConnectError():
                return "no connection could be made"
            case httpcore.NetworkError() | httpcore.ProtocolError() | OSError():
                return "the connection ended without an HTTP reply"
        log.error("a delivery could not be sent", exc_info=failure)
        return "the server failed to send it"


async def _discard(reply: httpcore.Response) -> None:
    """A reply that is read to its end leaves the connection fit for the next delivery."""
    size = 0
    try:
        async for chunk in reply.aiter_stream():
            if (size := size + len(chunk)) > MAX_REPLY_BYTES:
                break
    finally:
        await reply.aclose()
