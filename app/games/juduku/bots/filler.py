"""The filler bot. It answers with three random things, and judges at random."""

from app import engine
from app.engine import Action, Chance, ms
from app.games.juduku.actions import Answer, Ask, Choose, GiveSip, Judge
from app.games.juduku.events import ShownAnswer
from app.games.juduku.state import Options
from app.games.juduku.view import View

Observation = engine.Observation[Options, View]

_BUTTONS: dict[str, type[Action]] = {action.name: action for action in (Ask, Choose, GiveSip)}
_THINGS = (
    *("a damp sock", "an angry goose", "cold gravy", "a tuba", "my landlord", "half a pickle"),
    *("a garden gnome", "glitter", "a rubber chicken", "Tuesday", "a tiny hat", "warm cheese"),
)
_ACCEPTS = 0.75


def pace(observation: Observation) -> int:
    if observation.options.spoken and observation.view.phase == "answering":
        # It cannot hear when the speaker has finished, so it leaves them all their time.
        return observation.remaining_ms + min(500, ms(observation.options.wait_s) // 4)
    return min(500, observation.remaining_ms // 4)


def move(observation: Observation) -> Action:
    choice = observation.luck.pick("choice", observation.choices)
    if choice.action == Judge.name and observation.options.spoken:
        return Judge(accept=is_trusted(observation.view.answers[0], observation))
    if choice.action == Judge.name:
        return Judge(accept=observation.luck.happens("accept", _ACCEPTS))
    if choice.action != Answer.name:
        return _BUTTONS[choice.action](**choice.body)
    things = random_things(3, observation.luck)
    # A Cut-and-Switch refuses a repeated answer, so the card's number is added to make it new.
    again = observation.view.special == "cut_and_switch"
    return Answer(text=f"Take {observation.view.card}: {things}" if again else things)


def is_trusted(spoken: ShownAnswer, observation: Observation) -> bool:
    """A bot cannot hear a spoken answer. It trusts a person, and knows that a bot said nothing."""
    return spoken.seat is not None and observation.roster[spoken.seat].bot is None


def random_things(count: int, luck: Chance) -> str:
    *first, last = luck.sample("things", _THINGS, count)
    return f"{', '.join(first)} and {last}" if first else last
