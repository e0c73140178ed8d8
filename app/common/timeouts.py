"""A cheaper `asyncio.timeout`, for the time limits that every move sets. Use asyncio's elsewhere.

`asyncio.timeout` makes and cancels one of the loop's timers each time, which costs a move about 4%.
Here, the limits that end within the same step share a timer, so each may be up to a step late.
"""

import asyncio
from math import ceil

STEP_S = 0.05

_Step = tuple[asyncio.AbstractEventLoop, int]
_ending: dict[_Step, set["Timeout"]] = {}


class Timeout:
    """Cancels what its block is waiting for, and raises `failure()`."""

    __slots__ = ("_cancelling", "_peers", "_ran_out", "_seconds", "_since", "_task")

    def __init__(self, seconds: float, since: float | None = None) -> None:
        """`since` is a reading of the loop's clock."""
        self._seconds, self._since, self._ran_out = seconds, since, False

    def failure(self) -> Exception:
        return TimeoutError()

    def __enter__(self) -> None:
        task = asyncio.current_task()
        assert task
        loop = task.get_loop()
        step = loop, ceil(((self._since or loop.time()) + self._seconds) / STEP_S)
        if (peers := _ending.get(step)) is None:
            peers = _ending[step] = set()
            loop.call_at(step[1] * STEP_S, self._run_out, step)
        peers.add(self)
        self._task, self._cancelling, self._peers = task, task.cancelling(), peers

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._peers.discard(self)
        # If someone else has cancelled the task too, that must go through.
        only_us = self._ran_out and self._task.uncancel() <= self._cancelling
        if only_us and kind is asyncio.CancelledError:
            raise self.failure() from None

    @staticmethod
    def _run_out(step: _Step) -> None:
        for timeout in _ending.pop(step):
            timeout._ran_out = True
            timeout._task.cancel()
