"""From the start to the finish: pairing rounds, and counting what the tables report."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from app.engine import Invalid, Plural, Refusal, Text, put
from app.tournaments.pairing import FORMATS, knockout
from app.tournaments.tournament import Outcome, Round, Table, Tournament

NewId = Callable[[], str]
"""Gives the id of a session that is yet to be opened."""


def start(tournament: Tournament, who: str, new_id: NewId) -> Tournament:
    tournament.require_organiser(who)
    tournament.require("registering")
    plan = tournament.plan
    if short := next(filter(tournament.is_short, tournament.entrants), None):
        detail = Text(
            "The team {team} needs {least} or more players. Wait for them, or withdraw it.",
            team=short.name or short.id,
            least=plan.min_players,
        )
        raise Refusal("not_enough_players", detail)
    if len(tournament.entrants) < plan.min_table:
        detail = Text("This tournament needs {least} or more entrants.", least=plan.min_table)
        raise Refusal("not_enough_players", detail)
    return _pair(replace(tournament, status="running"), new_id)


def advance(tournament: Tournament, who: str, new_id: NewId) -> Tournament:
    """The last round ends the tournament by itself, so an `advance` after it does no harm."""
    tournament.require_organiser(who)
    tournament.require("running", "finished")
    if tournament.status == "finished":
        return tournament
    if left := tournament.rounds[-1].tables_left:
        unfinished = Plural(
            "Round {round} still has {count} table in play.",
            "Round {round} still has {count} tables in play.",
            left,
            round=len(tournament.rounds),
        )
        raise Refusal("not_finished", unfinished)
    return _pair(tournament, new_id)


def advance_if_due(tournament: Tournament, new_id: NewId) -> Tournament:
    return _pair(tournament, new_id) if is_due(tournament) else tournament


def is_due(tournament: Tournament) -> bool:
    return tournament.plan.auto_advance and _between_rounds(tournament)


def abort(tournament: Tournament, who: str) -> Tournament:
    tournament.require_organiser(who)
    tournament.require("registering", "running")
    return replace(tournament, status="aborted")


def record(tournament: Tournament, outcomes: Mapping[str, Outcome]) -> Tournament:
    """Count the outcomes of sessions. One that has been counted before changes nothing."""
    for number, round in enumerate(tournament.rounds, 1):
        for index, table in enumerate(round.tables):
            if table.outcome is None and (outcome := outcomes.get(table.session_id)):
                tournament = _with(tournament, number, index, replace(table, outcome=outcome))
    return tournament


def rule(
    tournament: Tournament, who: str, number: int, index: int, ranks: tuple[int, ...]
) -> Tournament:
    tournament.require_organiser(who)
    tournament.require("running", "finished")
    round = tournament.round(number)
    if index >= len(round.tables):
        detail = Text(
            "Round {round} has no table {table}. They count from 0.", round=number, table=index
        )
        raise Refusal("not_found", detail)
    table = round.tables[index]
    if len(ranks) != (size := len(table.entrants)) or min(ranks) != 1 or max(ranks) > size:
        message = Text("give {size} ranks from 1 to {size}, with a 1 for the best", size=size)
        raise Invalid("ranks", message)
    if table.ruling == ranks:
        return tournament
    if tournament.plan.format == "knockout" and number < len(tournament.rounds):
        raise Refusal("too_late", Text("The next round of this knockout has been paired."))
    if any(other.replay_of == index for other in round.tables):
        raise Refusal(
            "too_late", Text("This table was drawn and has a replay. Rule on that instead.")
        )
    return _with(tournament, number, index, replace(table, ruling=ranks))


def follow_up(tournament: Tournament, new_id: NewId) -> Tournament:
    """What any change may bring about: the replay of a drawn table, or the finish."""
    if tournament.status != "running":
        return tournament
    if tournament.plan.format == "knockout" and (drawn := knockout.replays(tournament)):
        *earlier, round = tournament.rounds
        replays = (Table(new_id(), entrants, index) for index, entrants in drawn.items())
        round = replace(round, tables=(*round.tables, *replays))
        return replace(tournament, rounds=(*earlier, round))
    if _between_rounds(tournament) and not _has_another_round(tournament):
        return replace(tournament, status="finished", length=len(tournament.rounds))
    return tournament


def needless_sessions(tournament: Tournament) -> list[str]:
    """The sessions that may still be going on, though their results no longer count."""
    aborted = tournament.status == "aborted"
    return [t.session_id for t in tournament.tables if not t.outcome and (aborted or t.ruling)]


def _between_rounds(tournament: Tournament) -> bool:
    return tournament.status == "running" and not tournament.rounds[-1].tables_left


def _has_another_round(tournament: Tournament) -> bool:
    if tournament.plan.format == "knockout":
        return len(knockout.survivors(tournament)) >= tournament.plan.min_table
    enough = len(tournament.available) >= tournament.plan.min_table
    return enough and len(tournament.rounds) != tournament.length


def _pair(tournament: Tournament, new_id: NewId) -> Tournament:
    draw = FORMATS[tournament.plan.format](tournament)
    round = Round(tuple(Table(new_id(), entrants) for entrants in draw.tables), tuple(draw.byes))
    return replace(tournament, rounds=(*tournament.rounds, round), length=draw.length)


def _with(tournament: Tournament, number: int, index: int, table: Table) -> Tournament:
    round = tournament.round(number)
    round = replace(round, tables=put(round.tables, index, table))
    return replace(tournament, rounds=put(tournament.rounds, number - 1, round))
