"""What a game asks of a seat, and by when."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

from app.engine.messages import Message
from app.engine.model import Action


@dataclass(frozen=True, slots=True)
class Clock:
    name: str
    ends: int
    """In game time."""
    seat: int | None = None
    """Set if it runs for one seat alone."""
    grace: bool = True
    """Whether `grace_ms` applies. False if it is no deadline for an action, as in a recap."""


class Question(NamedTuple):
    actions: tuple[type[Action], ...]
    about: Hashable
    """Tells this question from the seat's next one: its `turn` changes when this does."""
    awaited: bool = True
    """False if the seat may act but the game does not wait for it."""


class Prompt(NamedTuple):
    code: str
    text: Message


class Choice(NamedTuple):
    """A legal move, as a button."""

    action: str
    label: Message
    body: dict[str, Any]
    text_field: str | None
    """If set, the person types this field of the body."""


def button(label: Message, action: Action) -> Choice:
    body = action.model_dump(mode="json", exclude_none=True)
    return Choice(action=action.name, label=label, body=body, text_field=None)


def text_box(label: Message, action: type[Action], field: str, **body: Any) -> Choice:
    return Choice(action=action.name, label=label, body=body, text_field=field)
