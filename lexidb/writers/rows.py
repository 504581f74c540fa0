"""The rows of a query as a workbook, in which text stays text."""

from collections.abc import Iterable, Sequence
from math import isfinite
from pathlib import Path
from typing import Any

from lexidb.errors import LexidbError
from lexidb.writers.xlsx import CHARACTERS, ROWS, workbook, write_text


def write_xlsx(columns: Sequence[str], rows: Iterable[Sequence[Any]], path: Path) -> None:
    with workbook(path, "lexidb query") as book:
        sheet = book.add_worksheet("Rows")
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for column, name in enumerate(columns):
            write_text(sheet, 0, column, name, bold)
        for line, row in enumerate(rows, 1):
            if line >= ROWS:
                raise LexidbError(f"A sheet has at most {ROWS:,} rows. Use CSV or JSON.")
            for column, value in enumerate(row):
                # A spreadsheet keeps 15 digits of a number.
                if isinstance(value, int | float) and isfinite(value) and abs(value) < 1e15:
                    sheet.write_number(line, column, value)
                elif value is not None:
                    if len(str(value)) > CHARACTERS:
                        raise LexidbError(
                            f"A cell holds at most {CHARACTERS:,} characters. Use JSON."
                        )
                    write_text(sheet, line, column, str(value), text)
        sheet.freeze_panes(1, 0)
