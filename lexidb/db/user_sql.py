"""Running a user's own query, so that it cannot change anything."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, inspect

from lexidb.errors import BadArgument, NotFound, command, suggestion

Rows = tuple[list[str], Iterable[Sequence[Any]]]

_READING = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_PARAMETER = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|::|:([^\W\d]\w*)""", re.DOTALL)
_HELP = f"SQL is read-only here: give one SELECT. {command('list', 'views')} shows the views."


@contextmanager
def select_only(
    connection: Connection, query: str, parameters: Mapping[str, Any] | None = None
) -> Iterator[Rows]:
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
            if parameters is None:
                cursor.execute(query)
            else:
                cursor.execute(query if sqlite else _for_postgres(query), _plain(parameters))
            if cursor.description is None:
                raise BadArgument(f"The query is empty. {_HELP}")
            yield [column[0] for column in cursor.description], _batches(cursor)
        finally:
            cursor.close()
    except connection.dialect.loaded_dbapi.Error as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise BadArgument(f"The query failed: {cause}. {_HELP}") from None
    finally:
        if sqlite:
            driver.set_authorizer(None)


def view_of_run(connection: Connection, view: str) -> str:
    """The query for one run's rows of a view, with the parameter `run`."""
    if view not in (views := inspect(connection).get_view_names()):
        raise NotFound(f"There is no view {view!r}.{suggestion(view, views)}")
    return f'SELECT * FROM "{view}" WHERE run_id = :run'


def _for_postgres(query: str) -> str:
    """With each `:name` as its driver writes it."""
    return _PARAMETER.sub(lambda m: f"%({m[1]})s" if m[1] else m[0], query.replace("%", "%%"))


def _plain(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """SQLite would take one of numpy's numbers for bytes."""
    return {name: x.item() if hasattr(x, "item") else x for name, x in parameters.items()}


def _only_reading(action: int, *_details: str | None) -> int:
    return sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY


def _batches(cursor: Any) -> Iterator[Sequence[Any]]:
    while rows := cursor.fetchmany(10_000):
        yield from rows
