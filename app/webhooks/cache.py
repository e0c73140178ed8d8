"""What this process knows of who wants which messages, so that an unwanted one costs no query.

It errs on one side only: where its knowledge is too old, a message may be wanted.
"""

import asyncio
import math
import time
from collections.abc import Collection, Sequence

from app.storage.database import Database, DbSession
from app.storage.tables.webhooks import WebhookRow
from app.webhooks import endpoints
from app.webhooks.schema import ALL_TYPES

TYPES_CACHED_FOR_S = 0.25
PLAYERS_CACHED_FOR_S = 1
REFRESH_S = PLAYERS_CACHED_FOR_S / 2


class WebhookCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._types: dict[str, tuple[float, set[str]]] = {}
        """For each key: when its webhooks were last read, and the types that they may be sent."""
        self._with_players: tuple[float, Collection[str]] = -math.inf, ()
        """When they were last read, and the keys that have a webhook with `players`."""
        self._players_added_at = -math.inf

    def maybe_wanted(self, key_id: str) -> Collection[str]:
        """The types that may be wanted by one of the key's webhooks."""
        read_at, types = self._types.get(key_id, (-math.inf, ()))
        return types if time.monotonic() - read_at < TYPES_CACHED_FOR_S else ALL_TYPES

    def keys_with_players(self) -> Collection[str] | None:
        """The keys that have a webhook with `players`, or None if any key may have one."""
        read_at, keys = self._with_players
        fresh_since = max(time.monotonic() - PLAYERS_CACHED_FOR_S, self._players_added_at)
        return keys if read_at > fresh_since else None

    def read(self, db: DbSession, key_id: str) -> Sequence[WebhookRow]:
        """The key's live webhooks, from the database."""
        read_at, webhooks = time.monotonic(), endpoints.live(db, key_id)
        types = {type for webhook in webhooks for type in webhook.types.split()}
        if any(webhook.views for webhook in webhooks):
            types.add("session.changed")
        self._types[key_id] = read_at, types
        return webhooks

    async def refresh(self) -> None:
        """Runs in the background, so that no move has to ask which keys have `players`."""
        read_at = time.monotonic()
        self._with_players = read_at, await self._database.read(endpoints.keys_with_players)

    async def wait_until_noticed(self, key_id: str, *, players: bool) -> None:
        """When this returns, no process can overlook a webhook that was stored before."""
        self._types.pop(key_id, None)
        if players:
            self._players_added_at = time.monotonic()
        if self._database.shared:
            # The loop's timers may be a millisecond early.
            await asyncio.sleep((PLAYERS_CACHED_FOR_S if players else TYPES_CACHED_FOR_S) + 0.01)
