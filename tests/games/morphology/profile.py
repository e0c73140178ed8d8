from dataclasses import replace

from app.games.morphology import GAME
from app.games.morphology.cards import Card
from tests.kit.match import source_of
from tests.kit.profile import Profile

# The built-in deck has words, such as `table` and `clock`, that the game says for other reasons.
CARDS = [{"word": f"zebra{n}", "synonyms": [f"okapi{n}"]} for n in range(60)]
SHORT = {"source": source_of(GAME, CARDS), "build_s": 3}


def building(state, seat):
    return seat in [state.morphologists[build.team] for build in state.builds]


def blind(state, seat):
    in_the_dark = not state.options.spectators_see if seat is None else building(state, seat)
    return state.twist == "eyes_closed" and in_the_dark


def secrets(state, seat):
    if state.ending or not state.card:
        return []
    positions = [{"type": "arranged"}, {"rotation": 0}] if blind(state, seat) else []
    words = [] if building(state, seat) else [state.card.word]
    return [*positions, *words, *state.card.synonyms]


def disguise(state, seat):
    if state.ending or not state.card:
        return {}
    word = state.card.word if building(state, seat) else "something else"
    fields = {"card": Card(word=word, synonyms=["another thing"], hard=True)}
    if blind(state, seat):
        (build,) = state.builds
        moved = {"x": 1, "y": 2, "points": ((3, 4), (5, 6))}
        pieces = tuple(piece.model_copy(update=moved) for piece in build.pieces)
        fields["builds"] = (replace(build, pieces=pieces),)
    return fields


def say(match, seat, choice, random):
    word, roll = match.state.card.word, random.random()
    return word if roll < 0.4 else word.replace("eb", "be") if roll < 0.6 else "a muddle"


def unlisted(match, seat, random):
    doc = match.doc(seat)
    if "arrange" not in doc["actions"]:
        return
    for id in random.choices(doc["view"]["allowed"], k=3):
        x, y = random.randrange(1001), random.randrange(1001)
        place = {"points": [[x, y], [500, 500]]} if id == "string-0" else {"x": x, "y": y}
        yield "arrange", {"pieces": [{"id": id, **place}]}
    yield "arrange", {"remove": [id]}


def playthrough(Match):
    """Ada and Cy win a short track against Bo and Di, who call a foul and build blind."""
    pads = ["roll", "pick3"]
    match = Match(GAME, [0, 1, 0, 1], seed="golden", pads=pads, die_faces=["eyes_closed"])
    match.act(0, "begin")
    match.act(0, "arrange", pieces=[{"id": "ring-0", "x": 500, "y": 200}])
    match.act(2, "guess", word="doughnut")
    match.act(0, "nod", signal="colder")
    match.wait(5)
    match.act(1, "foul")
    match.act(3, "rule", upheld=True)
    match.act(2, "rule", upheld=False)
    match.act(2, "guess", word=f"The {match.view(0)['word']}!")

    match.act(1, "begin")
    match.run_out()

    for seat, piece in [(1, "cube-0"), (3, "string-0"), (1, "person-2")]:
        match.act(seat, "pick", piece=piece)
    match.act(2, "begin")
    match.act(2, "arrange", pieces=[{"id": "string-0", "points": [[100, 800], [500, 200]]}])
    match.act(0, "guess", word=match.view(2)["word"])
    return match


FRIENDLY = {"vote_s": 2} | dict.fromkeys(
    ["equal_turns", "lenient", "spectators_see", "young_first"], True
)
THREE = [0, 1, 2, 0, 1, 2, 0]
PROFILE = Profile(
    setups=[
        {"seats": [0, 1, 0, 1], "pads": ["play", "roll", "pick3"], "max_turns": 6, **SHORT},
        {"seats": [0, 1, 0, 1, 0], "pads": ["pick3"], "max_turns": 3, "spoken": True, **SHORT},
        *(
            {"seats": THREE, "teams": 3, "pads": ["roll"] * 2, "max_turns": turns, **SHORT}
            | {"die_faces": faces, "spoken": spoken, "give_up": True}
            for faces, turns, spoken in [
                (["everybody_plays"], 1, False),
                (["interception"], 2, True),
                (["eyes_closed", "weak_hand"], 2, False),
            ]
        ),
        {"seats": [0, 0, 0], "teams": 1, "pads": ["roll", "pick3"], "max_turns": 4, **SHORT},
        {"seats": [0, 1, 0, 1], "pads": ["roll"], "die_faces": ["eyes_closed"], "max_turns": 3}
        | {"young": [3], **FRIENDLY, **SHORT},
    ],
    secrets=secrets,
    disguise=disguise,
    playthrough=playthrough,
    say=say,
    unlisted=unlisted,
    trusts_spectators=lambda state: state.options.spectators_see,
)
