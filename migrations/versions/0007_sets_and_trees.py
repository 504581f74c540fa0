"""A table of each run's cognate sets, its trees and its precision-recall curve."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_FINISHED = "JOIN run r ON r.id = x.run_id AND r.status = 'finished'"


def _seen(table: str, alias: str, key: str) -> str:
    """Joins a row as run r saw it: it is `alias` if it has been changed since, else `alias`0."""
    return f"""
        LEFT JOIN past_{table} {alias} ON {alias}.id = {key}
            AND {alias}.since <= r.revision AND {alias}.until > r.revision
        LEFT JOIN {table} {alias}0 ON {alias}0.id = {key}"""


def _of(alias: str, column: str = "name") -> str:
    return f"coalesce({alias}.{column}, {alias}0.{column})"


_SET = f"x.run_id, d.name AS dataset, {_of('m')} AS meaning, x.set_id, s.label, x.word_id"
_WORD = f"{_of('l')} AS language, {_of('w', 'form')} AS form"
_SOURCE_ID = f"{_of('w', 'source_key')} AS source_id"
_MEMBERS = f"""
    FROM run_word x {_FINISHED} {_seen("word", "w", "x.word_id")}
    {_seen("language", "l", _of("w", "language_id"))}
    {_seen("meaning", "m", _of("w", "meaning_id"))}
    JOIN run_set s ON s.run_id = x.run_id AND s.set_id = x.set_id
    JOIN dataset d ON d.id = r.dataset_id"""

VIEWS = {
    "cognate_sets": f"SELECT {_SET}, {_SOURCE_ID}, {_WORD} {_MEMBERS}",
    "word_confidence": f"""
        SELECT {_SET}, {_SOURCE_ID}, {_WORD}, x.confidence, x.gold_support,
            CAST(x.given AS INTEGER) AS given {_MEMBERS}""",
    "alignments": f"SELECT {_SET}, {_WORD}, x.alignment {_MEMBERS}",
    "translations": f"""
        SELECT DISTINCT x.run_id, x.word_id, {_WORD}, {_of("m")} AS meaning, x.set_id, x.confidence
        FROM run_word x {_FINISHED} {_seen("word", "w", "x.word_id")}
        {_seen("language", "l", _of("w", "language_id"))}
        JOIN run_word y ON y.run_id = x.run_id AND y.set_id = x.set_id AND y.given
        {_seen("word", "k", "y.word_id")} {_seen("meaning", "m", _of("k", "meaning_id"))}
        WHERE r.kind = 'induce' AND NOT x.given""",
    "trees": f"""
        SELECT x.run_id, d.name AS dataset, x.tree_id, x.node_id, x.parent_id,
            {_of("l")} AS language, x.length, x.support, t.outgroup
        FROM tree_node x {_FINISHED} {_seen("language", "l", "x.language_id")}
        JOIN tree t ON t.run_id = x.run_id AND t.tree_id = x.tree_id
        JOIN dataset d ON d.id = r.dataset_id""",
}


def upgrade() -> None:
    for name in VIEWS:
        op.execute(f"DROP VIEW IF EXISTS {name}")
    op.drop_table("checkpoint")  # Only the release that started a run could use these rows.
    _create("run_set", ["set_id"], sa.Column("label", sa.Text, nullable=False))
    op.execute(
        "INSERT INTO run_set SELECT run_id, set_id, min(label) FROM run_word "
        "WHERE set_id IS NOT NULL GROUP BY run_id, set_id"
    )
    with op.batch_alter_table("run_word", table_kwargs={"sqlite_with_rowid": False}) as words:
        words.drop_column("label")
    _create(
        "tree",
        ["tree_id"],
        sa.Column("made_from", sa.Text, nullable=False),
        sa.Column("outgroup", sa.Text),
    )
    _create(
        "tree_node",
        ["tree_id", "node_id"],
        sa.Column("parent_id", sa.Integer),
        sa.Column("length", sa.Double, nullable=False),
        sa.Column("language_id", sa.Integer),
        sa.Column("support", sa.Double),
        sa.Column("resamplings", sa.Integer, nullable=False),
        sa.Column("by_likelihood", sa.Integer, nullable=False),
    )
    figures = ("recall", "precision", "score")
    _create(
        "curve_point", ["position"], *(sa.Column(x, sa.Double, nullable=False) for x in figures)
    )
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query}")


def _create(name: str, key: list[str], *columns: sa.Column) -> None:
    op.create_table(
        name,
        *(
            sa.Column(own, sa.Integer, nullable=False, autoincrement=False)
            for own in ("run_id", *key)
        ),
        *columns,
        sa.PrimaryKeyConstraint("run_id", *key, name=f"pk_{name}"),
        sqlite_with_rowid=False,
    )
