"""The `easy` and `hard` bots. `filler` is tested with the rules."""

import random

import pytest

from app import content
from app.engine import Chance
from app.games.juduku import GAME
from app.games.juduku.state import LastAsked, Reply
from app.referee.bots import observe
from tests.games.juduku.tables import dealt, plain
from tests.kit.match import Match, source_of

ANSWERS = {card.question: card.answers for card in content.built_in(GAME).deck.cards}
LIST, OPEN = "Name three things that wobble.", "What is the worst thing to find in a shoe?"
NEVER_LATE = {"answer_s": 61}

each_level = pytest.mark.parametrize("level", ["easy", "hard"])


def played(levels, **options):
    match = Match(GAME, len(levels), bots=dict(enumerate(levels)), target=1000, **options)
    match.play_out()
    assert match.refused_bots == ()
    return match


def exchanges(match):
    """`(special, question, answers)` for each question that was answered."""
    special = question = None
    for event in match.events():
        if event["type"] == "card_drawn":
            special = event["special"]
        elif event["type"] == "asked":
            question = event["question"] or question
        elif event["type"] == "answers_shown":
            yield special, question, [answer["text"] for answer in event["answers"]]


def only(*questions):
    return source_of(GAME, [{"question": question} for question in questions])


def verdicts(question, *texts, level="hard"):
    """A bot's rulings on a person who gives these answers, one to a card."""
    match = plain(2, bots={0: level}, source=only(question), target=1000, **NEVER_LATE)
    for text in texts:
        while (view := match.view())["phase"] != "answering" or view["answerers"] != [1]:
            if match.doc(1)["actions"] == ["judge"]:
                match.act(1, "judge", accept=False)
            elif match.doc(1)["actions"] == ["ask"]:
                match.act(1, "ask")
            match.wait(2)
        match.act(1, "answer", text=text)
        match.wait(3)
    return [event["accepted"] for event in match.events(type="judged") if event["seat"] == 1]


# Answering


@each_level
def test_a_bot_gives_one_of_the_cards_own_answers(level):
    match = played([level] * 2, cards="mixed", special_rate=0, max_turns=60)
    said = [(text, ANSWERS[question]) for _, question, (text,) in exchanges(match)]
    assert all(text in own for text, own in said)
    assert {own.index(text) for text, own in said} == {0, 1, 2}


@pytest.mark.parametrize(("level", "least", "most"), [("easy", 40, 80), ("hard", 8, 35)])
def test_a_bot_is_sometimes_too_late(level, least, most):
    match = played([level] * 2, special_rate=0, max_turns=200)
    assert least <= len(match.events(type="time_up")) <= most


def test_nobody_has_to_sit_out_a_long_clock_for_a_bot():
    match = played(["easy"] * 2, answer_s=600, max_turns=30)
    assert match.events(type="time_up") == []
    assert match.now < 600_000


def test_bots_answer_on_the_shortest_clocks():
    match = played(["hard"] * 3, answer_s=0.2, wait_s=0.2, special_rate=0, max_turns=20)
    assert len(match.events(type="scored")) >= 14


def test_rival_bots_give_different_answers():
    specials = {"specials": ["round_for_everyone", "classico"], "special_rate": 0.5}
    match = played(["hard"] * 4, max_turns=40, **specials, **NEVER_LATE)
    contests = [texts for special, _, texts in exchanges(match) if special]
    assert {len(texts) for texts in contests} == {2, 3}
    assert all(len(set(texts)) == len(texts) for texts in contests)


def test_a_bot_remembers_the_question_of_a_cut_and_switch_and_has_another_answer():
    match = played(["hard"] * 3, specials=["cut_and_switch"], special_rate=0.5, max_turns=80)
    given = {}
    for _, question, (text,) in exchanges(match):
        given.setdefault(question, []).append(text)
    assert {len(texts) for texts in given.values()} >= {1, 2, 3}
    for question, texts in given.items():
        assert len(set(texts)) == len(texts)
        assert set(texts[:3]) <= set(ANSWERS[question])


def test_a_bot_keeps_it_clean_for_a_choirboy_and_not_for_a_dsq():
    specials = {"specials": ["choirboy", "dsq"], "special_rate": 0.5}
    match = played(["hard"] * 2, cards="cheeky", max_turns=60, **specials)
    places = {"choirboy": set(), "dsq": set(), None: set()}
    for special, question, (text,) in exchanges(match):
        places[special].add(ANSWERS[question].index(text.removesuffix(" (wink, wink)")))
    assert places == {"choirboy": {0}, "dsq": {1, 2}, None: {0, 1, 2}}


@pytest.mark.parametrize(("question", "commas"), [("Name four dogs.", 2), ("Who is best?", 0)])
def test_for_a_custom_card_a_bot_names_as_many_things_as_are_asked_for(question, commas):
    match = played(["hard"] * 2, source=only(question), special_rate=0, max_turns=6)
    assert {text.count(",") for _, _, (text,) in exchanges(match)} == {commas}


# Judging


def test_a_bot_accepts_every_built_in_answer():
    match = plain(2, bots={0: "hard"})
    match.wait(1)
    match.act(1, "answer", text="Jam")
    for question, answers in ANSWERS.items():
        for text in answers:
            match.rig(last=LastAsked(question=question), replies=(Reply(1, text),))
            sees = observe(match.session, match.session.position, 0, 0, match.source, Chance(""))
            assert GAME.bots["hard"].move(sees).accept, text


@pytest.mark.parametrize(
    "text",
    [
        *("a slug", "Siobhan", "KFC", "Q", "42", "a 🐱", "Zzz", "Aaaargh!", "Schwarzenegger"),
        *("flumblewump", "a sossij", "gnocchi", "my nans teef lol", "кот", "ein Frosch"),
    ],
)
def test_a_bot_accepts_names_noises_slips_and_invented_words(text):
    assert verdicts(OPEN, text) == [True]


@each_level
@pytest.mark.parametrize(
    "text", ["asdf", "lkjhg", "aaaaaa", "x", "???", "sdkjfh skdjf", "jkjkjk", "asdasdasd"]
)
def test_a_bot_turns_down_gibberish(text, level):
    assert verdicts(OPEN, text, level=level) == [False]


def test_a_bot_turns_down_most_random_letters():
    keys = random.Random(1)
    texts = ["".join(keys.choices("abcdefghijklmnopqrstuvwxyz", k=10)) for _ in range(100)]
    assert sum(verdicts(OPEN, *texts)) <= 10


def test_a_question_in_another_language_is_not_held_to_english_spelling():
    question = "Co najgorszego można znaleźć w bucie?"
    assert verdicts(question, "chrząszcz", "asdfgh") == [True, False]


@pytest.mark.parametrize(
    ("text", "accepted"),
    [
        ("jelly, a loose tooth and my bike", True),
        ("Jelly; teeth; tables; me", True),
        ("jelly teeth tables", True),
        ("jelly and teeth and tables", True),
        ("1. jelly 2. teeth 3. tables", True),
        ("jelly", False),
        ("a jelly and a tooth", False),
        ("a big red jelly, a very loose tooth", False),
        ("1. jelly 2. teeth", False),
        ("jelly, Jelly and the jelly!", False),
        ("jelly jelly jelly", False),
        ("sdf, lkj, qwe", False),
    ],
)
def test_a_bot_counts_the_different_things_in_a_list(text, accepted):
    assert verdicts(LIST, text) == [accepted]


def test_a_bot_turns_down_an_answer_that_it_has_just_heard_or_the_question_itself():
    assert verdicts(OPEN, "A slug", "a SLUG!", "A snail", OPEN) == [True, False, True, False]


def test_an_answer_is_forgotten_after_twelve_others():
    others = [f"{count} slugs" for count in range(12)]
    assert verdicts(OPEN, "A toe", *others, "A toe")[-1]


@pytest.mark.parametrize("seed", "abcdef")
def test_a_bot_chooses_an_answer_that_will_do(seed):
    match = dealt("round_for_everyone", seats=4, bots={0: "easy"}, source=only(LIST), seed=seed)
    match.wait(1)
    for seat, text in {1: "asdfgh", 2: "Jelly, teeth and tables", 3: "Jelly"}.items():
        match.act(seat, "answer", text=text)
    match.wait(3)
    assert [event["seat"] for event in match.events(type="chosen")] == [2]


def test_two_rivals_with_the_same_idea_are_not_repeating_themselves():
    for seed in "abcdef":
        match = dealt("round_for_everyone", seats=4, bots={0: "easy"}, source=only(OPEN), seed=seed)
        match.wait(1)
        for seat, text in {1: "A slug", 2: "A slug", 3: "asdfgh"}.items():
            match.act(seat, "answer", text=text)
        match.wait(3)
        assert match.events(type="chosen")[0]["seat"] in (1, 2)


@pytest.mark.parametrize("level", ["filler", "hard"])
def test_in_spoken_play_a_bot_trusts_a_person_and_gives_a_silent_bot_nothing(level):
    match = plain(3, spoken=True, bots={0: level, 2: level}, max_turns=3)
    match.wait(8)
    assert match.events(type="judged") == []
    match.play_out()
    assert match.view()["scores"] == [0, 1, 0]
