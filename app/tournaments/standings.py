"""The order of the entrants: by points, then a tie-break, then game score."""

from collections import Counter
from dataclasses import dataclass, field

from app.tournaments.pairing import knockout
from app.tournaments.scoring import POINT, Verdict, lines
from app.tournaments.tournament import Entrant, Tournament


@dataclass(slots=True)
class Record:
    entrant: Entrant
    rank: int = 0
    points: int = 0
    score: int = 0
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    buchholz: int = 0
    """The sum of the opponents' points."""
    sonneborn_berger: int = 0
    """The same, with each opponent weighed by the points that were won against them."""


def standings(tournament: Tournament) -> list[Record]:
    """Best first. Those who are level on everything share a rank, in order of entry."""
    records = {entrant.id: Record(entrant) for entrant in tournament.entrants}
    played = list(lines(tournament))
    for line in played:
        record = records[line.entrant]
        record.points += line.points
        record.score += line.score
        record.verdicts[line.verdict] += 1
    for line in played:
        for opponent, taken in line.taken_from:
            records[line.entrant].buchholz += records[opponent].points
            records[line.entrant].sonneborn_berger += records[opponent].points * taken
    for record in records.values():
        record.sonneborn_berger //= POINT

    format = tournament.plan.format
    reached = knockout.reached(tournament) if format == "knockout" else {}

    def merit(record: Record) -> tuple[int, ...]:
        # In a round robin everyone meets everyone, so Buchholz would break no tie.
        tiebreak = record.sonneborn_berger if format == "round_robin" else record.buchholz
        return *reached.get(record.entrant.id, (0, 0)), record.points, tiebreak, record.score

    order = sorted(records.values(), key=merit, reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    for place, record in enumerate(order, 1):
        record.rank = ranks.setdefault(merit(record), place)
    return order
