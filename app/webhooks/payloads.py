"""A stored payload has placeholders for players' names, which are filled in for each attempt.

So a name that was changed or erased is neither kept nor sent.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from app.common.people import People, Person
from app.storage.database import DbSession

Json = dict[str, Any]
Completer = Callable[[DbSession, Json, str], Json]
"""Turns a stored message into what the key with this id is sent. The feature that posts has one."""

# A player's id between two NULs, which nobody's own text can hold.
_PLACEHOLDER = re.compile("\0(\\w+)\0")


def placeholders(player_ids: Iterable[str]) -> dict[str, Person]:
    """Stand-ins for these players, to make a payload with."""
    return {id: Person(f"\0{id}\0") for id in player_ids}


def mentioned(value: Any) -> set[str]:
    """The players for whom a payload has placeholders."""
    if isinstance(value, dict | list):
        return set().union(*map(mentioned, value.values() if isinstance(value, dict) else value))
    return set(_PLACEHOLDER.findall(value)) if isinstance(value, str) else set()


def with_names(value: Any, people: People) -> Any:
    match value:
        case str():
            return _PLACEHOLDER.sub(lambda found: people[found[1]].display_name(), value)
        case dict():
            return {key: with_names(item, people) for key, item in value.items()}
        case list():
            return [with_names(item, people) for item in value]
    return value
