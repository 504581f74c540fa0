"""A run's morphemes and loans, read back."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, Select, func, select

from lexidb.db import tables as t


class RunMorpheme(NamedTuple):
    word_id: int
    position: int
    set_id: int
    label: str
    segments: str
    given: bool
    family_id: int | None
    head_word_id: int | None


class RunLoan(NamedTuple):
    word_id: int
    probability: float
    given: bool
    donor_language_id: int | None
    donor_word_id: int | None
    evidence: str | None


def run_morphemes(connection: Connection, run_id: int, *only: int) -> dict[int, list[RunMorpheme]]:
    """By the word's ID, ascending. It is empty if the run sought none."""
    query = select(*t.run_morpheme.c[RunMorpheme._fields]).filter_by(run_id=run_id)
    query = _of_words(query, only)
    found: dict[int, list[RunMorpheme]] = {}
    for row in connection.execute(query.order_by("word_id", "position")).all():
        found.setdefault(row[0], []).append(RunMorpheme(*row))
    return found


def aligned_morphemes(
    connection: Connection, run_id: int, *only: int
) -> list[tuple[int, int, str]]:
    """The word's ID, the morpheme's position in it, and its row."""
    query = _of_words(select(*t.aligned_morpheme.c["word_id", "position", "alignment"]), only)
    return [(a, b, c) for a, b, c in connection.execute(query.filter_by(run_id=run_id)).all()]


def run_loans(
    connection: Connection, run_id: int, least: float = 0, only: Collection[int] = ()
) -> dict[int, RunLoan]:
    """By ID, the words of at least some probability. It is empty if the run sought none."""
    query = select(*t.run_loan.c[RunLoan._fields]).filter_by(run_id=run_id).order_by("word_id")
    query = _of_words(query.where(t.run_loan.c.probability >= least), only)
    return {row[0]: RunLoan(*row) for row in connection.execute(query).all()}


def _of_words(query: Select, only: Collection[int]) -> Select:
    """Of all words, if none is named."""
    return query.where(query.selected_columns.word_id.in_(only)) if only else query


class MorphemeCounts(NamedTuple):
    compounds: int
    morphemes: int
    sets: int
    families: int


def morpheme_counts(connection: Connection, run_id: int | None) -> MorphemeCounts:
    own = t.run_morpheme.c
    distinct = (func.count(column.distinct()) for column in (own.set_id, own.family_id))
    query = select(func.count().filter(own.position == 2), func.count(), *distinct)
    return MorphemeCounts._make(connection.execute(query.where(own.run_id == run_id)).one())


def marked_loan_count(connection: Connection, run_id: int | None) -> int:
    query = select(func.count()).where(t.run_marked_loan.c.run_id == run_id)
    return connection.execute(query).scalar_one()


def loan_count(connection: Connection, run_id: int | None, least: float) -> int:
    own = t.run_loan.c
    query = select(func.count()).where(own.run_id == run_id, own.probability >= least)
    return connection.execute(query).scalar_one()
