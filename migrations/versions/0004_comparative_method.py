"""A run's morphemes, loans, correspondence patterns and predictions."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_TYPES = {"i": sa.Integer, "t": sa.Text, "b": sa.Boolean, "f": sa.Double}
# Each column with its type. A star marks the key, and a question mark what may be NULL.
_TABLES = {
    "run_morpheme": "run_id:i* word_id:i* position:i* set_id:i label:t segments:t given:b "
    "family_id:i? head_word_id:i?",
    "run_loan": "run_id:i* word_id:i* probability:f given:b donor_language_id:i? "
    "donor_word_id:i? evidence:t?",
    "run_pattern": "run_id:i* pattern_id:i* sites:i context:t? contrast_id:i?",
    "run_reflex": "run_id:i* pattern_id:i* language_id:i* segment:t attested:i",
    "run_site": "run_id:i* set_id:i* position:i* pattern_id:i word_id:i label:t",
    "run_exception": "run_id:i* word_id:i* position:i* pattern_id:i segment:t expected:t",
    "run_regularity": "run_id:i* word_id:i* regularity:f metathesis:i?",
    "run_prediction": "run_id:i* set_id:i* language:t* rank:i* word_id:i label:t segments:t "
    "probability:f patterns:t attested_word_id:i?",
}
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
    return f"""NOT EXISTS (SELECT 1 FROM run_loan b WHERE b.run_id = {alias}.run_id
        AND b.word_id = {alias}.word_id AND b.probability >= 0.5)"""


_WORD = f"""{_FINISHED} {_seen("word", "w", "x.word_id")}
    {_seen("language", "l", _of("w", "language_id"))}
    {_seen("meaning", "m", _of("w", "meaning_id"))}
    JOIN dataset d ON d.id = r.dataset_id"""
_NAMES = f"""x.word_id, {_of("w", "source_key")} AS source_id, {_of("l")} AS language"""

VIEWS = {
    "morpheme_sets": f"""
        SELECT x.run_id, d.name AS dataset, {_of("m")} AS meaning, x.set_id, x.label, {_NAMES},
            x.position AS morpheme, x.segments, {_of("w", "form")} AS form,
            CAST(x.given AS INTEGER) AS given
        FROM run_morpheme x {_WORD}""",
    "word_families": f"""
        SELECT x.run_id, d.name AS dataset, x.family_id, x.segments, {_of("hm")} AS alone_means,
            {_of("m")} AS meaning, {_NAMES}, {_of("w", "form")} AS form, x.position AS morpheme
        FROM run_morpheme x {_WORD} {_seen("word", "h", "x.head_word_id")}
        {_seen("meaning", "hm", _of("h", "meaning_id"))}
        WHERE x.family_id IS NOT NULL""",
    "loans": f"""
        SELECT x.run_id, d.name AS dataset, {_of("m")} AS meaning, {_NAMES},
            {_of("w", "form")} AS form, x.probability, {_of("dl")} AS donor_language,
            x.donor_word_id, {_of("dw", "form")} AS donor_form, {_of("dm")} AS donor_meaning,
            x.evidence, CAST(x.given AS INTEGER) AS given
        FROM run_loan x {_WORD} {_seen("language", "dl", "x.donor_language_id")}
        {_seen("word", "dw", "x.donor_word_id")}
        {_seen("meaning", "dm", _of("dw", "meaning_id"))}""",
    "patterns": f"""
        SELECT x.run_id, d.name AS dataset, x.pattern_id, {_of("l")} AS language, x.segment,
            p.sites, x.attested, p.context, p.contrast_id
        FROM run_reflex x {_FINISHED} {_seen("language", "l", "x.language_id")}
        JOIN run_pattern p ON p.run_id = x.run_id AND p.pattern_id = x.pattern_id
        JOIN dataset d ON d.id = r.dataset_id""",
    "pattern_sites": f"""
        SELECT x.run_id, d.name AS dataset, x.pattern_id, {_of("m")} AS meaning, x.set_id, x.label,
            x.position
        FROM run_site x {_WORD}""",
    "pattern_exceptions": f"""
        SELECT x.run_id, d.name AS dataset, x.pattern_id, {_of("m")} AS meaning, {_NAMES},
            {_of("w", "form")} AS form, x.position, x.segment, x.expected
        FROM run_exception x {_WORD}""",
    "regularity": f"""
        SELECT x.run_id, d.name AS dataset, {_of("m")} AS meaning, {_NAMES},
            {_of("w", "form")} AS form, x.regularity, x.metathesis
        FROM run_regularity x {_WORD}""",
    "predictions": f"""
        SELECT x.run_id, d.name AS dataset, {_of("m")} AS meaning, x.label, x.language, x.segments,
            x.probability, x.rank, x.set_id, x.patterns, x.attested_word_id,
            CASE WHEN x.attested_word_id IS NOT NULL THEN {_of("w", "form")} END AS attested
        FROM run_prediction x {_WORD}""",
    # Counted when asked for, because stored rows would grow with the square of the languages.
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
    for table, text in _TABLES.items():
        columns: list[sa.Column] = [
            sa.Column(name, _TYPES[kind[0]], nullable="?" in kind, autoincrement=False)
            for name, kind in (part.split(":") for part in text.split())
        ]
        keys = [part.partition(":")[0] for part in text.split() if "*" in part]
        key = sa.PrimaryKeyConstraint(*keys, name=f"pk_{table}")
        op.create_table(table, *columns, key, sqlite_with_rowid=False)
    for name, query in VIEWS.items():
        op.execute(f"DROP VIEW IF EXISTS {name}")
        op.execute(f"CREATE VIEW {name} AS {query}")
