"""Old games can be pruned"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("pruned_at", sa.BigInteger(), nullable=True))
    unpruned = sa.text("ended_at IS NOT NULL AND pruned_at IS NULL")
    op.create_index(
        "ix_sessions_unpruned",
        "sessions",
        ["ended_at", "id"],
        sqlite_where=unpruned,
        postgresql_where=unpruned,
    )
