# Generated from gamenight_client/_async by scripts/client. Do not edit.
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import Any

from gamenight_client._decks import Deck
from gamenight_client._io import read_file
from gamenight_client._requests import segment
from gamenight_client._sync.connection import Connection


class Decks:
    """`Client.decks`: the caller's own."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def __iter__(self) -> Iterator[Deck]:
        return self.for_game(None)

    def for_game(self, game: str | None) -> Iterator[Deck]:
        """One game's decks, or with None all of them, newest first."""
        for deck in self._connection.items("/v1/decks", game=game):
            yield Deck.model_validate(deck)

    def create(
        self, game: str, name: str, cards: Iterable[Mapping[str, Any]] | str | bytes | PathLike[str]
    ) -> Deck:
        """From cards, or from a text or CSV file: its `Path`, or its contents."""
        if isinstance(cards, PathLike):
            cards = read_file(cards)
        file = cards.encode() if isinstance(cards, str) else cards
        body = file if isinstance(file, bytes) else {"cards": [dict(card) for card in file]}
        made = self._connection.call("POST", "/v1/decks", body, game=game, name=name)
        return Deck.model_validate(made)

    def get(self, id: str) -> Deck:
        return Deck.model_validate(self._connection.get(f"/v1/decks/{segment(id)}"))

    def delete(self, id: str) -> None:
        self._connection.delete(f"/v1/decks/{segment(id)}")
