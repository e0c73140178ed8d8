"""Whatever a server can do must verify."""

import json
from dataclasses import replace
from random import Random

import pytest

from app.games import codestack, juduku, spedoh
from app.referee import expiry, hosting, lobby, playing, rematch
from app.referee.session import Occupant, Terms
from app.registry import GAMES
from tests.games.test_conformance import play_on
from tests.kit.match import HOST, Match, source_of
from tests.kit.profile import profile_of
from tests.replay.files import check, random_game, replay_of, with_terms, written

SETUPS = [(slug, n) for slug in GAMES for n in range(len(profile_of(slug).setups))]


def resaved(match):
    """As `jq --sort-keys` leaves it."""
    whole = lambda text: int(float(text)) if float(text).is_integer() else float(text)  # noqa: E731
    return json.loads(json.dumps(json.loads(written(match), parse_float=whole), sort_keys=True))


def assert_verifies(match):
    assert check(replay_of(match)).result == match.session.result
    assert check(resaved(match)).result == match.session.result


def leave(match, random):
    match.leave(random.choice(match.state.roster.present))


def pause(match, random):
    match.take(hosting.pause(match.session, match.context, HOST))
    match.wait(1000)
    if random.random() < 0.5:
        leave(match, random)
    if not match.over:
        match.take(hosting.resume(match.session, match.context, HOST))


def stall(match, random):
    match.now += 300_000
    match.wait(0)


def fall_idle(match, random):
    match.session = replace(with_terms(match, locked=True).session, waits_until=match.now + 1)
    match.wait(0.001)


@pytest.mark.parametrize(("slug", "setup"), SETUPS)
def test_random_games_verify_whatever_befalls_them(slug, setup, request):
    for seed in range(20 if request.config.getoption("--long") else 1):
        random = Random(seed)
        match = Match(GAMES[slug], **{**profile_of(slug).setups[setup], "seed": str(seed)})
        midway = [position for position in play_on(match, random) if not position.over]
        assert_verifies(match)
        for upset in (leave, pause, stall, fall_idle):
            branch = random.choice(midway).fork()
            upset(branch, random)
            play_on(branch, random, timeouts=0.5)
            assert_verifies(branch)
        aborted = random.choice(midway).fork()
        aborted.take(hosting.abort(aborted.session, aborted.context, HOST))
        assert_verifies(aborted)


@pytest.mark.parametrize("slug", GAMES)
def test_a_rematch_verifies_though_cards_had_been_dealt(slug):
    match = random_game(slug)
    over = match.session
    opened = rematch.open_rematch(
        over,
        match.context,
        over.host,
        rematch.NextSession("next", "CODE", "again", over.game, over.options),
    )
    match.moves = ()
    match.take(playing.start(opened.opens[0].session, match.context, HOST))
    play_on(match, Random(1))
    assert_verifies(match)


def test_a_custom_deck_is_not_needed():
    source = source_of(juduku.GAME, [{"question": "Où est 猫?"}])
    match = Match(juduku.GAME, 2, source=source, max_turns=3)
    match.play_out()
    assert written(match).isascii()
    assert check(replay_of(match)).moves[0].lookups[0].found == {"question": "Où est 猫?"}


def test_the_order_of_a_code_cards_colours_survives_sorted_keys():
    match = Match(codestack.GAME, 1, blind_draw=True, max_turns=5)
    match.play_out()
    assert_verifies(match)


def test_players_who_never_checked_in_leave_together():
    match = Match(spedoh.GAME, 3)
    terms = Terms(maker=HOST, seed="s", locked=True, check_in_ms=1000)
    seats = [Occupant(f"p{n}") for n in range(3)]
    session = lobby.open_session(
        "id", "CODE", match.game, match.session.options, terms, seats, 0
    ).session
    match.moves = ()
    match.take(playing.check_in(session, match.context, "p1"))
    match.play_out()
    assert check(replay_of(match)).result.winners == (1,)


def test_a_timely_action_that_waited_behind_a_later_move_verifies():
    """Two servers: one stores a leave from after the deadline before the other's action."""
    match = Match(spedoh.GAME, 3, clock_s=10)
    match.now = 10_300
    match.leave(2)
    match.now = 10_200
    match.act(0, "place", row=0, col=0)
    match.now = 10_351
    match.take(expiry.expire(match.session, match.context, expiry.next_expiry(match.session, 100)))
    assert [move.time_ms for move in check(replay_of(match)).moves] == [0, 10_300, 10_300, 10_351]


def test_a_replay_names_the_rules_that_it_was_played_under():
    finished, unfinished = random_game("spedoh"), Match(spedoh.GAME, 1)
    newer = replace(spedoh.GAME, rules_version=spedoh.GAME.rules_version + 1)
    for match in (finished, unfinished):
        match.session = replace(match.session, game=newer)
        match.play_out()
    assert replay_of(finished)["rules_version"] == spedoh.GAME.rules_version
    assert replay_of(unfinished)["rules_version"] == 0
