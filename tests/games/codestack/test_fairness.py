"""The options that make a game fair to people, and to children."""

import pytest

from app.games.codestack import GAME
from tests.games.codestack.positions import LIKE_GOOD, guessing, racing
from tests.kit.match import Match


def test_of_two_players_only_the_quicker_scores_when_the_last_stack_is_spared():
    match = guessing("cake", "home", spare_last_stack=True)
    *_, ended = match.act(1, "guess", seat=0, word="cake")
    assert (ended["scores"], ended["unsolved"]) == ([0, 1], [{"seat": 1, "word": "home"}])
    assert ended["text"].startswith("Round 1 is over: the last stack is spared.")
    assert match.refused(0, "guess", seat=1, word="home") == "not_your_turn"


def test_three_players_race_for_two_stacks():
    match = guessing("cake", "home", "frog", spare_last_stack=True)
    match.act(1, "guess", seat=0, word="cake")
    assert match.view()["phase"] == "guessing"
    match.act(0, "guess", seat=2, word="frog")
    assert (match.view()["phase"], match.view()["scores"]) == ("recap", [1, 1, 0])


@pytest.mark.parametrize("text", ["gmmd", "xyzzy"])
def test_a_call_that_is_no_word_costs_that_seat_a_wait(text):
    match = racing(LIKE_GOOD, miss_s=3)
    match.act(0, "call", word=text)
    doc = match.doc(0)
    assert (doc["prompt_code"], doc["view"]["locked_out"]) == ("locked_out", True)
    assert doc["deadline"]["remaining_ms"] == 3000
    assert {match.refused(0, "call", word="good"), match.refused(0, "done")} == {"locked_out"}
    match.act(1, "call", word="home")
    match.wait(3)
    match.act(0, "call", word="good")
    assert match.view()["scores"] == [1, 1]


def test_a_real_word_costs_no_wait_and_by_default_nothing_does():
    match = racing(LIKE_GOOD, miss_s=3)
    for word in ("good", "good", "cake"):
        match.act(0, "call", word=word)
        assert not match.view(0)["locked_out"]
    match = racing(LIKE_GOOD)
    match.act(0, "call", word="gmmd")
    assert not match.view(0)["locked_out"]


def test_a_wait_ends_with_its_round():
    match = racing(LIKE_GOOD, miss_s=600, recap_s=0)
    match.act(0, "call", word="gmmd")
    match.wait(46)
    assert (match.view()["round"], match.doc(0)["actions"]) == (2, ["call", "done"])


@pytest.mark.parametrize(
    ("options", "lengths"),
    [
        ({"young": [0, 1], "young_start": True}, [3, 3]),
        ({"young": [0, 1], "young_start": True, "mode": "race"}, [3, 3]),
        ({"young": [0, 1], "young_start": True, "lengths": [6]}, [6, 6]),
        ({"young": [0], "young_start": True, "bots": {1: "easy"}}, [3, 3]),
        ({"young": [0], "young_start": True}, [5, 4]),
        ({"young": [0, 1]}, [5, 5]),
    ],
)
def test_a_table_of_children_starts_with_three_letters_if_asked(options, lengths):
    match = Match(GAME, 2, **options)
    assert [match.view(seat)["length"] for seat in match.seats] == lengths
