"""Sends the deliveries that are due, and records what came of them.

A delivery that is being sent is leased for about a second at a time. If this process dies, the
lease runs out and the delivery is simply due again, for whichever process polls next.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from app import metrics
from app.common.wall_clock import wall_ms
from app.runtime.background import TaskSet, every, log_failure, wait_or_time_out
from app.settings import Settings
from app.storage.database import Database, DbSession
from app.storage.ids import new_id
from app.webhooks import outbox
from app.webhooks.addresses import is_public
from app.webhooks.attempts import Attempt, OutgoingRequest
from app.webhooks.payloads import Completer

if TYPE_CHECKING:
    from app.webhooks.sender import Sender

# For each webhook by itself, so that a slow one holds up no other.
AT_ONCE_PER_WEBHOOK = 8
POLL_S = 0.25
MIN_POLL_S = 0.01


class Dispatcher:
    def __init__(
        self, settings: Settings, database: Database, completers: Mapping[str, Completer]
    ) -> None:
        self._settings, self._database, self._completers = settings, database, completers
        self._process_id = new_id("server")
        self._sender: Sender | None = None
        self._leased: dict[str, OutgoingRequest] = {}
        self._attempted: dict[str, Attempt] = {}
        """Those of the leased whose outcome is yet to be stored."""
        self._renewed_at = 0.0
        self._polled_at: int | None = None
        self._next_poll_s = POLL_S
        self._woken = asyncio.Event()
        self._tasks = TaskSet()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        self._tasks.start(every(1, self._measure))
        try:
            while True:
                self._woken.clear()
                if not await log_failure(self._poll()):
                    await asyncio.sleep(POLL_S)
                await wait_or_time_out(self._woken, self._next_poll_s)
        finally:
            await self._tasks.cancel()
            if self._sender:
                await self._sender.close()

    async def _poll(self) -> None:
        """One read, and one write only if there is something to store, renew or claim."""
        leased = list(self._leased)
        due = await self._database.read(lambda db: outbox.next_due(db, leased))
        attempted, now = dict(self._attempted), wall_ms()
        if due and (self._polled_at is None or now < self._polled_at):
            await self._database.write(outbox.bring_forward)
        self._polled_at = now
        in_flight = [request for id, request in self._leased.items() if id not in attempted]
        busy = Counter(request.webhook_id for request in in_flight)
        due = {id: at for id, at in due.items() if busy[id] < AT_ONCE_PER_WEBHOOK}
        free_slots = {id: AT_ONCE_PER_WEBHOOK - busy[id] for id, at in due.items() if at <= now}
        waits_s = (max((at - now) / 1000, MIN_POLL_S) for at in due.values())
        self._next_poll_s = min([POLL_S, *waits_s])

        renewing = []
        if time.monotonic() - self._renewed_at >= POLL_S:
            self._renewed_at, renewing = time.monotonic(), [request.id for request in in_flight]
        if free_slots and self._sender is None:
            self._sender = await asyncio.to_thread(_make_sender, self._settings)
        if attempted or renewing or free_slots:
            work = partial(self._store, attempted, renewing, free_slots, leased)
            requests = await self._database.write(work)
            for id in attempted:
                del self._leased[id], self._attempted[id]
            for request in requests:
                self._leased[request.id] = request
                self._tasks.start(self._send(request))
        if attempted:
            # Their next tries were not among the times that were read.
            self.wake()

    def _store(
        self,
        attempted: dict[str, Attempt],
        renewing: list[str],
        free_slots: dict[str, int],
        leased: list[str],
        db: DbSession,
    ) -> list[OutgoingRequest]:
        if attempted:
            outbox.record(db, self._process_id, attempted, self._settings.webhooks_first_retry_s)
        if renewing:
            outbox.renew(db, self._process_id, renewing)
        claims = (
            outbox.claim(db, self._process_id, id, most, leased, self._completers)
            for id, most in free_slots.items()
        )
        return [request for claimed in claims for request in claimed]

    async def _send(self, request: OutgoingRequest) -> None:
        assert self._sender
        self._attempted[request.id] = await self._sender.send(request)
        self.wake()

    async def _measure(self) -> None:
        metrics.outbox_depth.set(await self._database.read(outbox.depth))


def _make_sender(settings: Settings) -> "Sender":
    """Its libraries and certificates are slow to load, and most servers never need them."""
    from app.webhooks.network import CheckedNetwork, SystemResolver
    from app.webhooks.sender import Sender

    allows = (lambda address: True) if settings.webhooks_allow_private else is_public
    return Sender(settings.webhooks_timeout_s, CheckedNetwork(SystemResolver(), allows))
