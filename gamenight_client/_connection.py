"""HTTP as one caller: requests that are safe to repeat, pages and streams."""

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote
from uuid import uuid4

import httpx
from httpx_sse import SSEError, connect_sse

from gamenight_client._errors import GamenightError, bad_reply
from gamenight_client._retries import Retries

POLL_S = 30
"""How long a long poll waits, and a stream may be silent: well within what proxies allow."""
PAGE_SIZE = 200


def given(**values: Any) -> dict[str, Any]:
    """Drops each None, so that the server uses its default."""
    return {name: value for name, value in values.items() if value is not None}


def segment(id: str) -> str:
    """An id, or the `url` that ends in it, escaped as one path segment."""
    return quote(id.strip().rpartition("/")[2], safe="").replace(".", "%2E") or "%20"


@dataclass(frozen=True)
class Connection:
    http: httpx.Client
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
        request = self.http.build_request(
            method,
            path,
            params=query or None,
            headers=headers,
            content=body if isinstance(body, bytes) else None,
            json=None if isinstance(body, bytes) else body,
            timeout=self.timeout_s + float(query.get("wait", 0)),
        )
        while True:
            try:
                response = self.http.send(request)
            except httpx.RequestError as error:
                retries.after_no_reply(self.http.base_url, error)
                continue
            if response.is_success:
                return response
            retries.after_reply(response)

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
            if error.code != gone or not retries.begun:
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
        retries, timeout = Retries(self.retry_s), self.timeout_s + POLL_S
        while True:
            request: dict[str, Any] = {"params": {"after": cursor()}, "headers": self._headers()}
            try:
                with connect_sse(self.http, "GET", path, timeout=timeout, **request) as source:
                    if not source.response.is_success:
                        source.response.read()
                        retries.after_reply(source.response)
                        continue
                    for event in source.iter_sse():
                        if event.event == "session":
                            retries = Retries(self.retry_s)
                            yield event.json()
                        elif event.event == "end":
                            if problem := event.json().get("problem"):
                                raise GamenightError(problem)
                            return
                raise httpx.ReadError("the stream was closed")
            except SSEError:
                raise bad_reply(source.response) from None
            except httpx.RequestError as error:
                retries.after_no_reply(self.http.base_url, error)

    def _headers(self) -> httpx.Headers:
        bearer = None if self.token is None else f"Bearer {self.token.strip()}"
        named = given(**{"Authorization": bearer, "Gamenight-Player": self.external_id})
        return httpx.Headers(named, encoding="utf-8")
