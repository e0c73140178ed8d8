import pytest
from pydantic import ValidationError

from app.engine import Refusal
from app.games.codestack import GAME
from app.referee import serialization
from tests.games.codestack.positions import guessing
from tests.kit.match import Match

# Few colours, with the letters that make the most words together.
CROWDED = {"gold": "aeprst", "teal": "dilnoc", "grey": "bghmuy", "lime": "fkvw", "rose": "jqxz"}


@pytest.mark.parametrize(
    ("seats", "chosen", "mode", "target"),
    [
        (2, {}, "secret", 7),
        (8, {"mode": "race"}, "race", 15),
        (1, {}, "race", 20),
        (2, {"target": 1000}, "secret", 1000),
        (1, {"mode": "race", "target": 3}, "race", 3),
    ],
)
def test_the_mode_and_target_are_settled_at_the_start(seats, chosen, mode, target):
    options = Match(GAME, seats, **chosen).doc()["options"]
    assert (options["mode"], options["target"]) == (mode, target)


@pytest.mark.parametrize(("seats", "code"), [(1, "not_enough_players"), (9, "session_full")])
def test_secret_words_take_two_to_eight_players(seats, code):
    with pytest.raises(Refusal) as refusal:
        Match(GAME, seats, mode="secret")
    assert refusal.value.code == code


@pytest.mark.parametrize("mode", ["secret", "race"])
def test_the_word_lengths_repeat(mode):
    match = Match(GAME, 2, mode=mode, lengths=[3, 8, 5])
    lengths = {}
    while (view := match.view(0))["round"] <= 4:
        lengths[view["round"]] = len(view["discs"]) or view["length"]
        match.run_out()
    assert lengths == {1: 3, 2: 8, 3: 5, 4: 3}


def test_a_host_may_bring_a_card_of_their_own_written_as_people_write():
    card = CROWDED | {" Rosé ": "J, Q, X, Z"}
    del card["rose"]
    view = guessing("jazz", "fast", code_card=card).view()
    assert view["code_card"]["Rosé"] == "jqxz"
    assert view["stacks"][0]["discs"] == ["Rosé", "gold", "Rosé", "Rosé"]


def test_three_colours_are_enough_for_a_card():
    card = {"red": "abcdefghi", "white": "jklmnopqr", "blue": "stuvwxyz"}
    view = guessing("jazz", "fast", code_card=card).view()
    assert view["stacks"][0]["discs"] == ["white", "red", "blue", "blue"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"lengths": []}, "at least 1"),
        ({"lengths": [2]}, "greater than or equal to 3"),
        ({"lengths": [9]}, "less than or equal to 8"),
        ({"young_extra": 4}, "less than or equal to 3"),
        ({"code_card": {}}, "exactly once; check A, B"),
        ({"code_card": {"all": "abcdefghijklmnopqrstuvwxyz"}}, "3 to 9 letters; all has 26"),
        ({"code_card": CROWDED | {"rose": "jq", "lime": "fkvwxz"}}, "rose has 2"),
        ({"code_card": CROWDED | {"rose": "jqx"}}, "exactly once; check Z"),
        ({"code_card": CROWDED | {"rose": "jqxza"}}, "exactly once; check A"),
        ({"code_card": CROWDED | {"rose": "jqxz7"}}, "only for letters"),
        ({"code_card": CROWDED | {"Gold": "abc"}}, "name of its own"),
        ({"code_card": CROWDED | {" ": "abc"}}, "name of its own"),
        ({"code_card": CROWDED | {"a\nb": "abc"}}, "printable name"),
    ],
)
def test_options_that_cannot_be_played_are_refused_with_the_cause(options, cause):
    with pytest.raises(ValidationError, match=cause):
        GAME.options_type.model_validate(options)


def test_one_wrong_length_is_one_error():
    with pytest.raises(ValidationError, match="1 validation error"):
        GAME.options_type.model_validate({"lengths": [9]})


def test_the_state_stays_small_however_many_words_fit_and_rounds_pass():
    match = Match(GAME, 2, mode="race", code_card=CROWDED, lengths=[5])
    most_fitting = 0
    for _ in range(80):
        match.run_out()
        view = match.view()
        most_fitting = max(most_fitting, view["fitting"] or 0)
        assert len(view["missed"] or []) <= 16
        assert len(serialization.dump_session(match.session)) < 3000
    assert most_fitting > 50
