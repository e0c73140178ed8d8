from tests.games.morphology.tables import begin, match_of, rolling, types


def test_giving_up_has_to_be_asked_for():
    match = match_of()
    begin(match)
    assert match.doc(0)["actions"] == ["arrange", "nod"]
    assert match.refused(0, "give_up") == "not_your_turn"


def test_only_the_builder_gives_up_and_the_frog_stays():
    match = match_of(give_up=True)
    begin(match)
    assert match.refused(2, "give_up") == "not_your_turn"
    assert types(match.act(0, "give_up")) == ["gave_up", "word_revealed", "turn_started"]
    assert (match.view()["team"], match.view()["frogs"]) == (1, [0, 0])


def test_giving_up_does_not_dodge_an_interception():
    match = rolling("interception", give_up=True)
    begin(match)
    assert types(match.act(0, "give_up")) == ["gave_up", "interception_offered"]


def test_in_everybody_plays_the_turn_ends_when_the_last_builder_gives_up():
    match = rolling("everybody_plays", give_up=True)
    begin(match)
    assert types(match.act(0, "give_up")) == ["gave_up"]
    assert match.view()["builders"] == [1]
    assert "word_revealed" in types(match.act(1, "give_up"))
