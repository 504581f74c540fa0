"""The test of kinship for each two languages, and what an unfinished run has learned."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_KINSHIP = """
    SELECT x.run_id, d.name AS dataset, la.name AS language_a, lb.name AS language_b,
        CAST(x.cognate AS DOUBLE PRECISION) / nullif(x.meanings, 0) AS shared, x.p_value,
        x.meanings, x.cognate
    FROM (
        SELECT run_id, language_a, language_b, meanings, cognate, p_value FROM distance
        UNION ALL SELECT run_id, language_b, language_a, meanings, cognate, p_value FROM distance
    ) x
    JOIN run r ON r.id = x.run_id AND r.status = 'finished'
    JOIN dataset d ON d.id = r.dataset_id
    JOIN language la ON la.id = x.language_a
    JOIN language lb ON lb.id = x.language_b"""


def upgrade() -> None:
    op.add_column("distance", sa.Column("p_value", sa.Double))
    op.create_table(
        "learning",
        sa.Column("run_id", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], "fk_learning_run_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("run_id", "position", name="pk_learning"),
    )
    op.execute(f"CREATE VIEW kinship AS {_KINSHIP}")
