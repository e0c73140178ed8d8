"""API keys, which the operator makes on the command line."""

from collections.abc import Sequence

from sqlmodel import col, select

from app.common.wall_clock import wall_ms
from app.players import credentials
from app.storage.database import DbSession
from app.storage.ids import new_id
from app.storage.tables.players import CredentialRow, KeyRow


def create(db: DbSession, name: str) -> str:
    key = KeyRow(id=new_id("key"), name=name, created_at=wall_ms())
    db.add(key)
    return credentials.issue(db, "key", key.id)


def all_keys(db: DbSession) -> Sequence[KeyRow]:
    return db.exec(select(KeyRow).order_by(col(KeyRow.created_at))).all()


def active(db: DbSession, id_or_name: str) -> list[KeyRow]:
    return [key for key in all_keys(db) if not key.revoked_at and id_or_name in (key.id, key.name)]


def revoke(db: DbSession, key: KeyRow) -> None:
    """The key's players keep their own tokens, but not the tickets and links that it fetched."""
    key.revoked_at = wall_ms()
    credentials.revoke(db, key.id)
    fetched = col(CredentialRow.key_id) == key.id
    for holder_id in db.exec(select(CredentialRow.holder_id).where(fetched).distinct()).all():
        credentials.revoke(db, holder_id, fetched)
