"""All that is stored about a session.

Times here are uptime: the wall clock less every stretch in which no server was running.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, Generic, Literal, Self

from pydantic import PlainSerializer, PlainValidator

from app.engine import AnyGame, Content, ContentSource, Lineup, Player, Refusal, Result, Roster
from app.engine.bot import O
from app.engine.game import S
from app.engine.moment import Announcement
from app.table.referee import Move, Play, Referee

Status = Literal["lobby", "playing", "paused", "finished", "aborted"]
OVER: tuple[Status, ...] = ("finished", "aborted")
DEFAULT_GRACE_MS = 250
DAY_MS = 24 * 60 * 60 * 1000

GameBySlug = Annotated[
    AnyGame,
    PlainSerializer(lambda game: game.slug),
    PlainValidator(lambda slug, info: info.context),
]


@dataclass(frozen=True, slots=True)
class Seat:
    player_id: str | None
    """None for a bot."""
    team: int | None = None
    young: bool = False
    bot: str | None = None
    bot_name: str | None = None
    left: bool = False
    ready: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """What the maker of a session settled for good."""

    maker: str
    key_id: str | None = None
    """The API key that made it, or whose player did."""
    tag: str | None = None
    public: bool = False
    spectators: bool = True
    ranked: bool = False
    grace_ms: int = DEFAULT_GRACE_MS
    seed: str
    seed_chosen: bool = False
    locked: bool = False
    """Seats and options are fixed, players cannot stop the game, and idleness scores it."""
    check_in_ms: int | None = None
    """The game starts when all are ready, or after this long without those who are not."""
    origin: str | None = None
    """The id of whatever arranged this session, for it to know its own."""


@dataclass(frozen=True, kw_only=True)
class Table(Generic[O, S]):
    id: str
    game: GameBySlug
    code: str
    terms: Terms
    options: O
    chosen: O | None = None
    """The options as the host left them, if the start had to fill some in."""
    host: str
    seq: int = 0
    status: Status = "lobby"
    seats: tuple[Seat, ...] = ()
    kicked: tuple[str, ...] = ()
    dealt: dict[str, int] = field(default_factory=dict)
    """For each deck, the cards that earlier games of this company have used."""

    play: Play[S] | None = None
    offset: int = 0
    """Uptime less game time. A pause adds to it."""
    patience: int
    """When the table stops waiting for people: to start, to move or to resume."""
    bots_due: dict[int, int] = field(default_factory=dict)
    """The game time at which each bot's seat means to move."""

    result: Result | None = None
    rematch: str | None = None
    rematch_of: str | None = None
    """The id of the session whose `rematch` this is."""

    def but(self, **changes: object) -> Self:
        """`dataclasses.replace` without its checks, which cost too much for every move."""
        changed = object.__new__(type(self))
        vars(changed).update(vars(self), **changes)
        return changed

    @property
    def url(self) -> str:
        return f"/v1/{self.game.slug}/sessions/{self.id}"

    @property
    def lineup(self) -> Lineup:
        return Lineup(1, 1) if self.terms.ranked else self.game.lineup(self.options)

    @property
    def has_room(self) -> bool:
        free = len(self.seats) < self.lineup.max_seats
        return free and self.status == "lobby" and not self.terms.locked

    @property
    def roster(self) -> Roster:
        """As the game starts with it: leaving is a move."""
        return Roster(tuple(Player(s.team, s.young) for s in self.seats), self.lineup.min_team)

    @property
    def deck_key(self) -> str:
        return f"{self.game.slug}/{self.options.deck_id or ''}"

    @property
    def people(self) -> list[str]:
        """The players who are at the table now."""
        return [seat.player_id for seat in self.seats if seat.player_id and not seat.left]

    def seat_of(self, who: str | None) -> int | None:
        if who is not None and who not in self.kicked:
            for number, seat in enumerate(self.seats):
                if seat.player_id == who:
                    return number
        return None

    def game_time(self, uptime: int) -> int:
        if self.play is None:
            return 0
        running = self.status == "playing"
        return max(self.play.now, uptime - self.offset) if running else self.play.now

    def referee(self, shelf: ContentSource) -> Referee:
        return Referee(self.game, self.terms.seed, self.terms.grace_ms, partial(Content, shelf))

    def require(self, *allowed: Status) -> None:
        if self.status in allowed:
            return
        if self.status in OVER:
            how = "is over" if self.status == "finished" else "was called off"
            raise Refusal("finished", f"The game {how}.")
        if set(allowed) <= set(OVER):
            raise Refusal("not_finished", "The game is not over yet.")
        if self.status == "lobby":
            raise Refusal("not_started", "The game has not started yet.")
        if "lobby" in allowed:
            raise Refusal("already_started", "The game has already started.")
        raise Refusal("paused", "The game is paused until its host resumes it.")

    def admits(self, who: str | None) -> bool:
        return self.terms.spectators or who == self.host or self.seat_of(who) is not None

    def require_access(self, who: str | None) -> None:
        if not self.admits(who):
            raise Refusal("forbidden", "This session takes no spectators.")

    def require_host(self, who: str) -> None:
        self.require_access(who)
        if who != self.host:
            raise Refusal("not_host", "Only the host can do that.")

    def require_seat(self, who: str) -> int:
        seat = self.seat_of(who)
        if seat is None or self.seats[seat].left:
            self.require_access(who)
            gone = "You have left this game, or missed its check-in."
            raise Refusal("not_seated", "You have no seat at this table." if seat is None else gone)
        return seat

    def require_unlocked(self) -> None:
        if self.terms.locked:
            raise Refusal("forbidden", "This table was arranged for you and cannot be changed.")


AnyTable = Table[Any, Any]


@dataclass(frozen=True, slots=True)
class Occasion:
    """What a change needs from outside the table."""

    uptime: int
    shelf: ContentSource
    idle_ms: int


@dataclass(frozen=True, slots=True)
class Step:
    """A change that is yet to be stored."""

    table: AnyTable
    announcements: Sequence[Announcement] = ()
    moves: Sequence[Move] = ()
    opens: Sequence["Step"] = ()
    """New tables that come into being with it."""

    def then(self, following: Callable[[AnyTable], "Step"]) -> "Step":
        step = following(self.table)
        told = (*self.announcements, *step.announcements)
        return Step(step.table, told, (*self.moves, *step.moves))
