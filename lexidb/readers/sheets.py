"""The grids of a file: a workbook's sheets, or the one of a text file."""

import re

from lexidb.errors import BadFile, NotFound, suggestion
from lexidb.readers import delimited
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.headers import count_known
from lexidb.readers.source import Source
from lexidb.readers.workbook import read_sheets
from lexidb.system.spreadsheets import unguarded


def read_grids(source: Source) -> list[Worksheet]:
    if source.grids is None:
        source.grids = read_sheets(source) if source.is_workbook else [_text_grid(source)]
    grids = source.grids
    if not grids or not grids[0].rows:
        raise BadFile(f"{source.name} holds no table.")
    wanted, names = source.options.sheet, [grid.name for grid in grids]
    if wanted and wanted.casefold() not in map(str.casefold, names):
        hint = suggestion(wanted, filter(None, names))
        raise NotFound(f"{source.name} has no sheet {wanted!r}.{hint}")
    return grids


def _text_grid(source: Source) -> Worksheet:
    lines = delimited.without_blocks(source.name, source.lines)
    named = source.options.columns
    separator = delimited.find_separator(lines, lambda cells: count_known(cells, named))
    quoted = separator != "\t" or delimited.has_quoted_cells(lines)
    rows = delimited.split_rows(source.name, lines, separator, quoted)
    if re.search("'[-=+@]", source.text):
        rows = [delimited.Row(line, list(map(unguarded, cells))) for line, cells in rows]
    grid = Worksheet("", [])
    grid.add_rows(rows)
    grid.assumptions.append(f"There are {delimited.SEPARATORS[separator]} between cells.")
    if quoted and separator == "\t":
        grid.assumptions.append("The quotation marks round cells are taken off.")
    return grid
