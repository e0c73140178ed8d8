"""Who may be accused of letters, symbols or acting, and how the table decides."""

from app.engine import Invalid, Listing, Refusal, Text, team_name
from app.games.morphology.state import Dispute, State


def suspects(state: State, seat: int) -> list[int]:
    """The teams against which this seat may call a foul."""
    own = state.roster.side_of(seat)
    if own in state.fouls_called:
        return []
    return [build.team for build in state.going if build.team != own]


def accused(state: State, seat: int, named: int | None) -> int:
    teams = suspects(state, seat)
    if named is None and len(teams) == 1:
        return teams[0]
    if named is None or named == state.roster.side_of(seat) or named >= state.options.teams:
        problem = Text("Name another team that is building: {teams}", teams=Listing(teams, "or"))
        raise Invalid("team", problem)
    if named not in teams:
        raise Refusal("not_building", Text("{team} is not building now.", team=team_name(named)))
    return named


def jury(state: State, dispute: Dispute) -> set[int]:
    """Everybody who is still playing, but for the builder and the caller."""
    playing = {seat for team in state.roster.sides for seat in state.roster.members(team)}
    return playing - {dispute.caller, state.morphologists[dispute.team]}


def undecided(state: State, dispute: Dispute) -> set[int]:
    return jury(state, dispute) - {*dispute.ayes, *dispute.noes}


def verdict(state: State, dispute: Dispute) -> bool | None:
    """Whether the foul is upheld, or None while the missing votes could still change that."""
    voters = jury(state, dispute)
    teammates = set(state.roster.members(dispute.team))

    def carry(ayes: set[int]) -> bool:
        # One of the builder's own team must agree, or a bigger side could vote any build down.
        return 2 * len(ayes) > len(voters) and bool(ayes & teammates)

    if carry(voters & set(dispute.ayes)):
        return True
    return None if carry(voters - set(dispute.noes)) else False
