from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import BeforeValidator

from gamenight_client._connection import POLL_S, Connection, given, segment
from gamenight_client._errors import GamenightError
from gamenight_client._live import Live
from gamenight_client._models import Choice, Deadline, Event, Result, Seat

# Refusals that say only that the game moved on while a move was on its way.
OVERTAKEN = {"too_late", "not_your_turn", "paused", "finished"}


class Session(Live):
    """A table, as one caller sees it. Every method brings the fields up to date."""

    url: str
    code: str | None
    tag: str | None
    host: str
    seats: list[Seat]
    you: int | None
    public: bool
    spectators: bool
    grace_ms: int
    tournament: str | None
    options: dict[str, Any]
    view: Annotated[dict[str, Any], BeforeValidator(lambda view: view or {})]
    """Empty in the lobby."""
    actions: list[str]
    waiting_for: list[int]
    prompt: str
    prompt_code: str
    turn: int
    deadline: Deadline | None
    server_time: datetime
    events: list[Event]
    """All that has happened up to `cursor`: in order, and each once."""
    cursor: int
    result: Result | None
    ranked: bool
    seed_hash: str
    seed_chosen: bool
    rematch: str | None

    _followed: int = 0
    _offered_at: int | None = None
    _stale: bool = False

    def wait_for_turn(self) -> bool:
        """Wait until the caller may act (True), or the game is over (False).

        If the caller does not act, the next call waits for the session to change.
        """
        if self._stale:
            self.refresh()
        while not self.over and (not self.actions or self.seq == self._offered_at):
            self.refresh(wait_s=POLL_S)
        self._offered_at = self.seq
        return not self.over

    def act(self, action: str, /, **body: Any) -> list[Event]:
        """Send an action, with the last `turn` seen. Returns the new events."""
        self._offered_at, known = None, len(self.events)
        try:
            self._call("POST", f"{self.url}/actions/{segment(action)}", {"turn": self.turn} | body)
        except GamenightError:
            self._stale = True
            raise
        return self.events[known:]

    def play(self, move: Callable[["Session"], object]) -> None:
        """Call `move` whenever the caller may act, until the game ends. Ignores late moves."""
        while self.wait_for_turn():
            try:
                move(self)
            except GamenightError as error:
                if error.code not in OVERTAKEN:
                    raise

    def choices(self) -> list[Choice]:
        """The caller's legal moves now, for a client that knows no rules."""
        found = self._connection.get(self._path("choices"))
        return [Choice.model_validate(item | {"turn": found["turn"]}) for item in found["items"]]

    def choose(self, choice: Choice, text: str | None = None) -> list[Event]:
        """Make one of the `choices`. One with a `text_field` needs a `text`."""
        typed = {choice.text_field: text} if choice.text_field else {}
        return self.act(choice.action, **choice.body | given(**typed) | {"turn": choice.turn})

    def follow(self, *, linger: bool = False) -> Iterator[list[Event]]:
        """At each change, give the events that this method has not given yet.

        It ends with the game. With `linger` it goes on while a rematch may still be made.
        """
        with closing(self._connection.stream(f"{self.url}/stream", lambda: self.cursor)) as stream:
            for document in stream:
                self._update(document)
                with self._lock:
                    news, self._followed = self.events[self._followed :], len(self.events)
                    done = self.over and self.cursor >= self.seq and not linger
                yield news
                if done:
                    return

    def refresh(self, *, wait_s: float = 0) -> None:
        """Read the session again, after waiting up to `wait_s` (at most 60) for a change."""
        self._call("GET", self.url, wait=wait_s or None)

    def change_options(self, **options: Any) -> None:
        self._call("PATCH", self.url, {"options": options})

    def change_seat(self, seat: int, *, team: int | None = None, young: bool | None = None) -> None:
        self._call("PATCH", self._path(f"seats/{seat}"), given(team=team, young=young))

    def add_bot(self, level: str = "filler", *, team: int | None = None) -> None:
        self._call("POST", self._path("bots"), given(level=level, team=team))

    def check_in(self) -> None:
        """Say that the caller is ready, at a tournament's table."""
        self._call("POST", self._path("ready"))

    def start(self) -> None:
        self._call("POST", self._path("start"))

    def pause(self) -> None:
        self._call("POST", self._path("pause"))

    def resume(self) -> None:
        self._call("POST", self._path("resume"))

    def abort(self) -> None:
        self._call("POST", self._path("abort"))

    def kick(self, seat: int) -> None:
        self._call("DELETE", self._path(f"seats/{seat}"))

    def leave(self) -> None:
        # In a lobby, seat numbers shift as others go.
        self.refresh()
        if self.you is not None:
            self.kick(self.you)

    def open_rematch(
        self, game: str | None = None, options: Mapping[str, Any] | None = None
    ) -> "Session":
        """A new lobby for the same people. Everyone who asks gets the same one."""
        body = given(game=game, options=options and dict(options))
        lobby = self._connection.call("POST", self._path("rematch"), body, after=0)
        self.rematch = lobby["url"]
        return self._with_all_events(self._connection, lobby)

    def replay(self) -> dict[str, Any]:
        """The record of a game that is over. Saved as JSON, `gamenight verify` checks it."""
        return dict(self._connection.get(self._path("replay")))

    @classmethod
    def _with_all_events(cls, connection: Connection, document: Any) -> Self:
        session = cls._of(connection, document)
        session._catch_up()
        return session

    def _path(self, rest: str) -> str:
        return f"/v1/sessions/{self.id}/{rest}"

    def _call(self, method: str, path: str, body: Any = None, **params: Any) -> None:
        self._update(self._connection.call(method, path, body, after=self.cursor, **params))
        self._stale = False
        self._catch_up()

    def _catch_up(self) -> None:
        """Fetch the remaining events: one reply covers a limited number of changes."""
        while self.cursor < self.seq:
            self._update(self._connection.get(self.url, after=self.cursor))

    def _update(self, document: Any) -> None:
        with self._lock:
            events, cursor = self.events, self.cursor
            events += [Event.model_validate(e) for e in document["events"] if e["seq"] > cursor]
            super()._update(document | {"events": []})
            self.events, self.cursor = events, max(cursor, document["cursor"])
