"""The rows of a run's results: gathering them, storing them, and reading them back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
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


class Batch:
    """Rows of one run that are stored together. They are given without the run's ID."""

    def __init__(self, run_id: int) -> None:
        self._run_id = run_id
        self._rows: dict[Table, list[Sequence[Any]]] = defaultdict(list)
        self._pairs: list[tuple[Indices, Indices, Scores]] = []

    def add(self, table: Table, rows: Iterable[Sequence[Any]]) -> None:
        self._rows[table] += [(self._run_id, *row) for row in rows]

    def add_columns(self, table: Table, *columns: np.ndarray) -> None:
        cells = (column.tolist() for column in columns)
        self._rows[table] += zip(repeat(self._run_id), *cells, strict=False)

    def add_run_words(self, words: Sequence[RunWord]) -> None:
        """With their sets, each of which must be whole."""
        self.add(t.run_word, (word[:2] + word[3:] for word in words))
        self.add(t.run_set, sorted({word[1:3] for word in words if word.set_id}))

    def add_pairs(self, word_a: Indices, word_b: Indices, scores: Scores) -> None:
        self._pairs.append((word_a, word_b, scores))

    def store(self, connection: Connection) -> None:
        """Insert the rows and forget them."""
        for table, rows in self._rows.items():
            insert_rows(connection, table, rows)
        if self._pairs:
            for columns in self._pair_columns():
                insert_columns(connection, t.pair_score, columns)
        self._rows.clear()
        self._pairs.clear()

    def _pair_columns(self) -> Iterator[list[list[Any]]]:
        a, b, scores = map(np.concatenate, zip(*self._pairs, strict=True))
        order = np.argsort(a << 32 | b, kind="stable")
        for start in range(0, len(order), _PAIRS_AT_ONCE):
            part = order[start : start + _PAIRS_AT_ONCE]
            columns = (column[part].tolist() for column in (a, b, scores + 0.0))  # No -0.0.
            yield [[self._run_id] * len(part), *columns]


def run_words(connection: Connection, run_id: int) -> dict[int, RunWord]:
    """What a run has stored for each word, by the word's ID, ascending."""
    rows = connection.execute(run_word_query(run_id).order_by(t.run_word.c.word_id)).all()
    return {row[0]: RunWord._make(row) for row in rows}


def run_word_query(run_id: int) -> Select:
    words, sets = t.run_word.c, t.run_set.c
    query = select(*(sets.label if name == "label" else words[name] for name in RunWord._fields))
    own = (sets.run_id == words.run_id) & (sets.set_id == words.set_id)
    return query.select_from(t.run_word.outerjoin(t.run_set, own)).where(words.run_id == run_id)


def stored_pairs(connection: Connection, run_id: int) -> tuple[Indices, Indices, Scores]:
    """The two word IDs and the score of each pair that a run has stored."""
    query = select(t.pair_score.c.word_a, t.pair_score.c.word_b, t.pair_score.c.score)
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


def pack_scores(squares: Iterable[Scores]) -> bytes:
    """Symmetric matrices, as a checkpoint."""
    return b"".join(own[_above(len(own))].astype("<f8").tobytes() for own in squares)


def checkpoint_scores(
    connection: Connection, run_id: int, meaning_id: int, sizes: Iterable[int]
) -> list[Scores]:
    """The upper triangles of the matrices that `pack_scores` was given."""
    query = select(t.checkpoint.c.scores).filter_by(run_id=run_id, meaning_id=meaning_id)
    values = np.frombuffer(connection.execute(query).scalar_one(), "<f8")
    squares = [np.zeros((size, size)) for size in sizes]
    for square in squares:
        above = _above(len(square))
        square[above], values = np.split(values, [above.sum()])
    return squares


def _above(size: int) -> np.ndarray:
    return ~np.tri(size, dtype=np.bool_)
