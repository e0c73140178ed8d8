"""The parameters by which lists are narrowed."""

from typing import Annotated

from fastapi import Depends, Query

from app.api.http.services import Server
from app.engine import game_named


async def _game(
    services: Server,
    game: Annotated[str | None, Query(description="A game's slug.", examples=["spedoh"])] = None,
) -> str | None:
    return game_named(services.games, game).slug if game else None


GameFilter = Annotated[str | None, Depends(_game)]
TagFilter = Annotated[str | None, Query(description="Only those that the caller made so.")]
