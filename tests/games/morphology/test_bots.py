from collections import Counter
from dataclasses import replace

import pytest

from app import content
from app.engine import Chance
from app.games.morphology import GAME
from app.games.morphology.cards import Card
from app.games.morphology.options import FACES
from app.games.morphology.pieces import IDS
from app.referee import bots
from tests.games.morphology import builds
from tests.games.morphology.profile import SHORT
from tests.games.morphology.tables import begin, match_of, pieces, rolling, types
from tests.kit.match import source_of

LIBRARY = content.built_in(GAME).library
SUBJECTS = {subject.card.word: subject for subject in LIBRARY.subjects}
CARDS = {card.word: card for card in content.built_in(GAME).deck.cards}
SKILLED = pytest.mark.parametrize("level", ["easy", "hard"])


def only(level):
    return dict.fromkeys(range(4), level)


def building(word, bots, face=None, **options):
    """Seat 0 has just begun to build this word, for seat 2."""
    match = rolling(face, bots=bots, **options) if face else match_of(bots=bots, **options)
    if 0 in bots:
        while match.view()["phase"] != "building":
            match.wait(0.1)
    else:
        begin(match)
    match.rig(card=CARDS.get(word) or Card(word=word))
    return match


def said(match):
    return [guess["word"] for guess in match.events(type="guessed")]


def shown(table, word="unguessable", level="hard", **options):
    match = building(word, {2: level}, **options)
    match.act(0, "arrange", pieces=table)
    return match


# The filler


@pytest.mark.parametrize("face", ["string_only", "everybody_plays", "interception"])
def test_a_filler_guesses_without_knowing_the_word(face):
    # No word of this deck is in the word list, so luck cannot find one.
    match = rolling(face, bots=only("filler"), max_turns=6, **SHORT)
    match.play_out()
    assert {guess["right"] for guess in match.events(type="guessed")} == {False}


def test_fillers_change_neither_the_words_nor_the_options_nor_the_clock():
    match = match_of(bots=only("filler"), max_turns=4)
    match.play_out()
    people = match_of(max_turns=4)
    people.play_out()
    words = [[turn["word"] for turn in m.events(type="word_revealed")] for m in (match, people)]
    assert words[0] == words[1]
    assert match.doc()["options"] == people.doc()["options"]
    assert len(match.events(type="time_up")) == 4


# Every level


@pytest.mark.parametrize("level", GAME.bots)
def test_in_spoken_play_no_bot_pretends_to_hear(level):
    match = rolling("interception", bots={0: level, 1: level}, spoken=True, max_turns=8)
    match.play_out()
    assert match.events(type="arranged")
    assert match.events(type="accepted") == []


@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize(
    "levels", [["easy"] * 4, ["hard"] * 4, ["filler", "hard", "easy", "filler"]], ids="-".join
)
def test_a_turn_of_only_bots_is_over_in_seconds(levels, face):
    match = rolling(face, bots=dict(enumerate(levels)), max_turns=4)
    match.play_out()
    assert match.now < 4 * 12_000
    assert (match.events(type="time_up"), match.refused_bots) == ([], ())


def test_hard_bots_beat_easy_ones_which_still_get_somewhere():
    frogs = Counter()
    for seed in "abc":
        match = match_of(bots=dict(enumerate(["easy", "hard"] * 2)), pads=["play"] * 6, seed=seed)
        match.play_out()
        frogs.update(dict(enumerate(match.view()["frogs"])))
    assert 3 < frogs[0] < frogs[1] == 18


# Which words are dealt


def words_dealt(match):
    """By team."""
    match.play_out()
    words = [turn["word"] for turn in match.events(type="word_revealed")]
    return set(words[0::2]), set(words[1::2])


@pytest.mark.parametrize("words", ["easy", "hard"])
def test_only_the_team_with_a_bot_is_kept_to_the_library(words):
    ours, theirs = words_dealt(match_of(bots={2: "easy"}, words=words, max_turns=30, build_s=0.2))
    assert ours <= set(SUBJECTS)
    assert theirs - set(SUBJECTS)
    assert {CARDS[word].hard for word in ours} == {words == "hard"}


@pytest.mark.parametrize("face", ["interception", "everybody_plays"])
def test_so_is_a_turn_that_a_bot_of_another_team_may_join(face):
    clocks = {"build_s": 0.2, "wait_s": 0.2, "pads": ["roll"] * 30}
    _, theirs = words_dealt(rolling(face, bots={2: "easy"}, max_turns=16, **clocks))
    assert theirs <= set(SUBJECTS)


@pytest.mark.parametrize("face", ["string_only", "you_pick_5"])
def test_a_turn_with_few_pieces_deals_what_can_be_made_of_string(face):
    options = {"max_turns": 30, "build_s": 0.2, "wait_s": 0.2, "pads": ["roll"] * 30}
    ours, _ = words_dealt(rolling(face, bots={0: "hard"}, **options))
    assert all("string" in dict(SUBJECTS[word].builds) for word in ours)


def test_a_custom_deck_is_dealt_whole_and_a_builder_gives_up_what_it_does_not_know():
    words = ["House", "zebra1", "zebra2", "zebra3", "zebra4", "zebra5"]
    source = source_of(GAME, [{"word": word} for word in words])
    match = match_of(bots=only("hard"), source=source, max_turns=6)
    match.play_out()
    guessed = {t["word"]: t["guessed_by"] is not None for t in match.events(type="word_revealed")}
    assert guessed == {word: word == "House" for word in words}
    assert len(match.events(type="gave_up")) == 5


# Building


@SKILLED
def test_it_lays_a_build_piece_by_piece_and_then_waits_for_people(level):
    match = building("tightrope", {0: level})
    match.wait(60)
    laid = [len(event["pieces"]) for event in match.events(type="arranged")]
    assert laid == [1] * len(pieces(match))
    fulls = [build for form, build in SUBJECTS["tightrope"].builds if form == "full"]
    assert set(pieces(match)) in [{piece.id for piece in build} for build in fulls]
    assert match.view()["phase"] == "building"


def finished(word, allowed=IDS, seed=""):
    """The table of a `hard` bot that was given these pieces."""
    match = building(word, {0: "hard"})
    if allowed != IDS:
        match.rig(twist="pick3", builds=(replace(match.state.builds[0], picked=allowed),))
    match.session = replace(match.session, id=seed)
    match.wait(40)
    assert match.refused_bots == ()
    return pieces(match)


def test_it_builds_a_little_differently_in_each_session():
    tables = [finished("camera", seed=seed) for seed in "abcd"]
    assert len({(table["ring-0"]["x"], table["ring-0"]["y"]) for table in tables}) == 4


@pytest.mark.parametrize(
    ("word", "allowed"),
    [
        ("snail", ("string-0",)),
        ("scissors", ("ring-1", "ring-0", "stick-5", "stick-6", "cube-9")),
        ("banana", ("stick-3", "bead-7", "cube-0")),
    ],
)
def test_it_makes_do_with_the_pieces_that_it_has(word, allowed):
    assert set(finished(word, allowed)) == set(allowed)


@pytest.mark.parametrize("face", ["eyes_closed", "weak_hand"])
def test_it_leaves_a_piece_where_it_slipped_to(face):
    match = building("train", {0: "hard"}, face)
    match.wait(60)
    assert len(match.events(2, type="arranged")) == len(pieces(match, 2)) > 5


def test_it_picks_the_string_first_and_only_easy_does_so_for_rivals():
    def first_pick(match):
        match.wait(1)
        return match.events(type="picked")[0]["piece"]

    assert first_pick(rolling("you_pick_5", bots=only("hard"))) == "string-0"
    assert first_pick(match_of(bots=only("easy"), pads=["pick3"])) == "string-0"
    assert first_pick(match_of(bots=only("hard"), pads=["pick3"])) != "string-0"


def test_it_clears_the_table_of_a_builder_who_left():
    match = building("ladder", {2: "hard"}, size=3)
    match.act(0, "arrange", pieces=[builds.at("barrel-0", 500, 500), builds.at("stick-0", 0, 0)])
    match.leave(0)
    match.wait(40)
    assert "barrel-0" not in pieces(match)
    assert pieces(match)["stick-0"]["x"] > 0


@pytest.mark.parametrize(
    ("guess", "signal"),
    [
        ("trucks", "warmer"),
        ("a vehicle", "warmer"),
        ("balloon", "warmer"),
        ("Kitten", "colder"),
        ("justice", "no"),
    ],
)
def test_it_nods_at_a_guess(guess, signal):
    match = building("hot air balloon", {0: "hard"})
    match.wait(30)
    match.act(2, "guess", word=guess)
    match.wait(5)
    assert [nod["signal"] for nod in match.events(type="nodded")] == [signal]


def test_a_stream_of_guesses_does_not_keep_it_from_building():
    match = building("train", {0: "hard"})
    for number in range(40):
        match.act(2, "guess", word=f"wrong {number}")
        match.wait(1)
    assert len(pieces(match)) > 10
    assert match.events(type="nodded")
    assert match.refused_bots == ()


# Guessing


@pytest.mark.parametrize("word", ["house", "face", "fish"])
def test_it_names_what_a_person_builds(word):
    match = shown(getattr(builds, word.upper()), word)
    match.wait(11)
    assert match.view()["frogs"] == [1, 0]


@pytest.mark.parametrize(("scale", "x", "y"), [(1, 500, 500), (0.3, 150, 800), (-0.6, 700, 200)])
def test_neither_place_nor_size_nor_facing_matters(scale, x, y):
    outline = [(-250, 0), (-120, -120), (80, -100), (280, 120), (280, -120), (80, 100), (-120, 120)]
    points = [[x + scale * dx, y + abs(scale) * dy] for dx, dy in [*outline, outline[0]]]
    match = shown([{"id": "string-0", "points": points}])
    match.wait(4)
    assert said(match) == ["fish"]


def test_colour_matters():
    def first_guess(cubes):
        round = {"id": "string-0", "points": builds.arc(500, 500, 230, 230, range(0, 361, 10))}
        middle = [builds.at(f"cube-{n}", 460 + n % 2 * 80, 460 + n % 4 // 2 * 80) for n in cubes]
        match = shown([round, *middle])
        match.wait(4)
        return said(match)[0]

    yellow, red = range(4, 8), range(4)
    assert first_guess(yellow) == "egg" != first_guess(red)


@SKILLED
def test_swapping_the_secret_changes_no_guess(level):
    one, other = (shown(builds.FISH, word, level) for word in ("piano", "wheelchair"))
    one.wait(60)
    other.wait(60)
    assert said(one) == said(other)
    assert len(said(one)) > 8


@SKILLED
def test_bots_repeat_no_wrong_guess_of_their_own_or_anybodys(level):
    match = building("unguessable", {2: level, 4: level}, size=4, build_s=600)
    match.act(6, "guess", word="The Cottages")
    match.act(0, "arrange", pieces=builds.HOUSE)
    match.wait(400)
    assert len(set(said(match))) == len(said(match)) > 50
    assert "house" not in said(match)


def test_nods_steer_it():
    def themes_after(signal):
        match = shown(builds.FACE)
        match.wait(4)
        match.act(0, "nod", signal=signal)
        match.wait(28)
        first, *rest = (SUBJECTS[word].theme for word in said(match))
        return rest.count(first)

    assert themes_after("warmer") > themes_after("no") >= themes_after("colder")


def test_it_says_nothing_to_an_empty_table():
    match = building("house", {2: "hard"})
    match.wait(80)
    assert said(match) == []


def test_it_gives_a_teammate_the_first_go_at_a_bots_build():
    match = building("bicycle", {0: "hard", 4: "hard"}, size=3)
    match.wait(29)
    assert said(match) == []
    match.wait(5)
    assert match.view()["frogs"] == [1, 0]


def test_it_intercepts():
    match = building("fish", {1: "hard", 3: "hard"}, "interception")
    match.act(0, "arrange", pieces=builds.FISH)
    assert "interception_offered" in types(match.act(0, "give_up"))
    match.wait(2)
    assert match.view()["frogs"] == [0, 1]


@pytest.mark.parametrize(
    "table",
    [
        [builds.at("bead-0", 0, 0)],
        [builds.at(f"cube-{n}", 500, 500, 1e6) for n in range(20)],
        [{"id": "string-0", "points": [[5, 5], [5, 5]]}],
        [{"id": "string-0", "points": [[0, 0], [5e-324, 0]]}],
    ],
)
def test_it_has_a_guess_for_any_table(table):
    match = shown(table)
    position = match.session.position
    seen = bots.observe(match.session, position, 2, match.now, match.source, Chance("luck"))
    assert GAME.bots["hard"].move(seen).word in SUBJECTS
