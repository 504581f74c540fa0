"""What a run has stored, read back for its summary."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Row, func, select

from lexidb.db import tables as t
from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.results import run_word_query
from lexidb.db.revisions import as_of
from lexidb.db.runs import StoredRun


class AlignedWord(NamedTuple):
    meaning: str
    set_id: int
    label: str
    word_id: int
    language: str
    form: str
    alignment: str | None
    confidence: float | None
    regularity: float | None
    metathesis: int | None
    set_aside: str | None


def overall_metrics(connection: Connection, run_id: int | None) -> Sequence[Row]:
    """The name, value and cell of each metric over all languages."""
    query = select(*t.metric.c["name", "value", "cell"]).filter_by(run_id=run_id, language_a=None)
    return connection.execute(query.order_by(t.metric.c.position)).all()


def set_sizes(connection: Connection, run_id: int | None) -> Sequence[Row]:
    query = select(t.run_word.c.set_id, func.count()).filter_by(run_id=run_id).group_by("set_id")
    return connection.execute(query).all()


class EtymonCounts(NamedTuple):
    shared: int
    """Of two or more words."""
    spanning: int


def etymon_counts(connection: Connection, run_id: int | None) -> EtymonCounts:
    sets, words = t.run_set.c, t.run_word.c
    own = (words.run_id == sets.run_id) & (words.set_id == sets.set_id)
    query = select(func.count(sets.set_id.distinct())).join_from(t.run_set, t.run_word, own)
    query = query.where(sets.run_id == run_id, sets.etymon_id.is_not(None))
    found = connection.scalars(query.group_by(sets.etymon_id).having(func.count() > 1)).all()
    return EtymonCounts(len(found), sum(count > 1 for count in found))


def partitions(connection: Connection, run_id: int | None) -> Sequence[Row]:
    query = select(t.run_partition).filter_by(run_id=run_id).order_by("position")
    return connection.execute(query).all()


def notes(connection: Connection, run_id: int | None) -> list[tuple[str, str]]:
    query = select(t.run_note).filter_by(run_id=run_id).order_by("position")
    return [(note.kind, note.message) for note in connection.execute(query)]


def aligned_words(connection: Connection, run: StoredRun, meaning_id: int) -> list[AlignedWord]:
    """Those of the sets, or the etyma, that hold a word of the meaning, as the run saw them."""
    revision, placed = run.seen, t.run_word.c
    own = as_of(t.word, revision.number, lambda table: table.c.meaning_id == meaning_id)
    sets = select(placed.set_id).where(
        placed.run_id == run.id, placed.word_id.in_(select(own.c.id))
    )
    if run.settings.across_meanings or run.settings.keep_every:
        joined = t.run_set.c
        etyma = select(joined.etymon_id).where(joined.run_id == run.id, joined.set_id.in_(sets))
        is_wanted = joined.set_id.in_(sets) | joined.etymon_id.in_(etyma)
        sets = select(joined.set_id).where(joined.run_id == run.id, is_wanted)
    regular = t.run_regularity.c
    query = (
        run_word_query(run.id)
        .add_columns(regular.regularity, regular.metathesis)
        .outerjoin(
            t.run_regularity,
            (regular.run_id == placed.run_id) & (regular.word_id == placed.word_id),
        )
    )
    query = query.where(placed.set_id.in_(sets))
    rows = connection.execute(query.order_by(placed.set_id, placed.word_id)).all()
    words = load_lexicon(connection, revision._replace(gold=None), id=[x.word_id for x in rows])
    names = zip(words.meaning_names, words.language_names, words.words.form, strict=True)
    seen = dict(zip(words.words.id.tolist(), names, strict=True))
    return [
        AlignedWord(
            meaning,
            x.etymon_id or x.set_id,
            x.label,
            x.word_id,
            language,
            form,
            x.alignment,
            x.confidence,
            x.regularity,
            x.metathesis,
            x.set_aside,
        )
        for x in rows
        for meaning, language, form in [seen[x.word_id]]
    ]
