"""`equal_turns`, in the three games where sides take turns."""

from tests.games.coodju.playing import play_round, table
from tests.games.juduku.tables import plain, put_question
from tests.games.morphology.tables import begin, lose_turn, match_of, rolling, win_turn


def turns_left(match):
    return [event["turns_left"] for event in match.events(type="no_winner_yet")]


def outcome(match):
    return match.result and (match.result["winners"], match.result["reason"])


def coodju(*rounds, **options):
    match = table(**{"target": 2, "everyone_plays": False, "equal_turns": True} | options)
    for tries in rounds:
        play_round(match, tries)
    return match


def test_coodjus_second_team_gets_its_round_and_may_overtake():
    assert outcome(coodju("++", equal_turns=False)) == ([0, 1], "played")
    assert (outcome(coodju("++")), turns_left(coodju("++"))) == (None, [1])
    assert outcome(coodju("++", "+")) == ([0, 1], "played")
    assert outcome(coodju("++", "+++")) == ([2, 3], "played")


def test_coodju_plays_on_from_a_tie_for_a_round_each():
    assert outcome(coodju("++", "++", "+")) is None
    assert outcome(coodju("++", "++", "+", "")) == ([0, 1], "played")


def test_coodju_still_waits_until_everyone_has_played():
    assert outcome(coodju("++", "", "", everyone_plays=True)) is None
    assert outcome(coodju("++", "", "", "", everyone_plays=True)) == ([0, 1], "played")


def test_the_turn_limit_waits_for_the_end_of_the_round():
    assert outcome(coodju("+", max_turns=1)) is None
    assert outcome(coodju("+", "", max_turns=1)) == ([0, 1], "turn_limit")
    assert outcome(coodju("++", "++", max_turns=1)) == ([], "turn_limit")


def juduku(*verdicts, seats=3):
    """Seat 1 is asked first, and seat 0 last."""
    match = plain(seats, target=1, equal_turns=True)
    for accept in verdicts:
        put_question(match, accept=accept)
    return match


def test_juduku_ends_when_every_seat_has_been_asked():
    match = juduku(True, False, False)
    assert (outcome(match), turns_left(match)) == (([1], "played"), [2, 1])
    assert match.events(type="no_winner_yet")[0]["text"] == (
        "The goal is reached, but the round has 2 more turns."
    )


def test_after_a_tie_in_juduku_everybody_plays_another_round():
    match = juduku(True, True, False, False, True, True)
    assert (outcome(match), turns_left(match)) == (([2], "played"), [2, 1, 0, 2, 1])


def test_a_leaver_is_owed_no_turn():
    match = juduku(True, seats=4)
    match.leave(3)
    put_question(match, accept=False)
    put_question(match, accept=False)
    assert outcome(match) == ([1], "played")


def test_a_leader_who_leaves_has_not_won():
    match = juduku(True)
    match.leave(1)
    put_question(match, accept=False)
    assert outcome(match) is None


def test_morphologys_round_begins_with_the_team_that_started():
    match = match_of(3, pads=["play"], teams_by_youngest=[1], equal_turns=True)
    win_turn(match)
    lose_turn(match)
    assert (outcome(match), match.view()["team"]) == (None, 0)
    lose_turn(match)
    assert (outcome(match), turns_left(match)) == (([1, 4], "played"), [2, 1])


def test_tied_frogs_play_off_as_on_the_last_pad():
    match = match_of(pads=["pick3"], equal_turns=True)
    win_turn(match)
    win_turn(match)
    assert (match.view()["frogs"], match.view()["twist"]) == ([1, 1], "pick3")
    lose_turn(match)
    win_turn(match)
    assert (outcome(match), match.view()["frogs"]) == (([1, 3], "played"), [1, 2])
    assert [event["play_off"] for event in match.events(type="frog_moved")] == [False, False, True]


def test_a_frog_that_has_crossed_gains_nothing_in_another_teams_turn():
    match = rolling("interception", pads=["roll"], equal_turns=True)
    win_turn(match)
    word = begin(match)
    match.run_out()
    match.act(0, "guess", word=word)
    assert (match.view()["frogs"], len(match.events(type="frog_held"))) == ([1, 0], 1)


def test_a_lone_team_waits_for_nobody():
    match = match_of(1, pads=["play"], equal_turns=True)
    win_turn(match)
    assert outcome(match) == ([0, 1], "played")
