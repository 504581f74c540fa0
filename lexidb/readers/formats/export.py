"""lexidb's own exports of words, as cells. `update` compares them before it interprets any."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from lexidb.errors import BadFile, NeedsChoice, option
from lexidb.lexicon.export_cells import CellTable, Columns, ExportCells, Tables
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Note
from lexidb.lexicon.stamps import HEADER
from lexidb.readers import delimited
from lexidb.readers.cells import clean, is_yes
from lexidb.readers.delimited import Row
from lexidb.readers.faults import Fault, refuse
from lexidb.readers.formats import cldf, cldf_tables
from lexidb.readers.grid import Worksheet
from lexidb.readers.labels import Claim, names_loans
from lexidb.readers.layout.headers import count_known, distinct
from lexidb.readers.options import ReadOptions
from lexidb.readers.sheets import read_grids
from lexidb.readers.source import Source

SETS = "Cognateset_ID"
"""The header under which a form of CLDF has its rows of the cognate table."""

_DETAILS = {"languages": "language", "meanings": "meaning"}
_CLDF_DETAILS = {
    "language": ("languages.csv", "Language_ID"),
    "meaning": ("parameters.csv", "Parameter_ID"),
}
_OF_A_CLAIM = ("ID", "Form_ID", SETS, "Doubt", "Morpheme_Index", "Segment_Slice")
_NEXT_CLAIM, _NEXT_PART = "␞", "␟"
_HEADER_WITHIN = 60


def is_telling(header: str) -> bool:
    """Whether it is a header that only an export has."""
    key = header_key(header)
    return key.startswith("lexidb") or key in ("goldlabel", "goldcogids")


def read_export(source: Source) -> ExportCells | None:
    """None if nothing shows that lexidb wrote the file."""
    options = source.options
    if cldf.recognises(source):
        return _read_cldf(source.path, options)
    if not source.is_workbook:
        squeezed = source.data.replace(b"\0", b"").upper()
        if not any(mark in squeezed for mark in (b"LEXIDB", b"GOLD_")):
            return None
    grids, notes = read_grids(source), list[Note]()
    found = {grid.name: at for grid in grids if (at := _header_row(grid)) is not None}
    chosen = [x for x in grids if x.name in found and _is_wanted(x.name, options)]
    if not chosen:
        return None
    if not any(grid.rows[found[grid.name] + 1 :] for grid in chosen):
        raise BadFile(f"{source.name} has a header, but no words.")
    tables = [_table(source.name, grid, found[grid.name], notes) for grid in chosen]
    notes += source.notes
    cells = ExportCells(_joined(source.name, tables), notes=notes, sha256=source.sha256)
    for grid in grids:
        kind = _DETAILS.get(header_key(grid.name))
        at = next((i for i, x in enumerate(grid.rows) if "name" in map(header_key, x.cells)), None)
        if kind and at is not None and grid.name not in found:
            cells.details[kind] = _table(source.name, grid, at, notes)
        elif grid not in chosen:
            cells.unread.append(grid.name)
    is_tsv = not source.is_workbook and "\t" in source.text
    cells.is_quoted = is_tsv and delimited.has_quoted_cells(source.lines)
    return cells


def as_written(tables: Tables) -> ExportCells:
    """What a writer is about to write, as it will be read."""
    named = {name: CellTable(name, columns) for name, columns in tables.items()}
    if "forms.csv" in named:
        cells = _of_cldf(named)
    else:
        words, *details = named.values()
        cells = ExportCells(words, {_DETAILS[header_key(x.name)]: x for x in details})
    columns = dict(cells.words.columns)
    cells.word_ids = [int(stamp.rpartition("w")[2]) for stamp in columns.pop(HEADER)]
    cells.words = cells.words._replace(columns=columns)
    return cells


def set_claims(cell: str, names: Mapping[str, str]) -> list[Claim]:
    """From a cell under SETS. A claim's label is its set's name and, after a tab, its ID."""
    claims = []
    for text in filter(None, cell.split(_NEXT_CLAIM)):
        key, doubt, index, segment_slice = [*text.split(_NEXT_PART), "", "", ""][:4]
        morpheme = int(index) + 1 if index.isdecimal() and len(index) < 9 else None
        label = f"{names.get(key) or key}\t{key}"
        claims.append(
            Claim(label, bool(doubt), morpheme, segment_slice or None, names_loans(label))
        )
    return claims


def first_claim(cell: str) -> str:
    """In a run's export, that of the whole word, and not of a morpheme."""
    return cell.partition(_NEXT_PART)[0]


def _is_wanted(sheet: str, options: ReadOptions) -> bool:
    return not options.sheet or options.sheet.casefold() == sheet.casefold()


def _header_row(grid: Worksheet) -> int | None:
    rows = enumerate(grid.rows[:_HEADER_WITHIN])
    found = (
        at for at, (_, cells) in rows if any(map(is_telling, cells)) and count_known(cells, {})
    )
    return next(found, None)


def _table(name: str, grid: Worksheet, at: int, notes: list[Note]) -> CellTable:
    line, header = grid.rows[at]
    width, keys = grid.lengths.get(line, grid.width), list(map(header_key, header))
    notes += grid.notes
    notes += [Note(x.line, "title", "Skipped: above the header.", x.text()) for x in grid.rows[:at]]
    comments = (row for row in grid.comments if row.filled() > 1 and row.line > line)
    notes += [Note(row.line, "comment", "Skipped: a comment.", row.text()) for row in comments]
    rows = []
    for row in grid.rows[at + 1 :]:
        if header_key(row.cells[0]) == keys[0] and list(map(header_key, row.cells)) == keys:
            notes.append(Note(row.line, "title", "Skipped: the header again.", row.text()))
        else:
            rows.append(row)
    return _of_rows(name, grid.name, header[:width], rows)


def _of_rows(file: str, name: str, header: Sequence[str], rows: Sequence[Row]) -> CellTable:
    width = len(header)
    ragged = (row for row in rows if "".join(row.cells[width:]).strip())
    refuse(file, [Fault(row.line, f"it has more cells than the {width} headers") for row in ragged])
    padded = (
        cells + [""] * (width - len(cells)) if len(cells) < width else cells for _, cells in rows
    )
    columns = list(map(list, zip(*padded, strict=False))) or [[] for _ in header]
    headers = distinct(list(map(clean, header)))
    found = dict(zip(headers, columns, strict=False))
    return CellTable(name, found, [row.line for row in rows])


def _joined(name: str, tables: list[CellTable]) -> CellTable:
    """The words may have been shared out over several sheets."""
    if not tables[1:]:
        return tables[0]
    stamps = [set(filter(None, table.columns.get(HEADER, ()))) for table in tables]
    are_alike = all(table.columns.keys() == tables[0].columns.keys() for table in tables)
    if not are_alike or len(set().union(*stamps)) < sum(map(len, stamps)):
        sheets = ", ".join(repr(table.name) for table in tables)
        raise NeedsChoice(
            f"{name} has the words on several sheets ({sheets}), so nothing was stored. Name the "
            f"one that has your corrections with {option('sheet')}."
        )
    columns = {h: [c for x in tables for c in x.columns[h]] for h in tables[0].columns}
    return CellTable(tables[0].name, columns, [line for x in tables for line in x.lines])


def _read_cldf(path: Path, options: ReadOptions) -> ExportCells | None:
    components, _, hashes = cldf.find_components(path, options)
    forms = components["FormTable"]
    if forms.path.is_file() and HEADER.encode() not in Source(forms.path).data.replace(b"\0", b""):
        return None
    patterns = cldf_tables.Component(forms.path.with_name("patterns.csv"), dialect=forms.dialect)
    files = {cldf_tables.USUAL_FILES[name]: own for name, own in components.items()}
    tables = {}
    for name, own in (
        files | {patterns.path.name: patterns} if patterns.path.exists() else files
    ).items():
        header, *rows = own.rows(options) or [Row(1, [])]
        titles = [own.titles.get(cell.strip(), [cell])[-1] for cell in header.cells]
        tables[name] = _of_rows(own.path.name, name, titles, rows)
        hashes.append(own.sha256)
    if HEADER not in tables["forms.csv"].columns:
        return None
    cells = _of_cldf(tables)
    cells.sha256 = hashlib.sha256(" ".join(hashes).encode()).hexdigest()
    return cells


def _of_cldf(tables: dict[str, CellTable]) -> ExportCells:
    forms = tables.pop("forms.csv")
    columns, cells = dict(forms.columns), ExportCells(forms, is_cldf=True)
    for kind, (file, reference) in _CLDF_DETAILS.items():
        if file not in tables:
            raise BadFile(f"This CLDF export lacks its {file}. Put that back beside forms.csv.")
        cells.details[kind] = tables.pop(file)
        names = _by_id(cells.details[kind], "Name")
        columns[reference] = [names.get(key.strip()) or key for key in _column(forms, reference)]
    if cognates := tables.pop("cognates.csv", None):
        for header, own in _by_form(cognates, _column(forms, "ID")).items():
            columns[header] = [a or b for a, b in zip(own, columns.get(header, own), strict=True)]
    if sets := tables.pop("cognatesets.csv", None):
        for header in sorted(sets.columns.keys() - {"ID"}):
            # A name that is just the ID takes no room.
            found = _by_id(sets, header).items()
            cells.fixed[f"{header} in {sets.name}"] = {k: x * (x != k) for k, x in found}
    for name, table in tables.items():
        rows = sorted(
            "\t".join(map(str.strip, x)) for x in zip(*table.columns.values(), strict=True)
        )
        cells.fixed[name] = {"": hashlib.sha256("\n".join(rows).encode()).hexdigest()}
    cells.words = forms._replace(columns=columns)
    return cells


def _column(table: CellTable, header: str) -> list[str]:
    if header not in table.columns:
        raise BadFile(f"{table.name} has no column {header}. Put it back, since CLDF needs it.")
    return table.columns[header]


def _by_id(table: CellTable, header: str) -> dict[str, str]:
    pairs = zip(_column(table, "ID"), _column(table, header), strict=True)
    return {key.strip(): cell.strip() for key, cell in pairs}


def _by_form(cognates: CellTable, form_ids: list[str]) -> Columns:
    """The cognate table as further columns of the forms."""
    rows, known = defaultdict(list), set(map(str.strip, form_ids))
    for at, key in enumerate(_column(cognates, "Form_ID")):
        rows[key.strip()].append(at)
    lost = ((cognates.lines[own[0]], key) for key, own in rows.items() if key not in known)
    refuse(cognates.name, [Fault(line, f"there is no form {key!r}") for line, key in lost])
    empty = [""] * cognates.size
    doubts, indices, slices = (cognates.columns.get(header, empty) for header in _OF_A_CLAIM[3:])
    claims = [
        key.strip()
        and _NEXT_PART.join([key.strip(), "?" * is_yes(doubt), index.strip(), part.strip()])
        for key, doubt, index, part in zip(
            _column(cognates, SETS), doubts, indices, slices, strict=True
        )
    ]
    own = [rows.get(key.strip(), ()) for key in form_ids]

    first = [row[0] if row else -1 for row in own]
    several = [(place, row) for place, row in enumerate(own) if len(row) > 1]

    def folded(
        cells: list[str], joint: str, order: Callable[[str], Any] | None = None
    ) -> list[str]:
        cells = [*map(str.strip, cells), ""]
        found = [cells[at] for at in first]
        for place, row in several:
            found[place] = joint.join(sorted({cells[at] for at in row if cells[at]}, key=order))
        return found

    others = {h: cells for h, cells in cognates.columns.items() if h not in _OF_A_CLAIM}
    return {SETS: folded(claims, _NEXT_CLAIM, lambda x: (x.split(_NEXT_PART)[2], x))} | {
        f"Cognate_{header.removeprefix('Cognate_')}": folded(cells, " | ")
        for header, cells in others.items()
    }
