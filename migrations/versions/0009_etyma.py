"""The etyma that join a run's sets across meanings, and the evidence for each word."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def _seen(table: str, alias: str, key: str) -> str:
    """Joins a row as run r saw it: it is `alias` if it has been changed since, else `alias`0."""
    return f"""
        LEFT JOIN past_{table} {alias} ON {alias}.id = {key}
            AND {alias}.since <= r.revision AND {alias}.until > r.revision
        LEFT JOIN {table} {alias}0 ON {alias}0.id = {key}"""


def _of(alias: str, column: str = "name") -> str:
    return f"coalesce({alias}.{column}, {alias}0.{column})"


_ETYMA = f"""
    SELECT x.run_id, d.name AS dataset, s.etymon_id, s.label, x.word_id,
        {_of("w", "source_key")} AS source_id, {_of("l")} AS language, {_of("m")} AS meaning,
        {_of("w", "form")} AS form, coalesce(k.probability, x.confidence) AS confidence, x.set_id,
        k.other_word_id AS linked_word_id, k.sounds, k.senses
    FROM run_word x JOIN run r ON r.id = x.run_id AND r.status = 'finished'
    JOIN run_set s ON s.run_id = x.run_id AND s.set_id = x.set_id AND s.etymon_id IS NOT NULL
    LEFT JOIN run_link k ON k.run_id = x.run_id AND k.word_id = x.word_id
    {_seen("word", "w", "x.word_id")}
    {_seen("language", "l", _of("w", "language_id"))}
    {_seen("meaning", "m", _of("w", "meaning_id"))}
    JOIN dataset d ON d.id = r.dataset_id"""


def upgrade() -> None:
    op.add_column("run_set", sa.Column("etymon_id", sa.Integer))
    op.create_table(
        "run_link",
        sa.Column("run_id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("word_id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("other_word_id", sa.Integer, nullable=False),
        sa.Column("probability", sa.Double, nullable=False),
        sa.Column("sounds", sa.Text, nullable=False),
        sa.Column("senses", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("run_id", "word_id", name="pk_run_link"),
        sqlite_with_rowid=False,
    )
    op.execute(f"CREATE VIEW etyma AS {_ETYMA}")
