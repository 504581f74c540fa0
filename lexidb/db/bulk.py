"""Storing and fetching many rows quickly."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from sqlalchemy import Connection, Select, Table

MOST_NAMED = 5_000
"""More values than this are not spelt out in one statement."""
_ROWS_A_STATEMENT = 200


def select_columns(connection: Connection, query: Select) -> dict[str, Sequence[Any]]:
    result = connection.execute(query)
    names = list(result.keys())
    columns = list(zip(*result.all(), strict=True)) or [()] * len(names)
    return dict(zip(names, columns, strict=True))


def insert_rows(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows that give every column in order, as plain Python values (JSON as text).

    Rows in key order go fastest.
    """
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "postgresql":
        with driver.cursor().copy(f"COPY {_target(table)} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return
    values = chain.from_iterable(rows)
    while chunk := list(islice(values, _ROWS_A_STATEMENT * len(table.columns))):
        _insert_values(driver, table, chunk)


def insert_columns(connection: Connection, table: Table, columns: Sequence[list[Any]]) -> None:
    """As `insert_rows`, from a list for each column. On SQLite that spares making the rows."""
    if connection.dialect.name == "postgresql":
        return insert_rows(connection, table, zip(*columns, strict=True))
    width, values = len(columns), [None] * (len(columns) * len(columns[0]))
    for place, column in enumerate(columns):
        values[place::width] = column
    for start in range(0, len(values), _ROWS_A_STATEMENT * width):
        chunk = values[start : start + _ROWS_A_STATEMENT * width]
        _insert_values(connection.connection.driver_connection, table, chunk)
    return None


def _insert_values(driver: Any, table: Table, values: list[Any]) -> None:
    driver.execute(_statement(table, len(values) // len(table.columns)), values)


@lru_cache(maxsize=64)
def _statement(table: Table, rows: int) -> str:
    one_row = f"({','.join('?' * len(table.columns))})"
    # Without OR FAIL, SQLite journals each statement. The caller's transaction undoes a failed one.
    return f"INSERT OR FAIL INTO {_target(table)} VALUES {','.join([one_row] * rows)}"


def _target(table: Table) -> str:
    return '"{}" ({})'.format(table.name, ", ".join(f'"{c.name}"' for c in table.columns))
