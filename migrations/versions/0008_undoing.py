"""Which revision a revision undoes, and indexes that find a word's sets and recent changes."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("revision", sa.Column("undoes", sa.Integer))
    op.create_index("ix_gold_member_word_id", "gold_member", ["word_id"])
    later = sa.text("since > 1")
    for table in ("word", "gold_word", "gold_member"):
        op.create_index(
            f"ix_{table}_since", table, ["since"], sqlite_where=later, postgresql_where=later
        )
