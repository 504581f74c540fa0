"""The rows of CSV and TSV text, without LingPy's comments and blocks."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexidb.readers.faults import Fault, refuse
from lexidb.readers.limits import FILE_BYTES

SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "vertical bars"}

_BLOCK = re.compile(r"<([A-Za-z]\w*)(?: [^<>]*)?>[\s,;]*")
_METADATA = re.compile(r"@[\w -]+:")


class Row(NamedTuple):
    line: int
    cells: list[str]
    """As in the file, spaces and all."""

    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())

    def text(self) -> str:
        return "\t".join(self.cells).rstrip("\t")


def is_comment(row: Row) -> bool:
    first = row.cells[0].lstrip()
    return first.startswith("#") or _METADATA.match(first) is not None


def without_blocks(name: str, lines: Sequence[str]) -> list[str]:
    """The lines, with those from <tag> to </tag> emptied."""
    kept = list(lines)
    opened, closing = 0, ""
    for number, line in enumerate(lines, 1):
        if closing:
            kept[number - 1] = ""
            closing = "" if line.lstrip().startswith(closing) else closing
        elif line.startswith("<") and (block := _BLOCK.fullmatch(line)):
            kept[number - 1] = ""
            opened, closing = number, f"</{block[1]}>"
    if closing:
        refuse(name, [Fault(opened, f"this block has no {closing}")])
    return kept


def split_rows(name: str, lines: Sequence[str], separator: str) -> list[Row]:
    """Every row that is not empty. Between tabs, quotes are literal unless they clearly quote."""
    rows, faults = [], []
    if separator == "\t" and not _has_quoted_cells(lines):
        rows = [Row(number, line.split("\t")) for number, line in enumerate(lines, 1)]
    else:
        for row in quoted_rows(lines, separator):
            if isinstance(row, Fault):
                faults.append(row)
            else:
                rows.append(row)
    refuse(name, faults)
    return [row for row in rows if "".join(row.cells).strip()]


def quoted_rows(
    lines: Sequence[str], separator: str, quote: str = '"', comment: str | None = "#"
) -> Iterator[Row | Fault]:
    """Rows by the rules of CSV, each with the line on which it starts."""
    csv.field_size_limit(FILE_BYTES)
    start = position = 0

    def unread() -> Iterator[str]:
        nonlocal position
        while position < len(lines):
            line = lines[position]
            position += 1
            if position == start + 1 and comment and line.startswith(comment):
                line = line if line.count(quote) % 2 == 0 else line.replace(quote, "")
            yield line + "\n"

    reader = csv.reader(
        unread(), delimiter=separator, quotechar=quote, skipinitialspace=separator != "\t"
    )
    for cells in reader:
        if position - start > 1 and (
            swallowed := _runs_on(cells, separator, position == len(lines))
        ):
            yield Fault(start + 1, f"a quotation mark is not closed before {swallowed}")
        elif position == len(lines) and cells and cells[-1].endswith("\n"):
            yield Fault(start + 1, "a quotation mark is never closed")
        elif cells:
            yield Row(start + 1, cells)
        start = position


def _runs_on(cells: list[str], separator: str, at_end: bool) -> str:
    """Where a cell of several lines has swallowed what look like rows, what it ran up to."""
    if at_end and cells[-1].endswith("\n"):
        return "the end of the file"
    width = len(cells)
    for column, cell in enumerate(cells):
        if "\n" in cell:
            # Stray quotes in one column of two rows make a cell of one's tail and the other's head.
            first, *middle, last = (part.count(separator) for part in cell.split("\n"))
            fits = first == width - 1 - column and last == column
            if width > 2 and fits and all(count == width - 1 for count in middle):
                return "the next row"
    return ""


def _has_quoted_cells(lines: Sequence[str]) -> bool:
    """Whether a TSV was written by a spreadsheet or by R, and not by LingPy, which never quotes."""
    if not any(line.startswith('"') or '\t"' in line for line in lines):
        return False
    try:
        rows = list(csv.reader((f"{x}\n" for x in lines if x[:1] != "#"), "excel-tab", strict=True))
    except csv.Error:
        return False
    if any("\n" in cell and "\t" in cell for row in rows for cell in row):
        return False
    text = "\n".join(lines)
    needed = re.search(r'(?:^|\t)"[^\t"]*(?:""|[,;\n])', text, re.MULTILINE)
    return bool(needed) or 2 * sum('"' in line for line in lines) > len(rows)
