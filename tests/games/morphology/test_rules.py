"""The rulebook from `The Object` to `Play`: the track, the turn, the Morphologist."""

import pytest
from pydantic import ValidationError

from app.engine import Invalid, TooSoon
from app.games.morphology import GAME
from app.referee import serialization
from tests.games.morphology.tables import begin, lose_turn, match_of, put, rolling, types, win_turn
from tests.kit.match import source_of


def test_frogs_start_on_the_first_of_nine_pads():
    view = match_of(teams=4).view()
    assert view["frogs"] == [0, 0, 0, 0]
    assert view["pads"] == ["play"] * 2 + ["roll"] * 6 + ["pick3"]
    assert (view["phase"], view["team"], view["twist"]) == ("ready", 0, None)


@pytest.mark.parametrize("teams", [2, 3, 4])
def test_the_first_team_on_the_final_lily_pad_wins(teams):
    match = match_of(teams)
    while not match.over:
        win_turn(match)
    assert match.view()["frogs"] == [9] + [8] * (teams - 1)
    assert (match.result["winners"], match.result["reason"]) == ([0, teams], "played")
    assert [s["score"] for s in match.result["standings"]] == [9, 9] + [8, 8] * (teams - 1)


EASY = ["cat", "dog", "hen", "pig", "cow", "owl"]
HARD = ["gravity", "orbit", "eclipse", "shadow", "ripple", "fossil"]


def graded(easy, hard):
    return source_of(GAME, [{"word": word, "hard": word in hard} for word in easy + hard])


@pytest.mark.parametrize(
    ("words", "drawn"), [("easy", EASY), ("hard", HARD), ("mixed", EASY + HARD)]
)
def test_words_are_easy_hard_or_mixed(words, drawn):
    match = match_of(words=words, source=graded(EASY, HARD))
    for _ in drawn:
        lose_turn(match)
    assert {event["word"] for event in match.events(type="word_revealed")} == set(drawn)


def test_a_deck_with_no_hard_cards_plays_hard_words_too():
    assert begin(match_of(words="hard", source=graded(EASY, []))) in EASY


@pytest.mark.parametrize(
    ("words", "easy", "hard"), [("easy", EASY[:1], HARD), ("hard", EASY, HARD[:5])]
)
def test_a_level_too_small_to_keep_the_word_from_the_team_is_refused(words, easy, hard):
    with pytest.raises(Invalid, match="at least 6 cards"):
        match_of(words=words, source=graded(easy, hard))
    assert begin(match_of(words="mixed", source=graded(easy, hard))) in easy + hard


def test_the_team_with_the_youngest_player_starts_and_play_passes_left_whatever_happens():
    match = match_of(teams=3, teams_by_youngest=[2, 1, 0])
    for turn in (win_turn, lose_turn, win_turn):
        turn(match)
    assert [event["team"] for event in match.events(type="turn_started")] == [2, 0, 1, 2]
    assert match.view()["frogs"] == [0, 1, 1]


def test_the_morphologist_rotates_each_round():
    match = match_of(size=3)
    for _ in range(6):
        lose_turn(match)
    builders = [event["builder"] for event in match.events(type="turn_started")]
    assert builders == [0, 1, 2, 3, 4, 5, 0]


def test_only_the_morphologist_sees_the_card_and_the_timer_starts_with_it():
    match = match_of()
    match.wait(30)
    assert match.view(0)["word"] is None
    assert match.refused(2, "begin") == "not_your_turn"
    word = begin(match)
    assert [match.view(seat)["word"] for seat in (0, 1, 2, 3, None)] == [word, *[None] * 4]
    assert match.doc()["deadline"]["remaining_ms"] == 90_000


def test_a_morphologist_who_does_not_begin_is_begun_for():
    match = match_of(wait_s=5)
    match.wait(5.3)
    assert match.view()["phase"] == "building"
    assert match.events(0, type="word_shown")


def test_only_teammates_guess_and_a_wrong_guess_costs_nothing():
    match = match_of()
    word = begin(match)
    assert {match.refused(seat, "guess", word=word) for seat in (0, 1, 3)} == {"not_your_turn"}
    turn = match.doc(2)["turn"]
    assert match.act(2, "guess", word=" odd\n  one ")[0]["right"] is False
    miss = {"seat": 2, "team": 0, "word": "odd one", "nod": None, "close": False}
    assert match.view(1)["guesses"] == [miss]
    match.wait(1)
    match.act(2, "guess", word=word, turn=turn)
    assert match.view()["frogs"] == [1, 0]
    assert match.view()["last_turn"]["word"] == word


def test_a_team_that_runs_out_of_time_stays_and_everybody_learns_the_word():
    match = match_of()
    word = begin(match)
    match.run_out()
    assert match.refused(2, "guess", word=word) == "too_late"
    assert (match.view()["frogs"], match.view()["team"]) == ([0, 0], 1)
    assert match.events(type="word_revealed")[0]["word"] == word


@pytest.mark.parametrize(
    ("seat", "action", "body"), [(2, "guess", {"word": "zzz"}), (0, "nod", {"signal": "yes"})]
)
def test_guesses_and_nods_come_once_a_second_for_each_player(seat, action, body):
    match = match_of(size=3)
    begin(match)
    match.act(seat, action, **body)
    match.wait(0.4)
    with pytest.raises(TooSoon) as refusal:
        match.act(seat, action, **body)
    assert refusal.value.retry_in_ms == 600
    assert action in match.doc(seat)["actions"]
    match.act(4, "guess", word="zzz")
    match.wait(0.6)
    match.act(seat, action, **body)


def test_the_morphologist_may_nod_but_not_speak():
    match = match_of()
    begin(match)
    match.act(0, "nod", signal="warmer")
    assert match.events(2, type="nodded")[0]["text"] == "Ada signals: warmer."
    with pytest.raises(ValidationError):
        match.act(0, "nod", signal="it has a roof")


def test_a_play_pad_allows_the_whole_box():
    match = match_of()
    begin(match)
    kinds = [id.split("-")[0] for id in match.view(0)["allowed"]]
    box = {"person": 4, "bead": 16, "cube": 20, "stick": 8, "ring": 2, "barrel": 1, "string": 1}
    assert {kind: kinds.count(kind) for kind in kinds} == box
    assert match.view(2)["allowed"] == []


def test_in_spoken_play_the_morphologist_accepts_the_word():
    typed, spoken = match_of(), match_of(spoken=True)
    begin(typed)
    begin(spoken)
    assert typed.refused(0, "accept") == "not_spoken"
    assert spoken.refused(2, "accept") == "not_your_turn"
    assert types(spoken.act(0, "accept"))[:3] == ["accepted", "word_revealed", "frog_moved"]
    assert spoken.view()["frogs"] == [1, 0]


def test_at_the_turn_limit_the_leader_wins():
    match = match_of(max_turns=2)
    lose_turn(match)
    win_turn(match)
    assert (match.result["winners"], match.result["reason"]) == ([1, 3], "turn_limit")


def test_the_stored_game_does_not_grow_with_its_length():
    match, sizes = rolling("weak_hand", build_s=100), []
    for _ in range(6):
        begin(match)
        (builder,) = match.view()["builders"]
        for _ in range(40):
            put(match, builder, "cube-0")
            match.act((builder + 2) % 4, "guess", word="zzz")
            match.wait(1)
        sizes.append(len(serialization.dump_session(match.session)))
        assert len(match.view()["guesses"]) == 20
        match.run_out()
    # The record of the cards dealt is one number, of up to 170 digits.
    assert max(sizes) < sizes[0] + 400


@pytest.mark.parametrize(
    "options",
    [
        {"teams": 0},
        {"teams": 5},
        {"pads": []},
        {"die_faces": []},
        {"teams_by_youngest": [0, 0]},
        {"teams_by_youngest": [2, 0, 1]},
    ],
)
def test_options_that_cannot_be_played_are_refused_by_name(options):
    with pytest.raises(ValidationError) as refusal:
        GAME.options_type(**options)
    assert [error["loc"][0] for error in refusal.value.errors()] == list(options)


@pytest.mark.parametrize(("chosen", "shown"), [([], [0, 1, 2]), ([2], [2, 0, 1])])
def test_the_order_by_youngest_player_is_filled_in_at_the_start(chosen, shown):
    options = match_of(teams=3, teams_by_youngest=chosen).doc()["options"]
    assert options["teams_by_youngest"] == shown


def test_a_nod_is_shown_beside_the_last_guess_of_the_builders_own_team():
    match = rolling("everybody_plays")
    begin(match)
    match.act(0, "nod", signal="yes")
    match.act(2, "guess", word="first")
    match.wait(1)
    match.act(2, "guess", word="second")
    match.act(3, "guess", word="theirs")
    match.act(0, "nod", signal="warmer")
    assert [guess["nod"] for guess in match.view()["guesses"]] == [None, "warmer", None]
