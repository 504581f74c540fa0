"""Which revision a revision undoes, and indexes by which one meaning is found in a long list."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("revision", sa.Column("undoes", sa.Integer))
    op.create_index("ix_gold_member_word_id", "gold_member", ["word_id"])
