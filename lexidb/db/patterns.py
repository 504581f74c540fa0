"""A run's correspondence patterns and predictions, as rows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, func, select

from lexidb.db import tables as t
from lexidb.db.bulk import select_columns
from lexidb.db.results import Batch


class PatternRows(NamedTuple):
    """Each has the rows of a table, without the run's ID."""

    patterns: list[tuple[int, int, str | None, int | None]]
    reflexes: list[tuple[int, int, str, int]]
    sites: list[tuple[int, int, int, int, str]]
    exceptions: list[tuple[int, int, int, str, str]]
    regularity: list[tuple[int, float | None, int | None]]

    @classmethod
    def of(cls, tables: Iterable[Sequence[np.ndarray]]) -> "PatternRows":
        """From the columns of each."""
        rows = (zip(*(own.tolist() for own in columns), strict=True) for columns in tables)
        return cls._make(map(list, rows))


_TABLES = (t.run_pattern, t.run_reflex, t.run_site, t.run_exception, t.run_regularity)


def add_patterns(batch: Batch, tables: Iterable[Sequence[np.ndarray]]) -> None:
    for table, columns in zip(_TABLES, tables, strict=True):
        batch.add_columns(table, *columns)


class RunPrediction(NamedTuple):
    set_id: int
    language: str
    rank: int
    word_id: int
    label: str
    segments: str
    probability: float
    patterns: str
    attested_word_id: int | None


def run_patterns(connection: Connection, run_id: int, reflexes: bool = True) -> PatternRows:
    """Without `reflexes` it has no exceptions either."""
    skipped = () if reflexes else (t.run_reflex, t.run_exception)
    queries = (
        select(*table.c[1:])
        .filter_by(run_id=0 if table in skipped else run_id)
        .order_by(*table.primary_key)
        for table in _TABLES
    )
    return PatternRows._make(list(map(tuple, connection.execute(query).all())) for query in queries)


def run_predictions(connection: Connection, run_id: int) -> list[RunPrediction]:
    query = select(*t.run_prediction.c[RunPrediction._fields]).filter_by(run_id=run_id)
    return sorted(map(RunPrediction, *select_columns(connection, query).values()))


def recurring_patterns(connection: Connection, run_id: int | None) -> int:
    own = t.run_pattern.c
    return connection.execute(
        select(func.count()).where(own.run_id == run_id, own.sites > 1)
    ).scalar_one()
