"""The decks that sessions play with."""

import asyncio
from functools import partial

from cachetools import LRUCache
from sqlmodel import Session

from app import content
from app.decks import store
from app.decks.store import clean_up
from app.engine import AnyGame, ContentSource, Deck, GameOptions, Invalid
from app.storage.database import Database

__all__ = ["Decks", "clean_up"]

CARDS_IN_MEMORY = 100_000


class Decks:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A deck never changes, so what is loaded is never out of date.
        self._loaded: LRUCache[str, ContentSource] = LRUCache(
            CARDS_IN_MEMORY, lambda shelf: len(shelf.deck.cards) + 1
        )
        self._loading: dict[str, asyncio.Task[ContentSource]] = {}

    async def shelf(self, game: AnyGame, options: GameOptions) -> ContentSource:
        """What a session with these options plays with. Asked for with every move.

        Once a deleted deck has been cleaned up it is empty: only sessions that are over still
        name it, and they deal nothing.
        """
        if (id := options.deck_id) is None:
            return content.shelf(game)
        if shelf := self._loaded.get(id):
            return shelf
        if id not in self._loading:
            self._loading[id] = asyncio.create_task(self._load(game, id))
        return await asyncio.shield(self._loading[id])

    async def check(self, game: AnyGame, options: GameOptions, held: str | None = None) -> None:
        """Raises `Invalid` unless a new session can be played with these options' deck.

        `held` is the deck that a lobby already has, and may keep although it was deleted.
        """
        if (id := options.deck_id) not in (None, held):
            deck = await self._database.read(lambda db: store.find(db, id or ""))
            if deck is None:
                raise Invalid("options.deck", "there is no such deck; null is the built-in one")
            if deck.game != game.slug:
                raise Invalid("options.deck", f"that deck is for {deck.game}, not {game.slug}")
        game.check_deck(options, (await self.shelf(game, options)).deck)

    async def _load(self, game: AnyGame, id: str) -> ContentSource:
        try:
            shelf = self._loaded[id] = await self._database.read(partial(_read_shelf, game, id))
            return shelf
        finally:
            del self._loading[id]


def _read_shelf(game: AnyGame, id: str, db: Session) -> ContentSource:
    assert game.card_type
    cards = map(game.card_type.model_validate, store.cards_of(db, id))
    return ContentSource(Deck(cards, custom=True), content.word_list())
