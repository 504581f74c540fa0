"""Word lists as Starling exports them: Number, Word, and for each language `Ana` and `Ana #`."""

from dataclasses import replace

from lexidb.errors import BadFile
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.names import header_key
from lexidb.readers.cells import clean
from lexidb.readers.formats import table
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.headers import column_keys
from lexidb.readers.layout.model import KEPT, CellConventions, SheetLayout
from lexidb.readers.sheets import read_grids
from lexidb.readers.source import Source


def recognises(source: Source) -> bool:
    return not source.options.columns and any(map(_table, read_grids(source)))


def read(source: Source) -> ReadFile:
    grids, known = read_grids(source), source.layout
    if not (tables := known.tables or list(filter(None, map(_table, grids)))):
        raise BadFile(f"{source.name} lacks Starling's headers: Number, Word, Ana, Ana #.")
    known = replace(
        known, tables=tables, cells=known.cells or CellConventions(negative="lone loan")
    )
    return table.read_tables(source, grids, known, "starling")


def _table(grid: Worksheet) -> SheetLayout | None:
    """Row 0, if there is one, has the century of each language."""
    for at, row in enumerate(grid.rows[:10]):
        header = list(map(clean, row.cells))
        if list(map(header_key, header[:2])) == ["number", "word"] and any(
            h[-2:] == " #" for h in header
        ):
            roles = [KEPT, "meaning", *(_role(name, header) for name in header[2:])]
            has_dates = [r.cells[0].strip() for r in grid.rows[at + 1 : at + 2]] == ["0"]
            columns = dict(zip(column_keys(header), roles, strict=True))
            return SheetLayout(grid.name, "meanings", row.line, columns, subheaders=int(has_dates))
    return None


def _role(name: str, header: list[str]) -> str:
    """Nothing, for a column that is no part of the format and is left to be weighed."""
    if f"{name} #" in header:
        return "words"
    if name.endswith(" #"):
        return "labels"
    return KEPT if f"{name.rpartition(' ')[0]} #" in header else ""
