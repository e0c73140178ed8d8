"""Background tasks, which go on after a failure."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

import structlog

from app.storage.database import Unavailable

log = structlog.get_logger()


async def every(seconds: float, job: Callable[[], Awaitable[object]]) -> None:
    while True:
        await log_failure(job())
        await asyncio.sleep(seconds)


async def log_failure(job: Awaitable[object]) -> bool:
    """Whether the job succeeded."""
    try:
        await job
    except Unavailable:
        # `UptimeClock` logs an outage, once.
        return False
    except Exception:
        log.exception("a background task failed")
        return False
    return True


async def wait_or_time_out(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


class TaskSet:
    """Keeps references to tasks that nobody awaits, since the event loop holds only weak ones."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, coroutine: Coroutine[Any, Any, Any]) -> None:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
