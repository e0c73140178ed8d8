"""Uptime: the wall clock less every stretch in which no server could reach the database."""

import asyncio
from collections.abc import Callable

import structlog
from sqlalchemy import case, update
from sqlmodel import col

from app.common.times import Now
from app.common.wall_clock import wall_ms
from app.storage.database import Database, DatabaseTimeout, DbSession, Unavailable
from app.storage.tables.sessions import ClockRow

TICK_S = 0.5
OUTAGE_MS = 1000

log = structlog.get_logger()


class UptimeClock:
    """Each tick records that a server is alive. A gap between ticks is an outage."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.lost_ms = 0
        self.on_outage: Callable[[], None] = lambda: None
        self._ticked_at = 0
        self._back_at = 0
        self._away = False
        self._ticking: asyncio.Task[Unavailable | None] | None = None

    async def now(self, arrived_at: int | None = None) -> Now:
        """With `arrived_at`, an earlier reading of the wall clock, the uptime is that moment's."""
        if wall_ms() - self._ticked_at > OUTAGE_MS:
            await self._catch_up()
        wall = wall_ms()
        # What arrived during an outage arrived, in uptime, at its end.
        return Now(wall, max(arrived_at or wall, self._back_at) - self.lost_ms)

    async def tick(self) -> None:
        if self._ticking is None:
            self._ticking = asyncio.create_task(self._tick())
        if failure := await asyncio.shield(self._ticking):
            raise Unavailable(*failure.args)

    async def _catch_up(self) -> None:
        """Tick until the last tick is recent: one that was slow did not count its own delay."""
        with DatabaseTimeout():
            while wall_ms() - self._ticked_at > OUTAGE_MS:
                await self.tick()

    async def _tick(self) -> Unavailable | None:
        try:
            wall, lost_ms = await self._database.write(_mark_alive)
        except Unavailable as error:
            if not self._away:
                log.error("the database is away", cause=str(error))
            self._away = True
            return error
        finally:
            self._ticking = None
        if self._away:
            log.info("the database is back")
        self._away, self._ticked_at = False, wall
        if lost_ms != self.lost_ms:
            self.lost_ms, self._back_at = lost_ms, wall
            self.on_outage()
        return None


def _mark_alive(db: DbSession) -> tuple[int, int]:
    """One statement, so that two servers that start together cannot both add the same gap."""
    wall = wall_ms()
    gap = wall - col(ClockRow.alive_at)
    tick = update(ClockRow).values(
        lost_ms=col(ClockRow.lost_ms) + case((gap > OUTAGE_MS, gap), else_=0),
        alive_at=case((gap > 0, wall), else_=col(ClockRow.alive_at)),
    )
    return wall, db.connection().execute(tick.returning(col(ClockRow.lost_ms))).scalar_one()
