from collections.abc import Iterable
from dataclasses import dataclass, field

from app.engine.chance import Chance
from app.engine.content import Content
from app.engine.model import Event
from app.engine.options import ms

Audience = tuple[int | None, ...]
"""Seats. A None among them stands for the spectators."""


@dataclass(frozen=True, slots=True)
class Announcement:
    event: Event
    to: Audience | None = None
    """Who may know of it, or None for everybody. It never changes."""

    def reaches(self, seat: int | None) -> bool:
        return self.to is None or seat in self.to


@dataclass(frozen=True, slots=True)
class Moment:
    """All that a rule may use besides the state. It lasts one move; a refusal discards it."""

    now: int
    """Game time: milliseconds of play, which never go back."""
    chance: Chance
    content: Content
    announcements: list[Announcement] = field(default_factory=list)

    def after(self, seconds: float) -> int:
        """When a clock that starts now will end."""
        return self.now + ms(seconds)

    def announce(
        self, event: Event, to: Iterable[int] | None = None, *, and_spectators: bool = False
    ) -> None:
        """Tells everybody, or only the seats in `to`."""
        spectators = [None] if and_spectators else []
        audience = None if to is None else (*sorted(to), *spectators)
        self.announcements.append(Announcement(event, audience))
