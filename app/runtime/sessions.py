"""The one write path. Requests, sockets, timers and bots all change a session through here."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from app import metrics
from app.engine import AnyGame, ContentSource, GameOptions, Refusal
from app.runtime.arrival import Arrival
from app.runtime.change import Change, Listener
from app.runtime.clock import Clock
from app.runtime.index import Index
from app.runtime.room import Room
from app.runtime.rooms import Rooms
from app.storage.batches import Revision
from app.storage.database import Conflict, Database, Patience, Work
from app.storage.doorbell import Doorbell
from app.storage.receipts import Key, find_receipt
from app.storage.writer import Commit, Stale, Writer
from app.table import alarms, saving
from app.table.document import Now
from app.table.saving import Entry
from app.table.table import AnyTable, Occasion, Step

Command = Callable[[AnyTable, Occasion], Step | None]
"""Pure, and may be run again on a newer table. None means that there is nothing to change."""

# A new session's code may be taken. Five in a row are a fault, not bad luck.
CONFLICTS_ALLOWED = 5

_moves_of = cache(metrics.moves.labels)


@dataclass(frozen=True, slots=True)
class Outcome:
    table: AnyTable
    entries: Sequence[Entry] = ()
    """What this request itself added to the log."""
    replayed: bool = False


class Sessions:
    def __init__(
        self,
        database: Database,
        rooms: Rooms,
        clock: Clock,
        doorbell: Doorbell,
        shelf_for: Callable[[AnyGame, GameOptions], Awaitable[ContentSource]],
        *,
        idle_ms: int,
        slack_ms: int,
    ) -> None:
        self._database = database
        self._rooms = rooms
        self._clock = clock
        self._doorbell = doorbell
        self._idle_ms = idle_ms
        self.shelf_for = shelf_for
        self.slack_ms = slack_ms if database.shared else 0
        self.writer = Writer(database)
        self.listeners: list[Listener] = [Index()]
        self.on_doubt: Callable[[str], None] = lambda id: None

    def arrive(self, id: str) -> Arrival:
        return Arrival(self._rooms, id)

    async def change(self, id: str, command: Command, key: Key | None = None) -> Outcome:
        with self.arrive(id) as arrival:
            return await self.apply(arrival, command, key)

    async def apply(
        self,
        arrival: Arrival,
        command: Command,
        key: Key | None = None,
        screen: Command | None = None,
    ) -> Outcome:
        """`screen` may refuse before any overdue clock is run out."""
        with Patience(since=arrival.loop_time):
            await arrival.reach_the_front()
            attempt = partial(self._attempt, arrival.room, arrival.stamp, command, key, screen)
            return await self._until_settled(attempt, key)

    async def open(self, opening: Callable[[int], Step], key: Key | None = None) -> Outcome:
        """Make a session. `opening` gets the uptime, and must draw a new code each time."""

        async def attempt() -> Outcome:
            now = await self._clock.now()
            (made,) = await self._store([(None, opening(now.uptime))], now, key)
            return Outcome(made.table, [made.entry])

        with Patience():
            return await self._until_settled(attempt, key)

    async def open_many(self, openings: Sequence[Step], work: Work) -> None:
        """Make sessions and run `work` in one transaction. Raises `Conflict` if a code is taken."""
        with Patience():
            now = await self._clock.now()
            await self._store([(None, step) for step in openings], now, None, [work])

    async def replay(self, key: Key | None) -> Outcome | None:
        """The outcome of the request that used this key before, if one did."""
        if (receipt := await find_receipt(self._database, key)) is None:
            return None
        table = await self._rooms.read(receipt.target)
        entries = (await self._rooms.entries(table, receipt.seq - 1))[0][:1] if receipt.seq else []
        return Outcome(table, entries, replayed=True)

    async def _until_settled(
        self, attempt: Callable[[], Awaitable[Outcome]], key: Key | None
    ) -> Outcome:
        """A retry is refused or breaks the key's uniqueness, so only then is the key looked up."""
        conflicts = races_lost = 0
        while True:
            try:
                return await attempt()
            except Stale:
                await asyncio.sleep(min(races_lost, 100) / 1000)
                races_lost += 1
            except (Refusal, Conflict) as error:
                if outcome := await self.replay(key):
                    return outcome
                conflicts += 1
                if isinstance(error, Refusal) or conflicts == CONFLICTS_ALLOWED:
                    raise

    async def _attempt(
        self, room: Room, stamp: int, command: Command, key: Key | None, screen: Command | None
    ) -> Outcome:
        table = await self._rooms.guess(room)
        shelf = await self.shelf_for(table.game, table.options)
        now = await self._clock.now(stamp)
        at = Occasion(now.uptime, shelf, self._idle_ms)
        try:
            while (alarm := alarms.next_alarm(table, self.slack_ms)) and alarm.uptime <= at.uptime:
                if screen:
                    screen(table, at)
                now = await self._clock.now()
                rung = alarms.ring(table, alarm, replace(at, uptime=now.uptime))
                table = (await self._store([(table, rung)], now, None))[0].table
            step = command(table, at)
        except Refusal:
            await self._confirm(room, table)
            raise

        if step is None:
            await self._confirm(room, table)
            if key:
                await self.writer.store(Commit((), key.receipt(table.id), ()), lambda _: None)
            return Outcome(table)
        steps = [(table, step), *((None, opened) for opened in step.opens)]
        change, *_ = await self._store(steps, now, key)
        return Outcome(change.table, [change.entry])

    async def _confirm(self, room: Room, table: AnyTable) -> None:
        """Without a write there is no `seq` guard, so a guess has to be checked."""
        if self._database.shared:
            await self._rooms.refresh(room)
        if room.seq > table.seq:
            raise Stale

    async def _store(
        self,
        steps: Sequence[tuple[AnyTable | None, Step]],
        now: Now,
        key: Key | None,
        more: Sequence[Work] = (),
    ) -> list[Change]:
        changes, revisions, work = [], [], []
        for before, step in steps:
            table = step.table.but(seq=step.table.seq + 1)
            entry = Entry(table.seq, now.wall, step.announcements)
            change = Change(before, table, entry, now, alarms.wake_at(table, self.slack_ms))
            changes.append(change)
            revisions.append(self._revision(change, step))
            work += [job for each in self.listeners if (job := each.work_for(change))]
        receipt = key.receipt(changes[0].table.id, changes[0].table.seq) if key else None
        commit = Commit(revisions, receipt, [*work, *more])
        await self.writer.store(commit, partial(self._settle, changes))
        if any(move.kind == "act" for _, step in steps for move in step.moves):
            _moves_of(changes[0].table.game.slug).inc()
        return changes

    def _revision(self, change: Change, step: Step) -> Revision:
        table = change.table
        return Revision(
            session_id=table.id,
            seq=table.seq,
            version=saving.state_version(table.game),
            state=saving.dump_table(table),
            wake_at=change.wake_at,
            at=change.entry.at,
            moves=saving.dump_moves(step.moves),
            events=saving.dump_announcements(step.announcements),
        )

    def _settle(self, changes: Sequence[Change], failure: Exception | None) -> None:
        """Only now may anyone hear of a change."""
        for change in changes:
            table = change.table
            room = self._rooms.enter(table.id)
            if failure is None:
                room.adopt(table, [change.entry])
                self._doorbell.ring("session", f"{table.id}@{table.seq}")
                for listener in self.listeners:
                    listener.stored(change)
            elif not isinstance(failure, Conflict):
                room.doubtful = True
                if not isinstance(failure, Stale):
                    self.on_doubt(table.id)
            self._rooms.exit(room)
