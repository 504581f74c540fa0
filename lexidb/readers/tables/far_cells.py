"""Cells that lie far from a sheet's table, as after a slip of the keyboard.

A workbook's reader fills in the whole rectangle up to its last cell, which may be billions of
cells. So the far ones are taken out of the file's XML before that is read.
"""

import io
import re
import zipfile
from itertools import pairwise

from lexidb.lexicon.records import Note
from lexidb.readers.grid import column_number
from lexidb.readers.source import Source

_FAR = 1000
"""So many empty rows, or a tenth as many empty columns, end a table."""
_MOST = 20
"""More cells than this are no slip."""
_EXTENT = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
_CELL = re.compile(
    rb'<((?:\w+:)?c) (?=[^<>]*?\br="([A-Z]{1,3})(\d{1,7})")[^<>]*(?<!/)>[^\0]{0,40000}?</\1>'
)
_LONG_GAP = re.compile(rb'(number-(?:rows|columns)-repeated=")\d{4,}"')


def without_far_cells(source: Source) -> bytes:
    """The workbook's bytes. Each cell that is taken out gets a note in the source."""
    if not source.is_zip:
        return source.data
    changed: dict[str, bytes] = {}
    with source.archive() as archive:
        for name in archive.namelist():
            if name == "content.xml":  # LibreOffice counts the empty rows, so a gap can shrink.
                xml, count = _LONG_GAP.subn(rb'\g<1>999"', archive.read(name))
                changed |= {name: xml} if count else {}
            elif re.search(r"worksheets/[^/]+\.xml$", name):
                xml = archive.read(name)
                if far := _far_cells(xml):
                    changed[name] = _without(xml, far)
                    source.notes += map(_note, far)
        if not changed:
            return source.data
        with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                copy.writestr(name, changed.get(name) or archive.read(name))
    return data.getvalue()


def _far_cells(xml: bytes) -> list[re.Match[bytes]]:
    if extent := _EXTENT.search(xml[:5000]):
        area = (column_number(extent[1].decode()) + 1) * int(extent[2])
        if area < max(10_000, 10 * (xml.count(b"</c>") + xml.count(b":c>"))):
            return []
    cells = [(column_number(x[2].decode()), int(x[3]), x) for x in _CELL.finditer(xml)]
    width = _end([column for column, _, _ in cells], _FAR // 10)
    height = _end([row for _, row, _ in cells], _FAR)
    return [cell for column, row, cell in cells if column > width or row > height]


def _end(places: list[int], gap: int) -> int:
    """The last row or column of the table."""
    last = sorted(places)[-min(_MOST, len(places) // 2) - 1 :]
    return next((a for a, b in pairwise(last) if b - a > gap), max(places, default=0))


def _without(xml: bytes, cells: list[re.Match[bytes]]) -> bytes:
    edges = [0, *(edge for cell in cells for edge in cell.span()), len(xml)]
    return b"".join(xml[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _note(cell: re.Match[bytes]) -> Note:
    name = (cell[2] + cell[3]).decode()
    return Note(None, "far cell", f"Not imported: cell {name} lies far from its table.", name)
