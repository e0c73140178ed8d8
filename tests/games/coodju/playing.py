"""Short ways to set up and play a game of Coodju."""

from app.games.coodju import GAME
from tests.games.coodju.profile import SOURCE
from tests.kit.match import Match, source_of

PAIRS = [0, 0, 1, 1]
FOURS = [0, 0, 0, 0, 1, 1, 1, 1]


def table(seats=PAIRS, how="forward", wow="override", cards=None, **options):
    """A game whose dice always show these faces. OVERRIDE changes nothing unless it is used."""
    options.setdefault("source", source_of(GAME, cards) if cards else SOURCE)
    return Match(GAME, seats, how_faces=[how], wow_faces=[wow], **options)


def begun(*args, **options):
    match = table(*args, **options)
    begin(match)
    return match


def dealt(word, how="forward", clue=None, **options):
    """A round whose every word is this one. Seat 0 reads and seat 1 spells."""
    return begun(how=how, cards=[{"word": word, **(clue or {})}] * 6, **options)


def begin(match, **body):
    return match.act(match.doc()["waiting_for"][0], "begin", **body)


def checked(match):
    """The view of the other team, who see the word."""
    return match.view(match.state.roster.members(1 - match.view()["team"])[0])


def spell(match, tries):
    """Whoever is up spells right for each `+` and wrong for each `-`. Returns who they were."""
    spellers = []
    for mark in tries:
        spellers.append(match.doc()["waiting_for"][0])
        letters = checked(match)["expected"] if mark == "+" else "oops"
        match.act(spellers[-1], "spell", letters=letters)
    return spellers


def play_round(match, tries=""):
    begin(match)
    spell(match, tries)
    match.run_out()


def revealed(match, field="word"):
    return [event[field] for event in match.events(type="word_revealed")]


def shows(match, seat=None, **fields):
    view = match.view(seat)
    shown = {name: view[name] for name in fields}
    assert shown == fields, shown
