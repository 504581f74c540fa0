"""The rows of an xlsx workbook, as text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import ParseError

from lexidb.errors import LexidbError
from lexidb.readers.delimited import Row
from lexidb.readers.limits import check_cells
from lexidb.readers.source import Source
from lexidb.records import Note

_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")
_TYPED_WORD = re.compile(r"=[-+]?[^\W\d_](?:[^\W\d_]|[\u0300-\u036f =+-])*")
_TIMES = (datetime.date, datetime.time, datetime.timedelta)


@dataclass
class Sheet:
    name: str
    visible: bool
    rows: list[Row] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def read_sheets(source: Source) -> list[Sheet]:
    """Every sheet that holds anything."""
    with source.archive() as archive, warnings.catch_warnings():
        if "xl/workbook.xml" not in archive.namelist():
            raise LexidbError(
                f"{source.name} is no xlsx workbook. Unpack it if it is an archive; "
                "save it as xlsx or CSV if it is another kind of spreadsheet."
            )
        warnings.simplefilter("ignore")  # openpyxl warns of styles, which do not matter here.
        try:
            _check_size(source.name, archive)
            book = _Book(source)
            sheets = list(map(book.sheet, book.pages))
        except (KeyError, IndexError, ValueError, TypeError, OSError, ParseError) as error:
            raise LexidbError(f"{source.name} is damaged: {error}.") from None
    return [sheet for sheet in sheets if sheet.rows]


def _check_size(name: str, archive: zipfile.ZipFile) -> None:
    """Count the cells that hold something, which takes far less than reading them."""
    cells = 0
    for member in archive.infolist():
        with archive.open(member) as file:
            while chunk := file.read(1 << 20):
                cells += chunk.count(b"</c>") + chunk.count(b":c>")
                check_cells(name, cells)


class _Book:
    def __init__(self, source: Source) -> None:
        from openpyxl import load_workbook

        self._name = source.name
        self._cells = 0
        self._results: dict[tuple[int, int], Any] | None = None
        self._book = load_workbook(io.BytesIO(source.data), read_only=True)
        self.pages = self._book.worksheets

    def sheet(self, page: Any) -> Sheet:
        sheet = Sheet(page.title, page.sheet_state == "visible")
        grid: dict[int, list[str]] = {}
        merged: list[Any] = []
        self._results = None
        for cell in self._filled_cells(page, merged):
            self._put(grid, cell["row"], cell["column"], self._text(cell, page, sheet))
        last = max(grid, default=0)
        for area in merged:
            text = "".join(grid.get(area.min_row, [])[area.min_col - 1 : area.min_col])
            for line in range(area.min_row + 1, min(area.max_row, last) + 1) if text else ():
                self._count(1)
                self._put(grid, line, area.min_col, text)
        sheet.rows = [Row(n, cells) for n, cells in sorted(grid.items()) if "".join(cells).strip()]
        return sheet

    def _filled_cells(
        self, page: Any, merged: list[Any], results: bool = False
    ) -> Iterator[dict[str, Any]]:
        """By openpyxl's parser, since its rows are padded out to the last cell that has a style."""
        from openpyxl.worksheet._reader import WorkSheetParser

        book = self._book
        dates = (book.epoch, book._date_formats, book._timedelta_formats)
        with page._get_source() as xml:
            parser = WorkSheetParser(xml, page._shared_strings, results, *dates)
            for _, cells in parser.parse():
                yield from (cell for cell in cells if cell["value"] is not None)
        merged += parser.merged_cells.mergeCell if parser.merged_cells else ()

    def _put(self, grid: dict[int, list[str]], line: int, column: int, text: str) -> None:
        cells = grid.setdefault(line, [])
        self._count(max(0, column - len(cells)))
        cells += [""] * (column - len(cells))
        cells[column - 1] = text

    def _count(self, cells: int) -> None:
        self._cells += cells
        check_cells(self._name, self._cells)

    def _text(self, cell: dict[str, Any], page: Any, sheet: Sheet) -> str:
        value = cell["value"]
        if cell["data_type"] == "f":
            return self._formula(cell, page, sheet)
        if isinstance(value, _TIMES):
            shown = str(value).removesuffix(" 00:00:00")
            message = f"The spreadsheet made cell {_place(cell)} a date, {shown}: type it as text."
            sheet.notes.append(Note(cell["row"], "date", message, shown))
            return shown
        return _as_typed(value)

    def _formula(self, cell: dict[str, Any], page: Any, sheet: Sheet) -> str:
        """A formula's result; or its text, where it has none or is a word such as =ni."""
        formula = str(getattr(cell["value"], "text", cell["value"]))
        if self._results is None:
            found = self._filled_cells(page, [], results=True)
            self._results = {(c["row"], c["column"]): c["value"] for c in found}
        text = _as_typed(self._results.get((cell["row"], cell["column"])))
        if _TYPED_WORD.fullmatch(formula) and text[:1] in ("", "#", "0"):
            text = formula[1:] if formula[1] in "-+" else formula  # Excel makes -ka into =-ka.
        outcome = f"read as {text!r}" if text else "left out, since it has no stored result"
        message = f"Cell {_place(cell)} is the formula {formula}: {outcome}."
        sheet.notes.append(Note(cell["row"], "formula", message, formula))
        return text


def _place(cell: dict[str, Any]) -> str:
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(cell['column'])}{cell['row']}"


def _as_typed(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()  # The meaning "true" becomes a truth value.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = "" if value is None else str(value)
    if "_x" in text:  # Excel stores a carriage return as _x000D_, which openpyxl leaves as it is.
        text = _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), text)
        text = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    return text
