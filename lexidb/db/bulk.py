"""Storing and fetching many rows quickly."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice, repeat
from typing import Any

from sqlalchemy import Connection, Select, Table

MOST_NAMED = 5_000
"""More values than this are not spelt out in one statement."""
_ROWS_A_STATEMENT = 100
"""Longer statements store rows sooner, but take longer to prepare. Many rows repay that."""
_ROWS_AT_ONCE, _UNSHARED_PARTS, _MOST_SHARED = 2000, 50, 500_000


def select_columns(connection: Connection, query: Select) -> dict[str, Sequence[Any]]:
    """Past the first rows, equal values share one object: a million words would fill the memory."""
    result, shared = connection.execute(query), dict[Any, Any]()
    columns: dict[str, Any] = {name: [] for name in result.keys()}  # noqa: SIM118
    for number, rows in enumerate(result.partitions(_ROWS_AT_ONCE)):
        if len(shared) > _MOST_SHARED:
            shared.clear()
        for column, own in zip(columns.values(), zip(*rows, strict=True), strict=True):
            is_shared = number > _UNSHARED_PARTS and type(own[0]) in (str, int)
            column += map(shared.setdefault, own, own) if is_shared else own
    return columns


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
    values, width = chain.from_iterable(rows), len(table.columns)
    while chunk := list(islice(values, _ROWS_A_STATEMENT * width)):
        driver.execute(_statement(table, ",".join("?" * width), len(chunk) // width), chunk)


def insert_columns(connection: Connection, table: Table, columns: Sequence[Any]) -> None:
    """As `insert_rows`, from a list or an array for each column, or one whole number for all rows.

    On SQLite that spares making the rows.
    """
    given = [own for own in columns if not isinstance(own, int)]
    if connection.dialect.name == "postgresql":
        cells = (repeat(own) if isinstance(own, int) else _each(own) for own in columns)
        return insert_rows(connection, table, zip(*cells, strict=False))
    row = ",".join(str(own) if isinstance(own, int) else "?" for own in columns)
    size = _ROWS_A_STATEMENT * (5 if len(given[0]) > 50_000 else 1)
    for start in range(0, len(given[0]), size):
        parts = [_plain(own[start : start + size]) for own in given]
        values: list[Any] = [None] * (len(parts) * len(parts[0]))
        for place, part in enumerate(parts):
            values[place :: len(parts)] = part
        driver: Any = connection.connection.driver_connection
        driver.execute(_statement(table, row, len(parts[0])), values)
    return None


def _plain(column: Any) -> Any:
    return column.tolist() if hasattr(column, "tolist") else column


def _each(column: Any) -> Iterable[Any]:
    parts = (column[at : at + MOST_NAMED] for at in range(0, len(column), MOST_NAMED))
    return chain.from_iterable(map(_plain, parts))


@lru_cache(maxsize=64)
def _statement(table: Table, row: str, rows: int) -> str:
    # Without OR FAIL, SQLite journals each statement. The caller's transaction undoes a failed one.
    return f"INSERT OR FAIL INTO {_target(table)} VALUES {','.join([f'({row})'] * rows)}"


def _target(table: Table) -> str:
    return '"{}" ({})'.format(table.name, ", ".join(f'"{c.name}"' for c in table.columns))
