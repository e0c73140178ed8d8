"""Changes to one thing are made one at a time, in the order in which they arrived."""

import asyncio
from typing import Generic, Self

from app.common.wall_clock import monotonic_ms
from app.runtime.cache import Cache, T


class QueueSlot(Generic[T]):
    """A change's place in the queue, and its time of arrival. Use it as a context manager.

    Unlike a lock, it is taken without waiting. So a move can hold its place while its token is
    looked up, and a timer that fires meanwhile cannot overtake it.
    """

    __slots__ = ("_ahead", "_cache", "_done", "arrived_at", "entry", "loop_time")

    def __init__(self, cache: Cache[T], id: str, waited_s: float = 0) -> None:
        """`waited_s` is how long ago the change arrived."""
        loop = asyncio.get_running_loop()
        self.arrived_at = monotonic_ms() - int(waited_s * 1000)
        self.loop_time = loop.time()
        self._cache = cache
        self.entry = cache.acquire(id)
        self._ahead = self.entry.last_in_queue
        self._done = self.entry.last_in_queue = loop.create_future()

    async def wait_for_turn(self) -> None:
        if self._ahead and not self._ahead.done():
            await asyncio.shield(self._ahead)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # A slot that is given up early must not let those behind it pass those ahead.
        if self._ahead and not self._ahead.done():
            self._ahead.add_done_callback(self._release)
        else:
            self._release()

    def _release(self, _: object = None) -> None:
        self._done.set_result(None)
        self._cache.release(self.entry)
