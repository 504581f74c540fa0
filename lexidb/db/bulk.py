"""Storing many rows quickly."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from sqlalchemy import Connection, Table

_ROWS_A_STATEMENT = 200


def insert_rows(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows that give every column in order, as plain Python values (JSON as text).

    Rows in key order go fastest.
    """
    driver: Any = connection.connection.driver_connection
    target = '"{}" ({})'.format(table.name, ", ".join(f'"{c.name}"' for c in table.columns))
    if connection.dialect.name == "postgresql":
        with driver.cursor().copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return
    width = len(table.columns)
    one_row = f"({','.join('?' * width)})"
    values = chain.from_iterable(rows)
    while chunk := tuple(islice(values, _ROWS_A_STATEMENT * width)):
        places = ",".join([one_row] * (len(chunk) // width))
        driver.execute(f"INSERT INTO {target} VALUES {places}", chunk)
