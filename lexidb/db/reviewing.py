"""What a review needs to know quickly, without loading a whole dataset or run."""

from collections.abc import Collection, Sequence
from functools import cache

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    Row,
    bindparam,
    func,
    literal_column,
    select,
    union_all,
)

from lexidb.db import tables as t
from lexidb.db.revisions import Revision


def words_changed(connection: Connection, dataset_id: int, after: int, last: int) -> set[int]:
    """The words that may differ between two revisions, from the first on."""
    values = {"dataset": dataset_id, "after": after, "last": last}
    return set(connection.scalars(_changed_words(), values))


@cache
def _changed_words() -> CompoundSelect:
    """Each sum keeps the database from going through all of a dataset's rows by that column."""
    files = select(t.source.c.id).filter_by(dataset_id=bindparam("dataset"))
    versions = select(t.gold.c.id).filter_by(dataset_id=bindparam("dataset"))
    sets = select(t.gold_set.c.id).where((t.gold_set.c.gold_id + 0).in_(versions))
    queries = []
    for table, key in ((t.word, "id"), (t.gold_word, "word_id"), (t.gold_member, "word_id")):
        past = t.PAST[table]
        for column in (table.c.since, past.c.since, past.c.until):
            own = column.table.c
            ours: ColumnElement[bool]
            if table is t.word:
                ours = (own.source_id + 0).in_(files)
            elif table is t.gold_word:
                ours = (own.gold_id + 0).in_(versions)
            else:
                ours = sets.where(t.gold_set.c.id == own.set_id).exists()
            is_indexed = column > literal_column("1")
            is_between = (column > bindparam("after")) & (column <= bindparam("last"))
            queries.append(select(own[key]).where(is_indexed, is_between, ours))
    return union_all(*queries)


def revision_rows(connection: Connection, dataset_id: int) -> Sequence[Row]:
    query = select(*t.revision.c["number", "author", "created_at", "message", "undoes"])
    return connection.execute(query.filter_by(dataset_id=dataset_id).order_by("number")).all()


def review_counts(connection: Connection, head: Revision) -> Sequence[Row]:
    """Each meaning's name, its words, and how many of them the user herself has judged."""
    word, judged = t.word.c, t.gold_word.c
    is_own = (judged.word_id == word.id) & judged.proposed_by.is_(None)
    is_own &= judged.gold_id == (head.gold.rows_id if head.gold else 0)
    query = (
        select(t.meaning.c.name, func.count(), func.count(judged.word_id))
        .select_from(t.meaning.join(t.word).outerjoin(t.gold_word, is_own))
        .where(t.meaning.c.dataset_id == head.dataset_id)
    )
    return connection.execute(query.group_by(t.meaning.c.id).order_by(t.meaning.c.id)).all()


def runs_of_sets(connection: Connection, dataset_id: int) -> Sequence[Row]:
    """The runs that compare words within meanings, finished or not, the newest first."""
    query = select(*t.run.c["id", "status", "revision", "started_at", "scorer", "parameters"])
    query = query.filter_by(dataset_id=dataset_id, kind="run")
    return connection.execute(query.order_by(t.run.c.id.desc())).all()


def newest_run(connection: Connection, dataset_id: int) -> int | None:
    query = select(func.max(t.run.c.id)).filter_by(dataset_id=dataset_id, status="finished")
    return connection.scalar(query.filter_by(kind="run"))


def is_finished_run(connection: Connection, dataset_id: int, run_id: int) -> bool:
    query = select(t.run.c.id).filter_by(id=run_id, dataset_id=dataset_id, status="finished")
    return connection.scalar(query) is not None


def is_across_meanings(connection: Connection, run_id: int) -> bool:
    stored = connection.scalar(select(t.run.c.parameters).filter_by(id=run_id, kind="run"))
    return stored is not None and bool(stored.get("across_meanings"))


def words_in_etyma(connection: Connection, run_id: int, words: Collection[int]) -> set[int]:
    """All those that a run has in the etyma of some words."""
    sets, placed = t.run_set.c, t.run_word.c
    own = select(placed.set_id).where(placed.run_id == run_id, placed.word_id.in_(words))
    etyma = select(sets.etymon_id).where(sets.run_id == run_id, sets.set_id.in_(own))
    joined = select(sets.set_id).where(sets.run_id == run_id, sets.etymon_id.in_(etyma))
    query = select(placed.word_id).where(placed.run_id == run_id, placed.set_id.in_(joined))
    return set(connection.scalars(query))


def judged_since_run(connection: Connection, run_id: int, words: Collection[int]) -> set[int]:
    """Those of some words that have been put into their sets since a run saw them."""
    seen, own = select(t.run.c.revision).filter_by(id=run_id).scalar_subquery(), t.gold_member.c
    return set(
        connection.scalars(select(own.word_id).where(own.word_id.in_(words), own.since > seen))
    )


def meaning_named(connection: Connection, dataset_id: int, name: str) -> int | None:
    return connection.scalar(select(t.meaning.c.id).filter_by(dataset_id=dataset_id, name=name))


def meanings_of_words(
    connection: Connection, dataset_id: int, ids: Collection[int]
) -> dict[int, int]:
    """Of those that the dataset has now."""
    query = select(t.word.c.id, t.word.c.meaning_id).join(t.meaning)
    query = query.where(t.word.c.id.in_(ids), t.meaning.c.dataset_id + 0 == dataset_id)
    return dict(connection.execute(query).all())
