"""Read-only SQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lexidb.db.engine import Database
from lexidb.db.liveness import mark_dead_runs
from lexidb.db.user_sql import Rows, select_only


@contextmanager
def streamed(db: Database, query: str) -> Iterator[Rows]:
    """The query's columns, and its rows as they come."""
    mark_dead_runs(db)
    with db.read() as connection, select_only(connection, query) as result:
        yield result


def sql(db: Database, query: str) -> list[dict[str, Any]]:
    """The rows of one SELECT statement."""
    with streamed(db, query) as (columns, rows):
        return [dict(zip(columns, row, strict=True)) for row in rows]
