"""Which failures are retried, and the backoff between attempts."""

import logging
import random
import time

import httpx

from gamenight_client._errors import GamenightError, refusal

# 502 and 504 are what a proxy says while the server behind it restarts.
RETRYABLE = {408, 429, 502, 503, 504}
FIRST_PAUSE_S, LONGEST_PAUSE_S = 0.05, 1.0

log = logging.getLogger("gamenight_client")


class Retries:
    """The backoff of one call. It gives up `retry_s` after the first failure."""

    def __init__(self, retry_s: float) -> None:
        self._retry_s = retry_s
        self._give_up_at: float | None = None
        self._pause_s = FIRST_PAUSE_S
        self.maybe_applied = False
        """Whether the server may have carried out one of the failed attempts."""

    def after_reply(self, response: httpx.Response) -> float:
        """The seconds to wait before asking again. Raises if that is no use."""
        error = refusal(response)
        asked_s = _asked_s(response, error)
        # A full quota is a 429 too, but waiting does not free it.
        retryable = response.status_code in RETRYABLE and error.limit is None
        if not retryable or asked_s >= (left_s := self._left_s()):
            raise error
        self.maybe_applied |= response.is_server_error and error.code != "overloaded"
        if not asked_s:
            return min(left_s, self._back_off())
        if response.is_server_error:
            # Every caller is told the same wait, and they must not all come back at once.
            return min(left_s, asked_s + random.uniform(0, LONGEST_PAUSE_S))
        return asked_s

    def after_no_reply(self, url: httpx.URL, cause: Exception) -> float:
        """The same, when no reply came."""
        reason = str(cause) or type(cause).__name__
        if isinstance(cause, httpx.LocalProtocolError):
            # Its message would quote the header, which may be a token.
            detail = "The token or `external_id` has characters that a header cannot carry."
            raise GamenightError({"code": "invalid", "detail": detail}) from None
        if self._give_up_at is None and self._retry_s:
            log.warning("No reply from %s (%s). Trying for %g s.", url, reason, self._retry_s)
        if (left_s := self._left_s()) <= 0:
            detail = f"No reply from {url}: {reason}"
            raise GamenightError({"code": "unreachable", "detail": detail}) from cause
        self.maybe_applied = True
        return min(left_s, self._back_off())

    def _left_s(self) -> float:
        now = time.monotonic()
        if self._give_up_at is None:
            self._give_up_at = now + self._retry_s
        return self._give_up_at - now

    def _back_off(self) -> float:
        # The jitter keeps a crowd of bots from all retrying at once.
        pause_s = self._pause_s * random.uniform(0.5, 1)
        self._pause_s = min(2 * self._pause_s, LONGEST_PAUSE_S)
        return pause_s


def _asked_s(response: httpx.Response, error: GamenightError) -> float:
    """The wait that the server asks for. `Retry-After` is rounded up, so `retry_in_ms` wins."""
    if isinstance(ms := error.problem.get("retry_in_ms"), int | float):
        return max(0, ms / 1000)
    seconds = response.headers.get("Retry-After", "")
    return float(seconds) if seconds.isdecimal() else 0
