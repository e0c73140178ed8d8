"""When an `easy` or `hard` bot moves, and which kind of move it makes."""

from dataclasses import dataclass

from app.engine import Action, ms
from app.games.juduku.bots import answering, filler, judging
from app.games.juduku.bots.filler import Observation
from app.games.juduku.state import LastAsked

_PRINTED_CLOCK_S = 8
"""On a shorter clock than the rulebook's, bots speed up in proportion."""
_LONGEST_MISS_S = 60
"""On a longer clock no bot is late, since the table would have to sit it out."""
_PAST_ANY_GRACE_MS = 5000
_READING_MS = 2500
"""How long an answer stays up before a bot rules on it, so that people can read it."""


@dataclass(frozen=True, slots=True)
class Level:
    thinks_s: tuple[float, float]
    """The least and the most time that it takes over an answer that comes in time."""
    too_late: float
    """The share of questions for which it runs out of time."""

    def pace(self, observation: Observation) -> int:
        view, options = observation.view, observation.options
        if options.spoken or view.phase not in ("answering", "judging"):
            return filler.pace(observation)
        if view.phase == "judging":
            return min(_READING_MS, observation.remaining_ms // 4)
        if options.answer_s <= _LONGEST_MISS_S and observation.luck.happens("late", self.too_late):
            return observation.remaining_ms + _PAST_ANY_GRACE_MS
        haste = min(1, options.answer_s / _PRINTED_CLOCK_S)
        return ms(haste * observation.luck.between("pace", *self.thinks_s))

    def move(self, observation: Observation) -> Action | None:
        view, last = observation.view, observation.memory
        if view.phase not in ("answering", "judging"):
            return filler.move(observation)
        assert isinstance(last, LastAsked)
        if observation.seat in view.answerers:
            return answering.answer(observation, last)
        return judging.rule(observation, last)
