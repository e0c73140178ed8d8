"""The plain game, its two variants, the table's jury and spoken play."""

import pytest
from pydantic import ValidationError

from app.games.juduku import GAME
from tests.games.juduku.tables import all_answer, choose, dealt, plain, put_question, seen
from tests.kit.match import Match, source_of


def test_the_master_alone_reads_the_card_then_asks_the_left_hand_neighbour():
    match = plain()
    question = match.view(0)["question"]
    assert question in match.doc(0)["prompt"]
    assert [match.view(seat)["question"] for seat in (1, 2, None)] == [None] * 3
    match.act(0, "ask")
    assert seen(match, "question", "answerers", "judges") == (question, [1], [0])
    assert match.doc(1)["deadline"]["remaining_ms"] == 8000
    assert match.refused(2, "answer", text="Me, me") == "not_your_turn"


@pytest.mark.parametrize(("accept", "scores"), [(True, [0, 1, 0]), (False, [0, 0, 0])])
def test_an_answer_scores_if_the_master_accepts_it_and_the_master_moves_left(accept, scores):
    match = plain()
    put_question(match, accept=accept)
    assert seen(match, "scores", "sips") == (scores, [0, 0, 0])
    assert seen(match, "phase", "master", "answerers") == ("asking", 1, [2])


def test_the_first_to_seven_wins_at_once():
    match = plain()
    for _ in range(18):
        put_question(match)
    assert seen(match, "phase", "scores") == ("asking", [6, 6, 6])
    put_question(match)
    assert seen(match, "phase", "scores") == ("done", [6, 7, 6])
    assert (match.result["winners"], match.result["reason"]) == ([1], "played")


def test_after_max_turns_cards_the_leader_wins():
    match = plain(max_turns=2)
    put_question(match, accept=False)
    put_question(match)
    assert (match.result["winners"], match.result["reason"]) == ([2], "turn_limit")


def test_no_question_comes_twice_until_the_deck_is_used_up():
    questions = [f"Question {number}?" for number in range(6)]
    match = plain(source=source_of(GAME, [{"question": question} for question in questions]))
    for _ in range(12):
        put_question(match)
    asked = [event["question"] for event in match.events(type="asked")]
    assert sorted(asked[:6]) == sorted(asked[6:]) == questions


def test_an_answer_is_tidied_to_one_line_and_there_is_one_try():
    match = plain()
    match.act(0, "ask")
    match.act(1, "answer", text="  Jam,\r\n\tglue\x1b and 猫 ")
    assert match.view()["answers"] == [{"text": "Jam, glue and 猫", "seat": 1}]
    assert match.refused(1, "answer", text="Honey") == "not_your_turn"


@pytest.mark.parametrize("text", ["", " \n ", "\u200b", "x" * 301])
def test_a_blank_or_overlong_answer_is_invalid(text):
    match = plain()
    match.act(0, "ask")
    with pytest.raises(ValidationError):
        match.act(1, "answer", text=text)
    match.act(1, "answer", text="x" * 300)


# Clocks


def test_a_slow_masters_question_is_asked_for_them():
    match = plain()
    match.wait(60)
    assert match.view()["phase"] == "asking"
    match.wait(0.3)
    assert seen(match, "phase", "answerers") == ("answering", [1])


def test_no_answer_in_eight_seconds_is_no_point():
    match = plain()
    match.act(0, "ask")
    match.wait(8.3)
    assert match.refused(1, "answer", text="Jam") == "too_late"
    assert seen(match, "master", "scores") == (1, [0, 0, 0])


def test_a_typed_answer_stands_if_nobody_rules():
    match = plain()
    match.act(0, "ask")
    match.act(1, "answer", text="Jam")
    match.run_out()
    assert match.view()["scores"] == [0, 1, 0]


# Scapegoat


def test_under_scapegoat_the_master_chooses_and_still_passes_to_the_left():
    match = plain(4, scapegoat=True)
    assert [choice["body"] for choice in match.choices(0)] == [{"seats": [n]} for n in (1, 2, 3)]
    match.act(0, "ask", seats=[3])
    match.act(3, "answer", text="Jam")
    match.act(0, "judge", accept=True)
    assert seen(match, "master", "scores") == (1, [0, 0, 0, 1])


@pytest.mark.parametrize("seats", [None, [], [0], [4], [1, 2], [1, 1]])
def test_a_scapegoat_is_one_other_player(seats):
    assert plain(4, scapegoat=True).refused(0, "ask", seats=seats) == "invalid"


def test_without_scapegoat_only_the_neighbour_can_be_named():
    match = plain()
    assert match.refused(0, "ask", seats=[2]) == "invalid"
    match.act(0, "ask", seats=[1])
    assert match.view()["answerers"] == [1]


def test_a_slow_masters_scapegoat_is_drawn_from_the_others():
    asked = set()
    for seed in range(20):
        match = plain(4, scapegoat=True, seed=str(seed))
        match.run_out()
        asked.add(tuple(match.view()["answerers"]))
    assert asked == {(1,), (2,), (3,)}


# Heatwave


def test_under_heatwave_whoever_scores_gives_another_player_a_sip():
    match = plain(heatwave=True)
    put_question(match)
    assert (match.view()["phase"], match.doc()["waiting_for"]) == ("sipping", [1])
    assert [match.refused(1, "give_sip", seat=seat) for seat in (1, 3)] == ["invalid"] * 2
    match.act(1, "give_sip", seat=0)
    assert seen(match, "master", "scores", "sips") == (1, [0, 1, 0], [1, 0, 0])


def test_a_sip_not_given_in_time_goes_to_the_scorers_left():
    match = plain(heatwave=True)
    put_question(match)
    match.run_out()
    assert match.view()["sips"] == [0, 0, 1]


def test_a_rejected_or_missing_answer_costs_a_sip():
    match = plain(heatwave=True)
    put_question(match, accept=False)
    match.act(1, "ask")
    match.run_out()
    assert match.view()["sips"] == [0, 1, 1]


def test_the_winning_point_does_not_wait_for_a_sip():
    match = plain(heatwave=True, target=1)
    put_question(match)
    assert match.result["winners"] == [1]


def test_the_variants_combine():
    match = plain(heatwave=True, scapegoat=True)
    match.act(0, "ask", seats=[2])
    match.run_out()
    assert match.view()["sips"] == [0, 0, 1]


# The table as jury


@pytest.mark.parametrize(
    ("votes", "point"),
    [
        ({0: False, 2: True, 3: True, 4: True}, 1),
        ({0: True, 2: False, 3: False, 4: False}, 0),
        ({0: False, 2: False, 3: True, 4: True}, 1),
        ({2: False}, 0),
        ({0: False, 3: True}, 1),
    ],
)
def test_the_majority_of_votes_cast_decides_and_a_tie_accepts(votes, point):
    match = plain(5, jury="table")
    match.act(0, "ask")
    match.act(1, "answer", text="Jam")
    assert match.view()["judges"] == [0, 2, 3, 4]
    for judge, accept in votes.items():
        match.act(judge, "judge", accept=accept)
    if len(votes) < 4:
        match.run_out()
    assert seen(match, "master", "scores") == (1, [0, point, 0, 0, 0])


def test_votes_are_sealed_and_final_and_do_not_change_another_judges_turn():
    match = plain(jury="table")
    match.act(0, "ask")
    match.act(1, "answer", text="Jam")
    turn, twin = match.doc(2)["turn"], match.fork()
    match.act(0, "judge", accept=False)
    twin.act(0, "judge", accept=True)
    assert match.doc(2, after=0) == twin.doc(2, after=0)
    assert match.refused(0, "judge", accept=True) == "not_your_turn"
    match.act(2, "judge", accept=True, turn=turn)
    (verdict,) = match.events(type="judged")
    assert (verdict["accepted_by"], verdict["rejected_by"]) == ([2], [0])


def test_the_table_chooses_by_majority_and_draws_a_tie_by_lot():
    winners = set()
    for seed in range(10):
        match = dealt("classico", seats=5, jury="table", seed=f"{seed} ")
        match.act(0, "ask", seats=[1, 2])
        all_answer(match)
        choose(match, 0, author=1)
        choose(match, 3, author=2)
        tied = match.fork()
        choose(match, 4, author=2)
        assert match.view()["scores"] == [0, 0, 1, 0, 0]
        tied.run_out()
        (chosen,) = tied.events(type="chosen")
        assert chosen["by_lot"]
        winners.add(tied.view()["scores"].index(1))
    assert winners == {1, 2}


# Spoken play


def test_a_spoken_answer_may_be_judged_before_its_time_is_up():
    match = plain(spoken=True)
    match.act(0, "ask")
    assert seen(match, "phase", "answers") == ("answering", [{"text": None, "seat": 1}])
    assert match.doc(1)["prompt_code"] == "answer_aloud"
    assert match.refused(1, "answer", text="Jam") == "not_your_turn"
    match.act(0, "judge", accept=True)
    assert match.view()["scores"] == [0, 1, 0]


def test_a_ruling_that_crosses_the_end_of_a_spoken_answer_still_counts():
    match = plain(spoken=True)
    match.act(0, "ask")
    turn = match.doc(0)["turn"]
    match.wait(9)
    assert match.view()["phase"] == "judging"
    match.act(0, "judge", accept=True, turn=turn)
    assert match.view()["scores"] == [0, 1, 0]


def test_a_spoken_answer_that_nobody_rules_on_does_not_score():
    match = plain(spoken=True)
    match.act(0, "ask")
    match.run_out()
    match.run_out()
    assert seen(match, "master", "scores") == (1, [0, 0, 0])


def test_spoken_answers_compete_under_their_names():
    match = dealt("round_for_everyone", spoken=True)
    match.act(0, "ask")
    assert match.view()["answers"] == [{"text": None, "seat": 1}, {"text": None, "seat": 2}]
    assert [choice["label"] for choice in match.choices(0)] == ["Bo's answer", "Cy's answer"]
    match.act(0, "choose", answer=1)
    assert match.view()["scores"] == [0, 0, 1]


# Bots


@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize("seats", [2, 4, 12])
def test_fillers_play_to_the_end_on_the_shortest_clocks(seats, spoken):
    options = {"answer_s": 0.2, "wait_s": 0.2, "special_rate": 0.5, "jury": "table"}
    match = Match(GAME, seats, bots=dict.fromkeys(range(seats), "filler"), spoken=spoken, **options)
    match.play_out()
    assert match.refused_bots == ()
    # Aloud, bots say nothing, so they score only where one of several rivals must.
    assert match.result["reason"] in (("played", "turn_limit") if spoken else ("played",))
    assert {move.name for move in match.moves if move.kind == "run_out"} <= {"answering"}


def test_a_filler_lets_a_speaker_finish():
    match = plain(2, spoken=True, bots={0: "filler"})
    match.wait(8)
    assert match.view()["phase"] == "answering"
    match.wait(1)
    assert len(match.events(type="judged")) == 1


def test_a_far_target_leaves_the_game_to_max_turns():
    match = plain(target=1000, max_turns=1)
    put_question(match)
    assert (match.result["winners"], match.result["reason"]) == ([1], "turn_limit")
