"""A queue that refuses work which it cannot get to, so that the rest is still done in good time.

As in CoDel, it tells a burst from an overload by whether the queue ever empties. Work may wait
longer in a burst, which will soon be over, than in an overload, where waiting gains nothing.
"""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from app import metrics
from app.engine import Text, TooSoon
from app.runtime.fair_queue import FairQueue, Permit
from app.storage.database import Unavailable

BURST_S = 1.5
MAX_WAIT_IN_BURST_S, MAX_WAIT_S = 0.6, 0.25
# In an overload, work that would wait longer than this is refused at once, which costs less.
MAX_EXPECTED_WAIT_S = 0.15
# Less important work is refused sooner than that.
WARNING_BURST_S, WARNING_WAIT_S = 0.4, 0.1
# So that what needs no database is still served while that is away.
MAX_WAIT_IN_OUTAGE_S = 0.5
CHECK_EVERY_S = 0.05
# While the loop's rounds take longer than this, fewer permits are given, down to this share.
SLOW_ROUND_S, LEAST_SHARE = 0.04, 1 / 8
# A refusal costs CPU too, so they are spread over the loop's rounds.
REFUSALS_PER_PERMIT = 8
RETRY_IN_MS = (250, 1000)


class Overloaded(TooSoon):
    def __init__(self) -> None:
        detail = Text("The server is too busy, and did nothing with this request. Try again.")
        # At random, so that those who were refused together do not come back together.
        super().__init__(detail, random.randint(*RETRY_IN_MS))
        self.code = "overloaded"


class Capacity(NamedTuple):
    at_once: int
    per_caller: int
    backlog: float
    """So many may always wait. On a slow machine a few requests are no overload."""


class SheddingQueue(FairQueue):
    def __init__(
        self,
        name: str,
        capacity: Capacity,
        yields_to: Sequence["SheddingQueue"] = (),
        *,
        limits_callers: bool,
        database_is_away: Callable[[], bool],
    ) -> None:
        super().__init__(capacity.at_once, capacity.per_caller, limits_callers=limits_callers)
        self._capacity, self._yields_to = capacity, yields_to
        self._database_is_away = database_is_away
        self._refused = metrics.requests_shed.labels(name)
        self._waited = metrics.queue_time.labels(name)
        self._queued_since = self._round_began = 0.0
        self._recent_grants: deque[float] = deque()
        self._checking = False

    @property
    def has_waiters(self) -> bool:
        return bool(self._waiting)

    @property
    def has_backlog(self) -> bool:
        return len(self._waiting) > self._capacity.backlog

    @property
    def is_behind(self) -> bool:
        """Whether callers wait long for each other. One who waits for itself does not count."""
        free = self._limit - self._running + len(self._finished)
        if len(self._ready) <= max(0, free) or not self.has_backlog:
            return False
        now, oldest = time.monotonic(), next(iter(self._waiting))
        return now - self._queued_since > WARNING_BURST_S and now - oldest.asked_at > WARNING_WAIT_S

    @property
    def _is_full(self) -> bool:
        """By callers and not by requests, so that no caller can fill it alone."""
        return (
            len(self._ready) > self._capacity.backlog
            and len(self._ready) > len(self._recent_grants)
            and time.monotonic() - self._queued_since > BURST_S
        )

    def require_room(self) -> None:
        if self._is_full or (self._yields_to and any(each.is_behind for each in self._yields_to)):
            raise self._overloaded()

    def request(self, who: str) -> Permit:
        self.require_room()
        return super().request(who)

    def _overloaded(self) -> Overloaded:
        self._refused.inc()
        return Overloaded()

    def _enqueue(self, permit: Permit) -> None:
        if not self._waiting:
            self._queued_since = permit.asked_at
        super()._enqueue(permit)
        self._check_later()

    def _grant(self, permit: Permit) -> None:
        super()._grant(permit)
        if permit.decided:
            self._waited.observe(permit.waited_s)
            self._recent_grants.append(now := time.monotonic())
            while now - self._recent_grants[0] > MAX_EXPECTED_WAIT_S:
                self._recent_grants.popleft()

    def _dispatch_soon(self) -> None:
        if not self._dispatching:
            self._round_began = time.monotonic()
        super()._dispatch_soon()

    def _dispatch(self) -> int:
        self._adapt_limit(round_s=time.monotonic() - self._round_began)
        granted = super()._dispatch()
        if self._waiting:
            self._shed(REFUSALS_PER_PERMIT * granted)
        return granted

    def _adapt_limit(self, round_s: float) -> None:
        """What work costs depends on the machine, and on how many streams must hear of it."""
        most = self._capacity.at_once
        if round_s > SLOW_ROUND_S:
            self._limit = max(ceil(most * LEAST_SHARE), self._limit * 3 // 4)
        elif round_s < SLOW_ROUND_S / 2:
            self._limit = min(most, self._limit + 1)

    def _shed(self, most: int) -> None:
        now = time.monotonic()
        max_wait_s = MAX_WAIT_IN_BURST_S if now - self._queued_since < BURST_S else MAX_WAIT_S
        for _ in range(most):
            if not self.has_backlog:
                return
            oldest = next(iter(self._waiting))
            if now - oldest.asked_at < max_wait_s:
                return
            self._decide(oldest, self._overloaded)

    def _check_later(self) -> None:
        if self._waiting and not self._checking:
            self._checking = True
            asyncio.get_running_loop().call_later(CHECK_EVERY_S, self._check)

    def _check(self) -> None:
        """For when no work ends, and so nothing is dispatched."""
        self._checking = False
        if self._database_is_away():
            # Or each would wait for those ahead of it to run out of time, and then for its own.
            overdue = takewhile(lambda each: each.waited_s > MAX_WAIT_IN_OUTAGE_S, self._waiting)
            for permit in list(overdue):
                self._decide(permit, partial(Unavailable, "the requests ahead got no answer"))
        self._shed(REFUSALS_PER_PERMIT * REFUSALS_PER_PERMIT)
        self._check_later()
