"""A table without a server: the real rules, driven in game time."""

import copy
import json
from dataclasses import replace

import pytest
from pydantic_core import to_json

from app import content
from app.engine import Chance, ContentSource, Deck, Refusal, WordList, ms
from app.table import alarms, bots, document, lobby, playing
from app.table.document import Now, Person
from app.table.saving import Entry
from app.table.table import DAY_MS, Occasion, Seat, Terms

NAMES = "Ada Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lu Max Ned Oz Pia".split()  # noqa: SIM905
HOST = "host"


def shelf_of(game, cards=None, words=None):
    """The built-in content, but for a custom deck (of dicts) or a word list."""
    shelf = content.shelf(game)
    deck = Deck(map(game.card_type.model_validate, cards), custom=True) if cards else shelf.deck
    return ContentSource(deck, WordList(words, words) if words else shelf.words)


class Match:
    """A started game. `seats` is a number, or a list that gives each seat's team."""

    def __init__(self, game, seats, *, young=(), bots=None, seed="test", shelf=None, **options):
        self.game, self.shelf = game, shelf or content.shelf(game)
        self.now, self.log, self.moves, self.script = 0, (), (), ()
        self.refused_bots = ()
        teams = [None] * seats if isinstance(seats, int) else seats
        levels = bots or {}
        sitting = [
            Seat(None if n in levels else f"p{n}", team, n in young, levels.get(n))
            for n, team in enumerate(teams)
        ]
        self.people = {f"p{n}": Person(NAMES[n % 16]) for n in range(len(teams))}
        terms = Terms(maker=HOST, seed=seed)
        chosen = game.options_type.model_validate(options)
        self.take(lobby.open_table("id", "CODE", game, chosen, terms, sitting, 0))
        self.take(playing.start(self.table, HOST, self.occasion))

    @property
    def occasion(self):
        return Occasion(self.now, self.shelf, idle_ms=30 * DAY_MS)

    @property
    def state(self):
        return self.table.play.state

    @property
    def over(self):
        return self.table.status == "finished"

    @property
    def seats(self):
        return range(len(self.table.seats))

    def take(self, step):
        self.table = replace(step.table, seq=len(self.log) + 1)
        self.log += (Entry(self.table.seq, self.now, step.announcements),)
        self.moves += tuple(step.moves)

    def fork(self):
        return copy.copy(self)

    def rig(self, **fields):
        """Set up a position that would take long to reach."""
        play = replace(self.table.play, state=replace(self.state, **fields))
        self.table = replace(self.table, play=play)

    # Moving

    def act(self, seat, action, /, **body):
        """Returns the events of this move, as its seat sees them."""
        move = self.game.action(action).model_validate(body)
        self.take(playing.act(self.table, f"p{seat}", move, self.occasion))
        self.script += (("act", (seat, action), body),)
        return self.events(seat, after=self.table.seq - 1)

    def refused(self, seat, action, /, **body):
        """The code with which this move is refused."""
        with pytest.raises(Refusal) as refusal:
            self.act(seat, action, **body)
        return refusal.value.code

    def leave(self, seat):
        self.take(playing.leave(self.table, f"p{seat}", seat, self.occasion))
        self.script += (("leave", (seat,), {}),)

    def wait(self, seconds):
        """Let time pass. Clocks run out and bots move, as on a server."""
        until = self.now + ms(seconds)
        while not self.over and alarms.wake_at(self.table) <= until:
            self._wake()
        self.now = until
        self.script += (("wait", (seconds,), {}),)

    def run_out(self):
        """Skip to the end of the next clock."""
        self.wait(max(0, alarms.next_alarm(self.table).uptime - self.now) / 1000)

    def play_out(self):
        """Leave the rest of the game to the clocks and the bots."""
        for _ in range(100_000):
            if self.over:
                return
            self._wake()
        raise AssertionError("the game does not end")

    def _wake(self):
        self.now = max(self.now, alarms.wake_at(self.table))
        alarm = alarms.next_alarm(self.table)
        if alarm.uptime <= self.now:
            return self.take(alarms.ring(self.table, alarm, self.occasion))
        _, seat = alarms.next_bot(self.table)
        luck = Chance(f"bot {self.table.terms.seed} {self.table.seq}")
        sight = bots.sight(self.table, self.table.play, seat, self.now, self.shelf, luck)
        action = self.game.bots[self.table.seats[seat].bot].move(sight)
        step = alarms.move_bot(self.table, seat, action, self.occasion)
        if action and not step.moves:
            self.refused_bots += ((seat, action),)
        return self.take(step)

    # Looking. Everything comes as the JSON that a client would get; no seat is a spectator.

    def doc(self, seat=None, after=None):
        entries = () if after is None else self.log[after:]
        now = Now(self.now, self.now)
        return _json(document.document(self.table, self._point(seat), self.people, now, entries))

    def view(self, seat=None):
        return self.doc(seat)["view"]

    def events(self, seat=None, after=0, type=None):
        return [e for e in self.doc(seat, after)["events"] if type in (None, e["type"])]

    def choices(self, seat):
        return _json(document.choices(self.table, self._point(seat), self.people))["items"]

    @property
    def result(self):
        return self.doc()["result"]

    def _point(self, seat):
        return document.Standpoint(you=seat)


def _json(value):
    return json.loads(to_json(value))
