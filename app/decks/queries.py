"""The stored decks. Each function is part of one transaction's work."""

import json
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import delete, update
from sqlmodel import col, func, select

from app.common.times import HOUR_MS
from app.common.wall_clock import wall_ms
from app.decks.reading import Reading, Report, SkippedLine
from app.engine import Refusal, Text
from app.players.queries import ERASED_IDS
from app.storage.database import DbSession
from app.storage.ids import new_id
from app.storage.paging import PageRequest
from app.storage.tables.decks import DeckCardsRow, DeckRow
from app.storage.tables.players import PlayerRow

# Time enough for a session that chose the deck just before its deletion to have been stored.
GRACE_MS = HOUR_MS
CLEAN_UP_BATCH = 20

_IS_KEPT = col(DeckRow.deleted_at).is_(None)
_OWNER_ERASED = ERASED_IDS.where(col(PlayerRow.id) == DeckRow.owner_id).exists()


class Contents(NamedTuple):
    """A deck as it is stored. It is made before the transaction, for which moves may wait."""

    size: int
    cards: str
    report: str

    @classmethod
    def of(cls, reading: Reading) -> "Contents":
        # Card by card, since one call would hold the GIL, and so the event loop.
        cards = b"[%b]" % b",".join(to_json(card) for card in reading.cards)
        return cls(len(reading.cards), cards.decode(), reading.report.model_dump_json())


def add(db: DbSession, owner_id: str, game: str, name: str, contents: Contents) -> str:
    id, (size, cards, report) = new_id("deck"), contents
    db.add(DeckRow(id=id, owner_id=owner_id, game=game, name=name, size=size, created_at=wall_ms()))
    db.flush()
    db.add(DeckCardsRow(deck_id=id, cards=cards, report=report))
    return id


def find(db: DbSession, id: str) -> DeckRow | None:
    return db.exec(select(DeckRow).where(DeckRow.id == id, _IS_KEPT, ~_OWNER_ERASED)).first()


def owned(db: DbSession, owner_id: str, id: str) -> DeckRow:
    if (deck := find(db, id)) is None:
        raise Refusal("not_found", Text("There is no such deck."))
    if deck.owner_id != owner_id:
        raise Refusal(
            "forbidden", Text("Anyone may play a deck, but it is its owner's to read or delete.")
        )
    return deck


def cards_of(db: DbSession, id: str) -> list[dict[str, Any]]:
    """Of a deleted deck too, until it is cleaned up."""
    stored = db.exec(select(DeckCardsRow.cards).where(DeckCardsRow.deck_id == id)).first()
    return list(json.loads(stored or "[]"))


def report_of(db: DbSession, id: str) -> Report:
    query = select(DeckCardsRow.report).where(DeckCardsRow.deck_id == id)
    stored = json.loads(db.exec(query).one())
    # Line by line: validating 20,000 in one call would hold the GIL, and so the event loop.
    return Report(
        skipped=[SkippedLine(**each) for each in stored["skipped"]], notes=stored["notes"]
    )


def count_owned(db: DbSession, owner_id: str) -> int:
    return db.exec(select(func.count()).where(DeckRow.owner_id == owner_id, _IS_KEPT)).one()


def page(
    db: DbSession, owner_id: str, game: str | None, page_request: PageRequest
) -> Sequence[DeckRow]:
    query = select(DeckRow).where(DeckRow.owner_id == owner_id, _IS_KEPT)
    if game is not None:
        query = query.where(DeckRow.game == game)
    return db.exec(page_request.narrow(query, col(DeckRow.created_at), col(DeckRow.id))).all()


def mark_deleted(db: DbSession, owner_id: str, id: str) -> None:
    owned(db, owner_id, id).deleted_at = wall_ms()


def clean_up(db: DbSession, now_ms: int, in_use: Callable[[], Collection[str]]) -> int:
    """Remove one batch of deleted decks that are not `in_use`, and say how many."""
    orphans = update(DeckRow).where(_IS_KEPT, _OWNER_ERASED)
    db.connection().execute(orphans.values(deleted_at=now_ms))
    query = select(DeckRow.id).where(col(DeckRow.deleted_at) < now_ms - GRACE_MS)
    if not (deleted := set(db.exec(query))):
        return 0
    unused = list(deleted.difference(in_use()))[:CLEAN_UP_BATCH]
    db.connection().execute(delete(DeckRow).where(col(DeckRow.id).in_(unused)))
    return len(unused)
