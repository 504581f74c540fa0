"""The rows of a run's results: gathering them, storing them, and reading them back."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Connection, Select, Table, select

from lexidb.db import tables as t
from lexidb.db.bulk import insert_columns, insert_rows
from lexidb.lexicon.arrays import Indices, Scores

_PAIRS_AT_ONCE = 100_000


class RunWord(NamedTuple):
    word_id: int
    set_id: int | None = None
    label: str | None = None
    given: bool = False
    confidence: float | None = None
    gold_support: float | None = None
    alignment: str | None = None
    set_aside: str | None = None
    etymon_id: int | None = None

    @property
    def whole_set(self) -> int | None:
        """That under which it is aligned, and has its patterns."""
        return self.etymon_id or self.set_id


class Batch:
    """Rows of one run that are stored together. They are given without the run's ID."""

    def __init__(self, run_id: int) -> None:
        self._run_id = run_id
        self._rows: dict[Table, list[Sequence[Any]]] = defaultdict(list)
        self._columns: dict[Table, list[tuple[np.ndarray, ...]]] = defaultdict(list)
        self._replaced: list[Table] = []

    def replace(self, *tables: Table) -> None:
        """Forget the run's rows of some tables, even those that are stored already."""
        for table in tables:
            self._rows.pop(table, None)
            self._columns.pop(table, None)
        self._replaced += tables

    def add(self, table: Table, rows: Iterable[Sequence[Any]]) -> None:
        self._rows[table] += [(self._run_id, *row) for row in rows]

    def add_columns(self, table: Table, *columns: np.ndarray) -> None:
        """They are stored in the order of the first, and fastest if that is all that they need."""
        self._columns[table].append(columns)

    def add_pairs(self, word_a: Indices, word_b: Indices, scores: Scores) -> None:
        self.add_columns(t.pair_score, word_a, word_b, scores + 0.0)  # No -0.0.

    def store(self, connection: Connection) -> None:
        """Insert the rows and forget them."""
        while self._replaced:
            connection.execute(self._replaced.pop().delete().filter_by(run_id=self._run_id))
        while self._rows:
            insert_rows(connection, *self._rows.popitem())
        while self._columns:
            table, parts = self._columns.popitem()
            order = np.argsort(np.concatenate([part[0] for part in parts]), kind="stable")
            columns = (np.concatenate(own)[order] for own in zip(*parts, strict=True))
            insert_columns(connection, table, [self._run_id, *columns])


def nullable(values: np.ndarray, missing: np.ndarray) -> np.ndarray:
    """A column that has NULL where a value is missing."""
    column = np.full(len(values), None, object)
    column[~missing] = values[~missing]
    return column


def run_words(connection: Connection, run_id: int, *only: int) -> dict[int, RunWord]:
    """What a run has stored for each word, or only for some, by the word's ID, ascending."""
    query, key = run_word_query(run_id), t.run_word.c.word_id
    rows = connection.execute((query.where(key.in_(only)) if only else query).order_by(key)).all()
    return {row[0]: RunWord._make(row) for row in rows}


def run_word_query(run_id: int) -> Select:
    words, sets = t.run_word.c, t.run_set.c
    query = select(*(words[name] if name in words else sets[name] for name in RunWord._fields))
    own = (sets.run_id == words.run_id) & (sets.set_id == words.set_id)
    return query.select_from(t.run_word.outerjoin(t.run_set, own)).where(words.run_id == run_id)


def stored_pairs(
    connection: Connection, run_id: int, among: Sequence[int] = ()
) -> tuple[Indices, Indices, Scores]:
    """The two word IDs and the score of each pair that a run has stored, perhaps of some words."""
    a, b = t.pair_score.c.word_a, t.pair_score.c.word_b
    query = select(a, b, t.pair_score.c.score)
    query = query.where(a.in_(among), (b + 0).in_(among)) if among else query
    query = query.where(t.pair_score.c.run_id == run_id).order_by(*t.pair_score.primary_key)
    result = connection.execute(query.execution_options(yield_per=_PAIRS_AT_ONCE))
    pairs = np.fromiter(map(tuple, result), dtype="i8,i8,f8")
    return pairs["f0"], pairs["f1"], pairs["f2"]


def stored_score(connection: Connection, run_id: int, word_a: int, word_b: int) -> float | None:
    pair = {"word_a": min(word_a, word_b), "word_b": max(word_a, word_b)}
    score: float | None = connection.scalar(
        select(t.pair_score.c.score).filter_by(run_id=run_id, **pair)
    )
    return score
