"""The rows of a query as a table to read, CSV, JSON or a workbook. In each, text stays text."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain
from math import isfinite
from pathlib import Path
from typing import Any, TextIO

from lexidb.errors import OverLimit
from lexidb.lexicon.names import distinct_columns
from lexidb.system.spreadsheets import guarded

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text cannot steer the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def cell_len(text: str) -> int:
    """The width on a terminal."""
    if text.isascii():
        return len(text)
    from rich import cells

    return cells.cell_len(text)


def plain(value: Any) -> Any:
    """The same value whichever database gave it."""
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    if isinstance(value, date):
        return str(value)
    return value.hex() if isinstance(value, bytes) else value


def write_table(columns: Sequence[str], given: Iterable[Sequence[Any]], file: TextIO) -> None:
    rows = [list(map(plain, row)) for row in given]
    cells = [list(columns), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    numeric = [any(isinstance(row[i], int | float) for row in rows) for i in range(len(columns))]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        pads = (" " * (width - cell_len(cell)) for width, cell in zip(widths, row, strict=True))
        padded = (p + c if right else c + p for c, p, right in zip(row, pads, numeric, strict=True))
        print(printable("  ".join(padded).rstrip()), file=file)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3g}" if 0 < abs(value) < 0.001 else f"{value:.3f}"
    return "" if value is None else re.sub(r"[\t\n]", " ", str(value))


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    for row in chain([columns], rows):
        writer.writerow([guarded(x) if isinstance(x, str) else x for x in map(plain, row)])


def write_json(columns: Sequence[str], rows: Iterable[Sequence[Any]], file: TextIO) -> None:
    keys = distinct_columns(columns)
    file.write("[")
    for i, row in enumerate(rows):
        record = dict(zip(keys, map(plain, row), strict=True))
        file.write(f"{',' if i else ''}\n  {json.dumps(record, ensure_ascii=False, default=str)}")
    file.write("\n]\n")


WRITERS = {"table": write_table, "csv": write_csv, "json": write_json}
"""For the formats that are text."""


def write_xlsx(columns: Sequence[str], rows: Iterable[Sequence[Any]], path: Path) -> None:
    from lexidb.writers.xlsx import CHARACTERS, ROWS, workbook, write_text

    with workbook(path, "lexidb query") as book:
        sheet = book.add_worksheet("Rows")
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for column, name in enumerate(columns):
            write_text(sheet, 0, column, name, bold)
        for line, row in enumerate(rows, 1):
            if line >= ROWS:
                raise OverLimit(f"A sheet has at most {ROWS:,} rows. Use CSV or JSON.")
            for column, value in enumerate(map(plain, row)):
                # A spreadsheet keeps 15 digits of a number.
                if isinstance(value, int | float) and isfinite(value) and abs(value) < 1e15:
                    sheet.write_number(line, column, value)
                elif value is not None:
                    if len(str(value)) > CHARACTERS:
                        raise OverLimit(
                            f"A cell holds at most {CHARACTERS:,} characters. Use JSON."
                        )
                    write_text(sheet, line, column, str(value), text)
        sheet.freeze_panes(1, 0)
