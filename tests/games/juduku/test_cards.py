"""The option `cards`: family, cheeky or mixed."""

import pytest

from app import content
from app.games.juduku import GAME
from tests.games.juduku.tables import plain
from tests.kit.match import source_of

DECK = content.built_in(GAME).deck.cards
FAMILY = {card.question for card in DECK if not card.cheeky}
CHEEKY = {card.question for card in DECK if card.cheeky}


def asked(match):
    """The questions of a game in which nobody answers."""
    match.play_out()
    return [event["question"] for event in match.events(type="asked")]


def test_the_family_set_is_the_default():
    assert set(asked(plain(max_turns=60))) <= FAMILY


def test_the_cheeky_set_is_dealt_whole_before_any_of_it_comes_again():
    questions = asked(plain(cards="cheeky", max_turns=len(CHEEKY) + 5))
    assert set(questions[: len(CHEEKY)]) == set(questions) == CHEEKY


def test_mixed_deals_from_both_sets():
    questions = set(asked(plain(cards="mixed", max_turns=60)))
    assert questions & FAMILY
    assert questions & CHEEKY


@pytest.mark.parametrize("cards", ["cheeky", "mixed"])
def test_a_table_with_a_child_gets_the_family_set_even_after_the_child_leaves(cards):
    match = plain(cards=cards, young=[2], max_turns=60)
    assert match.doc()["options"]["cards"] == "family"
    match.leave(2)
    assert set(asked(match)) <= FAMILY


@pytest.mark.parametrize("cards", ["family", "cheeky", "mixed"])
def test_a_custom_deck_is_played_whole(cards):
    questions = [f"Question {n}?" for n in range(6)]
    source = source_of(GAME, [{"question": question} for question in questions])
    assert sorted(asked(plain(cards=cards, source=source, max_turns=6))) == questions


def test_a_replay_records_the_question_and_not_the_bots_answers():
    match = plain(cards="cheeky")
    (lookup,) = match.moves[0].lookups
    assert lookup.found == {"question": match.view(0)["question"]}
