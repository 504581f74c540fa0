"""Revisions of a dataset, the rows that they replace, and how each file was read."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_TYPES = {"i": sa.Integer, "t": sa.Text, "b": sa.Boolean, "j": sa.JSON}
# Each column with its type. A star marks the key.
_PAST = {
    "language": "id:i* dataset_id:i name:t glottocode:t extra:j",
    "meaning": "id:i* dataset_id:i name:t concepticon_id:t extra:j",
    "word": "id:i* source_id:i language_id:i meaning_id:i source_key:t line:i form:t raw:t "
    "spelling:t spelling_segments:t phonetic:t phonetic_segments:t loan:b extra:j",
    "gold_word": "gold_id:i* word_id:i* proposed_by:i",
    "gold_member": "set_id:i* position:i* word_id:i doubtful:b morpheme:i segment_slice:t",
    "gold_link": "set_a:i* set_b:i* doubtful:b",
}
_ADDED = {
    "dataset": "rows_id:i",
    "source": "reading:j sheet_id:i changed_rows:j",
    "gold": "rows_id:i revision:i follows_edits:b",
    "gold_word": "proposed_by:i",
    "run": "revision:i gold_revision:i",
}
_CLOCK = {
    "sqlite": "(julianday('now') - 2440587.5) * 86400",
    "postgresql": "extract(epoch FROM clock_timestamp())",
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


_WORD = f"""{_seen("word", "w", "x.word_id")} {_seen("language", "l", _of("w", "language_id"))}
    {_seen("meaning", "m", _of("w", "meaning_id"))}
    JOIN dataset d ON d.id = r.dataset_id"""
_IN_SET = f"x.run_id, d.name AS dataset, {_of('m')} AS meaning, x.set_id, x.label, x.word_id"
_FORM = f"{_of('l')} AS language, {_of('w', 'form')} AS form"
_PAIR_OF_LANGUAGES = f"""FROM (
        SELECT run_id, language_a, language_b, meanings, cognate, p_value FROM distance
        UNION ALL SELECT run_id, language_b, language_a, meanings, cognate, p_value FROM distance
    ) x {_FINISHED} {_seen("language", "la", "x.language_a")}
    {_seen("language", "lb", "x.language_b")}"""
_SHARED = "CAST(x.cognate AS DOUBLE PRECISION) / nullif(x.meanings, 0)"


def _gold_sets(members: str, condition: str) -> str:
    return f"""
        SELECT d.name AS dataset, g.name AS judgements,
            CASE WHEN g.id = d.gold_id THEN 1 ELSE 0 END AS is_current,
            m.name AS meaning, s.id AS set_id, s.label, w.id AS word_id, w.source_key AS source_id,
            l.name AS language, w.form,
            CASE WHEN x.doubtful THEN 'doubtful' ELSE 'certain' END AS level,
            CAST(s.loan AS INTEGER) AS loan, x.morpheme, x.segment_slice
        FROM {members} x
        JOIN gold_set s ON s.id = x.set_id
        JOIN gold g ON g.rows_id = s.gold_id AND x.since <= g.revision {condition}
        JOIN word w ON w.id = x.word_id
        JOIN language l ON l.id = w.language_id
        JOIN meaning m ON m.id = w.meaning_id
        JOIN dataset d ON d.id = m.dataset_id"""


VIEWS = {
    "revisions": """
        SELECT d.name AS dataset, v.number AS revision, v.author, v.created_at, v.message,
            g.name AS judgements
        FROM revision v
        JOIN dataset d ON d.id = v.dataset_id
        LEFT JOIN gold g ON g.id = v.gold_id""",
    "lexicon": """
        SELECT d.name AS dataset, l.name AS language, m.name AS meaning, w.id AS word_id,
            w.source_key AS source_id, w.form,
            CASE d.notation WHEN 'spelling' THEN coalesce(w.spelling_segments, w.phonetic_segments)
                ELSE coalesce(w.phonetic_segments, w.spelling_segments) END AS segments,
            w.raw, w.spelling, w.phonetic, w.spelling_segments, w.phonetic_segments,
            CAST(w.loan AS INTEGER) AS loan,
            CASE WHEN g.word_id IS NULL THEN 0 ELSE 1 END AS judged,
            l.glottocode, m.concepticon_id, w.line, CAST(w.extra AS TEXT) AS extra, g.proposed_by
        FROM word w
        JOIN language l ON l.id = w.language_id
        JOIN meaning m ON m.id = w.meaning_id
        JOIN dataset d ON d.id = m.dataset_id
        LEFT JOIN gold_word g ON g.gold_id = d.rows_id AND g.word_id = w.id""",
    "gold_sets": f"""{_gold_sets("gold_member", "")}
        UNION ALL {_gold_sets("past_gold_member", "AND x.until > g.revision")}""",
    "gold_pairs": """
        SELECT d.name AS dataset, m.name AS meaning, a.word_id AS word_a, b.word_id AS word_b,
            min(CASE WHEN a.doubtful OR b.doubtful OR route.doubtful
                THEN 'doubtful' ELSE 'certain' END) AS level
        FROM (
            SELECT id AS set_a, id AS set_b, FALSE AS doubtful FROM gold_set WHERE makes_pairs
            UNION ALL SELECT set_a, set_b, doubtful FROM gold_link
            UNION ALL SELECT set_b, set_a, doubtful FROM gold_link
        ) route
        JOIN gold_set s ON s.id = route.set_a
        JOIN dataset d ON d.rows_id = s.gold_id
        CROSS JOIN gold_member a
        CROSS JOIN gold_member b
        CROSS JOIN word wa
        CROSS JOIN word wb
        JOIN meaning m ON m.id = wa.meaning_id
        WHERE a.set_id = route.set_a AND b.set_id = route.set_b AND a.word_id < b.word_id
            AND wa.id = a.word_id AND wb.id = b.word_id AND wa.meaning_id = wb.meaning_id
        GROUP BY d.name, m.name, a.word_id, b.word_id""",
    "runs": """
        SELECT r.id AS run_id, r.kind, d.name AS dataset, r.scorer,
            CASE WHEN r.status = 'running' AND r.heartbeat < {clock} - 120
                THEN 'interrupted' ELSE r.status END AS status,
            r.started_at, r.finished_at, s.threshold, s.method, g.name AS judgements,
            used.name AS model, used.version AS model_version,
            learned.name AS learned_model, learned.version AS learned_version,
            r.pair_count, r.stored_pairs, CAST(r.parameters AS TEXT) AS parameters,
            r.program_version, r.error, r.revision
        FROM run r
        JOIN dataset d ON d.id = r.dataset_id
        LEFT JOIN gold g ON g.id = r.gold_id
        LEFT JOIN setting s ON s.run_id = r.id AND s.cell = 0 AND r.kind <> 'sweep'
        LEFT JOIN model used ON used.id = s.model_id
        LEFT JOIN model learned ON learned.id = r.learned_model_id""",
    "pair_scores": f"""
        SELECT x.run_id,
            CASE WHEN {_of("a", "meaning_id")} = {_of("b", "meaning_id")} THEN {_of("m")} END
                AS meaning,
            x.word_a, x.word_b, {_of("la")} AS language_a, {_of("lb")} AS language_b,
            {_of("a", "form")} AS form_a, {_of("b", "form")} AS form_b, x.score
        FROM pair_score x {_FINISHED}
        {_seen("word", "a", "x.word_a")} {_seen("word", "b", "x.word_b")}
        {_seen("language", "la", _of("a", "language_id"))}
        {_seen("language", "lb", _of("b", "language_id"))}
        {_seen("meaning", "m", _of("a", "meaning_id"))}""",
    "cognate_sets": f"""
        SELECT {_IN_SET}, {_of("w", "source_key")} AS source_id, {_FORM}
        FROM run_word x {_FINISHED} {_WORD}
        WHERE x.set_id IS NOT NULL""",
    "word_confidence": f"""
        SELECT {_IN_SET}, {_of("w", "source_key")} AS source_id, {_FORM},
            x.confidence, x.gold_support, CAST(x.given AS INTEGER) AS given
        FROM run_word x {_FINISHED} {_WORD}
        WHERE x.set_id IS NOT NULL""",
    "alignments": f"""
        SELECT {_IN_SET}, {_FORM}, x.alignment
        FROM run_word x {_FINISHED} {_WORD}
        WHERE x.set_id IS NOT NULL""",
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
            GROUP BY x.run_id, {_of("la")}, {_of("lb")}, x.sound, y.sound
            HAVING count(DISTINCT x.set_id) > 1
        ) c
        JOIN run r ON r.id = c.run_id
        {_seen("word", "a", "c.example / 2147483648")}
        {_seen("word", "b", "c.example - c.example / 2147483648 * 2147483648")}
        {_seen("meaning", "m", _of("a", "meaning_id"))}""",
    "distances": f"""
        SELECT x.run_id, {_of("la")} AS language_a, {_of("lb")} AS language_b,
            1 - {_SHARED} AS distance, x.meanings, x.cognate
        {_PAIR_OF_LANGUAGES}""",
    "kinship": f"""
        SELECT x.run_id, d.name AS dataset, {_of("la")} AS language_a, {_of("lb")} AS language_b,
            {_SHARED} AS shared, x.p_value, x.meanings, x.cognate
        {_PAIR_OF_LANGUAGES}
        JOIN dataset d ON d.id = r.dataset_id""",
    "translations": f"""
        SELECT DISTINCT x.run_id, x.word_id, {_FORM},
            {_of("proposed")} AS meaning, x.set_id, x.confidence
        FROM run_word x {_FINISHED} {_WORD}
        JOIN run_word y ON y.run_id = x.run_id AND y.set_id = x.set_id AND y.given
        {_seen("word", "known", "y.word_id")}
        {_seen("meaning", "proposed", _of("known", "meaning_id"))}
        WHERE r.kind = 'induce' AND NOT x.given""",
    "partitions": f"""
        SELECT x.run_id, {_of("m")} AS meaning, x.status, x.objective, x.bound
        FROM run_partition x {_FINISHED} {_seen("meaning", "m", "x.meaning_id")}""",
}


def upgrade() -> None:
    connection = op.get_bind()
    for name in VIEWS:
        op.execute(f"DROP VIEW IF EXISTS {name}")
    _add_tables()
    _number_revisions(connection)
    if connection.dialect.name == "sqlite":  # Views and children keep naming the rebuilt table.
        op.execute("PRAGMA legacy_alter_table = 1")
    with op.batch_alter_table("run") as batch:
        batch.drop_column("last_word_id")
    clock = _CLOCK[connection.dialect.name]
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query.format(clock=clock)}")


def _columns(text: str) -> list[sa.Column]:
    parts = (part.split(":") for part in text.split())
    return [
        sa.Column(name, _TYPES[kind[0]], primary_key="*" in kind, autoincrement=False)
        for name, kind in parts
    ]


def _add_tables() -> None:
    for table, columns in _ADDED.items():
        for column in _columns(columns):
            op.add_column(table, column)
    for table in ("source", *_PAST):
        op.add_column(table, sa.Column("since", sa.Integer, nullable=False, server_default="1"))
    for table, columns in _PAST.items():
        own = _columns(f"{columns} since:i until:i*")
        key = sa.PrimaryKeyConstraint(
            *(c.name for c in own if c.primary_key), name=f"pk_past_{table}"
        )
        op.create_table(f"past_{table}", *own, key)
    op.create_table(
        "revision",
        *_columns("dataset_id:i* number:i*"),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("notation", sa.Text, nullable=False),
        sa.Column("gold_id", sa.Integer),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["dataset.id"], "fk_revision_dataset_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("dataset_id", "number", name="pk_revision"),
        sqlite_with_rowid=False,
    )


def _number_revisions(connection: sa.Connection) -> None:
    """Each file that was imported into a dataset becomes a revision of it."""

    def execute(statement: str, **values: object) -> sa.CursorResult:
        return connection.execute(sa.text(statement), values)

    execute(
        """UPDATE source SET since = (SELECT count(*) FROM source s
            WHERE s.dataset_id = source.dataset_id AND s.id <= source.id)"""
    )
    execute(
        """UPDATE word SET since = (SELECT since FROM source WHERE id = word.source_id)
        WHERE source_id IN (SELECT id FROM source WHERE since > 1)"""
    )
    for table in ("language", "meaning"):
        execute(
            f"""UPDATE {table}
            SET since = coalesce((SELECT min(since) FROM word WHERE {table}_id = {table}.id), 1)"""
        )
    execute("UPDATE dataset SET rows_id = gold_id")
    execute(
        """UPDATE gold SET rows_id = id, follows_edits = FALSE, revision = coalesce((
            SELECT max(since) FROM source
            WHERE dataset_id = gold.dataset_id AND imported_at <= gold.created_at), 1)"""
    )
    files = (
        "SELECT s.id, fingerprint, (SELECT max(id) FROM word WHERE source_id = s.id) FROM source s"
    )
    for source in execute(files).all():
        execute(
            """INSERT INTO revision
            SELECT d.id, s.since, :digest, '', s.imported_at, 'Import ' || s.file_name, d.notation,
                CASE WHEN s.id = (SELECT max(id) FROM source WHERE dataset_id = d.id) THEN d.gold_id
                ELSE (SELECT max(id) FROM gold WHERE dataset_id = d.id AND revision <= s.since) END
            FROM source s JOIN dataset d ON d.id = s.dataset_id WHERE s.id = :id""",
            id=source.id,
            digest=hashlib.sha256(repr(tuple(source)).encode()).hexdigest()[:10],
        )
    # The last revision that has no word which the run did not see, and is no newer than the run.
    execute(
        """UPDATE run SET gold_revision = (SELECT revision FROM gold WHERE id = run.gold_id),
        revision = (SELECT max(s.since) FROM source s WHERE s.dataset_id = run.dataset_id
            AND NOT EXISTS (SELECT 1 FROM source t JOIN word w ON w.source_id = t.id
                WHERE t.dataset_id = s.dataset_id AND t.id <= s.id AND w.id > run.last_word_id)
            AND (s.since = 1 OR s.imported_at <= run.started_at OR EXISTS (
                SELECT 1 FROM word w WHERE w.source_id = s.id)))"""
    )
