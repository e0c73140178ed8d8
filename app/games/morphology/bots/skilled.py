"""The `easy` and `hard` bots: what each does in each phase, and when."""

from dataclasses import dataclass
from itertools import islice
from math import dist

from app.engine import Action, ms
from app.games.morphology.actions import Arrange, Begin, GiveUp, Guess, Nod, Pick, Placement, Rule
from app.games.morphology.bots import guessing, planning
from app.games.morphology.bots.library import Library
from app.games.morphology.bots.notation import Sculpture
from app.games.morphology.bots.turn import (
    Seen,
    any_person,
    is_hurried,
    is_out_of_tries,
    own_guesses,
    own_table,
)
from app.games.morphology.cards import library_pile
from app.games.morphology.pieces import Placed
from app.games.morphology.rules import MISSES_KEPT_FOR_BOTS, PACE_MS
from app.games.morphology.view import Table

_HURRIED_BUILD_MS = 1500
# Long enough for a hurried builder to finish, and then for it to nod between two guesses.
_HURRIED_FIRST_GUESS_MS, _GUESS_AGAIN_MS = _HURRIED_BUILD_MS + 500, PACE_MS + 200
_IN_PLACE = 100
"""A piece that is this near its aim was laid there, even if it slipped."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Level:
    lays_ms: int
    shake: int
    """How far out of place it may lay a piece."""
    thinks_ms: int
    ideas: int
    """It guesses any of its so many best ideas."""
    holds_back: float
    """The share of the clock for which it leaves another bot's build to the people in the turn."""
    generous: bool
    """Whether it picks good pieces for its rivals."""

    def pace(self, seen: Seen) -> int | None:
        options, view, roster = seen.options, seen.view, seen.roster
        match view.phase:
            case "picking" if any_person(seen, view.pickers):
                return min(10_000, ms(options.wait_s) // 2)
            case "ready" if any_person(seen, roster.present):
                # The last turn's word and table are shown only until the next one begins.
                return min(2000, ms(options.wait_s) // 2)
            case "picking" | "ready" | "ruling":
                return min(200, ms(options.wait_s) // 10)
            case "intercepting" if view.intercepting == roster.side_of(seen.seat):
                if any_person(seen, roster.members(roster.side_of(seen.seat))):
                    return ms(options.intercept_s) * 4 // 5
                return min(1000, ms(options.intercept_s) // 4)
            case "building" if table := own_table(seen):
                if seen.seat in view.builders:
                    return self._building_pace(seen, table)
                return self._guessing_pace(seen, table)
        return None

    def move(self, seen: Seen) -> Action | None:
        match seen.view.phase:
            case "picking":
                return Pick(piece=self._pick(seen))
            case "ready":
                return Begin()
            case "ruling":
                return Rule(upheld=False)
            case "intercepting":
                return self._guess(seen, seen.view.tables[0])
        if (table := own_table(seen)) is None:
            return None
        if seen.seat in seen.view.builders:
            return self._build(seen, table, self._plan(seen))
        return None if is_out_of_tries(seen) else self._guess(seen, table)

    def _pick(self, seen: Seen) -> str:
        table, pool = own_table(seen), seen.view.pool
        if table is None and not self.generous:
            return seen.luck.pick("piece", pool)
        return planning.favourite(pool, (table or seen.view.tables[0]).picked)

    # Building

    def _plan(self, seen: Seen) -> Sculpture:
        """The same at every move of a turn."""
        if (subject := _library(seen).find(seen.view.word or "")) is None:
            return ()
        seed = f"{seen.seed} {seen.view.number}"
        return planning.plan(subject, seen.view.allowed, self.shake, seed)

    def _building_pace(self, seen: Seen, table: Table) -> int | None:
        plan = self._plan(seen)
        if self._build(seen, table, plan) is None:
            return None
        if own_guesses(seen):
            return PACE_MS  # Its last move may have been a nod.
        in_all = ms(seen.options.build_s) // 4
        if is_hurried(seen):
            in_all = min(in_all, _HURRIED_BUILD_MS)
        return min(self.lays_ms, in_all // max(1, len(plan)))

    def _build(self, seen: Seen, table: Table, plan: Sculpture) -> Action | None:
        library, guesses = _library(seen), own_guesses(seen)
        subject = library.find(seen.view.word or "")
        if not subject or not plan or is_out_of_tries(seen):
            return GiveUp()
        step = _next_step(table, plan)
        # While it builds it nods at only some guesses, or quick guessers would leave it no time.
        if guesses and not guesses[-1].nod and not (step and seen.luck.happens("busy", 0.5)):
            return Nod(signal=guessing.nod_at(library, guesses[-1].word, subject))
        return step

    # Guessing

    def _guessing_pace(self, seen: Seen, table: Table) -> int | None:
        clock, guessed = ms(seen.options.build_s), bool(own_guesses(seen))
        if not table.pieces or is_out_of_tries(seen):
            return None
        if is_hurried(seen):
            return _GUESS_AGAIN_MS if guessed else min(_HURRIED_FIRST_GUESS_MS, clock // 2)
        waits = max(min(self.thinks_ms, clock // 4), _GUESS_AGAIN_MS if guessed else 0)
        team = seen.roster.members(table.team)
        if any_person(seen, set(team) & set(seen.view.builders)):
            return waits
        return max(waits, seen.remaining_ms - int(clock * (1 - self.holds_back)))

    def _guess(self, seen: Seen, table: Table) -> Guess | None:
        options, view = seen.options, seen.view
        if len(view.guesses) >= MISSES_KEPT_FOR_BOTS:
            return None  # It can no longer tell what has been tried.
        pile = library_pile("mixed")
        if options.deck_id is None:
            pile = library_pile(options.words, view.twist)
        ideas = guessing.ideas(_library(seen), table.pieces, view.guesses, pile)
        best = list(islice(ideas, self.ideas))
        return Guess(word=seen.luck.pick("idea", best)) if best else None


def _library(seen: Seen) -> Library:
    assert isinstance(seen.library, Library)
    return seen.library


def _next_step(table: Table, plan: Sculpture) -> Arrange | None:
    """Clears away what a builder who left had laid, and then lays the plan's next piece."""
    lying = {piece.id: piece for piece in table.pieces}
    aims = {aim.id: aim for aim in plan}
    for id in (*lying, *table.unseen):
        if id not in aims:
            return Arrange(remove=(id,))
    for layer, aim in enumerate(plan):
        in_place = aim.id in lying and dist(_start(lying[aim.id]), _start(aim)) < _IN_PLACE
        if not in_place and aim.id not in table.unseen:
            place = aim.model_dump(exclude={"layer"}, exclude_none=True)
            return Arrange(pieces=(Placement(**place, layer=layer),))
    return None


def _start(piece: Placed) -> tuple[float, float]:
    return piece.points[0] if piece.points else (piece.x or 0, piece.y or 0)


EASY = Level(lays_ms=1500, shake=8, thinks_ms=5000, ideas=4, holds_back=1 / 2, generous=True)
HARD = Level(lays_ms=1000, shake=3, thinks_ms=3500, ideas=1, holds_back=1 / 3, generous=False)
