"""The first format: word lists, judgements, models, runs, and the views over them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_FINISHED = "JOIN run r ON r.id = x.run_id AND r.status = 'finished'"
_WORD = """
    JOIN word w ON w.id = x.word_id
    JOIN language l ON l.id = w.language_id
    JOIN meaning m ON m.id = w.meaning_id
    JOIN dataset d ON d.id = m.dataset_id"""
_CLOCK = {
    "sqlite": "(julianday('now') - 2440587.5) * 86400",
    "postgresql": "extract(epoch FROM clock_timestamp())",
}

VIEWS = {
    "lexicon": """
        SELECT d.name AS dataset, l.name AS language, m.name AS meaning, w.id AS word_id,
            w.source_key AS source_id, w.form,
            CASE d.notation WHEN 'spelling' THEN coalesce(w.spelling_segments, w.phonetic_segments)
                ELSE coalesce(w.phonetic_segments, w.spelling_segments) END AS segments,
            w.raw, w.spelling, w.phonetic, w.spelling_segments, w.phonetic_segments,
            CAST(w.loan AS INTEGER) AS loan,
            CASE WHEN g.word_id IS NULL THEN 0 ELSE 1 END AS judged,
            l.glottocode, m.concepticon_id, w.line, CAST(w.extra AS TEXT) AS extra
        FROM word w
        JOIN language l ON l.id = w.language_id
        JOIN meaning m ON m.id = w.meaning_id
        JOIN dataset d ON d.id = m.dataset_id
        LEFT JOIN gold_word g ON g.gold_id = d.gold_id AND g.word_id = w.id""",
    "import_notes": """
        SELECT d.name AS dataset, s.file_name, n.line, n.kind, n.message, n.raw
        FROM source_note n
        JOIN source s ON s.id = n.source_id
        JOIN dataset d ON d.id = s.dataset_id""",
    "gold_sets": f"""
        SELECT d.name AS dataset, g.name AS judgements,
            CASE WHEN g.id = d.gold_id THEN 1 ELSE 0 END AS is_current,
            m.name AS meaning, s.id AS set_id, s.label, w.id AS word_id, w.source_key AS source_id,
            l.name AS language, w.form,
            CASE WHEN x.doubtful THEN 'doubtful' ELSE 'certain' END AS level,
            CAST(s.loan AS INTEGER) AS loan, x.morpheme, x.segment_slice
        FROM gold_member x
        JOIN gold_set s ON s.id = x.set_id
        JOIN gold g ON g.id = s.gold_id {_WORD}""",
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
        JOIN dataset d ON d.gold_id = s.gold_id
        CROSS JOIN gold_member a
        CROSS JOIN gold_member b
        CROSS JOIN word wa
        CROSS JOIN word wb
        JOIN meaning m ON m.id = wa.meaning_id
        WHERE a.set_id = route.set_a AND b.set_id = route.set_b AND a.word_id < b.word_id
            AND wa.id = a.word_id AND wb.id = b.word_id AND wa.meaning_id = wb.meaning_id
        GROUP BY d.name, m.name, a.word_id, b.word_id""",
    "models": """
        SELECT name, version, kind, content_hash, CAST(trained_on AS TEXT) AS trained_on,
            CAST(sources AS TEXT) AS sources, created_at
        FROM model""",
    "matrix_scores": """
        SELECT m.name AS family, m.version, c.power, c.symbol_a, c.symbol_b, c.value AS score
        FROM model_cell c JOIN model m ON m.id = c.model_id
        WHERE c.part = 'score' AND c.language_a = ''""",
    "model_cells": """
        SELECT m.name AS family, m.version, c.part, c.power, nullif(c.language_a, '') AS language_a,
            nullif(c.language_b, '') AS language_b, c.symbol_a, c.symbol_b, c.value
        FROM model_cell c JOIN model m ON m.id = c.model_id""",
    "runs": """
        SELECT r.id AS run_id, r.kind, d.name AS dataset, r.scorer,
            CASE WHEN r.status = 'running' AND r.heartbeat < {clock} - 120
                THEN 'interrupted' ELSE r.status END AS status,
            r.started_at, r.finished_at, s.threshold, s.method, g.name AS judgements,
            used.name AS model, used.version AS model_version,
            learned.name AS learned_model, learned.version AS learned_version,
            r.pair_count, r.stored_pairs, CAST(r.parameters AS TEXT) AS parameters,
            r.program_version, r.error
        FROM run r
        JOIN dataset d ON d.id = r.dataset_id
        LEFT JOIN gold g ON g.id = r.gold_id
        LEFT JOIN setting s ON s.run_id = r.id AND s.cell = 0 AND r.kind <> 'sweep'
        LEFT JOIN model used ON used.id = s.model_id
        LEFT JOIN model learned ON learned.id = r.learned_model_id""",
    "pair_scores": f"""
        SELECT x.run_id, CASE WHEN a.meaning_id = b.meaning_id THEN m.name END AS meaning,
            x.word_a, x.word_b, la.name AS language_a, lb.name AS language_b,
            a.form AS form_a, b.form AS form_b, x.score
        FROM pair_score x {_FINISHED}
        JOIN word a ON a.id = x.word_a
        JOIN word b ON b.id = x.word_b
        JOIN language la ON la.id = a.language_id
        JOIN language lb ON lb.id = b.language_id
        JOIN meaning m ON m.id = a.meaning_id""",
    "cognate_sets": f"""
        SELECT x.run_id, d.name AS dataset, m.name AS meaning, x.set_id, x.label, x.word_id,
            w.source_key AS source_id, l.name AS language, w.form
        FROM run_word x {_FINISHED} {_WORD}
        WHERE x.set_id IS NOT NULL""",
    "word_confidence": f"""
        SELECT x.run_id, d.name AS dataset, m.name AS meaning, x.set_id, x.label, x.word_id,
            w.source_key AS source_id, l.name AS language, w.form,
            x.confidence, x.gold_support, CAST(x.given AS INTEGER) AS given
        FROM run_word x {_FINISHED} {_WORD}
        WHERE x.set_id IS NOT NULL""",
    "alignments": f"""
        SELECT x.run_id, d.name AS dataset, m.name AS meaning, x.set_id, x.label, x.word_id,
            l.name AS language, w.form, x.alignment
        FROM run_word x {_FINISHED} {_WORD}
        WHERE x.set_id IS NOT NULL""",
    # Counted when asked for, because stored rows would grow with the square of the languages.
    "correspondences": f"""
        SELECT c.run_id, c.language_a, c.language_b, c.sound_a, c.sound_b, c.count,
            m.name AS example_meaning, a.form AS example_a, b.form AS example_b
        FROM (
            SELECT x.run_id, la.name AS language_a, lb.name AS language_b,
                x.sound AS sound_a, y.sound AS sound_b, count(DISTINCT x.set_id) AS count,
                min(x.word_id * 2147483648 + y.word_id) AS example
            FROM aligned_sound x {_FINISHED}
            JOIN language la ON la.id = x.language_id
            CROSS JOIN aligned_sound y
            CROSS JOIN language lb
            WHERE y.run_id = x.run_id AND y.set_id = x.set_id AND y.position = x.position
                AND lb.id = y.language_id AND y.language_id <> x.language_id
                AND (x.sound <> '-' OR y.sound <> '-')
            GROUP BY x.run_id, la.name, lb.name, x.sound, y.sound
            HAVING count(DISTINCT x.set_id) > 1
        ) c
        JOIN word a ON a.id = c.example / 2147483648
        JOIN word b ON b.id = c.example - a.id * 2147483648
        JOIN meaning m ON m.id = a.meaning_id""",
    "distances": f"""
        SELECT x.run_id, la.name AS language_a, lb.name AS language_b,
            1 - CAST(x.cognate AS DOUBLE PRECISION) / nullif(x.meanings, 0) AS distance,
            x.meanings, x.cognate
        FROM (
            SELECT run_id, language_a, language_b, meanings, cognate FROM distance
            UNION ALL SELECT run_id, language_b, language_a, meanings, cognate FROM distance
        ) x {_FINISHED}
        JOIN language la ON la.id = x.language_a
        JOIN language lb ON lb.id = x.language_b""",
    "translations": f"""
        SELECT DISTINCT x.run_id, x.word_id, l.name AS language, w.form,
            proposed.name AS meaning, x.set_id, x.confidence
        FROM run_word x {_FINISHED} {_WORD}
        JOIN run_word y ON y.run_id = x.run_id AND y.set_id = x.set_id AND y.given
        JOIN word known ON known.id = y.word_id
        JOIN meaning proposed ON proposed.id = known.meaning_id
        WHERE r.kind = 'induce' AND NOT x.given""",
    "run_notes": f"""
        SELECT x.run_id, x.kind, x.message FROM run_note x {_FINISHED}""",
    "partitions": f"""
        SELECT x.run_id, m.name AS meaning, x.status, x.objective, x.bound
        FROM run_partition x {_FINISHED}
        LEFT JOIN meaning m ON m.id = x.meaning_id""",
    "evaluations": f"""
        SELECT x.run_id, d.name AS dataset, s.scorer, x.name AS metric,
            coalesce(x.language_a || ' / ' || x.language_b, 'all') AS scope, x.value, r.finished_at,
            r.kind, r.of_run_id, x.cell, s.power, s.align, s.measure, s.threshold, s.method,
            used.version AS model_version, x.language_a, x.language_b,
            CAST(x.seen_in_training AS INTEGER) AS seen_in_training, g.name AS judgements
        FROM metric x {_FINISHED}
        JOIN setting s ON s.run_id = x.run_id AND s.cell = x.cell
        JOIN dataset d ON d.id = r.dataset_id
        LEFT JOIN model used ON used.id = s.model_id
        LEFT JOIN gold g ON g.id = r.gold_id""",
}


def upgrade() -> None:
    connection = op.get_bind()
    _tables().create_all(connection, checkfirst=False)
    clock = _CLOCK[connection.dialect.name]
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query.format(clock=clock)}")


def _owner(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def _tables() -> sa.MetaData:
    metadata = sa.MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        },
    )
    sa.Table(
        "aligned_sound",
        metadata,
        sa.Column("run_id", sa.Integer, primary_key=True),
        sa.Column("set_id", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("word_id", sa.Integer, primary_key=True),
        sa.Column("language_id", sa.Integer, nullable=False),
        sa.Column("sound", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    sa.Table(
        "counter",
        metadata,
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Integer, nullable=False),
    )
    sa.Table(
        "dataset",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("notation", sa.Text, nullable=False),
        sa.Column("citation", sa.Text),
        sa.Column("gold_id", sa.Integer),
        sa.UniqueConstraint("name"),
    )
    sa.Table(
        "distance",
        metadata,
        sa.Column("run_id", sa.Integer, primary_key=True),
        sa.Column("language_a", sa.Integer, primary_key=True),
        sa.Column("language_b", sa.Integer, primary_key=True),
        sa.Column("meanings", sa.Integer, nullable=False),
        sa.Column("cognate", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    sa.Table(
        "model",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("content_hash", sa.Text, nullable=False),
        sa.Column("trained_on", sa.JSON, nullable=False),
        sa.Column("sources", sa.JSON, nullable=False),
        sa.Column("parameters", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.UniqueConstraint("name", "version"),
    )
    sa.Table(
        "pair_score",
        metadata,
        sa.Column("run_id", sa.Integer, primary_key=True),
        sa.Column("word_a", sa.Integer, primary_key=True),
        sa.Column("word_b", sa.Integer, primary_key=True),
        sa.Column("score", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    sa.Table(
        "gold",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("dataset_id", sa.Integer, _owner("dataset"), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.UniqueConstraint("dataset_id", "name"),
    )
    sa.Table(
        "language",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("dataset_id", sa.Integer, _owner("dataset"), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("glottocode", sa.Text),
        sa.Column("extra", sa.JSON, nullable=False),
        sa.UniqueConstraint("dataset_id", "name"),
    )
    sa.Table(
        "meaning",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("dataset_id", sa.Integer, _owner("dataset"), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("concepticon_id", sa.Text),
        sa.Column("extra", sa.JSON, nullable=False),
        sa.UniqueConstraint("dataset_id", "name"),
    )
    sa.Table(
        "model_cell",
        metadata,
        sa.Column("model_id", sa.Integer, _owner("model"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("part", sa.Text, nullable=False),
        sa.Column("symbol_a", sa.Text, nullable=False),
        sa.Column("symbol_b", sa.Text, nullable=False),
        sa.Column("value", sa.Double, nullable=False),
        sa.Column("power", sa.Integer, nullable=False),
        sa.Column("language_a", sa.Text, nullable=False),
        sa.Column("language_b", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    sa.Table(
        "run",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("dataset_id", sa.Integer, _owner("dataset"), nullable=False, index=True),
        sa.Column("last_word_id", sa.Integer, nullable=False),
        sa.Column("gold_id", sa.Integer),
        sa.Column("of_run_id", sa.Integer),
        sa.Column("scorer", sa.Text, nullable=False),
        sa.Column("parameters", sa.JSON, nullable=False),
        sa.Column("program_version", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("error", sa.Text),
        sa.Column("pair_count", sa.BigInteger),
        sa.Column("stored_pairs", sa.Text),
        sa.Column("learned_model_id", sa.Integer, sa.ForeignKey("model.id")),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("finished_at", sa.DateTime),
        sa.Column("host", sa.Text, nullable=False),
        sa.Column("process", sa.Text, nullable=False),
        sa.Column("heartbeat", sa.Double, nullable=False),
    )
    sa.Table(
        "source",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("dataset_id", sa.Integer, _owner("dataset"), nullable=False, index=True),
        sa.Column("file_name", sa.Text, nullable=False),
        sa.Column("format", sa.Text, nullable=False),
        sa.Column("sha256", sa.Text, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("assumptions", sa.JSON, nullable=False),
        sa.Column("imported_at", sa.DateTime, nullable=False),
    )
    sa.Table(
        "checkpoint",
        metadata,
        sa.Column("run_id", sa.Integer, _owner("run"), primary_key=True),
        sa.Column("meaning_id", sa.Integer, primary_key=True),
        sa.Column("scores", sa.LargeBinary, nullable=False),
    )
    sa.Table(
        "gold_set",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("gold_id", sa.Integer, _owner("gold"), nullable=False, index=True),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("meaning_id", sa.Integer),
        sa.Column("loan", sa.Boolean, nullable=False),
        sa.Column("makes_pairs", sa.Boolean, nullable=False),
    )
    sa.Table(
        "gold_word",
        metadata,
        sa.Column("gold_id", sa.Integer, _owner("gold"), primary_key=True),
        sa.Column("word_id", sa.Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    sa.Table(
        "metric",
        metadata,
        sa.Column("run_id", sa.Integer, _owner("run"), primary_key=True),
        sa.Column("cell", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("language_a", sa.Text),
        sa.Column("language_b", sa.Text),
        sa.Column("value", sa.Double, nullable=False),
        sa.Column("seen_in_training", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    sa.Table(
        "run_note",
        metadata,
        sa.Column("run_id", sa.Integer, _owner("run"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
    )
    sa.Table(
        "run_partition",
        metadata,
        sa.Column("run_id", sa.Integer, _owner("run"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("meaning_id", sa.Integer),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("objective", sa.Double, nullable=False),
        sa.Column("bound", sa.Double, nullable=False),
    )
    sa.Table(
        "run_word",
        metadata,
        sa.Column("run_id", sa.Integer, _owner("run"), primary_key=True),
        sa.Column("word_id", sa.Integer, primary_key=True),
        sa.Column("set_id", sa.Integer),
        sa.Column("label", sa.Text),
        sa.Column("given", sa.Boolean, nullable=False),
        sa.Column("confidence", sa.Double),
        sa.Column("gold_support", sa.Double),
        sa.Column("alignment", sa.Text),
        sa.Index(None, "run_id", "set_id"),
        sqlite_with_rowid=False,
    )
    sa.Table(
        "setting",
        metadata,
        sa.Column("run_id", sa.Integer, _owner("run"), primary_key=True),
        sa.Column("cell", sa.Integer, primary_key=True),
        sa.Column("scorer", sa.Text, nullable=False),
        sa.Column("model_id", sa.Integer, sa.ForeignKey("model.id")),
        sa.Column("power", sa.Integer),
        sa.Column("align", sa.Text),
        sa.Column("measure", sa.Text),
        sa.Column("threshold", sa.Double),
        sa.Column("method", sa.Text),
    )
    sa.Table(
        "source_note",
        metadata,
        sa.Column("source_id", sa.Integer, _owner("source"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("line", sa.Integer),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("raw", sa.Text, nullable=False),
    )
    sa.Table(
        "word",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("source_id", sa.Integer, _owner("source"), nullable=False, index=True),
        sa.Column("language_id", sa.Integer, _owner("language"), nullable=False, index=True),
        sa.Column("meaning_id", sa.Integer, _owner("meaning"), nullable=False, index=True),
        sa.Column("source_key", sa.Text, nullable=False),
        sa.Column("line", sa.Integer),
        sa.Column("form", sa.Text, nullable=False),
        sa.Column("raw", sa.Text, nullable=False),
        sa.Column("spelling", sa.Text),
        sa.Column("spelling_segments", sa.Text),
        sa.Column("phonetic", sa.Text),
        sa.Column("phonetic_segments", sa.Text),
        sa.Column("loan", sa.Boolean, nullable=False),
        sa.Column("extra", sa.JSON, nullable=False),
    )
    sa.Table(
        "gold_link",
        metadata,
        sa.Column("set_a", sa.Integer, _owner("gold_set"), primary_key=True),
        sa.Column("set_b", sa.Integer, primary_key=True),
        sa.Column("doubtful", sa.Boolean, nullable=False),
    )
    sa.Table(
        "gold_member",
        metadata,
        sa.Column("set_id", sa.Integer, _owner("gold_set"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("word_id", sa.Integer, nullable=False),
        sa.Column("doubtful", sa.Boolean, nullable=False),
        sa.Column("morpheme", sa.Integer),
        sa.Column("segment_slice", sa.Text),
        sqlite_with_rowid=False,
    )
    return metadata
