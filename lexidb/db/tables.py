"""The tables, as the latest migration leaves them. Only the migrations define the views."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _key(name: str = "id", type_: Any = Integer) -> Column[Any]:
    """Part of the primary key. IDs come from `engine.reserve`, the same on every database."""
    return Column(name, type_, primary_key=True, autoincrement=False)


def _required(name: str, type_: Any = Text) -> Column[Any]:
    return Column(name, type_, nullable=False)


def _owner(table: str, name: str = "", *, key: bool = False) -> Column[int]:
    """A reference to a row that this one is deleted with."""
    target = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name or f"{table}_id", target, nullable=False, primary_key=key, index=not key)


counter = Table("counter", metadata, _key("name", Text), _required("value", Integer))

# Word lists. Words are only ever added.

dataset = Table(
    "dataset",
    metadata,
    _key(),
    Column("name", Text, nullable=False, unique=True),
    _required("notation"),
    Column("citation", Text),
    Column("gold_id", Integer),  # The current version of its judgements.
)

source = Table(
    "source",  # One imported file.
    metadata,
    _key(),
    _owner("dataset"),
    _required("file_name"),
    _required("format"),
    _required("sha256"),
    _required("fingerprint"),  # Of the words and judgements that were read from it.
    _required("assumptions", JSON),
    _required("imported_at", DateTime),
    Column("reading", JSON),  # The options, layout and profile that it was read with.
)

source_note = Table(
    "source_note",
    metadata,
    _owner("source", key=True),
    _key("position"),
    Column("line", Integer),
    _required("kind"),
    _required("message"),
    _required("raw"),
)

language = Table(
    "language",
    metadata,
    _key(),
    _owner("dataset"),
    _required("name"),
    Column("glottocode", Text),
    _required("extra", JSON),
    UniqueConstraint("dataset_id", "name"),
)

meaning = Table(
    "meaning",
    metadata,
    _key(),
    _owner("dataset"),
    _required("name"),
    Column("concepticon_id", Text),
    _required("extra", JSON),
    UniqueConstraint("dataset_id", "name"),
)

word = Table(
    "word",
    metadata,
    _key(),
    _owner("source"),
    _owner("language"),
    _owner("meaning"),
    _required("source_key"),  # The file's own ID for the word; `source_id` in the views.
    Column("line", Integer),
    _required("form"),
    _required("raw"),
    Column("spelling", Text),
    Column("spelling_segments", Text),  # Segments are joined by spaces.
    Column("phonetic", Text),
    Column("phonetic_segments", Text),
    _required("loan", Boolean),
    _required("extra", JSON),
)

# Judgements. A version never changes.

gold = Table(
    "gold",
    metadata,
    _key(),
    _owner("dataset"),
    _required("name"),
    _required("created_at", DateTime),
    UniqueConstraint("dataset_id", "name"),
)

gold_word = Table(
    "gold_word",  # The words that were judged.
    metadata,
    _owner("gold", key=True),
    _key("word_id"),
    sqlite_with_rowid=False,
)

gold_set = Table(
    "gold_set",
    metadata,
    _key(),
    _owner("gold"),
    _required("label"),
    Column("meaning_id", Integer),  # NULL when labels are global.
    _required("loan", Boolean),
    _required("makes_pairs", Boolean),
)

gold_member = Table(
    "gold_member",
    metadata,
    _owner("gold_set", "set_id", key=True),
    _key("position"),
    _required("word_id", Integer),
    _required("doubtful", Boolean),
    Column("morpheme", Integer),
    Column("segment_slice", Text),
    sqlite_with_rowid=False,
)

gold_link = Table(
    "gold_link",
    metadata,
    _owner("gold_set", "set_a", key=True),
    _key("set_b"),
    _required("doubtful", Boolean),
)

# Models. A version never changes.

model = Table(
    "model",
    metadata,
    _key(),
    _required("name"),
    _required("version", Integer),
    _required("kind"),
    _required("content_hash"),
    _required("trained_on", JSON),
    _required("sources", JSON),
    _required("parameters", JSON),
    _required("created_at", DateTime),
    UniqueConstraint("name", "version"),
)

model_cell = Table(
    "model_cell",
    metadata,
    _owner("model", key=True),
    _key("position"),
    _required("part"),
    _required("symbol_a"),
    _required("symbol_b"),
    _required("value", Double),
    _required("power", Integer),
    _required("language_a"),
    _required("language_b"),
    sqlite_with_rowid=False,
)

# Runs. A finished run never changes.

run = Table(
    "run",
    metadata,
    _key(),
    _required("kind"),
    _owner("dataset"),
    _required("last_word_id", Integer),  # Words imported later are no part of the run.
    Column("gold_id", Integer),
    Column("of_run_id", Integer),  # The run whose results an evaluation is of.
    _required("scorer"),
    _required("parameters", JSON),
    _required("program_version"),
    _required("status"),
    Column("error", Text),
    Column("pair_count", BigInteger),
    Column("stored_pairs", Text),
    Column("learned_model_id", ForeignKey("model.id")),
    _required("started_at", DateTime),
    Column("finished_at", DateTime),
    _required("host"),
    _required("process"),
    _required("heartbeat", Double),  # Seconds since 1970, by the database's clock.
)

setting = Table(
    "setting",  # One row for a run; one for each cell of a sweep.
    metadata,
    _owner("run", key=True),
    _key("cell"),
    _required("scorer"),
    Column("model_id", ForeignKey("model.id")),
    Column("power", Integer),
    Column("align", Text),
    Column("measure", Text),
    Column("threshold", Double),
    Column("method", Text),
)

pair_score = Table(
    "pair_score",  # No foreign key: checking one costs more than storing the row.
    metadata,
    _key("run_id"),
    _key("word_a"),
    _key("word_b"),
    _required("score", Double),
    sqlite_with_rowid=False,
)

run_partition = Table(
    "run_partition",
    metadata,
    _owner("run", key=True),
    _key("position"),
    Column("meaning_id", Integer),
    _required("status"),
    _required("objective", Double),
    _required("bound", Double),
)

run_word = Table(
    "run_word",
    metadata,
    _owner("run", key=True),
    _key("word_id"),
    Column("set_id", Integer),
    Column("label", Text),
    _required("given", Boolean),  # The run was given this word's judgement.
    Column("confidence", Double),
    Column("gold_support", Double),
    Column("alignment", Text),
    Index(None, "run_id", "set_id"),
    sqlite_with_rowid=False,
)

aligned_sound = Table(
    "aligned_sound",  # The alignments of the sets of two or more words. No foreign key, for speed.
    metadata,
    _key("run_id"),
    _key("set_id"),
    _key("position"),
    _key("word_id"),
    _required("language_id", Integer),
    _required("sound"),
    sqlite_with_rowid=False,
)

distance = Table(
    "distance",
    metadata,
    _key("run_id"),
    _key("language_a"),
    _key("language_b"),
    _required("meanings", Integer),
    _required("cognate", Integer),
    Column("p_value", Double),  # Of their kinship, corrected for the number of pairs.
    sqlite_with_rowid=False,
)

run_note = Table(
    "run_note",
    metadata,
    _owner("run", key=True),
    _key("position"),
    _required("kind"),
    _required("message"),
)

checkpoint = Table(
    "checkpoint",  # What an unfinished run needs of a finished meaning in order to be resumed.
    metadata,
    _owner("run", key=True),
    _key("meaning_id"),
    _required("scores", LargeBinary),
)

learning = Table(
    "learning",  # What an unfinished run has learned: one file of numpy arrays, in parts.
    metadata,
    _owner("run", key=True),
    _key("position"),
    _required("content", LargeBinary),
)

metric = Table(
    "metric",
    metadata,
    _owner("run", key=True),
    _key("cell"),
    _key("position"),
    _required("name"),
    Column("language_a", Text),
    Column("language_b", Text),
    _required("value", Double),
    _required("seen_in_training", Boolean),
    sqlite_with_rowid=False,
)
