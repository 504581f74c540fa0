"""Cells that are merged over several rows or columns."""

from collections import defaultdict
from collections.abc import Iterable
from xml.etree.ElementTree import iterparse

from lexidb.readers.grid import Worksheet
from lexidb.readers.source import Source

Area = tuple[tuple[int, int], tuple[int, int]]
"""The first and the last cell, each as its row and column from 0."""

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def fill_merged(texts: list[list[str]], areas: Iterable[Area], grid: Worksheet) -> None:
    """A cell stands in each of its rows. What it means in several columns depends on the layout,
    since it may be a title or a word, so that is only recorded.
    """
    for (top, left), (bottom, right) in areas:
        text = "".join(texts[top][left : left + 1]) if top < len(texts) else ""
        for line, row in enumerate(texts[top : bottom + 1] if text else (), top + 1):
            row += [""] * (left + 1 - len(row))
            row[left] = text
            if right > left:
                grid.merged.setdefault(line, []).append(range(left, right + 1))


def areas_of_ods(source: Source) -> dict[str, list[Area]]:
    """By sheet. The reader of workbooks gives them only for Excel's formats."""
    found: dict[str, list[Area]] = defaultdict(list)
    with source.archive() as archive:
        if b"-spanned" not in archive.read("content.xml"):
            return found
        sheet, top = "", 0
        for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
            if (event, element.tag) == ("start", f"{_TABLE}table"):
                sheet, top = element.get(f"{_TABLE}name", ""), 0
            elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
                left = 0
                for cell in element:
                    down, across, copies = (
                        int(cell.get(f"{_TABLE}number-{name}", 1))
                        for name in ("rows-spanned", "columns-spanned", "columns-repeated")
                    )
                    if down * across > 1:
                        found[sheet].append(((top, left), (top + down - 1, left + across - 1)))
                    left += copies
                top += int(element.get(f"{_TABLE}number-rows-repeated", 1))
                element.clear()
    return found
