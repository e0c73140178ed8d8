# Generated from gamenight_client/_async by scripts/client. Do not edit.
"""HTTP as one caller: requests that are safe to repeat, pages and streams."""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import httpx
from httpx_sse import ServerSentEvent, SSEError, connect_sse

from gamenight_client._errors import GamenightError, bad_reply
from gamenight_client._io import Pool, sleep
from gamenight_client._requests import PAGE_SIZE, POLL_S, given
from gamenight_client._retries import Retries


@dataclass(frozen=True)
class Connection:
    pool: Pool
    timeout_s: float
    retry_s: float
    token: str | None = field(default=None, repr=False)
    external_id: str | None = None

    def send(
        self,
        method: str,
        path: str,
        body: Any = None,
        params: Mapping[str, Any] | None = None,
        retries: Retries | None = None,
    ) -> httpx.Response:
        """`body` is sent as JSON, unless it is bytes."""
        headers, query = self._headers(), given(**params or {})
        retries = retries or Retries(self.retry_s)
        if method.upper() != "GET":
            headers["Idempotency-Key"] = uuid4().hex
        parts: dict[str, Any] = {
            "params": query or None,
            "headers": headers,
            "content" if isinstance(body, bytes) else "json": body,
            "timeout": self.timeout_s + float(query.get("wait", 0)),
        }
        request = None
        while True:
            try:
                with self.pool.lease() as http:
                    # Built once: the idempotency key must always come with the same body.
                    request = request or http.build_request(method, path, **parts)
                    response = http.send(request)
            except httpx.RequestError as error:
                pause_s = retries.after_no_reply(self.pool.url, error)
            else:
                if response.is_success:
                    return response
                pause_s = retries.after_reply(response)
            sleep(pause_s)

    def call(self, method: str, path: str, body: Any = None, /, **params: Any) -> Any:
        response = self.send(method, path, body, params)
        try:
            return response.json() if response.status_code != httpx.codes.NO_CONTENT else None
        except ValueError:
            raise bad_reply(response) from None

    def get(self, path: str, /, **params: Any) -> Any:
        return self.call("GET", path, **params)

    def delete(self, path: str, *, gone: str = "not_found") -> None:
        """On a retry, the error code `gone` counts as success: an earlier attempt worked."""
        retries = Retries(self.retry_s)
        try:
            self.send("DELETE", path, retries=retries)
        except GamenightError as error:
            if error.code != gone or not retries.maybe_applied:
                raise

    def items(self, path: str, /, **params: Any) -> Iterator[Any]:
        """All of a list. Each page is fetched when it is reached."""
        cursor = None
        while True:
            page = self.get(path, **params, limit=PAGE_SIZE, cursor=cursor)
            yield from page["items"]
            if not (cursor := page["next"]):
                return

    def stream(self, path: str, cursor: Callable[[], int]) -> Generator[Any, None, None]:
        """A session's documents until the server says `end`, resuming after `cursor()`."""
        retries = Retries(self.retry_s)
        while True:
            try:
                with self._open_stream(path, after=cursor()) as events:
                    for event in events:
                        if event.event == "session":
                            retries = Retries(self.retry_s)
                            yield event.json()
                        elif event.event == "end":
                            if problem := event.json().get("problem"):
                                raise GamenightError(problem)
                            return
                raise httpx.ReadError("the stream was closed")
            except httpx.HTTPStatusError as error:
                pause_s = retries.after_reply(error.response)
            except httpx.RequestError as error:
                pause_s = retries.after_no_reply(self.pool.url, error)
            sleep(pause_s)

    @contextmanager
    def _open_stream(self, path: str, **params: Any) -> Iterator[Iterator[ServerSentEvent]]:
        timeout = self.timeout_s + POLL_S
        request: dict[str, Any] = {"params": params, "headers": self._headers(), "timeout": timeout}
        with self.pool.lease() as http, connect_sse(http, "GET", path, **request) as source:
            if not source.response.is_success:
                source.response.read()
                source.response.raise_for_status()
            try:
                yield source.iter_sse()
            except SSEError:
                raise bad_reply(source.response) from None

    def _headers(self) -> httpx.Headers:
        bearer = None if self.token is None else f"Bearer {self.token.strip()}"
        named = given(**{"Authorization": bearer, "Gamenight-Player": self.external_id})
        return httpx.Headers(named, encoding="utf-8")
