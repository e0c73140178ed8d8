"""What the API says of a deck."""

from typing import Any

from pydantic import Field

from app.common.times import Timestamp
from app.decks.reading import Report
from app.engine import Model
from app.storage.paging import Page

EXAMPLE_WORDS = ["rhythm", "island", "weird", "queue", "yacht", "gauge"]


class DeckSummary(Model):
    id: str = Field(examples=["deck_6w3n"])
    """For a session's `options.deck`."""
    game: str = Field(examples=["coodju"])
    name: str = Field(examples=["Week 3"])
    size: int = Field(examples=[len(EXAMPLE_WORDS)])
    created_at: Timestamp


class CreatedDeck(Report, DeckSummary):
    pass


class DeckWithCards(DeckSummary):
    cards: list[dict[str, Any]] = Field(examples=[[{"word": word} for word in EXAMPLE_WORDS]])


class DeckPage(Page[DeckSummary]):
    pass
