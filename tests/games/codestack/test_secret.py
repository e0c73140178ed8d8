"""The base rules and Code Stack 1."""

import pytest
from pydantic import ValidationError

from app.games.codestack import GAME
from tests.games.codestack.positions import guessing, scores_of
from tests.kit.match import Match


def stacks(match, field, seat=None):
    return {stack["seat"]: stack[field] for stack in match.view(seat)["stacks"]}


def test_the_top_disc_is_the_first_letter_and_stands_for_several():
    match = guessing("cat", "act", "bat", "fed", lengths=[3])
    cat = ["green", "green", "pink"]
    assert stacks(match, "discs") == {0: cat, 1: cat, 2: cat, 3: ["yellow"] * 3}


@pytest.mark.parametrize(
    ("word", "code"),
    [
        ("cat", "wrong_length"),
        ("horse", "wrong_length"),
        ("xqzt", "not_a_word"),
        ("c4ke", "not_a_word"),
    ],
)
def test_a_secret_word_is_a_real_word_of_the_agreed_length(word, code):
    assert Match(GAME, 2).refused(0, "stack", word=word) == code


@pytest.mark.parametrize("typed", ["CAFE", " Café ", "cafe\u0301", "ｃａｆｅ", "cafe?", "“Cafe!”"])
def test_a_word_counts_however_it_is_typed(typed):
    match = guessing(typed, "fish")
    assert match.view(0)["your_word"] == "cafe"
    assert match.act(1, "guess", seat=0, word=typed)[0]["right"]


@pytest.mark.parametrize("typed", ["cafe;", "(cafe)", "*cafe*", "« café »", "¡Café!", "cafe。"])
def test_any_punctuation_round_the_right_word_still_earns_the_point(typed):
    match = guessing("cafe", "fish")
    match.act(1, "guess", seat=0, word=typed)
    assert match.view()["scores"] == [0, 1]


@pytest.mark.parametrize("typed", ["", "  ", "?!", "(-)", "a" * 41, "\ufdfa" * 10])
def test_blank_or_endless_text_is_no_word(typed):
    with pytest.raises(ValidationError, match="word"):
        Match(GAME, 2).act(0, "stack", word=typed)


def test_stacks_stay_behind_hands_until_all_are_in():
    match = Match(GAME, 2)
    match.act(0, "stack", word="cake")
    assert match.view(1)["stacks"] == []
    assert match.doc()["waiting_for"] == [1]
    assert match.refused(0, "stack", word="fish") == "not_your_turn"
    assert match.refused(0, "guess", seat=1, word="fish") == "not_your_turn"
    match.act(1, "stack", word="fish")
    assert stacks(match, "word", seat=1) == {0: None, 1: None}


def test_the_exact_word_takes_the_stack_and_a_point():
    match = guessing("cake", "fish", "home")
    (event,) = match.act(2, "guess", seat=0, word="cake")
    assert event.items() >= {"type": "guessed", "seat": 2, "owner": 0, "right": True}.items()
    assert match.view()["scores"] == [0, 0, 1]
    assert stacks(match, "taken_by") == {0: 2, 1: None, 2: None}
    assert stacks(match, "word") == {0: "cake", 1: None, 2: None}


def test_a_guess_names_its_player_so_the_right_word_for_another_stack_is_wrong():
    match = guessing("cake", "fish", "home")
    assert not match.act(2, "guess", seat=1, word="cake")[0]["right"]


def test_only_another_players_stack_that_is_still_there_can_be_guessed():
    match = guessing("cake", "fish", "home")
    assert match.refused(0, "guess", seat=0, word="cake") == "own_stack"
    assert match.refused(0, "guess", seat=3, word="cake") == "invalid"
    match.act(0, "guess", seat=1, word="fish")
    assert match.refused(2, "guess", seat=1, word="fish") == "stack_taken"
    match.act(0, "guess", seat=2, word="home")
    assert match.refused(0, "guess", seat=0, word="cake") == "own_stack"
    match.act(1, "guess", seat=0, word="cake")
    assert match.refused(2, "guess", seat=0, word="cake") == "stack_taken"


def test_a_rival_taking_a_stack_does_not_spoil_a_guess_on_its_way():
    match = guessing("cake", "fish", "home")
    turn = match.doc(0)["turn"]
    match.act(1, "guess", seat=2, word="home")
    assert match.act(0, "guess", seat=1, word="fish", turn=turn)[0]["right"]


def test_play_continues_until_every_word_is_called_and_a_recap_follows():
    match = guessing("cake", "fish")
    match.act(0, "guess", seat=1, word="fish")
    assert match.doc()["waiting_for"] == [1]
    assert match.act(1, "guess", seat=0, word="cake")[-1]["reason"] == "all_taken"
    match.wait(3.9)
    assert match.view()["phase"] == "recap"
    match.wait(0.1)
    view = match.view(0)
    assert (view["phase"], view["round"], view["your_word"]) == ("stacking", 2, None)


def test_an_older_player_needs_the_exact_word_and_waits_after_a_wrong_one():
    match = guessing("cake", "fish")
    assert not match.act(1, "guess", seat=0, word="bake")[0]["right"]
    assert stacks(match, "tried") == {0: ["bake"], 1: []}
    assert (match.view(0)["locked_out"], match.view(1)["locked_out"]) == (False, True)
    match.wait(2.9)
    assert match.refused(1, "guess", seat=0, word="cake") == "locked_out"
    match.wait(0.1)
    assert match.act(1, "guess", seat=0, word="cake")[0]["right"]


def test_the_lockout_can_be_turned_off():
    match = guessing("cake", "fish", lockout_s=0)
    for word in ["bake", "bake", "lion", "cake"]:
        match.act(1, "guess", seat=0, word=word)
    assert match.view()["scores"] == [0, 1]
    assert stacks(match, "tried")[0] == ["bake"]


def test_a_lockout_ends_with_its_round():
    match = guessing("cake", "fish", lockout_s=600, recap_s=0)
    match.act(1, "guess", seat=0, word="bake")
    match.wait(91)
    assert (match.view(1)["round"], match.view(1)["locked_out"]) == (2, False)


def test_text_that_is_no_word_is_not_passed_on_to_the_table():
    match = guessing("cake", "fish")
    assert match.act(1, "guess", seat=0, word="you smell")[0]["private"]
    assert match.events(0, type="guessed") == []


@pytest.mark.parametrize(("word", "right"), [("bake", True), ("caje", False), ("lake", False)])
def test_a_young_player_may_call_any_real_word_that_fits(word, right):
    match = guessing("cake", "horse", young=[1])
    assert match.act(1, "guess", seat=0, word=word)[0]["right"] == right
    assert match.view()["scores"] == [0, right]


@pytest.mark.parametrize(
    ("length", "extra", "word"),
    [(3, 0, "cat"), (3, 1, "cake"), (4, 3, "giraffe"), (7, 3, "elephant"), (8, 1, "elephant")],
)
def test_a_young_player_forms_a_longer_word_of_up_to_eight_letters(length, extra, word):
    match = Match(GAME, 2, young=[1], lengths=[length], young_extra=extra)
    assert [match.view(seat)["length"] for seat in (0, 1)] == [length, len(word)]
    slow = match.fork()
    slow.run_out()
    assert len(slow.view(1)["your_word"]) == len(word)
    match.act(1, "stack", word=word)
    assert match.view(1)["your_word"] == word


def test_the_first_to_seven_points_wins_at_once():
    match = Match(GAME, 3, recap_s=0)
    for _ in range(3):
        for seat, word in enumerate(["cake", "fish", "home"]):
            match.act(seat, "stack", word=word)
        match.act(0, "guess", seat=1, word="fish")
        match.act(0, "guess", seat=2, word="home")
        match.act(1, "guess", seat=0, word="cake")
    match.run_out()
    match.act(0, "guess", seat=1, word=match.view(1)["your_word"])
    assert (match.result["winners"], scores_of(match)) == ([0], {0: 7, 1: 3, 2: 0})
    assert None not in stacks(match, "word").values()


def test_a_slow_player_is_given_a_common_word_and_told_it_alone():
    match = Match(GAME, 2)
    match.act(0, "stack", word="cake")
    match.wait(61)
    (picked,) = match.events(1, type="word_picked")
    assert picked["word"] == match.view(1)["your_word"]
    assert picked["word"] in match.source.words.common(4)
    assert match.events(0, type="word_picked") == []
    assert match.view(0)["your_word"] == "cake"


def test_stacks_unsolved_after_90_seconds_are_revealed_and_score_nothing():
    match = guessing("cake", "fish")
    match.act(0, "guess", seat=1, word="fish")
    match.wait(90)
    assert stacks(match, "word")[0] is None
    match.wait(1)
    assert match.events(type="round_ended")[0]["unsolved"] == [{"seat": 0, "word": "cake"}]
    assert (stacks(match, "word")[0], match.view()["scores"]) == ("cake", [1, 0])
    assert match.refused(1, "guess", seat=0, word="cake") == "too_late"


def test_the_leader_wins_at_the_turn_limit():
    match = guessing("cake", "fish", max_turns=2)
    match.act(1, "guess", seat=0, word="cake")
    match.play_out()
    assert match.view()["round"] == 2
    assert (match.result["winners"], match.result["reason"]) == ([1], "turn_limit")


@pytest.mark.parametrize("stacked", [False, True])
def test_whoever_leaves_before_the_stacks_are_shown_has_none(stacked):
    match = Match(GAME, 3)
    match.act(0, "stack", word="cake")
    match.act(2 if stacked else 1, "stack", word="home")
    match.leave(2)
    if stacked:
        match.act(1, "stack", word="fish")
    assert list(stacks(match, "discs")) == [0, 1]
    assert match.refused(0, "guess", seat=2, word="home") == "no_stack"


def test_a_stack_that_was_shown_can_be_taken_after_its_owner_leaves():
    match = guessing("cake", "fish", "home")
    match.leave(2)
    assert match.act(0, "guess", seat=2, word="home")[0]["right"]


def test_the_last_player_left_wins_by_forfeit():
    match = guessing("cake", "fish")
    match.act(0, "guess", seat=1, word="fish")
    match.leave(0)
    assert (match.result["winners"], match.result["reason"]) == ([1], "forfeit")
