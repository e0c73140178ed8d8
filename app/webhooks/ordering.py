"""Keeps a session's deliveries in order, for a webhook with `views`.

A delivery that falls due while an earlier one is pending is parked, and is due again when that one
is over. So a backlog is not looked at again and again, and a move never waits for a sender's lock.
"""

from sqlalchemy import ColumnElement, update
from sqlmodel import col, select

from app.common.wall_clock import wall_ms
from app.storage.database import DbSession
from app.storage.tables.webhooks import DeliveryRow

PARKED = 2**62
"""A `due_at` that never comes."""

_ID, _SEQ, _DUE_AT = col(DeliveryRow.id), col(DeliveryRow.seq), col(DeliveryRow.due_at)


def hold_back(db: DbSession, delivery: DeliveryRow) -> bool:
    """Whether the delivery, which is locked, has to wait for an earlier one."""
    if delivery.seq is None:
        return False
    earlier = select(_ID).where(*_pending_beside(delivery), delivery.seq > _SEQ)
    if (ahead := db.exec(earlier.order_by(_SEQ.desc()).limit(1)).first()) is None:
        return False
    # With this lock, whoever ends that one will see this one parked. Without, this one stays due.
    if db.exec(earlier.where(ahead == _ID).with_for_update(skip_locked=True)).first():
        delivery.due_at, delivery.holder = PARKED, None
    return True


def release_next(db: DbSession, delivery: DeliveryRow) -> None:
    """Call once the delivery has been made, or given up."""
    if delivery.seq is not None:
        # The `+ 0` keeps SQLite from searching all of the webhook's parked deliveries.
        parked = select(_ID).where(*_pending_beside(delivery), _DUE_AT + 0 == PARKED)
        if following := db.exec(parked.order_by(_SEQ).limit(1)).first():
            release = update(DeliveryRow).filter_by(id=following, due_at=PARKED)
            db.connection().execute(release.values(due_at=wall_ms()))


def _pending_beside(delivery: DeliveryRow) -> tuple[ColumnElement[bool], ...]:
    return (
        col(DeliveryRow.webhook_id) == delivery.webhook_id,
        col(DeliveryRow.session_id) == delivery.session_id,
        _DUE_AT.is_not(None),
    )
