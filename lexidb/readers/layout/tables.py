"""Which sheets of a file hold its words, and how each is laid out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from lexidb.errors import BadFile
from lexidb.lexicon.names import header_key
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.contents import LABELS, NAMES, NO_TEXT, Line
from lexidb.readers.layout.headers import column_keys
from lexidb.readers.layout.label_sheet import holds_labels
from lexidb.readers.layout.lists import find_lists
from lexidb.readers.layout.model import KEPT, Layout, SheetLayout
from lexidb.readers.layout.sheet import Sheet
from lexidb.readers.layout.wide import with_sets
from lexidb.readers.options import ReadOptions

_REFERENCE_SHEET = re.compile(
    "readme|about|info|metadata|notes|key|legend|sources|references|bibliography|abbreviations"
    "|languages|varieties|speakers|concepts|meanings"
)


def find_layout(
    name: str, grids: Sequence[Worksheet], options: ReadOptions, known: Layout
) -> Layout:
    """What is known is kept where it fits, and the rest is worked out."""
    tables = {table.sheet: table for table in known.tables}
    if len(grids) == len(tables) == 1:
        tables = {grids[0].name: known.tables[0]}
    labels = {table.label_sheet for table in known.tables if table.label_sheet}
    sheets = [
        Sheet(f"{name}, sheet {g.name!r}" if grids[1:] else name, g, options, tables.get(g.name))
        for g in grids
        if g.name not in (*known.skip_sheets, *labels)
        or header_key(g.name) == header_key(options.sheet or "?")
    ]
    if not sheets:
        raise BadFile(f"The layout skips every sheet of {name}.")
    chosen = _chosen(sheets, options)
    if options.layout and known.tables and not any(x.candidates and x.is_known for x in chosen):
        raise BadFile(f"The layout {options.layout} does not fit the headers of {name}.")
    others = [grid for grid in grids if all(grid is not sheet.grid for sheet in chosen)]
    found = [_with_labels(sheet, others, known.skip_sheets) for sheet in chosen]
    if found[1:]:
        found = list(map(_without_ids, found))
    if found[1:] and not known.tables:
        found = [
            _labelled_alike(x, sheet.grid, found) for x, sheet in zip(found, chosen, strict=True)
        ]
    used = {name for table in found for name in (table.sheet, table.label_sheet)}
    return replace(known, tables=found, skip_sheets=[g.name for g in grids if g.name not in used])


def _chosen(sheets: list[Sheet], options: ReadOptions) -> list[Sheet]:
    wanted = options.sheet or options.language or ""
    named = [
        sheet for sheet in sheets if wanted and sheet.grid.name.casefold() == wanted.casefold()
    ]
    if len(sheets) == 1 or (named and options.language):
        return named or sheets
    lists = [] if options.language else find_lists(list(filter(_is_offered, sheets)))
    if named:
        return named
    main = max(sheets, key=lambda sheet: _promise(sheet, lists))
    largest = max(sheets, key=lambda sheet: (_is_offered(sheet), _size(sheet)))
    if not largest.candidates and main not in lists and 5 * _size(main) < _size(largest):
        return [largest]  # To fail for its reason, and not pass for a note on the side.
    chosen = lists if main in lists else [main]
    for sheet in sheets:
        if sheet in chosen or not main.candidates:
            continue
        if not sheet.is_known:
            sheet.read_like(main.candidates[0].table)
        if sheet.is_known or _continues(sheet, chosen):
            chosen.append(sheet)
    return [sheet for sheet in sheets if sheet in chosen]


def _is_offered(sheet: Sheet) -> bool:
    return sheet.grid.visible and not _REFERENCE_SHEET.fullmatch(header_key(sheet.grid.name))


def _size(sheet: Sheet) -> int:
    return sum(row.filled() for row in sheet.grid.rows)


def _promise(sheet: Sheet, lists: Sequence[Sheet]) -> tuple[float, ...]:
    """Among long tables with the usual headers, the first wins."""
    if not sheet.candidates:
        return (0, _is_offered(sheet), _size(sheet))
    best = sheet.candidates[0]
    if best.is_usual and best.table.rows == "words":
        return (2, sheet.is_known, sheet.grid.visible)
    size = sum(x.candidates[0].size for x in lists) / len(lists) if sheet in lists else best.size
    return (1, _is_offered(sheet), min(best.weight, 20) * size)


def _continues(sheet: Sheet, chosen: Sequence[Sheet]) -> bool:
    """Whether a sheet has further languages for the same meanings, or further meanings."""
    if not sheet.candidates or not _is_offered(sheet):
        return False
    own, others = sheet.candidates[0], [x.candidates[0] for x in chosen if x.candidates]
    capitals = [
        Line([slot.text for slot in x.slots]).share(*NAMES, *NO_TEXT) for x in (own, *others)
    ]
    return (
        capitals[0] < max(capitals[1:], default=0) + 0.5
        and any(own.shares_names(x) and x.table.rows == own.table.rows for x in others)
        and all(own.overlap(other) < 0.3 for other in others)
        and not any(holds_labels(sheet.grid, other) for other in others[:1])
    )


def _with_labels(sheet: Sheet, others: Sequence[Worksheet], skipped: Sequence[str]) -> SheetLayout:
    words = sheet.choose()
    table = words.table
    if table.rows == "words" or table.label_sheet or "labels" in table.columns.values():
        return table
    free = (grid.name for grid in others if grid.name not in skipped and holds_labels(grid, words))
    table = replace(table, label_sheet=next(free, ""))
    has_labels = (
        table.label_sheet or table.label_rows or any("label" in x for x in table.columns.values())
    )
    return table if has_labels or sheet.is_known else with_sets(sheet.grid, table)


def _labelled_alike(
    table: SheetLayout, grid: Worksheet, all_tables: Sequence[SheetLayout]
) -> SheetLayout:
    """Labels that go on from another sheet's do not start at 1, and may prove nothing alone."""
    if table.rows == "words" or "labels" in table.columns.values():
        return table
    if any(other.label_rows for other in all_tables):
        return replace(table, label_rows=True, sets=False)
    if not any("labels" in other.columns.values() for other in all_tables):
        return table
    header = next(row.cells for row in grid.rows if row.line == table.header)
    body = [row for row in grid.rows if row.line > table.header][table.subheaders :]
    keys = column_keys(header)
    labels = [
        keys[i + 1]
        for i, roles in enumerate(pairwise(table.roles(header)))
        if roles == ("words", KEPT)
        and Line([row.cells[i + 1] for row in body]).share(*LABELS) > 0.8
    ]
    return replace(table, columns={**table.columns, **dict.fromkeys(labels, "labels")})


def _without_ids(table: SheetLayout) -> SheetLayout:
    """Each sheet may number its rows from 1."""
    columns = {name: KEPT if role == "id" else role for name, role in table.columns.items()}
    return replace(table, columns=columns)
