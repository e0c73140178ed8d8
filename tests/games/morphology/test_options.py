"""The options for children, for fouls and for a television."""

import pytest

from tests.games.morphology.tables import begin, match_of, pieces, put, rolling


@pytest.mark.parametrize(
    ("options", "order"),
    [
        ({"young": [2], "young_first": True}, [2, 0, 1]),
        ({"young": [5, 1], "young_first": True}, [1, 2, 0]),
        ({"young": [2], "young_first": True, "teams_by_youngest": [1]}, [1, 0, 2]),
        ({"young_first": True}, [0, 1, 2]),
        ({"young": [2]}, [0, 1, 2]),
    ],
)
def test_a_team_with_a_child_starts_if_asked_and_no_order_is_given(options, order):
    match = match_of(3, **options)
    assert (match.doc()["options"]["teams_by_youngest"], match.view()["team"]) == (order, order[0])


@pytest.mark.parametrize(("options", "seconds"), [({}, 60), ({"vote_s": 10}, 10)])
def test_a_foul_stops_the_clock_for_the_vote_and_no_longer(options, seconds):
    match = match_of(**options)
    begin(match)
    match.act(1, "foul")
    match.wait(seconds - 0.1)
    assert match.view()["phase"] == "ruling"
    match.wait(1)
    assert match.view()["phase"] == "building"


@pytest.mark.parametrize("spectators_see", [False, True])
def test_spectators_see_what_a_builder_with_closed_eyes_never_does(spectators_see):
    match = rolling("eyes_closed", spectators_see=spectators_see)
    begin(match)
    put(match, 0, "ring-0")

    def shown(seat):
        return pieces(match, seat), [e["pieces"] for e in match.events(seat, type="arranged")]

    assert list(pieces(match, 2)) == ["ring-0"]
    assert shown(None) == (shown(2) if spectators_see else ({}, []))
    assert shown(0) == ({}, [])
    assert match.view(0)["tables"][0]["unseen"] == ["ring-0"]
    assert match.view()["word"] is None
