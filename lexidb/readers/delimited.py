"""The rows of CSV and TSV text, without LingPy's comments and blocks."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from lexidb.readers.faults import Fault, refuse
from lexidb.readers.limits import FILE_BYTES

SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "vertical bars"}

_BLOCK = re.compile(r"<([A-Za-z]\w*)(?: [^<>]*)?>[\s,;]*")
_QUOTED_CELL = re.compile(r'"(?<![^\t\n]")((?:[^"]|"")*)"')
_NEEDS_QUOTES = re.compile(r'[",;\n\t]|^ | $')
_METADATA = re.compile(r"@[\w -]+:")


class Row(NamedTuple):
    line: int
    cells: list[str]
    """As in the file, spaces and all."""

    def filled(self) -> int:
        return sum(map(bool, map(str.strip, self.cells)))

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


def find_separator(lines: Sequence[str], known_headers: Callable[[list[str]], int]) -> str:
    """The one that yields a header with known names; failing that, the most regular table."""
    filled = [line for line in lines[:5000] if line.strip()]
    head = [line for line in filled if line[0] not in "#@" or line[:2] in ("#\t", "#,", "#;")][:200]

    def names(separator: str) -> int:
        rows = [line.split(separator) for line in head[:60] if separator in line]
        return max(map(known_headers, rows), default=0) * (2 * len(rows) > len(head[:60]) / 2)

    if names(best := max(SEPARATORS, key=names)) > 1:
        return best
    if head and 2 * sum("\t" in line for line in head) > len(head):
        return "\t"
    if names(best):
        return best
    present = [separator for separator in SEPARATORS if any(separator in line for line in head)]
    if len(present) < 2:
        return [*present, "\t"][0]
    from clevercsv import Detector

    dialect = Detector().detect("\n".join(line[:2000] for line in head[:50]), delimiters=present)
    return str(dialect.delimiter) if dialect and dialect.delimiter else present[0]


def split_rows(name: str, lines: Sequence[str], separator: str, quoted: bool) -> list[Row]:
    if quoted:
        return quoted_rows(name, lines, separator)
    shared = dict[str, str]().setdefault  # Most cells recur, and one object for each saves memory.
    rows = (line.split(separator) for line in lines)
    return [Row(number, [*map(shared, cells, cells)]) for number, cells in enumerate(rows, 1)]


def quoted_rows(
    name: str,
    lines: Sequence[str],
    separator: str,
    quote: str = '"',
    comment: str | None = "#",
    escape: str | None = None,
) -> list[Row]:
    """Rows by the rules of CSV, each with the line on which it starts.

    Quotes within a quoted cell are doubled, unless there is an `escape` character for them.
    """
    csv.field_size_limit(FILE_BYTES)
    start = 0

    def unread() -> Iterator[str]:
        for position, line in enumerate(lines):
            if comment and position == start and line.startswith(comment):
                line = line if line.count(quote) % 2 == 0 else line.replace(quote, "")
            yield line + "\n"

    dialect: dict[str, Any] = {
        "delimiter": separator,
        "quotechar": quote,
        "skipinitialspace": separator != "\t",
        "escapechar": escape,
        "doublequote": escape is None,
    }
    rows, spans = [], []
    for cells in (reader := csv.reader(unread(), **dialect)):
        if cells:
            rows.append(Row(start + 1, cells))
            spans.append(reader.line_num)
        start = reader.line_num
    widths = Counter(len(row.cells) for row in rows[:1000])
    width = max(widths, key=lambda count: (widths[count] * (count > 1), count), default=0)
    faults = [
        Fault(row.line, f"a quotation mark {problem}")
        for row, end in zip(rows, spans, strict=True)
        if (end > row.line or len(row.cells) < width or end == len(lines))
        and (problem := _stray_quote(row, lines[row.line - 1 : end], width, dialect))
    ]
    refuse(name, faults)
    return rows


def _stray_quote(row: Row, lines: Sequence[str], width: int, dialect: dict[str, Any]) -> str:
    """How a row shows that a quote has swallowed cells or rows; or nothing."""
    separator = dialect["delimiter"]
    if len(lines) == 1 and not row.cells[-1].endswith("\n"):
        is_joined = any(separator in (cell[:1], cell[-1:]) for cell in row.cells)
        return "joins cells, as ditto marks would" if is_joined and len(row.cells) < width else ""
    runs_on = f"is not closed before line {row.line + len(lines) - 1}"
    try:
        list(csv.reader((f"{line}\n" for line in lines), strict=True, **dialect))
    except csv.Error:
        return "is never closed" if row.cells[-1].endswith("\n") else runs_on
    # In prose a space follows each comma.
    loose = " " if f"{separator} " not in lines[0].partition(dialect["quotechar"])[0] else "\0"
    inner = [cell for cell in row.cells if "\n" in cell]
    swallowed = sum(cell.count(separator) - cell.count(separator + loose) for cell in inner)
    return runs_on if swallowed >= max(2, width - 1) else ""


def has_quoted_cells(lines: Sequence[str]) -> bool:
    """Whether a TSV was written by a spreadsheet or by R, and not by LingPy, which never quotes.

    R quotes every text, and a spreadsheet only those that need it.
    """
    if not any(line.startswith('"') or '\t"' in line for line in lines if '"' in line):
        return False
    try:
        rows = list(csv.reader((f"{x}\n" for x in lines if x[:1] != "#"), "excel-tab", strict=True))
    except csv.Error:
        return False
    if any("\n" in x and "\t" in x for row in rows if "\n" in "".join(row) for x in row):
        return False
    quoted = _QUOTED_CELL.findall("\n".join(line for line in lines if line[:1] != "#"))
    needed = all(_NEEDS_QUOTES.search(cell) for cell in quoted)
    return needed or 2 * sum('"' in line for line in lines) > sum(map(any, rows))
