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

    async def __aiter__(self) -> AsyncIterator[Deck]:
        async for deck in self._connection.items("/v1/decks"):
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
