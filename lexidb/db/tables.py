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
    text,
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


def _since() -> Column[int]:
    """The revision from which a row has been as it is."""
    return Column("since", Integer, nullable=False, server_default="1")


def _changes() -> Index:
    """Of the rows that later revisions made. It costs an import nothing."""
    later = text("since > 1")
    return Index(None, "since", sqlite_where=later, postgresql_where=later)


counter = Table("counter", metadata, _key("name", Text), _required("value", Integer))

# Word lists, as they are at their newest revisions.

dataset = Table(
    "dataset",
    metadata,
    _key(),
    Column("name", Text, nullable=False, unique=True),
    _required("notation"),
    Column("citation", Text),
    Column("gold_id", Integer),  # The current version of its judgements.
    Column("rows_id", Integer),  # The version under which its newest judgements are kept.
)

revision = Table(
    "revision",
    metadata,
    _owner("dataset", key=True),
    _key("number"),
    _required("digest"),  # Of this and every earlier change. Exports carry it.
    _required("author"),
    _required("created_at", DateTime),
    _required("message"),
    _required("notation"),
    Column("gold_id", Integer),
    Column("undoes", Integer),  # The revision whose changes it takes back.
    sqlite_with_rowid=False,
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
    _since(),
    Column("sheet_id", Integer),  # The first source of the sheet that this is a later state of,
    Column("changed_rows", JSON),  # and how that sheet's rows differ from its last state.
    Column("licence", Text),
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
    _since(),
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
    _since(),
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
    _since(),
    _changes(),
)

# Judgements. A version is the rows that are kept under `rows_id`, as they were at a revision.

gold = Table(
    "gold",
    metadata,
    _key(),
    _owner("dataset"),
    _required("name"),
    _required("created_at", DateTime),
    Column("rows_id", Integer),
    Column("revision", Integer),
    Column("follows_edits", Boolean),  # Otherwise it never changes.
    UniqueConstraint("dataset_id", "name"),
)

gold_word = Table(
    "gold_word",  # The words that were judged.
    metadata,
    _owner("gold", key=True),
    _key("word_id"),
    Column("proposed_by", Integer),  # The run whose sets were accepted.
    _since(),
    _changes(),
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
    _since(),
    _changes(),
    Index(None, "word_id"),
    sqlite_with_rowid=False,
)

gold_link = Table(
    "gold_link",
    metadata,
    _owner("gold_set", "set_a", key=True),
    _key("set_b"),
    _required("doubtful", Boolean),
    _since(),
)


statement = Table(
    "statement",  # The user's sound laws, or her name for a pattern.
    metadata,
    _owner("dataset", key=True),
    _key("name", Text),
    _required("content"),
    _since(),
)


def _past(table: Table) -> Table:
    """Rows that have been changed or deleted, each with the revision that did so.

    It has no foreign keys, which would each need an index, so a dataset's rows are deleted by hand.
    """
    columns = (
        _key(c.name, c.type) if c.primary_key else Column(c.name, c.type) for c in table.columns
    )
    return Table(f"past_{table.name}", metadata, *columns, _key("until"))


PAST = {
    t: _past(t) for t in (language, meaning, word, gold_word, gold_member, gold_link, statement)
}

# Files that are out with colleagues. Each blob is JSON, packed by zlib.

export = Table(
    "export",  # The cells of an export of words.
    metadata,
    _key(),
    _owner("dataset"),
    _required("origin"),  # What its rows' stamps start with.
    _required("cells", LargeBinary),
)

merged_file = Table(
    "merged_file",  # What a file held when it was merged.
    metadata,
    _key(),  # That of its row in `source`.
    _owner("dataset"),
    _required("origin"),  # The export, sheet or report that it comes from.
    _required("run", Integer),  # The run whose sets it shows, or 0.
    _required("line", Integer),  # The first merged file of its line of work.
    _required("parent", Integer),  # The merged file that it was compared with, or 0.
    _required("place"),  # A hash of its path.
    _required("author"),
    _required("held", LargeBinary),
)

deleted_run = Table(
    "deleted_run",  # Enough of a run to merge an export of it that was never recorded.
    metadata,
    _key(),
    _owner("dataset"),
    _required("sets", LargeBinary),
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

# Runs. A finished run's results never change.

run = Table(
    "run",
    metadata,
    _key(),
    _required("kind"),
    _owner("dataset"),
    Column("revision", Integer),
    Column("gold_id", Integer),
    Column("gold_revision", Integer),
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
    _required("given", Boolean),  # The run was given this word's judgement.
    Column("confidence", Double),
    Column("gold_support", Double),
    Column("alignment", Text),
    Column("set_aside", Text),  # The columns of the alignment that are in brackets, from 1.
    Index(None, "run_id", "set_id"),
    sqlite_with_rowid=False,
)


def _of_a_run(name: str, *columns: Column[Any]) -> Table:
    """With no foreign key, for speed."""
    return Table(name, metadata, _key("run_id"), *columns, sqlite_with_rowid=False)


run_set = _of_a_run(
    "run_set",
    _key("set_id"),
    _required("label"),
    Column("etymon_id", Integer),  # Its etymon's first set. Those sets are aligned as one.
)

run_link = _of_a_run(
    "run_link",  # What speaks most for a word's place in its etymon.
    _key("word_id"),
    _required("other_word_id", Integer),
    _required("probability", Double),
    _required("sounds"),
    _required("senses"),
)

tree = _of_a_run(
    "tree",
    _key("tree_id"),
    _required("made_from"),  # A hash of its words, their sets and its outgroup.
    Column("outgroup", Text),
)

tree_node = _of_a_run(
    "tree_node",  # A node follows its parent. Each family has a root of its own.
    _key("tree_id"),
    _key("node_id"),
    Column("parent_id", Integer),
    _required("length", Double),
    Column("language_id", Integer),
    Column("support", Double),
    _required("resamplings", Integer),  # How many trees its family's is the consensus of,
    _required("by_likelihood", Integer),  # and how many of those are by likelihood.
)

curve_point = _of_a_run(
    "curve_point",  # Of its precision-recall curve, once a report has shown that.
    _key("position"),
    _required("recall", Double),
    _required("precision", Double),
    _required("score", Double),
)

run_morpheme = _of_a_run(
    "run_morpheme",
    _key("word_id"),
    _key("position"),
    _required("set_id", Integer),
    _required("label"),
    _required("segments"),
    _required("given", Boolean),
    Column("family_id", Integer),  # The same for a form that its language has in several meanings,
    Column("head_word_id", Integer),  # and a word that is this form alone.
)

aligned_morpheme = _of_a_run(
    "aligned_morpheme",  # None for a morpheme whose set is just that of its word.
    _key("word_id"),
    _key("position"),
    _required("alignment"),
)

run_loan = _of_a_run(
    "run_loan",
    _key("word_id"),
    _required("probability", Double),
    _required("given", Boolean),  # The run was given whether the user had marked it.
    Column("donor_language_id", Integer),
    Column("donor_word_id", Integer),
    Column("evidence", Text),
)

run_marked_loan = _of_a_run("run_marked_loan", _key("word_id"))

run_language = _of_a_run(
    "run_language",
    _key("language_id"),
    _required("family_id", Integer),
    _required("family"),
    Column("p_value", Double),  # Of the weakest test that joined it to its family.
    _required("role"),
    Column("copy_of_id", Integer),
)

run_pattern = _of_a_run(
    "run_pattern",
    _key("pattern_id"),
    _required("sites", Integer),
    Column("context", Text),
    Column("contrast_id", Integer),  # The like pattern that stands in other contexts.
)

run_reflex = _of_a_run(
    "run_reflex",
    _key("pattern_id"),
    _key("language_id"),
    _required("segment"),
    _required("attested", Integer),
)

run_site = _of_a_run(
    "run_site",
    _key("set_id"),
    _key("position"),
    _required("pattern_id", Integer),
    _required("word_id", Integer),  # One of the set's.
    _required("label"),
)

run_exception = _of_a_run(
    "run_exception",
    _key("word_id"),
    _key("position"),
    _required("pattern_id", Integer),
    _required("segment"),
    _required("expected"),
)

run_regularity = _of_a_run(
    "run_regularity",
    _key("word_id"),
    _required("regularity", Double),
    Column("metathesis", Integer),  # The first of the three columns that show it.
)

run_prediction = _of_a_run(
    "run_prediction",
    _key("set_id"),
    _key("language", Text),
    _key("rank"),
    _required("word_id", Integer),  # One of the set's.
    _required("label"),
    _required("segments"),
    _required("probability", Double),
    _required("patterns"),  # That of each segment, or 0.
    Column("attested_word_id", Integer),
)

run_phoneme = _of_a_run(
    "run_phoneme",
    _key("pattern_id"),
    _required("ancestor"),
    _required("sound"),
    _required("named", Boolean),  # By the user.
)

run_law = _of_a_run(
    "run_law",
    _key("language", Text),
    _key("position"),
    _required("law"),
    _required("examples", Integer),
    _required("exceptions", Integer),
)

run_law_word = _of_a_run(
    "run_law_word",
    _key("language", Text),
    _key("position"),
    _key("number"),
    _required("is_example", Boolean),
)

run_derivation = _of_a_run(
    "run_derivation",
    _key("language", Text),
    _key("number"),  # That of the ancestor's word.
    _required("word_id", Integer),
    _required("label"),
    _required("ancestor"),
    _required("segments"),
    Column("attested_word_id", Integer),
    Column("follows", Boolean),
)

run_innovation = _of_a_run(
    "run_innovation",
    _key("innovation_id"),
    _required("group_id", Integer),
    _required("kind"),
    _required("change"),
    _required("examples", Integer),
    _required("sets"),  # The meanings of a few of those.
    _required("weight", Double),
    _required("origins", Integer),
    Column("node_id", Integer),
)

run_group = _of_a_run("run_group", _key("group_id"), _key("language", Text))

aligned_sound = Table(
    "aligned_sound",  # Sets of two or more words, less their brackets. No foreign key, for speed.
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

learning = Table(
    "learning",  # What a large or unfinished run has learned: one file of numpy arrays, in parts.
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
