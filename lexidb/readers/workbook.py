"""The rows of an xlsx workbook, as text."""

import datetime
import io
import re
import warnings
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import ParseError

from lexidb.errors import LexidbError
from lexidb.readers.delimited import Row
from lexidb.readers.limits import check_cells
from lexidb.readers.source import Source
from lexidb.records import Note

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')
_TYPED_WORD = re.compile(r"=[-+]?[^\W\d_](?:[^\W\d_]|[\u0300-\u036f =+-])*")
_TIMES = (datetime.date, datetime.time, datetime.timedelta)


@dataclass
class Sheet:
    name: str
    rows: list[Row] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def read_sheets(source: Source) -> list[Sheet]:
    """Every sheet that holds anything, the hidden ones last."""
    with source.archive() as archive, warnings.catch_warnings():
        if "xl/workbook.xml" not in archive.namelist():
            raise LexidbError(
                f"{source.name} is no xlsx workbook. Unpack it if it is an archive; "
                "save it as xlsx or CSV if it is another kind of spreadsheet."
            )
        warnings.simplefilter("ignore")  # openpyxl warns of styles, which do not matter here.
        try:
            book = _Book(source)
            pages = sorted(book.formulas.worksheets, key=lambda p: p.sheet_state != "visible")
            sheets = [book.sheet(page, archive.read(page._worksheet_path)) for page in pages]
        except (KeyError, IndexError, ValueError, TypeError, OSError, ParseError) as error:
            raise LexidbError(f"{source.name} is damaged: {error}.") from None
    return [sheet for sheet in sheets if sheet.rows]


class _Book:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._cells = 0
        self._results: dict[str, list[tuple[Any, ...]]] = {}
        self.formulas = self._open(data_only=False)

    def sheet(self, page: Any, xml: bytes) -> Sheet:
        sheet = Sheet(page.title)
        page.reset_dimensions()  # Some programs write a wrong size.
        grid = []
        for cells in page.iter_rows():
            self._count(len(cells) or 1)
            grid.append([self._text(cell, sheet) for cell in cells])
        for area in _MERGED.findall(xml):
            self._fill_down(grid, area.decode())
        sheet.rows = [Row(n, cells) for n, cells in enumerate(grid, 1) if "".join(cells).strip()]
        return sheet

    def _open(self, data_only: bool) -> Any:
        from openpyxl import load_workbook

        return load_workbook(io.BytesIO(self._source.data), read_only=True, data_only=data_only)

    def _count(self, cells: int) -> None:
        self._cells += cells
        check_cells(self._source.name, self._cells)

    def _fill_down(self, grid: list[list[str]], area: str) -> None:
        from openpyxl.utils import range_boundaries

        column, top, _, bottom = range_boundaries(area)
        first, *below = grid[top - 1 : bottom] or [[]]
        self._count(len(below) * column)
        for cells in below if column <= len(first) else ():
            cells += [""] * (column - len(cells))
            cells[column - 1] = first[column - 1]

    def _text(self, cell: Any, sheet: Sheet) -> str:
        value = cell.value
        if cell.data_type == "f":
            return self._formula(cell, sheet)
        if isinstance(value, _TIMES):
            shown = str(value).removesuffix(" 00:00:00")
            message = (
                f"The spreadsheet made cell {cell.coordinate} a date, {shown}: type it as text."
            )
            sheet.notes.append(Note(cell.row, "date", message, shown))
            return shown
        return _as_typed(value)

    def _formula(self, cell: Any, sheet: Sheet) -> str:
        """A formula's result; or its text, where it has none or is a word such as =ni."""
        formula = str(getattr(cell.value, "text", cell.value))
        if sheet.name not in self._results:
            page = self._open(data_only=True)[sheet.name]
            page.reset_dimensions()
            self._results[sheet.name] = list(page.iter_rows(values_only=True))
        text = _as_typed(self._results[sheet.name][cell.row - 1][cell.column - 1])
        if _TYPED_WORD.fullmatch(formula) and text[:1] in ("", "#", "0"):
            text = formula[1:] if formula[1] in "-+" else formula  # Excel makes -ka into =-ka.
        outcome = f"read as {text!r}" if text else "left out, since it has no stored result"
        message = f"Cell {cell.coordinate} is the formula {formula}: {outcome}."
        sheet.notes.append(Note(cell.row, "formula", message, formula))
        return text


def _as_typed(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()  # The meaning "true" becomes a truth value.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
