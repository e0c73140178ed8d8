"""Sessions and log entries as JSON, and back."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Union

from pydantic import Field, TypeAdapter
from pydantic_core import to_json

from app.engine import AnyGame, Event
from app.engine.moment import Announcement, Audience
from app.referee.events import EVENTS
from app.referee.referee import Move
from app.referee.session import AnySession, Session

_MOVES = TypeAdapter(list[Move])


@dataclass(frozen=True, slots=True)
class LogEntry:
    """The events of one stored change."""

    seq: int
    at: int
    """Wall time, in milliseconds since 1970."""
    announcements: Sequence[Announcement]


def state_version(game: AnyGame) -> int:
    return len(game.upgrades) + 1


def dump_session(session: AnySession) -> str:
    return _sessions(session.game).dump_json(session, by_alias=True).decode()


def load_session(game: AnyGame, version: int, text: str) -> AnySession:
    if version > state_version(game):
        raise ValueError(f"this game of {game.name} was stored by a newer version of gamenight")
    if version < state_version(game):
        stored = json.loads(text)
        for upgrade in game.upgrades[version - 1 :] if stored["play"] else ():
            stored["play"]["state"] = upgrade(stored["play"]["state"])
        text = json.dumps(stored)
    return _sessions(game).validate_json(text, context=game)


def dump_announcements(announcements: Sequence[Announcement]) -> str:
    return to_json([(told.event, told.to) for told in announcements]).decode()


def load_announcements(game: AnyGame, text: str) -> list[Announcement]:
    return [Announcement(event, to) for event, to in _announcements(game).validate_json(text)]


def dump_moves(moves: Sequence[Move]) -> str:
    return _MOVES.dump_json(list(moves), exclude_defaults=True).decode()


def load_moves(text: str) -> list[Move]:
    return _MOVES.validate_json(text)


@cache
def _sessions(game: AnyGame) -> TypeAdapter[AnySession]:
    generic: Any = Session
    return TypeAdapter(generic[game.options_type, game.state_type])


@cache
def _announcements(game: AnyGame) -> TypeAdapter[list[tuple[Event, Audience | None]]]:
    event: Any = Annotated[Union[*EVENTS, *game.events], Field(discriminator="type")]
    return TypeAdapter(list[tuple[event, Audience | None]])
