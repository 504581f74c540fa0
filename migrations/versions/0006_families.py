"""A run's families, marked loans, brackets and aligned morphemes; and each source's licence."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_FINISHED = "JOIN run r ON r.id = x.run_id AND r.status = 'finished'"


def _seen(table: str, alias: str, key: str) -> str:
    """Joins a row as run r saw it: it is `alias` if it has been changed since, else `alias`0."""
    return f"""
        LEFT JOIN past_{table} {alias} ON {alias}.id = {key}
            AND {alias}.since <= r.revision AND {alias}.until > r.revision
        LEFT JOIN {table} {alias}0 ON {alias}0.id = {key}"""


def _of(alias: str, column: str = "name") -> str:
    return f"coalesce({alias}.{column}, {alias}0.{column})"


def _inherited(alias: str) -> str:
    word = f"b.run_id = {alias}.run_id AND b.word_id = {alias}.word_id"
    return f"""NOT EXISTS (SELECT 1 FROM run_loan b WHERE {word} AND b.probability >= 0.5)
        AND NOT EXISTS (SELECT 1 FROM run_marked_loan b WHERE {word})"""


VIEWS = {
    "families": f"""
        SELECT x.run_id, d.name AS dataset, {_of("l")} AS language, x.family_id, x.family,
            x.p_value, x.role, {_of("c")} AS copy_of
        FROM run_language x {_FINISHED} {_seen("language", "l", "x.language_id")}
        {_seen("language", "c", "x.copy_of_id")}
        JOIN dataset d ON d.id = r.dataset_id""",
    "kinship": f"""
        SELECT x.run_id, d.name AS dataset, {_of("la")} AS language_a, {_of("lb")} AS language_b,
            CAST(x.cognate AS DOUBLE PRECISION) / nullif(x.meanings, 0) AS shared, x.p_value,
            x.meanings, x.cognate, CAST(fa.family_id = fb.family_id AS INTEGER) AS related
        FROM (
            SELECT run_id, language_a, language_b, meanings, cognate, p_value FROM distance
            UNION ALL
            SELECT run_id, language_b, language_a, meanings, cognate, p_value FROM distance
        ) x {_FINISHED} {_seen("language", "la", "x.language_a")}
        {_seen("language", "lb", "x.language_b")}
        LEFT JOIN run_language fa ON fa.run_id = x.run_id AND fa.language_id = x.language_a
        LEFT JOIN run_language fb ON fb.run_id = x.run_id AND fb.language_id = x.language_b
        JOIN dataset d ON d.id = r.dataset_id""",
    "correspondences": f"""
        SELECT c.run_id, c.language_a, c.language_b, c.sound_a, c.sound_b, c.count,
            {_of("m")} AS example_meaning,
            {_of("a", "form")} AS example_a, {_of("b", "form")} AS example_b
        FROM (
            SELECT x.run_id, {_of("la")} AS language_a, {_of("lb")} AS language_b,
                x.sound AS sound_a, y.sound AS sound_b, count(DISTINCT x.set_id) AS count,
                min(x.word_id * 2147483648 + y.word_id) AS example
            FROM aligned_sound x {_FINISHED} {_seen("language", "la", "x.language_id")}
            CROSS JOIN aligned_sound y {_seen("language", "lb", "y.language_id")}
            WHERE y.run_id = x.run_id AND y.set_id = x.set_id AND y.position = x.position
                AND y.language_id <> x.language_id AND (x.sound <> '-' OR y.sound <> '-')
                AND {_inherited("x")} AND {_inherited("y")}
            GROUP BY x.run_id, {_of("la")}, {_of("lb")}, x.sound, y.sound
            HAVING count(DISTINCT x.set_id) > 1
        ) c
        JOIN run r ON r.id = c.run_id
        {_seen("word", "a", "c.example / 2147483648")}
        {_seen("word", "b", "c.example - c.example / 2147483648 * 2147483648")}
        {_seen("meaning", "m", _of("a", "meaning_id"))}""",
}


def upgrade() -> None:
    _create(
        "run_language",
        ["language_id"],
        sa.Column("family_id", sa.Integer, nullable=False),
        sa.Column("family", sa.Text, nullable=False),
        sa.Column("p_value", sa.Double),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("copy_of_id", sa.Integer),
    )
    _create("run_marked_loan", ["word_id"])
    op.add_column("run_word", sa.Column("set_aside", sa.Text))
    _create(
        "aligned_morpheme", ["word_id", "position"], sa.Column("alignment", sa.Text, nullable=False)
    )
    op.add_column("source", sa.Column("licence", sa.Text))
    for name, query in VIEWS.items():
        op.execute(f"DROP VIEW IF EXISTS {name}")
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
