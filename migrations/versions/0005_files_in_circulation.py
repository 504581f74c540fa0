"""What exports held, what merged files held, and what is kept of deleted runs."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _create(
        "export",
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("cells", sa.LargeBinary, nullable=False),
    )
    _create(
        "merged_file",
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("run", sa.Integer, nullable=False),
        sa.Column("line", sa.Integer, nullable=False),
        sa.Column("parent", sa.Integer, nullable=False),
        sa.Column("place", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("held", sa.LargeBinary, nullable=False),
    )
    _create("deleted_run", sa.Column("sets", sa.LargeBinary, nullable=False))


def _create(name: str, *columns: sa.Column) -> None:
    op.create_table(
        name,
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("dataset_id", sa.Integer, nullable=False),
        *columns,
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["dataset.id"], f"fk_{name}_dataset_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
    )
    op.create_index(f"ix_{name}_dataset_id", name, ["dataset_id"])
