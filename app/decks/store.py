"""The stored decks. Each function is part of one transaction's work."""

import json
import re
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json
from sqlalchemy import delete, exists, update
from sqlmodel import Session, col, func, select

from app.decks.reading import Reading, Report
from app.engine import Refusal
from app.storage.ids import new_id, wall_ms
from app.storage.paging import Window
from app.storage.tables.decks import DeckCardsRow, DeckRow
from app.storage.tables.players import PlayerRow
from app.storage.tables.sessions import SessionRow
from app.storage.tables.tournaments import TournamentRow
from app.table.table import OVER

# Time enough for a session that chose the deck just before its deletion to have been stored.
GRACE_MS = 60 * 60 * 1000
CLEAN_UP_BATCH = 20

_DECK_ID = re.compile(r'"(deck_\w+)"')
_IS_KEPT = col(DeckRow.deleted_at).is_(None)
_OWNER_ERASED = exists().where(col(PlayerRow.id) == DeckRow.owner_id, col(PlayerRow.name).is_(None))


def add(db: Session, owner_id: str, game: str, name: str, reading: Reading) -> str:
    id, size = new_id("deck"), len(reading.cards)
    db.add(DeckRow(id=id, owner_id=owner_id, game=game, name=name, size=size, created_at=wall_ms()))
    db.flush()
    cards, report = to_json(reading.cards).decode(), reading.report.model_dump_json()
    db.add(DeckCardsRow(deck_id=id, cards=cards, report=report))
    return id


def find(db: Session, id: str) -> DeckRow | None:
    return db.exec(select(DeckRow).where(DeckRow.id == id, _IS_KEPT, ~_OWNER_ERASED)).first()


def owned(db: Session, owner_id: str, id: str) -> DeckRow:
    if (deck := find(db, id)) is None:
        raise Refusal("not_found", "There is no such deck.")
    if deck.owner_id != owner_id:
        raise Refusal(
            "forbidden", "Anyone may play a deck, but it is its owner's to read or delete."
        )
    return deck


def cards_of(db: Session, id: str) -> list[dict[str, Any]]:
    """Of a deleted deck too, until it is cleaned up."""
    stored = db.exec(select(DeckCardsRow.cards).where(DeckCardsRow.deck_id == id)).first()
    return list(json.loads(stored or "[]"))


def report_of(db: Session, id: str) -> Report:
    query = select(DeckCardsRow.report).where(DeckCardsRow.deck_id == id)
    return Report.model_validate_json(db.exec(query).one())


def count_owned(db: Session, owner_id: str) -> int:
    return db.exec(select(func.count()).where(DeckRow.owner_id == owner_id, _IS_KEPT)).one()


def page(db: Session, owner_id: str, window: Window) -> Sequence[DeckRow]:
    query = select(DeckRow).where(DeckRow.owner_id == owner_id, _IS_KEPT)
    return db.exec(window.of(query, col(DeckRow.created_at), col(DeckRow.id))).all()


def withdraw(db: Session, owner_id: str, id: str) -> None:
    owned(db, owner_id, id).deleted_at = wall_ms()


def clean_up(db: Session, now_ms: int) -> int:
    """Remove one batch of deleted decks that nothing can still deal from, and say how many."""
    orphans = update(DeckRow).where(_IS_KEPT, _OWNER_ERASED)
    db.connection().execute(orphans.values(deleted_at=now_ms))
    old = select(DeckRow.id).where(col(DeckRow.deleted_at) < now_ms - GRACE_MS)
    if db.exec(old.limit(1)).first() is None:
        return 0
    in_use = _in_use(db)
    unused = [id for id in db.exec(old).all() if id not in in_use][:CLEAN_UP_BATCH]
    db.connection().execute(delete(DeckRow).where(col(DeckRow.id).in_(unused)))
    return len(unused)


def _in_use(db: Session) -> set[str]:
    """The decks that tournaments and sessions name, unless they are over.

    Tournaments come first: one that ends meanwhile has opened all its sessions by then.
    """
    live = [
        (col(TournamentRow.state), col(TournamentRow.status).not_in(OVER)),
        (col(SessionRow.state), col(SessionRow.wake_at).is_not(None)),
    ]
    queries = (select(state).where(goes_on, state.contains('"deck_')) for state, goes_on in live)
    return {id for query in queries for state in db.exec(query) for id in _DECK_ID.findall(state)}
