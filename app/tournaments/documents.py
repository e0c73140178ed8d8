"""A tournament as a caller may see it. Names are looked up each time, since they can change."""

from collections.abc import Mapping
from typing import Any

from app.common.people import People, Person
from app.players.identities import Caller
from app.referee.session import OVER, session_url
from app.tournaments import schema
from app.tournaments.scoring import in_points
from app.tournaments.standings import standings
from app.tournaments.tournament import Entrant, Table, Tournament

_NOBODY = Caller("")


def name_of(entrant: Entrant, people: People) -> str:
    players = [people[id] for id in entrant.player_ids]
    if are_all_erased(players):
        # `erasing` may have yet to take the name out of the stored entrant.
        return players[0].display_name()
    return entrant.name or " & ".join(player.display_name() for player in players)


def are_all_erased(players: list[Person]) -> bool:
    return bool(players) and all(player.erased for player in players)


def entrant(
    tournament: Tournament, shown: Entrant, people: People, caller: Caller
) -> schema.Entrant:
    players = (people[id] for id in shown.player_ids)
    insider = caller.id in (tournament.plan.organiser, shown.sponsor, *shown.player_ids)
    return schema.Entrant(
        id=shown.id,
        name=name_of(shown, people),
        player_ids=shown.player_ids,
        external_ids=tuple(player.external_id_for(caller.key_id) for player in players),
        bot=shown.bot,
        code=shown.code if insider else None,
        withdrawn=shown.withdrawn,
    )


def document(tournament: Tournament, people: People, caller: Caller | None) -> schema.Tournament:
    plan, caller = tournament.plan, caller or _NOBODY
    you = tournament.entrant_of(caller.id)
    tables = tournament.rounds[-1].tables if tournament.status == "running" else ()
    yours = [table for table in tables if you and you.id in table.entrants]
    return schema.Tournament(
        id=tournament.id,
        url=tournament.url,
        name=plan.name,
        code=tournament.code,
        game=plan.game,
        format=plan.format,
        status=tournament.status,
        seq=tournament.seq,
        organiser=plan.organiser,
        tag=plan.tag if caller.id == plan.organiser else None,
        options=plan.options,
        table_size=plan.table_size,
        team_size=plan.team_size,
        auto_advance=plan.auto_advance,
        check_in_s=plan.check_in_ms / 1000,
        round=len(tournament.rounds),
        rounds=tournament.length,
        tables_left=sum(not table.decided for table in tables),
        entrants=[entrant(tournament, each, people, caller) for each in tournament.entrants],
        you=you.id if you else None,
        your_session=url_of(tournament, yours[-1]) if yours else None,
    )


def round(
    tournament: Tournament, number: int, sessions: Mapping[str, str]
) -> schema.TournamentRound:
    """`sessions` has the status of each session that is yet to be counted."""

    def status(table: Table) -> Any:
        if table.decided or tournament.status == "aborted":
            return "finished" if table.ranks else "aborted"
        now = sessions.get(table.session_id)
        return "playing" if now in (None, *OVER) else now

    shown = tournament.round(number)
    tables = [
        schema.TournamentTable(
            table=index,
            session=url_of(tournament, table),
            entrants=table.entrants,
            status=status(table),
            ranks=table.ranks,
            corrected=table.ruling is not None,
            replay_of=table.replay_of,
        )
        for index, table in enumerate(shown.tables)
    ]
    return schema.TournamentRound(round=number, tables=tables, byes=shown.byes)


def ranking(tournament: Tournament, people: People) -> list[schema.TournamentStanding]:
    return [
        schema.TournamentStanding(
            rank=record.rank,
            entrant=record.entrant.id,
            name=name_of(record.entrant, people),
            points=in_points(record.points),
            score=record.score,
            wins=record.verdicts["win"],
            draws=record.verdicts["draw"],
            losses=record.verdicts["loss"] + record.verdicts["forfeit"],
            byes=record.verdicts["bye"],
            tiebreaks=schema.Tiebreaks(
                buchholz=in_points(record.buchholz),
                sonneborn_berger=in_points(record.sonneborn_berger),
            ),
            withdrawn=record.entrant.withdrawn,
        )
        for record in standings(tournament)
    ]


def url_of(tournament: Tournament, table: Table) -> str:
    return session_url(tournament.plan.game, table.session_id)
