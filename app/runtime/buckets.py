"""Leaky buckets, which let each spender have so much in so long. Each process has its own."""

import time

from cachetools import LRUCache

TRACKED = 200_000


class LeakyBuckets:
    """A bucket for each spender, kept as one number: the time at which it will be empty."""

    def __init__(self, allowed: float, per_s: float, *, enforced: bool) -> None:
        self._each_s = per_s / allowed if enforced else 0
        self._per_s = per_s
        self._empty_at: LRUCache[str, float] = LRUCache(TRACKED)

    def wait_s(self, who: str, amount: float = 0) -> float:
        """How long until `amount` more fits in. If it is negative, there is that much to spare."""
        now = time.monotonic()
        return max(0, self._empty_at.get(who, now) - now) + amount * self._each_s - self._per_s

    def add(self, who: str, amount: float) -> None:
        """It may overflow: some costs are known only afterwards. A negative amount is a refund."""
        if self._each_s:
            now = time.monotonic()
            self._empty_at[who] = max(now, self._empty_at.get(who, now)) + amount * self._each_s
