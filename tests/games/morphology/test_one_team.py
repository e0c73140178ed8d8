import pytest

from app.engine import Refusal
from tests.games.morphology.tables import begin, lose_turn, match_of, win_turn


def test_a_lone_team_takes_every_turn_and_scores_their_number():
    match = match_of(1, size=3, pads=["play", "play"])
    win_turn(match)
    lose_turn(match)
    win_turn(match)
    assert [event["builder"] for event in match.events(type="turn_started")] == [0, 1, 2]
    assert (match.result["winners"], match.result["reason"]) == ([0, 1, 2], "played")
    assert {standing["score"] for standing in match.result["standings"]} == {3}


def test_it_takes_two():
    with pytest.raises(Refusal, match="This game needs at least 2 players"):
        match_of(1, size=1)


def test_nobody_wins_if_the_frog_does_not_cross():
    match = match_of(1, max_turns=1)
    win_turn(match)
    assert (match.result["winners"], match.result["reason"]) == ([], "turn_limit")


def test_the_game_goes_on_while_two_are_left():
    match = match_of(1, size=3)
    match.leave(0)
    win_turn(match)
    match.leave(1)
    assert (match.result["winners"], match.result["reason"]) == ([], "forfeit")


def test_the_die_lacks_the_faces_that_need_opponents():
    match = match_of(1, pads=["roll"] * 40)
    while not match.over:
        win_turn(match)
    rolled = {event["face"] for event in match.events(type="rolled")}
    assert rolled == {"eyes_closed", "weak_hand", "string_only", "you_pick_5"}


def test_with_no_face_left_a_roll_pad_is_a_play_pad():
    match = match_of(1, pads=["roll"], die_faces=["interception", "everybody_plays"])
    assert (match.view()["twist"], match.view()["phase"]) == (None, "ready")


def test_the_guessers_pick_for_pick_3():
    match = match_of(1, size=3, pads=["pick3"])
    assert match.view()["pickers"] == [1, 2]
    assert match.doc(1)["prompt"] == "Pick piece 1 of 3 that Ada must build with."
    assert match.refused(0, "pick", piece="stick-0") == "not_your_turn"
    begin(match)
    assert len(match.view(0)["allowed"]) == 3


def test_nobody_can_call_a_foul():
    match = match_of(1)
    begin(match)
    assert match.refused(1, "foul") == "not_your_turn"
