"""Carrying out a write once, however often it is tried.

A write with an idempotency key stores a receipt in its own transaction. A second request with that
key is then either refused, or breaks the receipt's uniqueness, and only then is the key looked up.
So a first attempt pays for no read.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from hashlib import blake2b
from typing import Any, Generic, NamedTuple, TypeVar

from app.common.wall_clock import wall_ms
from app.engine import Invalid, Refusal, Text
from app.storage.batches import Receipt
from app.storage.database import Conflict, Database, DbSession, Stale, Unavailable
from app.storage.tables.sessions import ReceiptRow

T = TypeVar("T")

HEADER = "Idempotency-Key"
MAX_KEY_LENGTH = 255
# A new join code may be taken already. Five in a row are a fault, not bad luck.
MAX_CONFLICTS = 5
MAX_RACES_LOST = 100


class IdempotencyKey(NamedTuple):
    id: str
    """A hash of the caller and the key that they sent."""
    fingerprint: str
    """A hash of the request."""

    @classmethod
    def of(cls, caller_id: str, sent: str | None, path: str, body: Any) -> "IdempotencyKey | None":
        """`body` is parsed JSON, so spacing and the order of fields make no other request."""
        if sent is None:
            return None
        if not 0 < len(sent) <= MAX_KEY_LENGTH:
            raise Invalid(HEADER, Text("it must have 1 to {most} characters", most=MAX_KEY_LENGTH))
        return cls(
            _digest(f"{caller_id} {sent}"), _digest(json.dumps([path, body], sort_keys=True))
        )

    def receipt(self, target: str, seq: int | None = None) -> Receipt:
        return Receipt(self.id, self.fingerprint, wall_ms(), target, seq)


class Written(NamedTuple, Generic[T]):
    value: T
    replayed: bool = False
    """True if an earlier request with the same key did the work."""


async def retrying(attempt: Callable[[], Awaitable[T]]) -> T:
    """Run `attempt` again whenever another writer was first. It must read afresh each time."""
    conflicts = 0
    for races_lost in range(MAX_RACES_LOST):
        try:
            return await attempt()
        except Stale:
            await asyncio.sleep(races_lost / 1000)
        except Conflict:
            if (conflicts := conflicts + 1) == MAX_CONFLICTS:
                raise
    raise Unavailable("other writers kept being first")


async def run_once(
    database: Database,
    key: IdempotencyKey | None,
    attempt: Callable[[], Awaitable[T]],
    from_receipt: Callable[[ReceiptRow], Awaitable[T]],
) -> Written[T]:
    """`attempt` must store the key's receipt with its work. A repeat is answered `from_receipt`."""

    async def attempt_or_look_up() -> Written[T]:
        try:
            return Written(await attempt())
        except (Refusal, Conflict):
            if receipt := await _find_receipt(database, key):
                return Written(await from_receipt(receipt), replayed=True)
            raise

    return await retrying(attempt_or_look_up)


async def write_once(
    database: Database, key: IdempotencyKey | None, work: Callable[[DbSession], str]
) -> Written[str]:
    """`run_once` for a plain transaction, which returns the id of what it made or changed."""

    def work_with_receipt(db: DbSession) -> str:
        save_receipt(db, key, target := work(db))
        return target

    async def from_receipt(receipt: ReceiptRow) -> str:
        return receipt.target

    return await run_once(database, key, lambda: database.write(work_with_receipt), from_receipt)


def save_receipt(db: DbSession, key: IdempotencyKey | None, target: str) -> None:
    if key:
        db.add(ReceiptRow(**key.receipt(target)._asdict()))


async def _find_receipt(database: Database, key: IdempotencyKey | None) -> ReceiptRow | None:
    if key is None:
        return None
    receipt = await database.read(lambda db: db.get(ReceiptRow, key.id))
    if receipt and receipt.fingerprint != key.fingerprint:
        raise Invalid(HEADER, Text("it was used for another request; send a new key"))
    return receipt


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()
