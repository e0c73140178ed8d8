from typing import Any

from pydantic import Field

from gamenight_client._models import Model


class Skipped(Model):
    line: int
    reason: str


class Deck(Model):
    id: str
    """Give it as a game's `deck` option."""
    game: str
    name: str
    size: int
    skipped: list[Skipped] = Field(default_factory=list)
    """What `create` left out."""
    notes: list[str] = Field(default_factory=list)
    """What `create` had to guess about a file."""
    cards: list[dict[str, Any]] | None = None
    """Only `get` gives them."""
