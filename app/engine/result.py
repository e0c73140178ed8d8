from collections.abc import Sequence
from typing import Literal

from app.engine.model import Model
from app.engine.roster import Roster

Reason = Literal["played", "forfeit", "idle", "turn_limit"]


class Standing(Model):
    seat: int
    team: int | None
    rank: int
    """From 1. Ranks count sides, ties share one, and leavers come last."""
    score: int


class Result(Model):
    winners: tuple[int, ...]
    """Seats. Empty if all sides tie, or if a lone player or team did not finish."""
    standings: tuple[Standing, ...]
    """Best first."""
    reason: Reason


def rank(roster: Roster, scores: Sequence[int], reason: Reason, *, finished: bool = True) -> Result:
    """Rank the sides by `scores`, highest first. A lone side wins only if `finished`."""
    playing = roster.sides

    def merit(side: int) -> tuple[int, int]:
        return (2, scores[side]) if side in playing else (1, 0)

    rivals = [merit(side) for side in {roster.side_of(seat) for seat in roster.present}]
    standings = []
    for seat, player in enumerate(roster.players):
        side = roster.side_of(seat)
        mine = (0, 0) if player.left else merit(side)
        place = 1 + sum(other > mine for other in rivals)
        standings.append(Standing(seat=seat, team=player.team, rank=place, score=scores[side]))
    standings.sort(key=lambda standing: standing.rank)

    if roster.unopposed:
        decided = finished and reason == "played"
    else:
        decided = len(playing) == 1 or len({scores[side] for side in playing}) > 1
    winners = tuple(s.seat for s in standings if decided and s.rank == 1)
    return Result(winners=winners, standings=tuple(standings), reason=reason)
