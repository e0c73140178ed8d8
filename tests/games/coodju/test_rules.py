"""The rulebook, section by section."""

import pytest
from pydantic import ValidationError

from app.engine import Refusal
from app.games.coodju import GAME
from tests.games.coodju.playing import (
    FOURS,
    PAIRS,
    begin,
    begun,
    checked,
    play_round,
    revealed,
    shows,
    spell,
    table,
)
from tests.games.coodju.profile import SOURCE
from tests.kit.match import Match

CARD = "++++++"

# Getting ready


def test_a_team_needs_a_reader_and_a_speller_unless_no_player_reads():
    with pytest.raises(Refusal) as refusal:
        table([0, 0, 1])
    assert refusal.value.code == "not_enough_players"
    shows(table([0, 1], reader="clue"), phase="ready", team=0, reader=None, speller=0)


def test_the_teams_take_turns_and_the_reader_changes_every_round():
    match, rounds = table([1, 0, 1, 0, 0]), []
    for _ in range(8):
        rounds.append((match.view()["team"], match.view()["reader"]))
        play_round(match)
    assert rounds == [(0, 1), (1, 0), (0, 3), (1, 2), (0, 4), (1, 0), (0, 1), (1, 2)]


def test_both_dice_are_rolled_every_round_and_every_face_comes_up():
    match = Match(GAME, PAIRS, source=SOURCE, max_turns=60)
    match.play_out()
    rolls = match.events(type="dice_rolled")
    assert len(rolls) == 60
    assert len({roll["how"] for roll in rolls}) == len({roll["wow"] for roll in rolls}) == 6


def test_the_reader_starts_the_clock():
    match = table()
    match.wait(10)
    assert [match.refused(seat, "begin") for seat in (1, 2)] == ["not_your_turn"] * 2
    assert match.refused(1, "spell", letters="a") == "not_your_turn"
    match.act(0, "begin")
    assert match.doc()["deadline"]["remaining_ms"] == 60_000


def test_a_round_that_nobody_begins_begins_as_rolled():
    match = table(how="vowel", wait_s=5)
    match.wait(5.3)
    shows(match, phase="spelling", how="vowel")
    assert match.refused(0, "begin") == "too_late"


# How to play


def test_a_right_spelling_brings_the_next_word_and_speller_across_cards():
    match = begun(FOURS)
    assert match.refused(2, "spell", letters="a") == "not_your_turn"
    assert spell(match, CARD + "++") == [1, 2, 3, 1, 2, 3, 1, 2]
    assert len(set(revealed(match))) == 8
    shows(match, position=2)


def test_a_wrong_spelling_brings_the_next_speller_and_the_word_stays():
    match = begun(FOURS)
    word = checked(match)["word"]
    assert spell(match, "--") == [1, 2]
    shows(match, 0, word=word, missed=[1, 2], position=0)
    assert spell(match, "++") == [3, 1]
    shows(match, round_points=2, bonus_open=True, missed=[])


def test_a_word_that_every_speller_has_missed_is_dead():
    match = begun(FOURS)
    assert spell(match, "+---") == [1, 2, 3, 1]
    assert revealed(match, "outcome") == ["won", "dead"]
    shows(match, position=2, speller=2, round_points=1, bonus_open=False)


def test_a_lone_speller_has_one_try():
    match = begun()
    assert spell(match, "-+") == [1, 1]
    assert revealed(match, "outcome") == ["dead", "won"]


def test_a_spelling_after_the_time_is_too_late():
    match = begun()
    letters = checked(match)["expected"]
    match.wait(60.25)
    assert match.fork().act(1, "spell", letters=letters)[0]["right"]
    match.wait(0.001)
    assert match.refused(1, "spell", letters=letters) == "too_late"


# Scoring


def test_a_card_is_five_words_of_1_and_a_bonus_word_of_5_added_when_time_is_up():
    match = begun()
    spell(match, CARD + "+")
    assert revealed(match, "points") == [1, 1, 1, 1, 1, 5, 1]
    shows(match, scores=[0, 0], round_points=11)
    match.run_out()
    shows(match, scores=[11, 0], round_points=0, phase="ready", team=1, position=0)


@pytest.mark.parametrize("tries", ["-++++", "++-++", "++++-"])
def test_a_dead_word_costs_that_card_its_bonus_word(tries):
    match = begun()
    spell(match, tries)
    shows(match, position=0, bonus_open=True, round_points=4)
    spell(match, CARD)
    shows(match, round_points=14)


def test_a_dead_bonus_word_costs_only_itself():
    match = begun()
    spell(match, "+++++-")
    shows(match, position=0, bonus_open=True, round_points=5)


# The WOW! die


def test_double_time_gives_two_minutes():
    assert begun(wow="double_time").doc()["deadline"]["remaining_ms"] == 120_000


def test_dock_em_on_the_first_roll_starts_the_other_team_below_zero():
    match = table(wow="dock_em")
    play_round(match, CARD + "++")
    shows(match, scores=[12, -12])
    play_round(match, "+++")
    shows(match, scores=[9, -9])


def test_override_lets_the_team_pick_any_how():
    match = table(wow="override")
    assert len({choice["body"]["how"] for choice in match.choices(0)}) == 6
    begin(match, how="backward")
    assert checked(match)["expected"] == checked(match)["word"][::-1]


def test_without_override_there_is_no_pick():
    assert table(wow="pass").refused(0, "begin", how="vowel") == "no_override"


@pytest.mark.parametrize(
    ("wow", "options", "pay"),
    [
        ("double_point", {}, [3, 15]),
        ("triple_point", {}, [3, 15]),
        ("double_point", {"double_point_factor": 2}, [2, 10]),
        ("triple_point", {"double_point_factor": 2}, [3, 15]),
    ],
)
def test_what_double_and_triple_point_pay(wow, options, pay):
    match = table(wow=wow, **options)
    play_round(match, CARD)
    assert revealed(match, "points")[-2:] == pay
    shows(match, scores=[5 * pay[0] + pay[1], 0])


def test_any_teammate_may_pass_for_no_points_and_the_bonus_word_still_comes():
    match = begun(FOURS, wow="pass")
    assert match.doc()["waiting_for"] == [1]
    assert match.refused(4, "pass") == "not_your_turn"
    for seat in (0, 1, 2, 3, 0):
        match.act(seat, "pass")
    assert revealed(match, "outcome") == ["passed"] * 5
    shows(match, position=5, round_points=0, speller=1)
    assert match.refused(1, "pass") == "cannot_pass"
    spell(match, "+")
    shows(match, round_points=5)


def test_a_pass_does_not_bring_back_a_lost_bonus():
    match = begun(wow="pass")
    spell(match, "-+++")
    match.act(0, "pass")
    shows(match, position=0, round_points=3)


def test_two_who_pass_at_once_skip_one_word():
    match = begun(wow="pass")
    turn = match.doc(1)["turn"]
    match.act(0, "pass")
    assert match.refused(1, "pass", turn=turn) == "too_late"


def test_there_is_no_passing_on_another_face():
    assert begun().refused(1, "pass") == "cannot_pass"


# Winning


def test_the_first_team_to_100_wins_when_its_time_is_up():
    match = table(everyone_plays=False)
    play_round(match, CARD * 9 + "+++++")
    play_round(match, "+")
    begin(match)
    spell(match, "+++++")
    assert not match.over
    match.run_out()
    assert (match.result["winners"], match.result["reason"]) == ([0, 1], "played")
    shows(match, phase="done", scores=[100, 1])


def test_nobody_wins_until_everyone_has_read_and_spelled():
    match = table([0, 0, 1, 1, 1], target=2)
    for tries in ("++", "", "", "", ""):
        play_round(match, tries)
    owed = [event["yet_to_play"] for event in match.events(type="play_goes_on")]
    assert owed == [[0, 1, 2, 3, 4], [0, 1, 2, 3, 4], [2, 3, 4], [4], [4]]
    play_round(match, "+++")
    assert match.result["winners"] == [2, 3, 4]


def test_when_no_player_reads_each_team_is_owed_one_round():
    match = table(FOURS, reader="clue", target=1)
    play_round(match, "+")
    assert not match.over
    play_round(match)
    assert match.result["winners"] == [0, 1, 2, 3]


def test_on_a_tie_play_goes_on():
    match = table([0, 1], reader="clue", target=2)
    play_round(match, "++")
    play_round(match, "++")
    assert match.events(type="play_goes_on")[-1]["yet_to_play"] == []
    play_round(match, "+")
    assert match.result["winners"] == [0]


@pytest.mark.parametrize(("tries", "winners"), [("+", [2, 3]), ("", [])])
def test_after_max_turns_the_leader_wins(tries, winners):
    match = table(max_turns=2)
    play_round(match)
    play_round(match, tries)
    assert (match.result["winners"], match.result["reason"]) == (winners, "turn_limit")


# Variations


def test_with_shout_anyone_but_the_reader_spells_and_the_first_right_one_counts():
    match = begun(FOURS, shout=True)
    letters, turn = checked(match)["expected"], match.doc(2)["turn"]
    shows(match, speller=None)
    assert match.doc()["waiting_for"] == [1, 2, 3]
    assert match.refused(0, "spell", letters=letters) == "not_your_turn"
    match.act(3, "spell", letters=letters)
    assert match.refused(2, "spell", letters=letters, turn=turn) == "too_late"
    shows(match, round_points=1)


def test_with_shout_each_speller_has_one_try():
    match = begun(FOURS, shout=True)
    turn = match.doc(1)["turn"]
    match.act(3, "spell", letters="oops")
    assert match.refused(3, "spell", letters=checked(match)["expected"]) == "not_your_turn"
    match.act(1, "spell", letters="oops", turn=turn)
    match.act(2, "spell", letters="oops")
    assert revealed(match, "outcome") == ["dead"]
    assert match.doc()["waiting_for"] == [1, 2, 3]


@pytest.mark.parametrize(("shout", "seats"), [(False, [1, 2, 3, 1, 2]), (True, [None] * 5)])
def test_in_a_spoken_game_the_reader_rules(shout, seats):
    match = begun(FOURS, spoken=True, shout=shout)
    assert match.refused(1, "spell", letters="a") == "not_your_turn"
    assert match.refused(1, "rule", right=True) == "not_your_turn"
    for right in (False, True, False, False, False):
        turn = match.doc(0)["turn"]
        match.act(0, "rule", right=right, turn=turn)
        assert match.refused(0, "rule", right=right, turn=turn) == "too_late"
    assert [event["seat"] for event in match.events(type="spelled")] == seats
    assert revealed(match, "outcome") == ["won", "dead"]


def test_in_a_typed_game_the_reader_does_not_rule():
    assert begun().refused(0, "rule", right=True) == "not_your_turn"


@pytest.mark.parametrize("reader", ["server", "clue"])
def test_when_no_player_reads_any_teammate_begins_and_they_take_turns_to_go_first(reader):
    match = table([0, 0, 0, 1], reader=reader)
    match.act(2, "begin")
    assert spell(match, "+++") == [0, 1, 2]
    match.run_out()
    play_round(match)
    begin(match)
    assert spell(match, "+++") == [1, 2, 0]


@pytest.mark.parametrize("reader", ["server", "clue"])
def test_a_spoken_game_needs_a_player_to_read(reader):
    with pytest.raises(ValidationError, match="`spoken` needs `reader: player`"):
        table(spoken=True, reader=reader)
