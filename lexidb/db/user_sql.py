"""Running a user's own query, so that it cannot change anything."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection

from lexidb.errors import LexidbError

Rows = tuple[list[str], Iterable[Sequence[Any]]]

_READING = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_HELP = "SQL is read-only here: give one SELECT. `lexidb list views` shows what to select from."


@contextmanager
def select_only(connection: Connection, query: str) -> Iterator[Rows]:
    """The query's columns and rows. The connection is in a read-only transaction."""
    driver: Any = connection.connection.driver_connection
    sqlite = connection.dialect.name == "sqlite"
    try:
        if sqlite:
            # Prepared first, because setting up a table-valued function looks like a write.
            driver.execute("SELECT * FROM json_each('[]'), json_tree('[]')")
            driver.set_authorizer(_only_reading)
        # Postgres declares a named cursor only for a single statement that returns rows.
        cursor = driver.cursor() if sqlite else driver.cursor(name="query")
        try:
            cursor.execute(query)
            if cursor.description is None:
                raise LexidbError(f"The query is empty. {_HELP}")
            yield [column[0] for column in cursor.description], _batches(cursor)
        finally:
            cursor.close()
    except connection.dialect.loaded_dbapi.Error as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise LexidbError(f"The query failed: {cause}. {_HELP}") from None
    finally:
        if sqlite:
            driver.set_authorizer(None)


def _only_reading(action: int, *_details: str | None) -> int:
    return sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY


def _batches(cursor: Any) -> Iterator[Sequence[Any]]:
    while rows := cursor.fetchmany(10_000):
        yield from rows
