"""The rules that every session follows, in game time."""

from dataclasses import replace

import pytest

from app import content
from app.common.times import DAY_MS
from app.engine import Refusal
from app.games import juduku, spedoh
from app.referee import expiry, hosting, leaving, lobby, playing, rematch, serialization
from app.referee.session import Occupant, Terms
from app.referee.transition import Context
from tests.kit.match import HOST, Match, source_of


def at(uptime, game=spedoh.GAME):
    return Context(uptime, content.built_in(game), idle_ms=900_000)


def opened(seats, **terms):
    game, terms = spedoh.GAME, Terms(maker=HOST, seed="s", **terms)
    return lobby.open_session("id", "CODE", game, game.options_type(), terms, seats, 0).session


def expired(session):
    due = expiry.next_expiry(session)
    return due.uptime, expiry.expire(session, at(due.uptime), due).session


def test_an_action_is_in_time_to_the_last_millisecond_of_the_grace():
    match = Match(spedoh.GAME, 1, clock_s=10)
    match.now = 10_250
    match.act(0, "place", row=0, col=0)
    match.now = 10_251
    assert match.refused(0, "place", row=0, col=1) == "too_late"
    assert not match.over


def test_after_a_stall_the_next_clock_starts_in_full():
    match = Match(juduku.GAME, 2, special_rate=0)
    match.now = 500_000
    match.run_out()
    assert match.view()["phase"] == "answering"
    assert match.doc()["deadline"]["remaining_ms"] == 8000


def test_a_pause_costs_no_time():
    match = Match(spedoh.GAME, 1, clock_s=10)
    match.wait(4)
    match.take(hosting.pause(match.session, match.context, HOST))
    match.wait(3600)
    match.take(hosting.resume(match.session, match.context, HOST))
    match.wait(1)
    assert match.doc()["deadline"]["remaining_ms"] == 5000


def test_a_lobby_and_a_pause_are_given_up_after_a_day():
    when, session = expired(opened([Occupant("ada")]))
    assert (when, session.status) == (DAY_MS, "aborted")
    started = playing.start(opened([Occupant("ada")]), at(0), HOST).session
    when, session = expired(hosting.pause(started, at(5000), HOST).session)
    assert (when, session.status) == (DAY_MS + 5000, "aborted")


@pytest.mark.parametrize(
    ("first", "idle_at"), [(Occupant("ada"), 900_000), (Occupant(None, bot="filler"), 901_000)]
)
def test_bots_keep_a_table_awake_only_if_no_person_sits_there(first, idle_at):
    session = playing.start(opened([first, Occupant(None, bot="filler")]), at(0), HOST).session
    place = spedoh.GAME.action("place")(row=0, col=0)
    assert playing.act_for(session, at(1000), 1, place).session.waits_until == idle_at


def test_no_card_comes_twice_across_rematches():
    source = source_of(juduku.GAME, [{"question": f"Question {n}?"} for n in range(6)])
    match, seen = Match(juduku.GAME, 2, source=source, special_rate=0), []
    for number in range(6):
        seen.append(match.view(0)["question"])
        over = hosting.abort(match.session, match.context, HOST).session
        transition = rematch.open_rematch(
            over,
            at(0),
            HOST,
            rematch.NextSession("next", "CODE", str(number), over.game, over.options),
        )
        match.take(playing.start(transition.opens[0].session, match.context, HOST))
    assert len(set(seen)) == 6


class TestCheckIn:
    def session(self, *ready):
        session = opened([Occupant("ada"), Occupant("bo")], locked=True, check_in_ms=5000)
        for who in ready:
            session = playing.check_in(session, at(1000), who).session
        return session

    def test_the_game_starts_when_all_are_ready(self):
        assert (self.session("ada").status, self.session("ada", "bo").status) == (
            "lobby",
            "playing",
        )

    def test_whoever_is_missing_forfeits(self):
        when, session = expired(self.session("bo"))
        assert (when, session.result.winners, session.result.reason) == (5000, (1,), "forfeit")

    def test_if_nobody_came_there_is_no_result(self):
        assert expired(self.session())[1].status == "aborted"

    def test_a_host_who_plays_has_no_power_over_the_table(self):
        session = replace(self.session("ada", "bo"), host="ada")
        for attempt in (
            lambda: hosting.abort(session, at(2000), "ada"),
            lambda: hosting.pause(session, at(2000), "ada"),
            lambda: leaving.leave(session, at(2000), "ada", 1),
        ):
            with pytest.raises(Refusal, match="cannot be changed"):
                attempt()


def test_a_state_stored_by_an_older_version_is_upgraded_as_it_is_read():
    session = Match(spedoh.GAME, 1).session
    old = serialization.dump_session(session).replace('"ends":', '"finishes":')
    newer = replace(spedoh.GAME, upgrades=[lambda state: state | {"ends": state["finishes"]}])
    assert serialization.load_session(newer, 1, old).position == session.position
    with pytest.raises(ValueError, match="newer version"):
        serialization.load_session(spedoh.GAME, 2, old)


def test_a_missed_answer_is_too_late_at_first_and_then_merely_out_of_turn():
    match = Match(juduku.GAME, 3, special_rate=0)
    match.act(0, "ask")
    match.run_out()
    assert match.refused(1, "answer", text="late") == "too_late"
    match.wait(45)
    assert match.refused(1, "answer", text="very late") == "not_your_turn"
