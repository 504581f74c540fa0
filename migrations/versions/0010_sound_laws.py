"""The user's laws and names for patterns; a run's proto-phonemes, laws and innovations."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_TYPES = {"i": sa.Integer, "t": sa.Text, "b": sa.Boolean, "f": sa.Double}
# Each column with its type. A star marks the key, and a question mark what may be NULL.
_TABLES = {
    "run_phoneme": "run_id:i* pattern_id:i* ancestor:t sound:t named:b",
    "run_law": "run_id:i* language:t* position:i* law:t examples:i exceptions:i",
    "run_law_word": "run_id:i* language:t* position:i* number:i* is_example:b",
    "run_derivation": "run_id:i* language:t* number:i* word_id:i label:t ancestor:t segments:t "
    "attested_word_id:i? follows:b?",
    "run_innovation": "run_id:i* innovation_id:i* group_id:i kind:t change:t examples:i sets:t "
    "weight:f origins:i node_id:i?",
    "run_group": "run_id:i* group_id:i* language:t*",
    "past_statement": "dataset_id:i* name:t* content:t? since:i? until:i*",
}


def _seen(table: str, alias: str, key: str) -> str:
    """Joins a row as run r saw it: it is `alias` if it has been changed since, else `alias`0."""
    return f"""
        LEFT JOIN past_{table} {alias} ON {alias}.id = {key}
            AND {alias}.since <= r.revision AND {alias}.until > r.revision
        LEFT JOIN {table} {alias}0 ON {alias}0.id = {key}"""


def _of(alias: str, column: str = "name") -> str:
    return f"coalesce({alias}.{column}, {alias}0.{column})"


_RUN = """JOIN run r ON r.id = x.run_id AND r.status = 'finished'
    JOIN dataset d ON d.id = r.dataset_id"""
_WORD = f"""{_RUN} {_seen("word", "w", "x.word_id")}
    {_seen("meaning", "m", _of("w", "meaning_id"))}"""
_DERIVED = f"""{_WORD} {_seen("word", "a", "x.attested_word_id")}"""

_VIEWS = {
    "predictions": f"""
        SELECT x.run_id, d.name AS dataset, {_of("m")} AS meaning, x.label, x.language, x.segments,
            x.probability, x.rank, x.set_id, x.patterns, x.attested_word_id,
            CASE WHEN x.attested_word_id IS NOT NULL THEN {_of("w", "form")} END AS attested
        FROM run_prediction x {_WORD}
        UNION ALL
        SELECT x.run_id, d.name, {_of("m")}, x.label, x.language, x.segments, 1.0, 1, x.number, '',
            CASE WHEN NOT x.follows THEN x.attested_word_id END,
            CASE WHEN NOT x.follows THEN {_of("a", "form")} END
        FROM run_derivation x {_DERIVED}
        WHERE r.kind = 'derive'""",
    "proto_phonemes": f"""
        SELECT x.run_id, d.name AS dataset, x.ancestor, x.sound, x.pattern_id, p.sites, p.context,
            CAST(x.named AS INTEGER) AS named
        FROM run_phoneme x {_RUN}
        JOIN run_pattern p ON p.run_id = x.run_id AND p.pattern_id = x.pattern_id""",
    "laws": f"""
        SELECT x.run_id, d.name AS dataset, x.language, x.position, x.law, x.examples, x.exceptions
        FROM run_law x {_RUN}""",
    "law_words": f"""
        SELECT x.run_id, d.name AS dataset, x.language, y.position,
            CASE WHEN y.is_example THEN 'example' ELSE 'exception' END AS role,
            {_of("m")} AS meaning, x.ancestor, x.segments, x.attested_word_id,
            {_of("a", "form")} AS attested
        FROM run_law_word y JOIN run_derivation x
            ON x.run_id = y.run_id AND x.language = y.language AND x.number = y.number
        {_DERIVED}""",
    "derivations": f"""
        SELECT x.run_id, d.name AS dataset, x.language, {_of("m")} AS meaning, x.label, x.ancestor,
            x.segments, x.attested_word_id, {_of("a", "form")} AS attested,
            CAST(x.follows AS INTEGER) AS follows
        FROM run_derivation x {_DERIVED}""",
    "innovations": f"""
        SELECT x.run_id, d.name AS dataset, x.group_id, g.language, x.kind, x.change, x.examples,
            x.innovation_id, x.sets, x.weight, x.origins, x.node_id
        FROM run_innovation x {_RUN}
        JOIN run_group g ON g.run_id = x.run_id AND g.group_id = x.group_id""",
}


def upgrade() -> None:
    op.create_table(
        "statement",
        sa.Column("dataset_id", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
        sa.Column("since", sa.Integer, nullable=False, server_default="1"),
        sa.PrimaryKeyConstraint("dataset_id", "name", name="pk_statement"),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["dataset.id"], name="fk_statement_dataset_id", ondelete="CASCADE"
        ),
    )
    for table, text in _TABLES.items():
        columns = [own.split(":") for own in text.split()]
        op.create_table(
            table,
            *(
                sa.Column(name, _TYPES[kind[0]], nullable="?" in kind, autoincrement=False)
                for name, kind in columns
            ),
            sa.PrimaryKeyConstraint(*(x for x, kind in columns if "*" in kind), name=f"pk_{table}"),
            sqlite_with_rowid=not table.startswith("run_"),
        )
    op.execute("DROP VIEW predictions")
    for name, query in _VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query}")
