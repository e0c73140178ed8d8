"""Measuring the CPU time of one piece of work, on the event loop and in the threads it uses."""

import asyncio
from collections.abc import Awaitable, Callable, Generator
from concurrent.futures import Executor
from contextvars import ContextVar
from time import thread_time
from types import coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_meter: ContextVar["CpuMeter | None"] = ContextVar("meter", default=None)


class CpuMeter:
    __slots__ = ("_counted_s", "_step_began")

    def __init__(self) -> None:
        self._counted_s = 0.0
        self._step_began: float | None = None

    @property
    def seconds(self) -> float:
        running_s = 0 if self._step_began is None else thread_time() - self._step_began
        return self._counted_s + running_s

    def add(self, seconds: float) -> None:
        self._counted_s += seconds

    @coroutine
    def measure(self, work: Awaitable[T]) -> Generator[Any, Any, T]:
        """Await `work`, timing each of its steps. Between them, other tasks have the loop."""
        steps = work.__await__()
        resume: Callable[[Any], Any] = steps.send
        value: Any = None
        outer = _meter.set(self)
        try:
            while True:
                self._step_began = thread_time()
                try:
                    awaited = resume(value)
                except StopIteration as end:
                    result: T = end.value
                    return result
                finally:
                    self._counted_s, self._step_began = self.seconds, None
                try:
                    resume, value = steps.send, (yield awaited)
                except BaseException as error:
                    resume, value = steps.throw, error
        finally:
            _meter.reset(outer)


def in_thread(job: Callable[[], T], threads: Executor | None = None) -> Awaitable[T]:
    """As `run_in_executor`, and the job's CPU time goes on the meter of the work that awaits it."""
    meter = _meter.get()

    def measured() -> T:
        began = thread_time()
        try:
            return job()
        finally:
            if meter:
                meter.add(thread_time() - began)

    return asyncio.get_running_loop().run_in_executor(threads, measured)
