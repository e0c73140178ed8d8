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

    @property
    def begun(self) -> bool:
        return self._give_up_at is not None

    def after_reply(self, response: httpx.Response) -> None:
        """Wait until it is worth asking again, or raise."""
        error = refusal(response)
        # A full quota is a 429 too, but waiting does not free it.
        retryable = response.status_code in RETRYABLE and error.limit is None
        if not retryable or not self._pause(_asked_s(response, error)):
            raise error

    def after_no_reply(self, url: httpx.URL, cause: Exception) -> None:
        """The same, when no reply came."""
        reason = str(cause) or type(cause).__name__
        if isinstance(cause, httpx.LocalProtocolError):
            # Its message would quote the header, which may be a token.
            detail = "The token or `external_id` has characters that a header cannot carry."
            raise GamenightError({"code": "invalid", "detail": detail}) from None
        if not self.begun and self._retry_s:
            log.warning("No reply from %s (%s). Trying for %g s.", url, reason, self._retry_s)
        if not self._pause(0):
            detail = f"No reply from {url}: {reason}"
            raise GamenightError({"code": "unreachable", "detail": detail}) from cause

    def _pause(self, asked_s: float) -> bool:
        now = time.monotonic()
        if self._give_up_at is None:
            self._give_up_at = now + self._retry_s
        left_s = self._give_up_at - now
        if asked_s >= left_s:
            return False
        # The jitter keeps a crowd of bots from all retrying at once.
        time.sleep(asked_s or min(left_s, self._pause_s * random.uniform(0.5, 1)))
        self._pause_s = min(2 * self._pause_s, LONGEST_PAUSE_S)
        return True


def _asked_s(response: httpx.Response, error: GamenightError) -> float:
    """The wait that the server asks for. `Retry-After` is rounded up, so `retry_in_ms` wins."""
    if isinstance(ms := error.problem.get("retry_in_ms"), int | float):
        return max(0, ms / 1000)
    seconds = response.headers.get("Retry-After", "")
    return float(seconds) if seconds.isdecimal() else 0
