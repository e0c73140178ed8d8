import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request, Response
from pydantic import Field
from sqlmodel import Session

from app.api.auth import Someone
from app.api.bodies import make_router, read_body
from app.api.catalogue import game_named
from app.api.idempotency import REPLAYED, Once
from app.api.names import tidy_name
from app.api.paging import Page, Paging
from app.api.services import Server
from app.decks import store
from app.decks.reading import MAX_CARDS, MIN_CARDS, Report, read_cards
from app.engine import Invalid, Model, listing
from app.storage.receipts import write_once
from app.storage.tables.decks import DeckRow
from app.table.schema import Timestamp
from app.table.times import timestamp

router = make_router("/v1/decks", "decks")

MAX_NAME = 100

# Not the loop's own threads: bots think in those, and must not queue behind uploads.
_READERS = ThreadPoolExecutor(2, "decks")

DeckId = Annotated[str, Path(description="The deck's `id`.")]
DeckGame = Annotated[str, Query(description="A game with `custom_decks`.", examples=["coodju"])]
DeckName = Annotated[
    str | None,
    Query(
        max_length=MAX_NAME,
        description="By default, the name of the file in a form.",
        examples=["Week 3"],
    ),
]
Encoding = Annotated[
    str | None,
    Query(max_length=40, description="Only for an old file whose encoding is guessed wrong."),
]

_WORDS = ["rhythm", "island", "weird", "queue", "yacht", "gauge"]
_CARDS = {"type": "array", "minItems": MIN_CARDS, "maxItems": MAX_CARDS}
_FILE = {"type": "string", "format": "binary"}
_UPLOAD = {
    "required": True,
    "description": "A card is `{word, definition?, sentence?, bonus?, hard?}` in Coodju, "
    "`{question}` in Juduku and `{word, synonyms?, hard?}` in Morphology.",
    "content": {
        "application/json": {
            "schema": {
                "type": "object",
                "required": ["cards"],
                "properties": {"cards": _CARDS | {"items": {"type": "object"}}},
            },
            "example": {"cards": [{"word": word} for word in _WORDS]},
        },
        "application/octet-stream": {"schema": _FILE, "example": "\n".join(_WORDS)},
        "multipart/form-data": {
            "schema": {"type": "object", "required": ["file"], "properties": {"file": _FILE}}
        },
    },
}


class DeckSummary(Model):
    id: str = Field(examples=["deck_6w3n"])
    """For a session's `options.deck`."""
    game: str = Field(examples=["coodju"])
    name: str = Field(examples=["Week 3"])
    size: int = Field(examples=[len(_WORDS)])
    created_at: Timestamp


class CreatedDeck(Report, DeckSummary):
    pass


class DeckWithCards(DeckSummary):
    cards: list[dict[str, Any]] = Field(examples=[[{"word": word} for word in _WORDS]])


class DeckPage(Page[DeckSummary]):
    pass


async def _upload(request: Request, services: Server, caller: Someone) -> bytes:
    """Comes before `Once`, which would read the body with the usual, smaller limit."""
    return await read_body(request, services.settings.max_deck_bytes)


@router.post("", status_code=201, openapi_extra={"requestBody": _UPLOAD})
async def create_deck(
    body: Annotated[bytes, Depends(_upload)],
    once: Once,
    request: Request,
    response: Response,
    services: Server,
    caller: Someone,
    game: DeckGame,
    name: DeckName = None,
    encoding: Encoding = None,
) -> CreatedDeck:
    """From JSON, or a text or CSV file with one card a line. Unusable lines are `skipped`."""
    database, content_type = services.database, request.headers.get("content-type", "")
    if (card_type := game_named(services, game).card_type) is None:
        with_decks = (slug for slug, each in services.games.items() if each.card_type)
        raise Invalid("game", f"the games with decks are {listing(with_decks)}")

    def add(db: Session) -> str:
        has = store.count_owned(db, caller.id)
        services.limits.check_count("decks", caller, has, services.settings.max_decks)
        return store.add(db, caller.id, game, _name_from(name, reading.file_name), reading)

    def read(db: Session) -> CreatedDeck:
        deck = _summary(store.owned(db, caller.id, id))
        return CreatedDeck(**dict(deck), **dict(store.report_of(db, id)))

    max_depth = services.settings.max_json_depth
    reading = await asyncio.get_running_loop().run_in_executor(
        _READERS,
        partial(read_cards, card_type, body, content_type, encoding, max_json_depth=max_depth),
    )
    id, replayed = await write_once(database, once, add)
    response.headers.update(REPLAYED if replayed else {})
    return await database.read(read)


@router.get("")
async def list_decks(services: Server, caller: Someone, window: Paging) -> DeckPage:
    """The caller's own, newest first."""
    rows = await services.database.read(lambda db: store.page(db, caller.id, window))
    page, following = window.cut(rows, lambda row: (row.created_at, row.id))
    return DeckPage(items=[_summary(row) for row in page], next=following)


@router.get("/{id}")
async def read_deck(id: DeckId, services: Server, caller: Someone) -> DeckWithCards:
    """With its cards, for its owner only."""

    def read(db: Session) -> DeckWithCards:
        deck = _summary(store.owned(db, caller.id, id))
        return DeckWithCards(**dict(deck), cards=store.cards_of(db, id))

    return await services.database.read(read)


@router.delete("/{id}", status_code=204)
async def delete_deck(id: DeckId, services: Server, caller: Someone) -> None:
    """No new session can choose it. Lobbies, games, tournaments and replays that have it go on."""
    await services.database.write(lambda db: store.withdraw(db, caller.id, id))


def _name_from(*typed: str | None) -> str:
    """The first of these that is fit to show."""
    for name in filter(None, typed):
        with suppress(ValueError):
            return str(tidy_name(name[:MAX_NAME]))
    return "Custom deck"


def _summary(row: DeckRow) -> DeckSummary:
    return DeckSummary(
        id=row.id, game=row.game, name=row.name, size=row.size, created_at=timestamp(row.created_at)
    )
