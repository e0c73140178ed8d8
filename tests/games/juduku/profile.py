from dataclasses import replace

from app.games.juduku import GAME
from app.games.juduku.state import Vote
from tests.kit.profile import Profile


def unread(state, seat):
    reads_ahead = seat == state.master and state.special not in ("choirboy", "dsq")
    return state.phase == "asking" and state.question is not None and not reads_ahead


def sealed(state, seat):
    theirs = [reply for reply in state.replies if reply.text and reply.seat != seat]
    return theirs if state.phase == "answering" else []


def unsigned(state):
    competing = state.phase == "judging" and len(state.replies) > 1 and not state.ending
    return state.replies if competing and not state.options.spoken else ()


def secrets(state, seat):
    return [
        *([state.question] if unread(state, seat) else []),
        *(reply.text for reply in sealed(state, seat)),
        *({"text": reply.text, "seat": reply.seat} for reply in unsigned(state)),
    ]


def disguise(state, seat):
    hidden = sealed(state, seat)
    theirs = [reply.seat for reply in unsigned(state) if reply.seat != seat]
    swapped = dict(zip(theirs, reversed(theirs), strict=True))
    replies = (replace(r, text="Something else") if r in hidden else r for r in state.replies)
    return {
        "question": "Name another question." if unread(state, seat) else state.question,
        "replies": tuple(replace(r, seat=swapped.get(r.seat, r.seat)) for r in replies),
        "votes": tuple(
            vote if vote.judge == seat else Vote(vote.judge, state.replies[0].seat)
            for vote in state.votes
            if state.replies
        ),
    }


def playthrough(Match):
    """A plain card, a Classico, a Cut-and-Switch that steals its point, and a Shotgun."""
    options = {"target": 3, "heatwave": True, "special_rate": 0.5}
    match = Match(GAME, 3, seed="golden 4784", **options)
    match.act(0, "ask")
    match.run_out()

    match.act(1, "ask", seats=[0, 2])
    match.act(0, "answer", text="Socks, soup and my uncle")
    match.act(2, "answer", text="Cheese, cheese and more cheese")
    answers = [answer["text"] for answer in match.view(1)["answers"]]
    match.act(1, "choose", answer=answers.index("Cheese, cheese and more cheese"))
    match.act(2, "give_sip", seat=1)

    match.act(2, "ask")
    match.act(0, "answer", text="A goose, a tuba and Tuesday")
    match.act(1, "judge", accept=True)
    match.act(0, "give_sip", seat=2)

    for text in ("Jam, glue and regret", "Bees, bees and bees", "Me, myself and I"):
        match.act(0, "ask")
        match.act(1, "answer", text=text)
        match.act(0, "judge", accept=True)
    return match


CONTESTS = {"specials": ["classico", "round_for_everyone"], "special_rate": 0.5}

PROFILE = Profile(
    setups=[
        {"seats": 2, "target": 2, "max_turns": 5},
        {"seats": 3, "target": 3, "max_turns": 8, "special_rate": 0.5, "heatwave": True},
        {"seats": 4, "target": 2, "max_turns": 5, "jury": "table", "scapegoat": True, **CONTESTS},
        {"seats": 4, "target": 2, "max_turns": 4, "jury": "table", "spoken": True, **CONTESTS},
        {"seats": 3, "target": 1, "max_turns": 5, "equal_turns": True, "heatwave": True},
    ],
    secrets=secrets,
    disguise=disguise,
    playthrough=playthrough,
    say=lambda match, seat, choice, random: f"Answer {random.getrandbits(48):x}",
)
