"""How fast callers may go, and how many streams they may hold. Each process counts for itself."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from ipaddress import IPv6Address, ip_network
from math import ceil

from cachetools import LRUCache
from starlette.requests import HTTPConnection

from app import metrics
from app.codes import WrongCode
from app.common.quotas import RETRY_IN_MS
from app.engine import Refusal, Sentences, Text, TooSoon
from app.players.identities import Caller
from app.settings import Settings

BURST_S = 20
HOUR_S = 3600
TRACKED = 200_000


class LeakyBuckets:
    """A bucket for each spender, kept as one number: the time at which it will be empty."""

    def __init__(self, too_many: Text, allowed: float, per_s: float, *, enforced: bool) -> None:
        self._too_many = too_many
        self._each_s = per_s / allowed if enforced else 0
        self._per_s = per_s
        self._empty_at: LRUCache[str, float] = LRUCache(TRACKED)

    def spend(self, who: str, factor: int) -> None:
        """`factor` multiplies this spender's allowance."""
        if self._each_s:
            now = time.monotonic()
            empty_at = max(now, self._empty_at.get(who, now)) + self._each_s / factor
            if (wait_s := empty_at - now - self._per_s) > 1e-6:
                advice = Text("Try again in {seconds} s.", seconds=ceil(wait_s))
                raise TooSoon(Sentences(self._too_many, advice), ceil(wait_s * 1000))
            self._empty_at[who] = empty_at

    def refund(self, who: str, factor: int) -> None:
        if who in self._empty_at:
            self._empty_at[who] -= self._each_s / factor


class RateLimits:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        buckets = partial(LeakyBuckets, enforced=settings.rate_limits)
        requests = Text("Too many requests."), settings.requests_per_s * BURST_S, BURST_S
        self._requests, self._look_ups = buckets(*requests), buckets(*requests)
        self._guests = buckets(Text("Too many new players."), settings.guests_per_hour, HOUR_S)
        self._codes = buckets(Text("Too many wrong codes."), settings.wrong_codes_per_hour, HOUR_S)
        self._streams: Counter[str] = Counter()

    def count_request(self, connection: HTTPConnection, caller: Caller | None) -> None:
        self._requests.spend(*self._spender(connection, caller))

    def count_look_up(self, connection: HTTPConnection) -> None:
        """Counted apart, so that the spectators at an address cannot lock its players out."""
        self._look_ups.spend(*self._spender(connection, None))

    def refund_look_up(self, connection: HTTPConnection) -> None:
        self._look_ups.refund(*self._spender(connection, None))

    @contextmanager
    def new_guest(self, connection: HTTPConnection, caller: Caller | None) -> Iterator[None]:
        origin = self._origin(connection, caller)
        self._guests.spend(*origin)
        try:
            yield
        except Refusal:
            self._guests.refund(*origin)
            raise

    @contextmanager
    def trying_code(self, connection: HTTPConnection, caller: Caller | None) -> Iterator[None]:
        """Paid for in advance, so that guesses sent all at once count too."""
        origin = self._origin(connection, caller)
        self._codes.spend(*origin)
        wrong = False
        try:
            yield
        except WrongCode:
            wrong = True
            raise
        finally:
            if not wrong:
                self._codes.refund(*origin)

    @contextmanager
    def stream(self, connection: HTTPConnection, caller: Caller | None) -> Iterator[None]:
        """Not a quota: polls end and dead streams are dropped, so it is worth trying again."""
        who, factor = self._spender(connection, caller)
        limit = self._settings.max_streams * factor
        if self._settings.rate_limits and self._streams[who] >= limit:
            detail = Text("The limit is {limit} open streams. One must end first.", limit=limit)
            raise TooSoon(detail, RETRY_IN_MS)
        self._streams[who] += 1
        metrics.open_streams.inc()
        try:
            yield
        finally:
            metrics.open_streams.dec()
            self._streams[who] -= 1
            if not self._streams[who]:
                del self._streams[who]

    def _spender(self, connection: HTTPConnection, caller: Caller | None) -> tuple[str, int]:
        if caller is None:
            return _address(connection), self._settings.address_factor
        return (caller.key_id, self._settings.key_factor) if caller.key_id else (caller.id, 1)

    def _origin(self, connection: HTTPConnection, caller: Caller | None) -> tuple[str, int]:
        """The key or the address, and never the player: anyone can get a new token."""
        if caller and caller.key_id:
            return caller.key_id, self._settings.key_factor
        return _address(connection), 1


def _address(connection: HTTPConnection) -> str:
    host = connection.client.host if connection.client else ""
    try:
        # One home has a whole /64 to choose from.
        address = IPv6Address(host)
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    except ValueError:
        return host
