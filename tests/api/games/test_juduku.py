import pytest

from tests.games.juduku.tables import dealt
from tests.kit.server import ok, refusal

# A busy machine must not run out of time for an answer.
PATIENT = {"answer_s": 600, "wait_s": 600}


def plain(server, seats=3, **options):
    return server.party("juduku", seats, options={**PATIENT, "special_rate": 0, **options})


def play_question(party, number):
    """Everyone takes their first choice, so all answers pass. Returns the view as judged."""
    doc = party.doc()
    for phase in ("asking", "answering", "judging", "sipping"):
        if phase == "judging":
            judged = doc["view"]
        while doc["view"]["phase"] == phase:
            seat = (doc["waiting_for"] or doc["view"]["judges"])[0]
            offer = ok(party.players[seat].get(f"{party.shared}/choices"))
            choice = offer["items"][0]
            typed = {"text": f"{seat} says {number}"} if choice["text_field"] else {}
            doc = party.act(seat, choice["action"], **choice["body"], **typed, turn=offer["turn"])
    return judged


@pytest.mark.parametrize(
    ("options", "scores", "sips"),
    [
        ({}, [6, 7, 6], [0, 0, 0]),
        ({"target": 2, "jury": "table"}, [1, 2, 1], [0, 0, 0]),
        ({"target": 2, "spoken": True}, [1, 2, 1], [0, 0, 0]),
        # The first choice of seat 0 is seat 1, and that of the others is seat 0.
        ({"target": 3, "scapegoat": True}, [3, 2, 0], [0, 0, 0]),
        ({"target": 2, "heatwave": True}, [1, 2, 1], [2, 1, 0]),
        ({"target": 3, "scapegoat": True, "heatwave": True}, [3, 2, 0], [2, 2, 0]),
    ],
)
def test_each_way_of_playing_reaches_its_winner(server, options, scores, sips):
    party = plain(server, **options)
    for number in range(sum(scores)):
        play_question(party, number)
    doc = party.doc()
    assert (doc["view"]["scores"], doc["view"]["sips"]) == (scores, sips)
    assert doc["result"]["winners"] == [scores.index(max(scores))]


def test_a_game_with_all_six_specials_is_scored_as_the_rulebook_says(server):
    party = server.party("juduku", 3, seed="six 15", options={**PATIENT, "special_rate": 0.5})
    scores, holder, played = [0, 0, 0], None, []
    while max(scores) < 7:
        view = play_question(party, len(played))
        played.append(view["special"])
        winner = int(view["answers"][0]["text"].split()[0])
        if view["special"] == "shotgun":
            scores[winner] += 3 if view["streak"] == 2 else 0
        else:
            scores[winner] += 1
        if view["special"] == "cut_and_switch":
            scores[holder] -= 1
        holder = winner
        assert party.doc()["view"]["scores"] == scores
    assert set(played) == {None, *party.doc()["options"]["specials"]}
    assert party.doc()["result"]["winners"] == [holder]


def test_the_unasked_question_and_sealed_answers_reach_nobody_else(server):
    rehearsal = dealt("round_for_everyone").session
    options = rehearsal.options.model_dump() | PATIENT
    party = server.party("juduku", 3, seed=rehearsal.terms.seed, options=options)

    def who_sees(secret):
        callers = [*party.players, server.nobody]
        pages = (
            [caller.get(party.url, params={"after": 0}), caller.get(f"{party.shared}/choices")]
            for caller in callers
        )
        return [seat for seat, got in enumerate(pages) if any(secret in page.text for page in got)]

    question = party.doc(0)["view"]["question"]
    assert who_sees(question) == [0]
    party.act(0, "ask")
    assert who_sees(question) == [0, 1, 2, 3]
    party.act(1, "answer", text="A wet sock")
    assert who_sees("A wet sock") == [1]
    answers = party.act(2, "answer", text="A dry sock")["view"]["answers"]
    assert who_sees("A wet sock") == [0, 1, 2, 3]
    assert [answer["seat"] for answer in answers] == [None, None]


def test_the_table_moves_on_by_itself_and_a_late_answer_is_refused(server):
    party = plain(server, answer_s=0.2)
    party.act(0, "ask")
    doc = party.until(lambda doc: doc["view"]["master"] == 1)
    assert doc["view"]["scores"] == [0, 0, 0]
    assert refusal(party.send(1, "answer", text="Jam")) == (409, "too_late")


def test_a_refused_move_names_its_cause_and_changes_nothing(server):
    party = plain(server, scapegoat=True)
    for body in ({}, {"seats": [0]}, {"seats": [3]}):
        response = party.send(0, "ask", **body)
        assert refusal(response) == (422, "invalid")
        assert [error["field"] for error in response.json()["errors"]] == ["seats"]
    seq = party.act(0, "ask", seats=[2])["seq"]
    assert refusal(party.send(1, "answer", text="Jam")) == (409, "not_your_turn")
    for text in ("  ", "\u200b", "x" * 301):
        assert refusal(party.send(2, "answer", text=text)) == (422, "invalid")
    assert party.doc()["seq"] == seq
