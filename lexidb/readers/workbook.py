"""The cells of a workbook as text: xlsx, xlsb, xls or ods."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

from lexidb.errors import BadFile, LexidbError
from lexidb.lexicon.records import Note
from lexidb.readers.delimited import Row
from lexidb.readers.grid import Worksheet, letter
from lexidb.readers.limits import check_cells
from lexidb.readers.source import Source
from lexidb.readers.tables.far_cells import without_far_cells
from lexidb.readers.tables.merged_cells import areas_of_ods, fill_merged

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_TYPED_WORD = re.compile(r"=[-+]?[^\W\d_](?:[^\W\d_]|[\u0300-\u036f =+-])*")
_TIMES = (datetime.date, datetime.time, datetime.timedelta)
_FORMULAS_BEYOND = 50
"""How far past the last value to look for formulas that have no stored result."""


def read_sheets(source: Source) -> list[Worksheet]:
    """Every sheet that holds anything."""
    import python_calamine as calamine

    has_formulas = source.is_zip and _scan(source)
    grids, cells = [], 0
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(without_far_cells(source)))
        of_ods = areas_of_ods(source) if _is_ods(source) else None
        for about in book.sheets_metadata:
            if about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=of_ods is None)
            check_cells(
                source.name, cells := cells + (sheet.total_height + 1) * (sheet.total_width + 1)
            )
            grid = Worksheet(about.name, [], about.visible == calamine.SheetVisibleEnum.Visible)
            values: Any = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            texts = [_texts(line, row, grid) for line, row in enumerate(values, 1)]
            if has_formulas:
                _read_formulas(source, texts, grid)
            areas = sheet.merged_cell_ranges if of_ods is None else of_ods[about.name]
            fill_merged(texts, areas, grid)
            grid.add_rows(Row(line, row) for line, row in enumerate(texts, 1))
            grids.append(grid)
    except calamine.PasswordError:
        raise BadFile(f"{source.name} has a password. Save a copy without one.") from None
    except LexidbError:
        raise
    except BaseException as error:
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise  # Rust's panics are no Exception, and have no class to import.
        raise BadFile(
            f"{source.name} is damaged, or is no workbook: {error}. If it is an archive, unpack it."
        ) from None
    return [grid for grid in grids if grid.rows]


def _is_ods(source: Source) -> bool:
    return b"application/vnd.oasis.opendocument" in source.data[:200]


def _scan(source: Source) -> bool:
    """Refuse too many cells, which are quicker to count than to read. Say if any is a formula."""
    cells, has_formulas = 0, False
    with source.archive() as archive:
        for member in archive.infolist():
            with archive.open(member) as file:
                tail = b""
                while chunk := file.read(1 << 20):
                    cells += chunk.count(b"</c>") + chunk.count(b":c>")
                    check_cells(source.name, cells)
                    if member.filename.endswith(".xml") and "worksheets/" in member.filename:
                        has_formulas = has_formulas or bool(_FORMULA.search(tail + chunk))
                    tail = chunk[-16:]
    return has_formulas


def _texts(line: int, values: list[Any], grid: Worksheet) -> list[str]:
    for column, value in enumerate(values):
        if isinstance(value, _TIMES):
            shown = _as_typed(value)
            cell = f"{letter(column)}{line}"
            message = f"The spreadsheet made cell {cell} a date, {shown}: type it as text."
            grid.notes.append(Note(line, "date", message, shown))
    return list(map(_as_typed, values))


def _as_typed(value: Any) -> str:
    if isinstance(value, str):
        return value.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, bool):
        return str(value).lower()  # The meaning "true" becomes a truth value.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(getattr(value, "value", value)).removesuffix(" 00:00:00")  # An error has a value.


def _read_formulas(source: Source, texts: list[list[str]], grid: Worksheet) -> None:
    """A formula is read as its result; or as its text, where it is a word such as =ni."""
    for line, column, formula in _formulas(source, grid.name, texts):
        texts += [[] for _ in range(line - len(texts))]
        row = texts[line - 1]
        row += [""] * (column - len(row))
        text = row[column - 1]
        if _TYPED_WORD.fullmatch(formula) and text[:1] in ("", "#", "0"):
            text = formula[1:] if formula[1] in "-+" else formula  # Excel makes -ka into =-ka.
        row[column - 1] = text
        outcome = f"read as {text!r}" if text else "left out, since it has no stored result"
        message = f"Cell {letter(column - 1)}{line} is the formula {formula}: {outcome}."
        grid.notes.append(Note(line, "formula", message, formula))
    grid.notes.sort(key=lambda note: (note.line, note.kind != "formula"))


def _formulas(source: Source, name: str, texts: list[list[str]]) -> Iterator[tuple[int, int, str]]:
    """By openpyxl, since calamine gives only results."""
    from openpyxl import load_workbook

    height, width = len(texts), max(map(len, texts), default=0)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns of styles, which do not matter here.
        sheet = load_workbook(io.BytesIO(source.data), read_only=True)[name]
        for row in sheet.iter_rows(1, height + _FORMULAS_BEYOND, 1, width + _FORMULAS_BEYOND):
            for cell in row:
                if cell.data_type == "f":
                    yield cell.row, cell.column, str(getattr(cell.value, "text", cell.value))
