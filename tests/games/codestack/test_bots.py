import pytest

from app.games.codestack import GAME
from tests.kit.match import Match

each_mode = pytest.mark.parametrize("mode", ["secret", "race"])


def played(levels, **options):
    match = Match(GAME, len(levels), bots=dict(enumerate(levels)), **options)
    match.play_out()
    assert match.refused_bots == ()
    return match


@each_mode
def test_hard_beats_easy(mode):
    games = [played(["easy", "hard"], mode=mode, seed=str(seed)) for seed in range(20)]
    assert sum(match.result["winners"] == [1] for match in games) > 10


@each_mode
@pytest.mark.parametrize("seats", [2, 8])
def test_fillers_reach_a_winner_on_the_shortest_clocks(mode, seats):
    clocks = dict.fromkeys(["wait_s", "round_s", "silence_s"], 0.2)
    match = played(["filler"] * seats, mode=mode, recap_s=0, **clocks)
    assert match.result["reason"] == "played"
    assert match.now < 15_000


@each_mode
def test_bots_bring_only_common_words(mode):
    match = played(["filler", "easy", "hard"], mode=mode)
    said = {move.body["word"] for move in match.moves if move.body}
    assert len(said) > 10
    assert said <= set(match.source.words.common(4))


def test_a_bot_tries_a_rare_word_only_after_the_common_ones():
    match = Match(GAME, 2, bots={1: "hard"})
    match.act(0, "stack", word="kips")
    match.wait(60)
    *common, last = [event["word"] for event in match.events(type="guessed")]
    assert (sorted(common), last) == (["kiss", "lips", "lisp"], "kips")


@pytest.mark.parametrize("level", GAME.bots)
def test_a_stack_that_several_rare_words_fit_does_not_stall_a_bot(level):
    match = Match(GAME, 2, bots={1: level})
    match.act(0, "stack", word="typo")
    match.wait(80)
    assert match.view()["scores"] == [0, 1]


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_an_opponent_gives_a_person_time_to_read_the_stack(level):
    match = Match(GAME, 2, mode="race", bots={1: level})
    match.wait(2.9)
    assert match.moves[-1].kind == "start"
    match.wait(14)
    assert match.moves[-1].kind != "start"
