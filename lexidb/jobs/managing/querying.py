"""Read-only SQL."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexidb.db.engine import Database
from lexidb.db.liveness import mark_dead_runs
from lexidb.db.user_sql import Rows, select_only
from lexidb.jobs.output import write_rows
from lexidb.lexicon.names import distinct_columns


@contextmanager
def streamed(
    db: Database, query: str, parameters: Mapping[str, Any] | None = None
) -> Iterator[Rows]:
    """The query's columns, and its rows as they come."""
    mark_dead_runs(db)
    with db.read() as connection, select_only(connection, query, parameters) as result:
        yield result


def sql(
    db: Database, query: str, parameters: Mapping[str, Any] | None = None
) -> list[dict[str, Any]]:
    """The rows of one SELECT statement, in which `:name` stands for a parameter."""
    with streamed(db, query, parameters) as (columns, rows):
        names = distinct_columns(columns)
        return [dict(zip(names, row, strict=True)) for row in rows]


def save_rows(
    db: Database,
    query: str,
    path: str | Path,
    parameters: Mapping[str, Any] | None = None,
    *,
    format: str | None = None,
    force: bool = False,
) -> None:
    """Write a query's rows to a file, in the format that its ending names."""
    with streamed(db, query, parameters) as (columns, rows):
        write_rows(db, path, columns, rows, format, force)
