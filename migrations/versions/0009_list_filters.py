"""Lists can be narrowed by game, status and tag, through an index"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_FILL_MEMBERS = sa.text(
    "UPDATE members SET (game, status, tag) = ("
    " SELECT s.game, s.status, CASE WHEN s.maker = members.member_id THEN s.tag END"
    " FROM sessions s WHERE s.id = members.session_id)"
)
_TOURNAMENTS = sa.text("SELECT id, organiser, status, state FROM tournaments")
_FILL_PARTICIPANTS = sa.text(
    "UPDATE tournament_participants"
    " SET game = :game, status = :status, tag = CASE WHEN who = :organiser THEN :tag END"
    " WHERE tournament_id = :id"
)


def upgrade() -> None:
    for table in ("members", "tournament_participants"):
        op.add_column(table, sa.Column("game", sa.String(), nullable=False, server_default=""))
        op.add_column(table, sa.Column("status", sa.String(), nullable=False, server_default=""))
        op.add_column(table, sa.Column("tag", sa.String(), nullable=True))

    connection = op.get_bind()
    connection.execute(_FILL_MEMBERS)
    for id, organiser, status, state in connection.execute(_TOURNAMENTS).all():
        plan = json.loads(state)["plan"]
        values = {"id": id, "organiser": organiser, "status": status}
        connection.execute(_FILL_PARTICIPANTS, values | {"game": plan["game"], "tag": plan["tag"]})

    for table, owner, id in [
        ("members", "member_id", "session_id"),
        ("tournament_participants", "who", "tournament_id"),
    ]:
        op.create_index(f"ix_{table}_game", table, [owner, "game", "joined_at", id])
        op.create_index(f"ix_{table}_status", table, [owner, "status", "joined_at", id])
        _partial_index(f"ix_{table}_tag", table, [owner, "tag", "joined_at", id], "tag IS NOT NULL")
    _partial_index("ix_sessions_listed_game", "sessions", ["game", "created_at", "id"], "listed")
    columns = ["webhook_id", "created_at", "id"]
    _partial_index("ix_deliveries_undelivered", "deliveries", columns, "NOT delivered")


def _partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    condition = sa.text(where)
    op.create_index(name, table, columns, sqlite_where=condition, postgresql_where=condition)
