# Generated from openapi/openapi.json by scripts/client. Do not edit.
"""What all games share."""

from datetime import datetime
from typing import Literal, Protocol, TypedDict


class BaseEvent(Protocol):
    """Compare an event's `type`, and a type checker knows its other attributes."""

    seq: int
    at: datetime
    text: str
    private: bool


class JoinedEvent(BaseEvent, Protocol):
    """Somebody took a seat."""

    type: Literal["joined"]
    seat: int
    player_id: str | None
    """Null for a bot."""


class LeftEvent(BaseEvent, Protocol):
    """Somebody left, was kicked, or did not check in."""

    type: Literal["left"]
    seat: int
    player_id: str | None
    """Null for a bot."""
    kicked: bool
    no_show: bool
    """True if the check-in closed without them."""


class SeatChangedEvent(BaseEvent, Protocol):
    """A seat's `team` or `young` changed."""

    type: Literal["seat_changed"]
    seat: int
    player_id: str | None
    """Null for a bot."""


class CheckedInEvent(BaseEvent, Protocol):
    """A player is ready."""

    type: Literal["checked_in"]
    seat: int
    player_id: str | None
    """Null for a bot."""


class HostChangedEvent(BaseEvent, Protocol):
    """The host left, and the role passed on."""

    type: Literal["host_changed"]
    player_id: str


class OptionsChangedEvent(BaseEvent, Protocol):
    """The host changed the options."""

    type: Literal["options_changed"]


class StartedEvent(BaseEvent, Protocol):
    """Play began."""

    type: Literal["started"]


class PausedEvent(BaseEvent, Protocol):
    """The clocks stopped."""

    type: Literal["paused"]
    idle: bool
    """True if the server paused the game because nobody was playing."""


class ResumedEvent(BaseEvent, Protocol):
    """The clocks run again."""

    type: Literal["resumed"]


class AbortedEvent(BaseEvent, Protocol):
    """The session ended without a result."""

    type: Literal["aborted"]
    deserted: bool
    """True if people left or stayed away."""


class FinishedEvent(BaseEvent, Protocol):
    """The game has a result."""

    type: Literal["finished"]
    winners: list[int]
    reason: Literal["played", "forfeit", "idle", "turn_limit"]


class RematchMadeEvent(BaseEvent, Protocol):
    """There is a new lobby for the same people."""

    type: Literal["rematch"]
    url: str


class SessionTerms(TypedDict, total=False):
    """The keywords of `create_session`."""

    public: bool
    """List the lobby, with its code, for anyone to join."""
    spectators: bool
    """Let anyone who knows the id watch."""
    sit: bool | None
    """False to host without playing. The default is true for a player, false for a
    key."""
    team: int | None
    young: bool
    """Give the maker's seat the game's allowances for children."""
    ranked: bool
    """Count the game for leaderboards."""
    tag: str | None
    """A label of your own, shown only to you."""
    grace_ms: int
    """How long after a deadline an action still counts."""
    seed: str | None
    """Fixes the deal and the dice, for tests and practice."""
