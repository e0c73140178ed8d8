"""The webhook switches `players` and `views`"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for switch in ("players", "views"):
        op.add_column(
            "webhooks", sa.Column(switch, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("deliveries", sa.Column("views", sa.String(), nullable=True))
    op.add_column("deliveries", sa.Column("session_id", sa.String(), nullable=True))
    op.add_column("deliveries", sa.Column("seq", sa.Integer(), nullable=True))
    ordered = sa.text("session_id IS NOT NULL AND due_at IS NOT NULL")
    op.create_index(
        "ix_deliveries_ordered",
        "deliveries",
        ["webhook_id", "session_id", "seq"],
        sqlite_where=ordered,
        postgresql_where=ordered,
    )
