from dataclasses import dataclass, replace
from typing import Literal

from app.engine import GameState
from app.games.morphology.actions import Signal
from app.games.morphology.cards import Card
from app.games.morphology.options import Options, Pad, Twist
from app.games.morphology.pieces import IDS, STRING, Placed

Phase = Literal["picking", "ready", "building", "ruling", "intercepting"]


@dataclass(frozen=True, slots=True)
class Build:
    """One team's table, for one turn."""

    team: int
    picked: tuple[str, ...] = ()
    pieces: tuple[Placed, ...] = ()
    """From the bottom up."""
    stopped: bool = False
    """By a foul, by giving up, or because its team is out."""


@dataclass(frozen=True, slots=True)
class Miss:
    """A wrong guess."""

    seat: int
    word: str
    nod: Signal | None = None
    close: bool = False


@dataclass(frozen=True, slots=True)
class Dispute:
    """A foul that has been called, and the vote on it."""

    caller: int
    team: int
    build_ms: int
    """What was left on the builders' clock."""
    ayes: tuple[int, ...] = ()
    noes: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Recap:
    word: str
    guessed_by: int | None
    builds: tuple[Build, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class State(GameState):
    options: Options
    frogs: tuple[int, ...]
    """By team, like `morphologists` and `kits`."""
    morphologists: tuple[int, ...]
    """The seat that is building, or will build next."""
    kits: tuple[tuple[str, ...], ...]
    """What a team on a Pick 3 pad has been given in its earlier turns there."""
    recap: Recap | None = None
    """The turn before, until the next word is drawn."""

    # The rest lasts for one turn.
    number: int = 0
    team: int = 0
    twist: Twist | None = None
    phase: Phase = "ready"
    ends: int = 0
    builds: tuple[Build, ...] = ()
    """From the team whose turn it is, round the table."""
    card: Card | None = None
    misses: tuple[Miss, ...] = ()
    quiet_until: tuple[int, ...] = ()
    """By seat: when it may guess or nod again."""
    fouls_called: tuple[int, ...] = ()
    """The teams that have used their call."""
    dispute: Dispute | None = None
    interceptors: tuple[int, ...] = ()
    """The team that is up, and those that come after it."""

    @property
    def going(self) -> tuple[Build, ...]:
        return tuple([build for build in self.builds if not build.stopped])

    @property
    def builders(self) -> tuple[int, ...]:
        return tuple([self.morphologists[build.team] for build in self.going])

    def pad_of(self, team: int) -> Pad:
        """A frog that has crossed, and plays on from a tie, plays as on the last pad."""
        pads = self.options.pads
        return pads[min(self.frogs[team], len(pads) - 1)]

    def build_of(self, team: int) -> Build | None:
        return next((build for build in self.going if build.team == team), None)

    def with_build(self, new: Build) -> "State":
        builds = (new if build.team == new.team else build for build in self.builds)
        return replace(self, builds=tuple(builds))

    def teams_after(self, team: int) -> list[int]:
        """The other teams that are still in, going round to the left."""
        others = (other for other in self.roster.sides if other != team)
        return sorted(others, key=lambda other: (other - team) % self.options.teams)

    def answering(self, builder: int) -> int:
        """The team whose spoken guesses this builder listens for."""
        intercepting = self.phase == "intercepting"
        return self.interceptors[0] if intercepting else self.roster.side_of(builder)

    def allowed(self, build: Build) -> tuple[str, ...]:
        match self.twist:
            case "string_only":
                return (STRING,)
            case "everybody_plays" | "you_pick_5" | "pick3":
                return build.picked
            case _:
                return IDS

    def blind(self, seat: int | None) -> bool:
        """Eyes Closed hides the table from the builder, who could also use a spectator's view."""
        if self.twist != "eyes_closed" or self.ending:
            return False
        if seat is None:
            return not self.options.spectators_see
        return seat == self.morphologists[self.team]
