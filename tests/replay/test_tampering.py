import copy
from functools import cache
from hashlib import sha256
from random import Random

import pytest

from app.games import codestack, juduku, spedoh
from app.registry import GAMES
from app.replay.errors import Mismatch, OtherRules
from tests.kit.match import Match
from tests.replay.files import check, forged, random_game, replay_of


@cache
def _played(name):
    if name == "spedoh":
        match = Match(spedoh.GAME, 3, clock_s=10)
        for col in range(3):
            match.wait(1)
            match.act(0, "place", row=0, col=col)
        match.leave(2)
    elif name == "juduku":
        match = Match(juduku.GAME, 2, max_turns=2, special_rate=0)
    elif name == "race":
        match = Match(codestack.GAME, 1, max_turns=2)
    else:
        match = Match(codestack.GAME, 2, max_turns=1, round_s=10, lockout_s=3)
        match.act(0, "stack", word="cats")
        match.act(1, "stack", word="dogs")
        match.act(0, "guess", seat=1, word="fish")
    match.play_out()
    return replay_of(match)


def played(name="spedoh"):
    """SPEDOH! is: start, three places a second apart, seat 2 leaves, and the clock runs out."""
    return copy.deepcopy(_played(name))


def put(replay, path, value):
    *way, last = (int(part) if part.isdigit() else part for part in path.split("."))
    inner = replay
    for part in way:
        inner = inner[part]
    if value is ...:
        del inner[last]
    else:
        inner[last] = value
    return replay


def mismatch(replay):
    with pytest.raises(Mismatch) as caught:
        check(replay)
    return str(caught.value)


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("seed", "other", "the seed does not fit"),
        ("seed_hash", "0" * 64, "the seed does not fit"),
        ("options.clock_s", 11, "`setup_digest`"),
        ("seats.0.player_id", "p9", "`setup_digest`"),
        ("moves.2.body.row", 5, "moves[2] (act `place`, seat 0): its `digest`"),
        ("moves.2.time_ms", 2001, "moves[2] (act `place`, seat 0): its `digest`"),
        ("moves.2", ..., "moves[2] (act `place`, seat 0): its `digest`"),
        ("moves.5", ..., "the moves stop before the game is over"),
        ("result.winners", [1], "`winners`: the file says [1], the moves give []"),
        ("result.standings.0.score", 7, "`standings[0].score`: the file says 7, the moves give 0"),
        ("result.standings.2", ..., "`standings[2].seat`"),
        ("result.reason", "forfeit", "`reason`"),
        ("result", None, "the moves finish the game"),
        ("status", "aborted", "the moves finish the game"),
        ("moves.1.time_ms", ..., "`moves[1].time_ms`: Field required"),
        ("bonus", 1, "`bonus`"),
    ],
)
def test_an_edit_is_named(path, value, said):
    assert said in mismatch(put(played(), path, value))


def test_a_new_seed_with_its_own_hash_is_caught():
    replay = played() | {"seed": "other", "seed_hash": sha256(b"other").hexdigest()}
    assert "the seed, options" in mismatch(replay)


def test_a_lost_game_cannot_be_cut_down_to_an_aborted_one():
    replay = put(played(), "moves.5", ...) | {"status": "aborted", "result": None}
    assert "the last `digest`" in mismatch(replay)


CARD = {"asked": "card", "found": {"question": "Why?"}}
IDLE = {"kind": "idle", "time_ms": 4000, "digest": ""}


@pytest.mark.parametrize(
    ("game", "path", "value", "said"),
    [
        ("spedoh", "moves.2.body.col", 0, "`square_taken`"),
        ("spedoh", "moves.2.body.col", 6, "not valid: `col`"),
        ("spedoh", "moves.2.name", "cheat", "no such action"),
        ("spedoh", "moves.2.seats", [3], "not at the table"),
        ("spedoh", "moves.2.seats", [-1], "not at the table"),
        ("spedoh", "moves.2.seats", [0, 1], "wrong number of seats"),
        ("spedoh", "moves.4.seats", [2, 2], "not at the table"),
        ("spedoh", "moves.2.time_ms", 999, "time goes back"),
        ("spedoh", "moves.3.time_ms", 10_251, "`too_late`"),
        ("spedoh", "moves.4.time_ms", 60_000, "ended at 10000 ms and was not run out"),
        ("spedoh", "moves.5.time_ms", 10_250, "not due until 10251 ms"),
        ("spedoh", "moves.5.name", "recap", "no such clock"),
        ("spedoh", "moves.5.body", {}, "only an action"),
        ("spedoh", "moves.5", IDLE, "idleness ends only"),
        ("spedoh", "moves.4.seats", [1, 2], "moves[5] (run_out `game`): the game was already over"),
        ("spedoh", "moves.0", ..., "its `kind` should be 'start'"),
        ("spedoh", "moves.1.kind", "start", "already started"),
        ("spedoh", "moves.1.lookups", [CARD], "the rules do not look it up"),
        ("spedoh", "options.clock_s", -1, "not valid: `clock_s`"),
        ("spedoh", "seats.0.team", 1, "teams"),
        ("spedoh", "ranked", True, "a ranked game has one seat"),
        ("juduku", "seats.1", ..., "the game takes 2 to"),
        ("juduku", "moves.0.lookups", [], "`card`, which is not on record"),
        ("juduku", "moves.0.lookups.0.asked", "word cat", "the record is of `word cat`"),
        ("juduku", "moves.0.lookups.0.found", 7, "not valid"),
        ("race", "moves.0.lookups.0.found", "cat", "does not have 4 letters"),
        ("race", "moves.0.lookups.1.found", ["qqqq", "aaaa"], "do not all fit"),
        ("race", "moves.0.lookups.1.found", 7, "cannot be played"),
        ("secret", "moves.4", ..., "clock should have run out first"),
    ],
)
def test_with_the_digests_made_to_fit_the_rules_still_object(game, path, value, said):
    assert said in mismatch(forged(put(played(game), path, value)))


def test_a_forgery_that_keeps_the_rules_shows_only_in_its_digest():
    forgery = forged(put(played(), "moves.2.body.row", 5))
    assert check(forgery).digest != check(played()).digest


@pytest.mark.parametrize(
    "change", [{"rules_version": 99}, {"rules_version": 0}, {"game": "go"}, {"format": 2, "x": 1}]
)
def test_under_other_rules_only_the_seed_is_checked(change):
    with pytest.raises(OtherRules, match="cannot check the moves"):
        check(played() | change)
    assert "the seed does not fit" in mismatch(played() | change | {"seed": "other"})


def paths(value, way=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield ".".join(map(str, (*way, key))), item
            yield from paths(item, (*way, key))


@pytest.mark.parametrize("slug", GAMES)
def test_no_changed_value_passes_or_crashes(slug):
    random, replay = Random(slug), replay_of(random_game(slug))
    places = [(p, v) for p, v in paths(replay) if not (p.startswith("seats") and "name" in p)]
    junk = [None, -7, 10**30, 1e308, "x\ud800", "x", [[]], {"x": {}}]
    for path, old in random.sample(places, 60):
        changed = put(copy.deepcopy(replay), path, random.choice([j for j in junk if j != old]))
        with pytest.raises((Mismatch, OtherRules)):
            check(changed)
