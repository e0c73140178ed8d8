"""Code Stack 2, and solitaire."""

import json

import pytest

from app.games.codestack import GAME
from tests.games.codestack.positions import LIKE_GOOD, racing, scores_of
from tests.kit.match import Match, source_of


def fitting(match, common=False):
    view = match.view()
    letters = [view["code_card"][disc] for disc in view["discs"]]
    return match.source.words.like(letters, common=common)


def rounds(match, number):
    """The match at the start of each of its next rounds."""
    for _ in range(number):
        yield match
        match.run_out()


@pytest.mark.parametrize("length", range(3, 9))
def test_a_stack_has_the_agreed_length_and_fits_two_common_words(length):
    for match in rounds(Match(GAME, 2, young=[0], mode="race", lengths=[length], recap_s=0), 12):
        assert len(match.view()["discs"]) == match.view(0)["length"] == length
        assert len(fitting(match, common=True)) >= 2


def test_a_stack_does_not_come_back_within_eight_rounds():
    game = Match(GAME, 1, lengths=[3], recap_s=0)
    stacks = [match.view()["discs"] for match in rounds(game, 100)]
    assert all(stack not in stacks[at + 1 : at + 9] for at, stack in enumerate(stacks))


def test_a_stack_is_dealt_even_if_no_two_words_share_one():
    assert fitting(Match(GAME, 1, source=source_of(GAME, words=["lion"]))) == ["lion"]


def test_a_blind_draw_uses_every_colour_and_often_fits_nothing():
    game = Match(GAME, 1, blind_draw=True, recap_s=0)
    draws = [(match.view()["discs"], fitting(match)) for match in rounds(game, 40)]
    assert len({disc for discs, _ in draws for disc in discs}) == 8
    assert 15 < sum(not words for _, words in draws) < 35


@pytest.mark.parametrize(
    ("word", "outcome"),
    [
        ("Home", "scored"),
        ("good", "repeat"),
        ("food", "no_fit"),
        ("goo", "no_fit"),
        ("goodnesses", "no_fit"),
        ("imne", "not_a_word"),
        ("zzzz", "not_a_word"),
    ],
)
def test_only_a_new_word_that_fits_earns_a_point_and_restarts_the_45_seconds(word, outcome):
    match = racing(LIKE_GOOD)
    match.act(0, "call", word="good")
    match.wait(40)
    assert match.act(1, "call", word=word)[0]["outcome"] == outcome
    scored = outcome == "scored"
    assert match.view()["scores"] == [1, scored]
    assert match.doc()["deadline"]["remaining_ms"] == (45_000 if scored else 5_000)


def test_text_that_is_no_word_is_not_passed_on_to_the_table():
    match = racing(LIKE_GOOD)
    for text in ["imne", "you smell", "food"]:
        match.act(0, "call", word=text)
    assert [event["word"] for event in match.events(1, type="called")] == ["food"]


def test_silence_ends_the_round_and_shows_what_was_missed():
    match = racing(LIKE_GOOD)
    match.act(1, "call", word="gone")
    match.wait(46)
    view = match.view()
    assert (view["phase"], view["called"]) == ("recap", [{"seat": 1, "word": "gone"}])
    assert (view["missed"], view["fitting"]) == (LIKE_GOOD[1:], 7)
    assert match.refused(0, "call", word="good") == "too_late"


def test_a_rare_word_scores_but_is_never_shown_as_missed():
    match = racing(["kips", "kiss", "lips", "lisp"])
    assert match.fork().act(0, "call", word="kips")[0]["outcome"] == "scored"
    match.run_out()
    assert match.events(type="round_ended")[0]["missed"] == ["kiss", "lips", "lisp"]


def test_the_round_ends_when_all_agree_and_a_new_word_undoes_the_agreement():
    match = racing(LIKE_GOOD, seats=3)
    match.act(0, "done")
    match.act(1, "done")
    match.act(2, "call", word="food")
    assert (match.doc(0)["waiting_for"], match.doc(0)["actions"]) == ([2], ["call"])
    match.act(0, "call", word="good")
    assert match.doc()["waiting_for"] == [0, 1, 2]
    match.act(2, "done")
    match.act(1, "done")
    assert match.act(0, "done")[-1]["reason"] == "all_done"


def test_a_rivals_word_does_not_spoil_a_call_on_its_way():
    match = racing(LIKE_GOOD)
    match.act(0, "done")
    turn = match.doc(0)["turn"]
    match.act(1, "call", word="good")
    assert match.act(0, "call", word="home", turn=turn)[0]["outcome"] == "scored"


def test_the_last_word_that_fits_ends_the_round():
    match = Match(GAME, 2, mode="race")
    for word in fitting(match):
        assert match.view()["phase"] == "racing"
        events = match.act(0, "call", word=word)
    assert (events[-1]["reason"], events[-1]["missed"]) == ("all_found", [])


def test_nobody_waits_for_a_leaver_to_agree():
    match = racing(LIKE_GOOD, seats=3)
    match.act(0, "done")
    match.act(1, "done")
    match.leave(2)
    assert match.view()["phase"] == "recap"


@pytest.mark.parametrize("words", [[], ["good"], ["good", "hoof"], ["good", "gone", "hone"]])
@pytest.mark.parametrize("seat", [0, 1, None])
def test_nothing_in_a_round_tells_which_words_fit_or_how_many(words, seat):
    """Two games on the same discs, with different word lists, look alike until the round ends."""

    def seen_with(fitting):
        source = source_of(GAME, words=["lion", *fitting])
        match = Match(GAME, 2, mode="race", blind_draw=True, seed="6577", source=source)
        assert match.view()["discs"] == ["red", "orange", "orange", "yellow"]
        seen = [match.doc(seat, after=0), match.choices(seat)]
        match.act(0, "call", word="lion")
        match.act(0, "call", word="imne")
        match.act(1, "done")
        match.wait(44)
        seen += [match.doc(seat, after=0), match.choices(seat)]
        match.wait(2)
        assert match.view()["fitting"] == len(fitting)
        return json.dumps(seen)

    assert seen_with(words) == seen_with(LIKE_GOOD)


def test_the_first_to_15_points_wins_at_once():
    match = racing(LIKE_GOOD)
    match.rig(scores=(14, 13))
    match.act(1, "call", word="good")
    assert not match.over
    match.act(1, "call", word="home")
    assert (match.result["winners"], scores_of(match)) == ([1], {0: 14, 1: 15})


def test_solitaire_counts_the_rounds_that_it_takes_to_reach_20_points():
    match = Match(GAME, 1, recap_s=0)
    while not match.over:
        match.act(0, "call", word=fitting(match)[0])
        if not match.over:
            match.act(0, "call", word=fitting(match)[1])
        if not match.over and match.view()["called"]:
            match.act(0, "done")
    assert match.view()["scores"] == [20]
    assert (match.result["winners"], scores_of(match)) == ([0], {0: 10})


@pytest.mark.parametrize("stop", [Match.play_out, lambda match: match.leave(0)])
def test_solitaire_that_is_not_finished_has_no_winner(stop):
    match = racing(LIKE_GOOD, seats=1, max_turns=3)
    match.act(0, "call", word="good")
    stop(match)
    assert match.result["winners"] == []
