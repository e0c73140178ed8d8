"""Everything that can be done with a deck."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from app import content
from app.common.cpu import in_thread
from app.common.names import tidy_name
from app.common.quotas import Quota
from app.common.times import timestamp
from app.decks import queries
from app.decks.reading import Reading, read_cards
from app.decks.schema import CreatedDeck, DeckPage, DeckSummary, DeckWithCards
from app.engine import (
    AnyGame,
    ContentSource,
    Deck,
    GameOptions,
    Games,
    Invalid,
    Listing,
    Text,
    game_named,
)
from app.players.identities import Caller
from app.runtime.idempotency import IdempotencyKey, Written, write_once
from app.settings import Settings
from app.storage.database import Database, DbSession
from app.storage.paging import PageRequest
from app.storage.tables.decks import DeckRow

CARDS_IN_MEMORY = 100_000
MAX_NAME = 100


class DeckFile(NamedTuple):
    body: bytes
    content_type: str = ""
    encoding: str | None = None


class Decks:
    def __init__(self, settings: Settings, games: Games, database: Database) -> None:
        self._settings, self._games, self._database = settings, games, database
        self._quota = Quota.of(
            settings,
            "max_decks",
            lambda limit: Text("The limit is {limit} decks. One must end first.", limit=limit),
        )
        # A deck never changes, so what is loaded is never out of date.
        self._loaded: LRUCache[str, ContentSource] = LRUCache(
            CARDS_IN_MEMORY, lambda source: len(source.deck.cards) + 1
        )
        self._loading: dict[str, asyncio.Task[ContentSource]] = {}

    # For a deck's owner

    async def create(
        self, owner: Caller, game: str, name: str | None, file: DeckFile, key: IdempotencyKey | None
    ) -> Written[CreatedDeck]:
        reading = await self._read_file(game_named(self._games, game), file)
        contents = await in_thread(partial(queries.Contents.of, reading))

        def add(db: DbSession) -> str:
            self._quota.check(queries.count_owned(db, owner.id), is_key=owner.is_key)
            return queries.add(db, owner.id, game, _first_fit(name, reading.file_name), contents)

        id, replayed = await write_once(self._database, key, add)

        def read(db: DbSession) -> CreatedDeck:
            deck = _summary(queries.owned(db, owner.id, id))
            return CreatedDeck(**dict(deck), **dict(queries.report_of(db, id)))

        return Written(await self._database.read(read), replayed)

    async def page(self, owner: Caller, game: str | None, page_request: PageRequest) -> DeckPage:
        rows = await self._database.read(lambda db: queries.page(db, owner.id, game, page_request))
        page, following = page_request.cut(rows, lambda row: (row.created_at, row.id))
        return DeckPage(items=[_summary(row) for row in page], next=following)

    async def read(self, owner: Caller, id: str) -> DeckWithCards:
        def read(db: DbSession) -> DeckWithCards:
            deck = _summary(queries.owned(db, owner.id, id))
            return DeckWithCards(**dict(deck), cards=queries.cards_of(db, id))

        return await self._database.read(read)

    async def delete(self, owner: Caller, id: str) -> None:
        await self._database.write(lambda db: queries.mark_deleted(db, owner.id, id))

    # For sessions

    async def source(self, game: AnyGame, options: GameOptions) -> ContentSource:
        """What a session with these options plays with. Asked for with every move.

        Once a deleted deck has been cleaned up it is empty: only sessions that are over still
        name it, and they deal nothing.
        """
        if (id := options.deck_id) is None:
            return content.built_in(game)
        if source := self._loaded.get(id):
            return source
        if id not in self._loading:
            self._loading[id] = asyncio.create_task(self._load(game, id))
        return await asyncio.shield(self._loading[id])

    async def check(self, game: AnyGame, options: GameOptions, held: str | None = None) -> None:
        """Raises `Invalid` unless a new session can be played with these options' deck.

        `held` is the deck that a lobby already has, and may keep although it was deleted.
        """
        if (id := options.deck_id) not in (None, held):
            deck = await self._database.read(lambda db: queries.find(db, id or ""))
            if deck is None:
                message = Text("there is no such deck; null is the built-in one")
                raise Invalid("options.deck", message)
            if deck.game != game.slug:
                message = Text("that deck is for {its}, not {game}", its=deck.game, game=game.slug)
                raise Invalid("options.deck", message)
        game.check_deck(options, (await self.source(game, options)).deck)

    async def _read_file(self, game: AnyGame, file: DeckFile) -> Reading:
        if game.card_type is None:
            with_decks = Listing(slug for slug, each in self._games.items() if each.card_type)
            raise Invalid("game", Text("the games with decks are {games}", games=with_decks))
        depth = self._settings.max_json_depth
        read = partial(read_cards, game.card_type, *file, max_json_depth=depth)
        return await in_thread(read)

    async def _load(self, game: AnyGame, id: str) -> ContentSource:
        try:
            source = self._loaded[id] = await self._database.read(partial(_read_source, game, id))
            return source
        finally:
            del self._loading[id]


def _read_source(game: AnyGame, id: str, db: DbSession) -> ContentSource:
    assert game.card_type
    cards = map(game.card_type.model_validate, queries.cards_of(db, id))
    return replace(content.built_in(game), deck=Deck(cards, custom=True))


def _first_fit(*names: str | None) -> str:
    """The first of these that is fit to show."""
    for name in filter(None, names):
        with suppress(ValueError):
            return str(tidy_name(name[:MAX_NAME]))
    return "Custom deck"


def _summary(row: DeckRow) -> DeckSummary:
    return DeckSummary(
        id=row.id, game=row.game, name=row.name, size=row.size, created_at=timestamp(row.created_at)
    )
