from collections.abc import AsyncIterator, Iterable, Mapping
from os import PathLike
from typing import Any

from gamenight_client._async.connection import AsyncConnection
from gamenight_client._decks import Deck
from gamenight_client._io import async_read_file
from gamenight_client._requests import segment


class AsyncDecks:
    """`AsyncClient.decks`: the caller's own."""

    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection

    def __aiter__(self) -> AsyncIterator[Deck]:
        return self.for_game(None)

    async def for_game(self, game: str | None) -> AsyncIterator[Deck]:
        """One game's decks, or with None all of them, newest first."""
        async for deck in self._connection.items("/v1/decks", game=game):
            yield Deck.model_validate(deck)

    async def create(
        self, game: str, name: str, cards: Iterable[Mapping[str, Any]] | str | bytes | PathLike[str]
    ) -> Deck:
        """From cards, or from a text or CSV file: its `Path`, or its contents."""
        if isinstance(cards, PathLike):
            cards = await async_read_file(cards)
        file = cards.encode() if isinstance(cards, str) else cards
        body = file if isinstance(file, bytes) else {"cards": [dict(card) for card in file]}
        made = await self._connection.call("POST", "/v1/decks", body, game=game, name=name)
        return Deck.model_validate(made)

    async def get(self, id: str) -> Deck:
        return Deck.model_validate(await self._connection.get(f"/v1/decks/{segment(id)}"))

    async def delete(self, id: str) -> None:
        await self._connection.delete(f"/v1/decks/{segment(id)}")
