"""How a returning file differs from the export that it comes from, cell by cell."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass, field

from lexidb.errors import BadFile
from lexidb.jobs.editing.exports.columns import ExportColumns
from lexidb.lexicon.export_cells import CellTable, Columns, ExportCells
from lexidb.lexicon.names import listed
from lexidb.lexicon.records import Note
from lexidb.lexicon.stamps import HEADER
from lexidb.readers.cells import clean, is_missing, is_spreadsheet_error
from lexidb.readers.layout.filled_down import filled_down
from lexidb.system.spreadsheets import is_same_cell, looks_like_formula, unguarded

Cells = dict[str, str]
"""Of one row, by header."""

_DECIMAL = re.compile(r"-?\d+\.\d+")
_NAMING = ("language", "meaning", "form")


@dataclass
class NewRow:
    line: int
    cells: Cells
    copied: int
    """The word whose row it is a copy of, or 0."""


@dataclass
class CellChanges:
    changed: dict[int, Cells] = field(default_factory=dict)
    """By word, the cells that differ."""
    missing: set[int] = field(default_factory=set)
    new: list[NewRow] = field(default_factory=list)
    lines: dict[int, int] = field(default_factory=dict)
    lost: set[str] = field(default_factory=set)
    """The headers of the export's columns that the file lacks."""
    headers: set[str] = field(default_factory=set)
    notes: list[Note] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.missing) + len(self.new) + sum(map(len, self.changed.values()))


def is_same(written: str, read: str, is_quoted: bool = False) -> bool:
    """Whether a cell is as it was written, but for what formats and spreadsheets do to cells."""
    if looks_like_formula(written) and is_spreadsheet_error(read):
        return True
    forms = [written, unguarded(written), written[:32_767]]
    if _DECIMAL.fullmatch(written):  # A spreadsheet may write it with a comma.
        read = read.replace(",", ".")
    if is_quoted and written.startswith('"'):
        forms += next(csv.reader([clean(written)], "excel-tab"))
    return any(is_same_cell(clean(own), clean(read)) for own in forms)


def compare(
    name: str, export: ExportCells, columns: ExportColumns, file: ExportCells, cells: Columns
) -> CellChanges:
    """`cells` are those of the file's words, under the export's headers."""
    cells = dict(cells)
    stamps = cells.pop(HEADER, [""] * file.words.size)
    for header in (columns.headers[role] for role in _NAMING[:2]):
        if header in cells:
            cells[header] = list(filled_down(cells[header]))
    if (header := columns.headers.get("alignment", "")) in cells:
        gaps = "".join(export.words.columns[header])  # A spreadsheet may make a dash of a hyphen.
        dashes = {ord(dash): "-" for dash in "–—−" if dash not in gaps}
        cells[header] = [cell.translate(dashes) for cell in cells[header]]
    table, written = file.words._replace(columns=cells), export.words
    found = CellChanges(lost=written.columns.keys() - cells.keys(), headers=set(cells))
    naming = [h for h in map(columns.headers.get, ("id", *_NAMING)) if h and h in cells]
    places = _places(export, table, stamps, naming, columns)
    # A program that saves a workbook again may make a formula of a text that starts with =.
    formulas = {(note.line, note.raw) for note in file.notes if note.kind == "formula"}
    is_in_order = all(at == place for at, place in places.items())
    for header, own in cells.items():
        old = written.columns.get(header) or [""] * written.size
        for at, place in () if is_in_order and own == old else places.items():
            if own[at] == old[place] or is_same(old[place], own[at], file.is_quoted):
                continue
            if own[at] or (table.lines[at], old[place]) not in formulas:
                found.changed.setdefault(export.word_ids[place], {})[header] = own[at]
    found.lines = {export.word_ids[place]: table.lines[at] for at, place in places.items()}
    found.missing = set(export.word_ids) - found.lines.keys()
    known = set(export.word_ids)
    for at in range(table.size):
        if at not in places:
            row = {header: cell for header, cell in table.row(at).items() if cell.strip()}
            texts = (columns.cell(row, role) for role in ("form", "segments", "ipa"))
            if not all(map(is_missing, texts)):
                key = _word_id(stamps[at])
                found.new.append(NewRow(table.lines[at], row, key if key in known else 0))
            elif row.keys() - {columns.headers["id"]}:
                raw = "\t".join(row.values())
                found.notes.append(Note(table.lines[at], "missing", "Skipped: no word.", raw))
    _check_order(name, export, found, naming)
    return found


def _word_id(stamp: str) -> int:
    number = stamp.strip().lower().rpartition("-w")[2]
    return int(number) if number.isdecimal() and len(number) < 10 else 0


def _places(
    export: ExportCells,
    table: CellTable,
    stamps: list[str],
    naming: list[str],
    columns: ExportColumns,
) -> dict[int, int]:
    """For rows of the file, the export's row that each is."""
    written, places = export.words.columns, {key: at for at, key in enumerate(export.word_ids)}
    words = [table.columns[h] for h in map(columns.headers.get, _NAMING) if h in table.columns]
    copies = defaultdict(list)
    for at, stamp in enumerate(stamps):
        if not words or any(own[at].strip() for own in words):  # An emptied row is a deleted one.
            copies[places.get(_word_id(stamp), -1)].append(at)

    def likeness(at: int, place: int) -> int:
        return sum(is_same(written[h][place], table.columns[h][at]) for h in naming)

    unstamped, found = copies.pop(-1, []), {}
    for place, own in copies.items():
        # Of a row and its copies, the one most like the word is that word. The others are new.
        found[max(own, key=lambda at: likeness(at, place)) if own[1:] else own[0]] = place
    # A row that has lost its stamp is known by the rest, or by all but one cell of it.
    for clue in (naming, *([*naming[:i], *naming[i + 1 :]] for i in range(4) if len(naming) > 3)):
        if unstamped := [at for at in unstamped if at not in found]:
            taken, waiting = set(found.values()), defaultdict(list)
            for place in reversed(range(len(export.word_ids))):
                if place not in taken:
                    waiting[tuple(clean(written[h][place]) for h in clue)].append(place)
            for at in unstamped:
                if free := waiting.get(tuple(clean(table.columns[h][at]) for h in clue)):
                    found[at] = free.pop()
    return found


def _check_order(name: str, export: ExportCells, found: CellChanges, naming: list[str]) -> None:
    """A sort that leaves out some columns gives every row the stamp of another."""
    suspects = {key for key, cells in found.changed.items() if len(cells.keys() & set(naming)) > 1}
    rows = {
        key: {header: export.words.columns[header][at] for header in naming}
        for at, key in enumerate(export.word_ids)
        if key in suspects
    }
    written = {tuple(row.values()) for row in rows.values()}
    now = (
        (key, tuple(found.changed[key].get(h, row[h]) for h in naming)) for key, row in rows.items()
    )
    if (lines := sorted(found.lines[key] for key, row in now if row in written))[1:]:
        raise BadFile(
            f"In {name}, the words on lines {listed(list(map(str, lines)))} stand beside the "
            f"{HEADER} of other words, so nothing was stored. Perhaps only some of the columns "
            "were sorted. Undo that in your spreadsheet, or sort those columns back."
        )
