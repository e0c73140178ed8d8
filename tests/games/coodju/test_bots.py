from app.games.coodju import GAME
from tests.games.coodju.playing import PAIRS, dealt, table
from tests.games.coodju.profile import SOURCE
from tests.kit.match import Match


def test_fillers_find_a_winner_on_the_shortest_clocks():
    bots = dict.fromkeys(range(4), "filler")
    match = Match(GAME, PAIRS, bots=bots, source=SOURCE, round_s=0.2, wait_s=0.2)
    match.play_out()
    assert match.result["reason"] == "played"
    assert match.now < 5000


def test_hard_beats_easy():
    bots = {0: "easy", 1: "hard"}
    for seed in "abc":
        match = Match(GAME, [0, 1], bots=bots, source=SOURCE, seed=seed, reader="clue", target=50)
        match.play_out()
        assert match.result["winners"] == [1]


def test_a_bot_errs_more_on_long_words_and_hard_twists():
    def accuracy(word, how):
        match = dealt(word, how, bots={1: "easy"}, round_s=1500)
        match.run_out()
        tries = [event["right"] for event in match.events(type="spelled")]
        return sum(tries) / len(tries)

    assert (
        accuracy("cat", "forward")
        > accuracy("caterpillar", "forward")
        > accuracy("caterpillar", "outside_in")
        > 0
    )


def test_a_bot_does_not_pass_on_somebody_elses_turn():
    match = table([0, 0, 0, 1, 1], wow="pass", bots={0: "hard", 2: "hard"})
    match.wait(50)
    assert (match.view()["phase"], match.view()["position"]) == ("spelling", 0)


def test_a_bot_reader_does_not_pretend_to_hear():
    match = table(bots={0: "hard"}, spoken=True, wow="pass")
    match.wait(70)
    assert (match.view()["round"], match.events(type="spelled")) == (2, [])
