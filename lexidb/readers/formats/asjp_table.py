"""The tabular export of ASJP: a row for each language, with its particulars and then its words."""

from lexidb.errors import BadFile
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Language
from lexidb.readers.cells import clean
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entry import Entry
from lexidb.readers.faults import Fault
from lexidb.readers.formats import asjp
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.headers import is_detail
from lexidb.readers.sheets import read_grids
from lexidb.readers.source import Source

_PARTICULARS = {"wlsfam", "wlsgen", "e", "hh", "lat", "long", "lon", "pop", "wcode", "iso"}


def recognises(source: Source) -> bool:
    return any(_header(grid) is not None for grid in read_grids(source))


def read(source: Source) -> ReadFile:
    found = [(grid, at) for grid in read_grids(source) if (at := _header(grid)) is not None]
    if not found:
        raise BadFile(f"{source.name} lacks the headers of ASJP's table: names, wls_fam, ...")
    grid, at = found[0]
    header = list(map(clean, grid.rows[at].cells))
    folded = list(map(header_key, header))
    start = folded.index("names")
    # One of the meanings is `long`, so it is the first of each name that is a particular.
    end = start + 1
    while end < len(header) and folded[end] in _PARTICULARS - set(folded[:end]):
        end += 1
    draft = Draft(source, "asjp", notes=grid.notes)
    for line, cells in grid.rows[at + 1 :]:
        name = clean(cells[start])
        if not name or name in draft.languages:
            draft.faults.append(Fault(line, f"the list {name!r} has no name of its own"))
        particulars = zip(header[start + 1 : end], cells[start + 1 :], strict=False)
        draft.languages[name] = Language(
            name, extra={h: c.strip() for h, c in particulars if c.strip()}
        )
        for meaning, cell in zip(header[end:], cells[end:], strict=True):
            if cell.strip() and not meaning:
                draft.faults.append(Fault(line, f"{cell!r} stands under no meaning", row=cell))
            elif cell.strip() and is_detail(meaning):
                draft.languages[name].extra[meaning] = cell.strip()
            elif cell.strip():
                asjp.add_words(
                    draft, Entry(line, "", name, meaning, raw=cell, row=[name, meaning, cell])
                )
    return asjp.finish(draft)


def _header(grid: Worksheet) -> int | None:
    rows = (set(map(header_key, row.cells[:12])) for row in grid.rows[:10])
    return next((at for at, names in enumerate(rows) if names >= {"names", "wlsfam"}), None)
