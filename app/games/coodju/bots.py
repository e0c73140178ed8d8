"""Bots are told the word, as a person hears it, and then spell it as well as their level."""

from dataclasses import dataclass

from app import engine
from app.engine import Action, Bot, ms
from app.games.coodju.actions import Begin, Pass, Spell
from app.games.coodju.dice import How, twist
from app.games.coodju.letters import letters_of
from app.games.coodju.state import Options
from app.games.coodju.view import View

Observation = engine.Observation[Options, View]

# How much slower and less sure a letter is than when spelling forward.
_EFFORT: dict[How, float] = {
    "forward": 1,
    "vowel": 1.2,
    "consonant": 1.3,
    "skip_a_letter": 1.5,
    "backward": 1.8,
    "outside_in": 2.4,
}


@dataclass(frozen=True, slots=True)
class Speller:
    thinks_s: float
    letter_s: float
    slips: float
    """The chance of going wrong at each letter, when spelling forward."""
    passes: float
    """How often it passes, if it may, on a word that it would get wrong."""

    def pace(self, observation: Observation) -> int | None:
        if observation.view.phase == "ready":
            return ms(min(2 * self.thinks_s, observation.options.wait_s / 10))
        if Spell.name not in _offered(observation):
            return None
        seconds = self.thinks_s + self.letter_s * _effort(observation)
        haste = min(1, observation.options.round_s / 60)
        return max(1, ms(seconds * haste * observation.luck.between("pace", 0.8, 1.2)))

    def move(self, observation: Observation) -> Action | None:
        view, luck, offered = observation.view, observation.luck, _offered(observation)
        if Begin.name in offered:
            return Begin(how="forward") if view.wow == "override" else Begin()
        right = luck.happens("right", (1 - self.slips) ** _effort(observation))
        if Spell.name not in offered or observation.heard is None:
            return None
        if not right and Pass.name in offered and luck.happens("pass", self.passes):
            return Pass()
        letters = letters_of(twist(observation.heard, view.how, observation.options.y_is_vowel))
        if not right:
            letters[luck.below("slip", len(letters))] *= 2
        return Spell(letters="".join(letters))


def _offered(observation: Observation) -> set[str]:
    return {choice.action for choice in observation.choices}


def _effort(observation: Observation) -> float:
    return len(letters_of(observation.heard or "")) * _EFFORT[observation.view.how]


_LEVELS = {
    "filler": Speller(thinks_s=2, letter_s=0, slips=0.015, passes=0),
    "easy": Speller(thinks_s=3, letter_s=0.5, slips=0.04, passes=0),
    "hard": Speller(thinks_s=1.5, letter_s=0.25, slips=0.008, passes=0.7),
}
BOTS = {level: Bot(speller.pace, speller.move) for level, speller in _LEVELS.items()}
