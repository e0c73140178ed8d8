"""Tells the other processes on a Postgres that something has changed, by LISTEN and NOTIFY.

A notification is lost while a listener is disconnected, so every subscriber must also poll.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy import bindparam, func, select

from app.storage.database import Database, DbSession, Unavailable
from app.storage.ids import new_id

if TYPE_CHECKING:
    from app.storage.listener import Listener

CHANNEL = "gamenight"
# A notification carries under 8,000 bytes.
MESSAGES_PER_NOTIFY = 100

_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("payload")))


class PubSub:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._process_id = new_id("server")
        self._subscribers: dict[str, list[Callable[[str], None]]] = defaultdict(list)
        self._unsent: list[str] = []
        self._has_unsent = asyncio.Event()
        self._listener: Listener | None = None

    @property
    def listening(self) -> bool:
        """Whether other processes' messages arrive. If not, subscribers should poll more often."""
        return bool(self._listener and self._listener.working)

    def subscribe(self, topic: str, callback: Callable[[str], None]) -> None:
        """`callback` gets other processes' messages on this topic, never this process's own."""
        self._subscribers[topic].append(callback)

    def publish(self, topic: str, message: str) -> None:
        """Call after the commit. NOTIFY in a transaction makes every commit wait for one lock.

        The message must hold no space.
        """
        if self._database.shared:
            self._unsent.append(f"{topic}:{message}")
            self._has_unsent.set()

    async def run(self) -> None:
        if not self._database.shared:
            return
        from app.storage.listener import Listener

        loop = asyncio.get_running_loop()
        self._listener = Listener(
            self._database, CHANNEL, lambda text: loop.call_soon_threadsafe(self._deliver, text)
        )
        self._listener.start()
        try:
            await self._send()
        finally:
            self._listener.stop()

    async def _send(self) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            messages, self._unsent = self._unsent, []
            with suppress(Unavailable):
                await self._database.read(partial(self._notify, messages))

    def _notify(self, messages: list[str], db: DbSession) -> None:
        for start in range(0, len(messages), MESSAGES_PER_NOTIFY):
            payload = " ".join([self._process_id, *messages[start : start + MESSAGES_PER_NOTIFY]])
            db.connection().execute(_NOTIFY, {"payload": payload})

    def _deliver(self, payload: str) -> None:
        sender, *messages = payload.split(" ")
        if sender != self._process_id:
            for topic, _, message in (each.partition(":") for each in messages):
                for callback in self._subscribers.get(topic, ()):
                    callback(message)
