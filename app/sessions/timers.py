"""Wakes each session when a clock ends or a bot is due, with no request needed."""

import asyncio
from contextlib import suppress
from functools import partial

import structlog

from app import metrics
from app.engine import Refusal
from app.referee import bots, expiry
from app.referee.session import OVER, AnySession
from app.referee.transition import Context, Transition
from app.runtime.background import TaskSet
from app.runtime.uptime import UptimeClock
from app.sessions import queries
from app.sessions.bots import BotRunner
from app.sessions.cache import SessionCache
from app.sessions.changes import Change, Listener
from app.sessions.faults import RulesFault
from app.sessions.pacing import Pacing
from app.sessions.writing import SessionWriter
from app.storage.database import Database, Unavailable

RETRY_MS = 500
RETRY_AFTER_FAULT_MS = 10_000
ORPHANED_AFTER_MS = 500
# If bots who play by themselves are woken later than this, their clocks wait for them.
BOTS_LATE_MS = 100

log = structlog.get_logger()


class Timers(Listener):
    """A session's timer is kept by the process that last changed it."""

    def __init__(
        self,
        database: Database,
        cache: SessionCache,
        writer: SessionWriter,
        clock: UptimeClock,
        bots: BotRunner,
        pacing: Pacing,
    ) -> None:
        self._database, self._writer, self._clock, self._bots = database, writer, clock, bots
        self._cache, self._pacing = cache, pacing
        self._timers: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        self._waking: set[str] = set()
        self._due_again: dict[str, int] = {}
        """Timers that fired while their session was still waking."""
        self._backing_off: set[str] = set()
        """After a fault. Their stored timers stay overdue, but they are no orphans."""
        self._tasks = TaskSet()
        self._stopped = False

    @property
    def busy(self) -> bool:
        return bool(self._timers or self._waking)

    def stored(self, change: Change) -> None:
        self._set(change.session.id, change.wake_at)

    def maybe_stored(self, change: Change) -> None:
        # Waking the session reads what was stored, and sets its timer by that.
        self._retry(change.session.id, RETRY_MS)

    async def adopt(self, *, orphans_only: bool) -> None:
        """Take over stored timers: all at start-up, later those that a dead server left."""
        before = (await self._clock.now()).uptime - ORPHANED_AFTER_MS if orphans_only else None
        for id, wake_at in await self._database.read(lambda db: queries.timers(db, before)):
            if id not in self._waking and id not in self._backing_off:
                self._set(id, wake_at)

    async def stop(self) -> None:
        self._stopped = True
        for id in list(self._timers):
            self._set(id, None)
        await self._tasks.cancel()

    def _retry(self, id: str, after_ms: int) -> None:
        self._set(id, self._clock.estimate() + after_ms)

    def _back_off(self, id: str) -> None:
        self._retry(id, RETRY_AFTER_FAULT_MS)
        self._backing_off.add(id)

    def _set(self, id: str, uptime: int | None) -> None:
        self._backing_off.discard(id)
        if earlier := self._timers.get(id):
            if earlier[0] == uptime:
                return
            self._timers.pop(id)[1].cancel()
        if uptime is not None and not self._stopped:
            # The loop's timers may be a millisecond early, and then nothing would be due yet.
            self._fire_in(id, uptime, (uptime - self._clock.estimate() + 1) / 1000)

    def _fire_in(self, id: str, due: int, seconds: float) -> None:
        self._timers[id] = due, asyncio.get_running_loop().call_later(seconds, self._fire, id)

    def _fire(self, id: str) -> None:
        due, _ = self._timers.pop(id)
        self._backing_off.discard(id)
        if id in self._waking:
            self._due_again[id] = due
        else:
            self._waking.add(id)
            self._tasks.start(self._wake(id, due))

    async def _wake(self, id: str, due: int) -> None:
        try:
            with self._cache.holding(id) as entry:
                session = (await self._cache.get_cached(entry)).session
            await self._pacing.run(session, partial(self._catch_up, session, due))
        except Unavailable:
            self._retry(id, RETRY_MS)
        except RulesFault:
            self._back_off(id)
            with suppress(RulesFault, Unavailable):
                await self._writer.change_despite_faults(id, _stop_waiting_if_due)
        except Exception as error:
            # A lobby that has been deleted needs no timer.
            if not (isinstance(error, Refusal) and error.code == "not_found"):
                log.exception("a session could not be woken", session=id)
                self._back_off(id)
        finally:
            self._waking.discard(id)
            if (again := self._due_again.pop(id, None)) is not None and id not in self._timers:
                self._set(id, again)

    async def _catch_up(self, session: AnySession, due: int, put_off_ms: int) -> None:
        id, slack_ms = session.id, self._writer.slack_ms
        if not session.player_ids and self._clock.estimate() - due > BOTS_LATE_MS:
            with self._writer.enqueue(id) as slot:
                hold = partial(expiry.hold_for_bots, slack_ms=slack_ms)
                await self._writer.apply(slot, hold, hold_clocks=True)
        # Any command, even one that changes nothing, first runs out the clocks that are due.
        session = (await self._writer.change(id, lambda session, context: None)).value.session
        now = await self._clock.now()
        if 0 < due <= now.uptime:
            metrics.timer_lateness.observe(max(0, now.uptime - due - put_off_ms) / 1000)
        if (bot := bots.next_move(session)) and bot.uptime <= now.uptime:
            session = await self._bots.move(session, bot.seat, now.uptime)
        # If a change has set the timer meanwhile, it did so from a later session than this.
        if id not in self._timers and id not in self._due_again:
            self._set(id, expiry.wake_at(session, slack_ms))


def _stop_waiting_if_due(session: AnySession, context: Context) -> Transition | None:
    """A game that a fault has stopped still goes idle, and so comes to an end."""
    is_due = session.status not in OVER and session.waits_until <= context.uptime
    return expiry.stop_waiting(session, context) if is_due else None
