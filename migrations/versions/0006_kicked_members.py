"""Players who were kicked after the start are members of their session again"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_WITH_KICKS = sa.text("SELECT id, created_at, state FROM sessions WHERE state LIKE :kicked")
_ADD_MEMBER = sa.text(
    "INSERT INTO members (session_id, member_id, joined_at) VALUES (:session, :member, :at)"
    " ON CONFLICT DO NOTHING"
)


def upgrade() -> None:
    connection = op.get_bind()
    for id, created_at, text in connection.execute(_WITH_KICKS, {"kicked": '%"kicked":["%'}).all():
        state = json.loads(text)
        # Whoever was kicked from a lobby has no seat, and never played.
        for member in {seat["player_id"] for seat in state["seats"]} & set(state["kicked"]):
            connection.execute(_ADD_MEMBER, {"session": id, "member": member, "at": created_at})
