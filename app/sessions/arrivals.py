"""Moves that have arrived but wait for a permit, so that nothing runs their clock out meanwhile."""

import asyncio
import time
from collections.abc import Callable


class Arrival:
    """Wait in its `with` block. After that, take a slot in the session's queue without waiting."""

    __slots__ = ("_forget", "passed")

    def __init__(self, forget: Callable[["Arrival"], None]) -> None:
        self._forget = forget
        self.passed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.passed.set_result(None)
        self._forget(self)


class Arrivals:
    def __init__(self) -> None:
        self._by_session: dict[str, set[Arrival]] = {}

    def add(self, id: str) -> Arrival:
        def forget(arrival: Arrival) -> None:
            waiting.remove(arrival)
            if not waiting:
                del self._by_session[id]

        waiting = self._by_session.setdefault(id, set())
        waiting.add(arrival := Arrival(forget))
        return arrival

    async def let_pass(self, id: str) -> float:
        """Wait for the moves that are waiting now, and not for later ones. Returns the seconds."""
        if not (waiting := self._by_session.get(id)):
            return 0
        began = time.monotonic()
        await asyncio.wait([arrival.passed for arrival in waiting])
        return time.monotonic() - began
