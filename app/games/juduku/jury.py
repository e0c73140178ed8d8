"""Who rules on the answers, and what their votes decide."""

from collections import Counter

from app.engine import Moment
from app.games.juduku.cards import FOR_THE_MASTER, at_stake
from app.games.juduku.events import Chosen, Judged, Tally
from app.games.juduku.state import State


def judges(state: State) -> tuple[int, ...]:
    """Empty until it is known who answers."""
    if not state.answerers:
        return ()
    if at_stake(state) == state.master:
        return state.others(state.master, *state.answerers) or (state.master,)
    if state.options.jury == "table" or state.special in FOR_THE_MASTER:
        return state.others(*state.answerers)
    return (state.master,)


def undecided(state: State) -> tuple[int, ...]:
    voted = [vote.judge for vote in state.votes]
    return tuple(judge for judge in judges(state) if judge not in voted)


def verdict(state: State, moment: Moment) -> int | None:
    """Count and announce the votes. Returns the seat whose answer won, if any did."""
    return _pass_or_fail(state, moment) if len(state.replies) == 1 else _best(state, moment)


def _pass_or_fail(state: State, moment: Moment) -> int | None:
    seat = state.replies[0].seat
    ayes, noes = _backers(state, seat), _backers(state, None)
    # With no votes, a typed answer stands. A spoken one fails, as it may never have been given.
    accepted = len(ayes) >= len(noes) if state.votes else not state.options.spoken
    moment.announce(Judged(seat=seat, accepted=accepted, accepted_by=ayes, rejected_by=noes))
    return seat if accepted else None


def _best(state: State, moment: Moment) -> int | None:
    votes = Counter(vote.backs for vote in state.votes)
    most = max(votes.values(), default=None)
    leaders = [reply.seat for reply in state.replies if votes[reply.seat] == most]
    winner = moment.chance.pick("lot", leaders) if leaders else None
    tallies = (
        Tally(text=r.text, seat=r.seat, votes=_backers(state, r.seat)) for r in state.replies
    )
    moment.announce(Chosen(seat=winner, by_lot=len(leaders) > 1, answers=tuple(tallies)))
    return winner


def _backers(state: State, seat: int | None) -> tuple[int, ...]:
    return tuple(sorted(vote.judge for vote in state.votes if vote.backs == seat))
