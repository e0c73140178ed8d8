"""Every way of losing a seat: leaving, being kicked, missing a check-in and being erased."""

from collections.abc import Sequence
from dataclasses import replace

from app.referee.events import Left
from app.referee.hosting import call_off, pass_on_host
from app.referee.lobby import own_or_hosted_seat
from app.referee.playing import begin, go_on_without
from app.referee.session import LIVE, OVER, AnySession
from app.referee.transition import Command, Context, Transition, announce


def leave(session: AnySession, context: Context, who: str, seat: int) -> Transition | None:
    """`who` leaves the seat if it is their own, and otherwise kicks its occupant."""
    if (left := _give_up_seat(session, who, seat)) is None:
        return None
    if session.position:
        return left.then(lambda now: go_on_without(now, context, [seat]))
    if session.terms.locked:
        return left
    # A host who could not pass the role on was the last person there.
    deserted = session.seat_of(who) == seat and left.session.host == who
    return left.then(lambda now: _remove_empty_seats(now, deserted=deserted))


def leave_and_call_off(
    session: AnySession, context: Context, who: str, seat: int
) -> Transition | None:
    """As `leave`, for a game whose rules fail when they are told of it."""
    left = _give_up_seat(session, who, seat)
    return left and left.then(call_off)


def close_check_in(session: AnySession, context: Context) -> Transition:
    return _vacate(session, session.unready, no_show=True).then(lambda now: begin(now, context))


def release_erased(session: AnySession, context: Context, who: str) -> Transition | None:
    """An erased player leaves a lobby. A game that has begun keeps their seat, but not as host."""
    seat = session.seat_of(who)
    if session.status == "lobby" and seat is not None:
        return leave(session, context, who, seat)
    if session.host != who or session.terms.locked or session.status in OVER:
        return None
    if passed_on := pass_on_host(session, seat or 0):
        return passed_on
    return call_off(session, deserted=True) if session.status == "lobby" else None


def without_erased(
    session: AnySession, context: Context, erased: Sequence[str], command: Command
) -> Transition | None:
    """Run `command` once these players have been released."""
    if not erased:
        return command(session, context)
    released = release_erased(session, context, erased[0]) or Transition(session)
    return released.then(
        lambda now: without_erased(now, context, erased[1:], command) or Transition(now)
    )


def _give_up_seat(session: AnySession, who: str, seat: int) -> Transition | None:
    occupant = own_or_hosted_seat(session, who, seat)
    session.require(*LIVE)
    kicked = occupant.player_id != who
    if kicked and who in session.player_ids:
        session.require_unlocked()
    if occupant.left:
        return None
    if kicked and occupant.player_id:
        session = replace(session, kicked=(*session.kicked, occupant.player_id))
    left = _vacate(session, [seat], kicked=kicked)
    if occupant.player_id == session.host and not session.terms.locked:
        return left.then(lambda now: pass_on_host(now, seat) or Transition(now))
    return left


def _vacate(session: AnySession, seats: list[int], **how: bool) -> Transition:
    occupants = tuple(
        replace(occupant, left=True) if seat in seats else occupant
        for seat, occupant in enumerate(session.seats)
    )
    events = (Left(seat=seat, player_id=occupants[seat].player_id, **how) for seat in seats)
    return announce(replace(session, seats=occupants), *events)


def _remove_empty_seats(session: AnySession, *, deserted: bool) -> Transition:
    """In a lobby, later seats move up. Once the game has started, seat numbers are fixed."""
    session = replace(session, seats=tuple(each for each in session.seats if not each.left))
    return call_off(session, deserted=True) if deserted else Transition(session)
