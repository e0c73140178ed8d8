from collections import Counter

import pytest

from app.games.juduku import GAME
from tests.games.juduku.tables import all_answer, choose, dealt, drawn, put_question, seen
from tests.kit.match import Match

ALL = {"shotgun", "classico", "round_for_everyone", "cut_and_switch", "choirboy", "dsq"}


def cards_of_a_game(seats, cards=150, **setup):
    match = Match(GAME, seats, max_turns=cards, **setup)
    match.play_out()
    told = [told.event for entry in match.log for told in entry.announcements]
    return Counter(event.special for event in told if event.type == "card_drawn")


def test_one_card_in_eight_is_a_special_and_all_are_as_likely():
    cards = cards_of_a_game(3, cards=1440)
    assert cards.pop(None) == pytest.approx(1260, abs=40)
    assert cards == pytest.approx(dict.fromkeys(ALL, 30), abs=17)


@pytest.mark.parametrize(
    ("setup", "specials"),
    [
        ({"seats": 2}, ALL - {"classico", "round_for_everyone"}),
        ({"seats": 3, "young": [2]}, ALL - {"dsq"}),
        ({"seats": 3, "specials": ["dsq", "shotgun"]}, {"dsq", "shotgun"}),
        ({"seats": 3, "specials": []}, set()),
    ],
)
def test_only_specials_that_suit_the_table_are_drawn(setup, specials):
    assert set(cards_of_a_game(**setup, special_rate=0.5)) == {None, *specials}


@pytest.mark.parametrize(
    ("special", "answerers"),
    [("shotgun", [1]), ("round_for_everyone", [1, 2, 3]), ("choirboy", [0]), ("dsq", [0])],
)
def test_scapegoat_does_not_change_whom_a_special_asks(special, answerers):
    match = dealt(special, seats=4, scapegoat=True)
    assert match.refused(0, "ask", seats=[2]) == "invalid"
    match.act(0, "ask")
    assert match.view()["answerers"] == answerers


# Shotgun


def test_a_shotgun_is_three_questions_of_eight_seconds_each_for_three_points():
    match = dealt("shotgun")
    for _ in range(3):
        assert seen(match, "master", "answerers", "scores") == (0, [1], [0, 0, 0])
        match.act(0, "ask")
        match.wait(7.9)
        match.act(1, "answer", text="Jam")
        match.act(0, "judge", accept=True)
    assert seen(match, "card", "master", "scores") == (2, 1, [0, 3, 0])
    assert len({event["question"] for event in match.events(type="asked")}) == 3


@pytest.mark.parametrize("passed", [0, 1, 2])
@pytest.mark.parametrize("miss", ["rejected", "silent"])
def test_the_first_miss_ends_a_shotgun_with_nothing(passed, miss):
    match = dealt("shotgun", heatwave=True)
    for _ in range(passed):
        put_question(match)
    if miss == "rejected":
        put_question(match, accept=False)
    else:
        match.act(0, "ask")
        match.run_out()
    assert seen(match, "master", "scores", "sips") == (1, [0, 0, 0], [0, 1, 0])


def test_an_answer_to_one_shotgun_question_is_never_taken_for_the_next():
    match = dealt("shotgun")
    match.act(0, "ask")
    turn = match.doc(1)["turn"]
    match.act(1, "answer", text="Jam", turn=turn)
    match.act(0, "judge", accept=True)
    match.act(0, "ask")
    assert match.refused(1, "answer", text="Jam", turn=turn) == "too_late"


def test_a_shotgun_gives_one_sip_and_may_pass_the_target():
    for target, phase in [(7, "sipping"), (2, "done")]:
        match = dealt("shotgun", heatwave=True, target=target)
        for _ in range(3):
            put_question(match)
        assert seen(match, "phase", "scores") == (phase, [0, 3, 0])
        if not match.over:
            match.act(1, "give_sip", seat=2)
            assert seen(match, "phase", "sips") == ("asking", [0, 0, 1])


# Classico and Round for Everyone


def test_a_classico_is_between_two_players_of_the_masters_choice():
    match = dealt("classico", seats=4, heatwave=True)
    for seats in (None, [1], [1, 1], [0, 1], [1, 2, 3]):
        assert match.refused(0, "ask", seats=seats) == "invalid"
    match.act(0, "ask", seats=[3, 2])
    assert match.doc()["waiting_for"] == [2, 3]
    all_answer(match)
    assert match.refused(0, "judge", accept=True) == "not_your_turn"
    assert match.refused(0, "choose", answer=2) == "invalid"
    choose(match, 0, author=3)
    assert seen(match, "scores", "sips") == ([0, 0, 0, 1], [0, 0, 1, 0])


def test_a_slow_masters_classico_is_between_two_of_the_others():
    match = dealt("classico")
    match.run_out()
    assert match.view()["answerers"] == [1, 2]


def test_competing_answers_are_sealed_then_nameless_until_the_choice():
    match = dealt("round_for_everyone", heatwave=True)
    match.act(0, "ask")
    turn = match.doc(2)["turn"]
    match.act(1, "answer", text="Answer of 1")
    assert seen(match, "answers", "your_answer", by=1) == ([], "Answer of 1")
    assert all("Answer of 1" not in str(match.doc(seat, after=0)) for seat in (0, 2, None))
    match.act(2, "answer", text="Answer of 2", turn=turn)
    assert [answer["seat"] for answer in match.view(0)["answers"]] == [None, None]
    choose(match, 0, author=2)
    authors = {"Answer of 1": 1, "Answer of 2": 2}
    for answers in (match.view()["answers"], match.events(type="chosen")[0]["answers"]):
        assert {answer["text"]: answer["seat"] for answer in answers} == authors
    assert match.view()["scores"] == [0, 0, 1]


def test_the_order_of_answers_does_not_tell_their_authors():
    firsts = set()
    for seed in range(15):
        match = dealt("round_for_everyone", seats=4, seed=f"{seed} ")
        match.act(0, "ask")
        all_answer(match)
        firsts.add(match.view()["answers"][0]["text"])
    assert len(firsts) == 3


def test_when_time_is_up_the_answers_that_are_in_compete_and_a_lone_one_is_judged():
    match = dealt("round_for_everyone", seats=4)
    match.act(0, "ask")
    match.act(3, "answer", text="Jam")
    lone = match.fork()
    match.act(1, "answer", text="Glue")
    match.run_out()
    assert (match.doc(0)["actions"], len(match.view()["answers"])) == (["choose"], 2)
    lone.run_out()
    assert lone.view()["answers"] == [{"text": "Jam", "seat": 3}]
    lone.act(0, "judge", accept=True)
    assert lone.view()["scores"] == [0, 0, 0, 1]


def test_if_nobody_chooses_nobody_scores():
    match = dealt("round_for_everyone")
    match.act(0, "ask")
    all_answer(match)
    match.run_out()
    assert seen(match, "master", "scores") == (1, [0, 0, 0])


# Cut-and-Switch


def switched(accept=True, **setup):
    """Ada asked Bo, who said "Crème brûlée, jam". Now Bo has drawn a Cut-and-Switch."""

    def lead_up(match):
        put_question(match, "Crème brûlée, jam", accept)

    return dealt(None, "cut_and_switch", lead_up=lead_up, **setup)


def test_a_cut_and_switch_cannot_be_the_first_card():
    options = {"specials": ["cut_and_switch"], "special_rate": 0.5}
    assert all(drawn(Match(GAME, 3, seed=str(seed), **options)) == [None] for seed in range(20))


def test_its_question_is_not_shown_again():
    match = switched()
    question, since = match.events(type="asked")[0]["question"], match.session.seq - 1
    for seat, action, body in [(1, "ask", {}), (2, "answer", {"text": "Glue"}), (0, None, {})]:
        assert all(question not in str(match.doc(s, after=since)) for s in (0, 1, 2, None))
        if action:
            match.act(seat, action, **body)


@pytest.mark.parametrize("text", ["Crème brûlée, jam", " CREME  brulee jam!", "crème-brûlée,jam."])
def test_the_same_answer_is_refused_and_the_player_may_try_another(text):
    match = switched()
    match.act(1, "ask")
    assert match.refused(2, "answer", text=text) == "same_answer"
    match.act(2, "answer", text="Crème brûlée, glue")
    assert match.view()["phase"] == "judging"


@pytest.mark.parametrize(("accept", "scores"), [(True, [0, 0, 1, 0]), (False, [0, 1, 0, 0])])
def test_success_steals_the_point_and_a_master_who_would_lose_it_does_not_judge(accept, scores):
    match = switched(seats=4)
    assert match.view()["judges"] == [0, 3]
    put_question(match, "Glue", accept)
    assert match.view()["scores"] == scores


def test_with_two_players_the_master_judges_even_so():
    match = switched(seats=2)
    assert match.view()["judges"] == [1]
    put_question(match, "Glue")
    assert match.view()["scores"] == [1, 0]


def test_a_card_that_nobody_won_is_simply_scored():
    match = switched(accept=False)
    assert match.view()["judges"] == [1]
    put_question(match, "Glue")
    assert match.view()["scores"] == [0, 0, 1]


def test_the_cards_own_holder_gains_nothing():
    def lead_up(match):
        match.act(0, "ask", seats=[2])
        match.act(2, "answer", text="Jam")
        match.act(0, "judge", accept=True)
        match.act(2, "give_sip", seat=0)

    match = dealt(None, "cut_and_switch", lead_up=lead_up, scapegoat=True, heatwave=True)
    put_question(match, "Glue")
    assert seen(match, "master", "scores", "sips") == (2, [0, 0, 1], [1, 0, 0])


def test_after_a_shotgun_it_takes_one_point_of_three_and_only_the_last_answer_is_barred():
    def lead_up(match):
        for text in ("Jam", "Glue", "Bees"):
            put_question(match, text)

    match = dealt("shotgun", "cut_and_switch", lead_up=lead_up)
    barred = match.fork()
    barred.act(1, "ask")
    assert barred.refused(2, "answer", text="Bees") == "same_answer"
    put_question(match, "Jam")
    assert match.view()["scores"] == [0, 2, 1]


def test_a_second_cut_and_switch_steals_the_card_again_and_bars_both_answers():
    def lead_up(match):
        put_question(match, "Jam")
        put_question(match, "Glue")

    match = dealt(None, "cut_and_switch", "cut_and_switch", lead_up=lead_up)
    match.act(2, "ask")
    assert [match.refused(0, "answer", text=t) for t in ("Jam", "Glue")] == ["same_answer"] * 2
    match.act(0, "answer", text="Bees")
    match.act(1, "judge", accept=True)
    assert match.view()["scores"] == [1, 0, 0]


# Choirboy and DSQ


@pytest.mark.parametrize(("special", "manner"), [("choirboy", "clean"), ("dsq", "saucy")])
def test_the_master_answers_unprepared_and_the_others_judge(special, manner):
    match = dealt(special)
    assert match.view(0)["question"] is None
    match.act(0, "ask")
    match.act(0, "answer", text="Jam")
    assert match.doc()["waiting_for"] == [1, 2]
    assert manner in match.doc(1)["prompt"]
    match.act(1, "judge", accept=True)
    match.act(2, "judge", accept=False)
    assert seen(match, "master", "scores") == (1, [1, 0, 0])
