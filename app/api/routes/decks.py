from typing import Annotated

from fastapi import Path, Query, Request, Response

from app.api.http.auth import Someone
from app.api.http.bodies import body_of
from app.api.http.parameters import Idempotency, Paging
from app.api.http.replies import json_response
from app.api.http.routing import make_router
from app.api.http.services import Server
from app.api.routes.filters import GameFilter
from app.decks.reading import MAX_CARDS, MIN_CARDS
from app.decks.schema import EXAMPLE_WORDS, CreatedDeck, DeckPage, DeckWithCards
from app.decks.service import MAX_NAME, DeckFile

router = make_router("/v1/decks", "decks")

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
            "example": {"cards": [{"word": word} for word in EXAMPLE_WORDS]},
        },
        "application/octet-stream": {"schema": _FILE, "example": "\n".join(EXAMPLE_WORDS)},
        "multipart/form-data": {
            "schema": {"type": "object", "required": ["file"], "properties": {"file": _FILE}}
        },
    },
}


@router.post(
    "", status_code=201, response_model=CreatedDeck, openapi_extra={"requestBody": _UPLOAD}
)
async def create_deck(
    key: Idempotency,
    request: Request,
    services: Server,
    caller: Someone,
    game: DeckGame,
    name: DeckName = None,
    encoding: Encoding = None,
) -> Response:
    """From JSON, or a text or CSV file with one card a line. Unusable lines are `skipped`."""
    file = DeckFile(body_of(request), request.headers.get("content-type", ""), encoding)
    return json_response(*await services.decks.create(caller, game, name, file, key), status=201)


@router.get("")
async def list_decks(services: Server, caller: Someone, page: Paging, game: GameFilter) -> DeckPage:
    """The caller's own, newest first."""
    return await services.decks.page(caller, game, page)


@router.get("/{id}")
async def read_deck(id: DeckId, services: Server, caller: Someone) -> DeckWithCards:
    """With its cards, for its owner only."""
    return await services.decks.read(caller, id)


@router.delete("/{id}", status_code=204)
async def delete_deck(id: DeckId, services: Server, caller: Someone) -> None:
    """No new session can choose it. Lobbies, games, tournaments and replays that have it go on."""
    await services.decks.delete(caller, id)
