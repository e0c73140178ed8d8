"""Charges the work of bots and clocks, which needs no request, to whoever set it going."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from app import metrics
from app.engine import ms
from app.referee.session import AnySession
from app.runtime.buckets import LeakyBuckets
from app.runtime.fair_queue import FairQueue
from app.settings import Settings

BURST_S = 20
# About what it costs to commit a change and tell its readers, which the wake's meter does not see.
WAKE_COST_S = 0.001
# Anyone can get a new token, so guests' tables without people also share one allowance.
ALL_GUESTS, ALL_GUESTS_FACTOR = "guests", 5


class Pacing:
    """A session waits until its payer can afford to wake it. Nothing is ever refused."""

    def __init__(self, settings: Settings) -> None:
        enforced, self._key_factor = settings.rate_limits, settings.key_factor
        self._cpu = LeakyBuckets(settings.bot_cpu_share * BURST_S, BURST_S, enforced=enforced)
        self._with_people = FairQueue(128, per_caller=2, limits_callers=enforced)
        # So few, that beside a crowd's moves they get next to nothing.
        self._bots_only = FairQueue(2, per_caller=2, limits_callers=enforced)

    async def run(self, session: AnySession, wake: Callable[[int], Awaitable[None]]) -> None:
        """`wake` is told for how many milliseconds it was put off on purpose."""
        began, payers = time.monotonic(), self._payers(session)
        self._charge(payers, WAKE_COST_S)
        if slowed := (wait_s := max(map(self._cpu.wait_s, payers))) > 0:
            metrics.wakes_slowed.inc()
            await asyncio.sleep(wait_s)
        queue = self._with_people if session.player_ids else self._bots_only
        with queue.request(next(iter(payers))) as permit:
            await permit.wait()
            put_off_s = time.monotonic() - began if slowed or queue is self._bots_only else 0
            await permit.meter.measure(wake(ms(put_off_s)))
        self._charge(payers, permit.cost_s or 0)

    def _payers(self, session: AnySession) -> dict[str, int]:
        """Each with the multiple of a player's allowance that they have."""
        if session.player_ids:
            # So nobody is slowed by what someone else at their table has going.
            return {min(session.player_ids, key=self._cpu.wait_s): 1}
        if key_id := session.terms.key_id:
            return {key_id: self._key_factor}
        return {session.terms.maker: 1, ALL_GUESTS: ALL_GUESTS_FACTOR}

    def _charge(self, payers: dict[str, int], cpu_s: float) -> None:
        for payer, factor in payers.items():
            self._cpu.add(payer, cpu_s / factor)
