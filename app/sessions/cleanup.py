"""A week after a session ends its code is freed, and a lobby that came to nothing is deleted."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, tuple_
from sqlmodel import col, select

from app.engine import Games
from app.sessions.queries import load
from app.storage.database import DbSession
from app.storage.tables.sessions import CodeRow, ReceiptRow, SessionRow

BATCH = 500


class Ended(NamedTuple):
    id: str
    seq: int
    disposable: bool


def ended_before(db: DbSession, games: Games, moment: int) -> list[Ended]:
    """One batch. Only sessions that still have their code, so each is looked at once."""
    query = (
        select(SessionRow)
        .join(CodeRow, col(CodeRow.target_id) == SessionRow.id)
        .where(col(SessionRow.ended_at) < moment)
        .limit(BATCH)
    )
    ended = [Ended(row.id, row.seq, _is_disposable(games, row)) for row in db.exec(query)]
    if not (lobbies := [session.id for session in ended if session.disposable]):
        return ended
    # A retry is answered with its session, so these wait until their receipts have gone.
    retried = set(db.exec(select(ReceiptRow.target).where(col(ReceiptRow.target).in_(lobbies))))
    return [session for session in ended if session.id not in retried]


def retire(db: DbSession, ended: Sequence[Ended]) -> tuple[int, int]:
    """Returns how many codes and how many lobbies were deleted."""
    # With `seq`, a lobby that has got a rematch since it was read is spared.
    lobbies = [(session.id, session.seq) for session in ended if session.disposable]
    statements = (
        delete(CodeRow).where(col(CodeRow.target_id).in_([session.id for session in ended])),
        delete(SessionRow).where(
            col(SessionRow.id).in_([id for id, _ in lobbies]),
            tuple_(col(SessionRow.id), col(SessionRow.seq)).in_(lobbies),
        ),
    )
    codes, sessions = (db.connection().execute(each).rowcount for each in statements)
    return codes, sessions


def _is_disposable(games: Games, row: SessionRow) -> bool:
    """A lobby in which nothing was played, and that no tournament or rematch leads to or from."""
    if row.status != "aborted":
        return False
    session = load(games, row)
    played = session.position or session.pruned
    return not any([played, session.terms.tournament_id, session.rematch, session.rematch_of])
