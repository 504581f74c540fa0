"""Finding the table in a text file or workbook: its separator, its header and its rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import multimode

from lexidb.errors import LexidbError, suggestion
from lexidb.readers import delimited
from lexidb.readers.cells import clean
from lexidb.readers.delimited import SEPARATORS, Row, is_comment
from lexidb.readers.draft import Draft
from lexidb.readers.faults import Fault
from lexidb.readers.headers import WORD_ROLES, find_roles, key
from lexidb.readers.limits import check_cells
from lexidb.readers.options import ReadOptions
from lexidb.readers.source import Source
from lexidb.readers.workbook import Sheet, read_sheets
from lexidb.records import Note

_HEADER_WITHIN = 60
"""How many rows, besides comments, may stand above the header."""
_REFERENCE_SHEET = re.compile(
    "readme|about|info|metadata|notes|key|legend|sources|references|bibliography|abbreviations"
    "|languages|varieties|speakers|concepts|meanings"
)


@dataclass
class Table:
    header: list[str]
    roles: dict[str, int]
    rows: list[Row]
    """Each as long as the header."""
    headerless: bool = False
    citation: str | None = None
    assumptions: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def draft(self, source: Source, shape: str) -> Draft:
        """A draft that has what was noticed while finding the table."""
        draft = Draft(source, shape, citation=self.citation)
        draft.assumptions, draft.notes, draft.faults = self.assumptions, self.notes, self.faults
        return draft


def find_table(source: Source) -> Table:
    table = _from_workbook(source) if source.is_zip else _from_text(source)
    for role, name in source.options.columns.items():
        if role not in table.roles:
            hint = suggestion(name, filter(None, table.header))
            raise LexidbError(f"{source.name} has no column {name!r}.{hint}")
    return table


def _from_workbook(source: Source) -> Table:
    sheets = read_sheets(source)
    names = [sheet.name for sheet in sheets]
    if wanted := source.options.sheet:
        sheets = [sheet for sheet in sheets if sheet.name.casefold() == wanted.casefold()]
        if not sheets:
            raise LexidbError(f"{source.name} has no sheet {wanted!r}.{suggestion(wanted, names)}")
    if not sheets:
        raise LexidbError(f"{source.name} is empty.")
    sheet = max(sheets, key=lambda sheet: _promise(sheet, source.options))
    width = max(len(row.cells) for row in sheet.rows)
    check_cells(source.name, width * len(sheet.rows))
    rows = [Row(line, cells + [""] * (width - len(cells))) for line, cells in sheet.rows]
    table = _table(source, rows)
    table.notes += sheet.notes
    if others := [repr(name) for name in names if name != sheet.name]:
        table.assumptions.append(
            f"Read the sheet {sheet.name!r}, and not {', '.join(others)} (see --sheet, --append)."
        )
    return table


def _promise(sheet: Sheet, options: ReadOptions) -> tuple[int, ...]:
    """How likely a sheet is to be the word list. Among long tables, the first is."""
    header = sheet.rows[_best_header(sheet.rows, options)[1]].cells
    roles = find_roles([cell.strip() for cell in header], options.columns).keys()
    is_long = roles >= {"language", "meaning"} and not roles.isdisjoint(WORD_ROLES)
    return (
        sheet.name.casefold() == (options.language or "").casefold(),
        is_long,
        sheet.visible,
        not _REFERENCE_SHEET.fullmatch(key(sheet.name)),
        "meaning" in roles,
        0 if is_long else sum(row.filled() for row in sheet.rows),
    )


def _from_text(source: Source) -> Table:
    lines = delimited.without_blocks(source.name, source.lines)
    separator = _separator(lines, source.options)
    table = _table(source, delimited.split_rows(source.name, lines, separator))
    between = SEPARATORS.get(separator, repr(separator))
    table.assumptions.insert(0, f"The text is {_encoding(source)}, with {between} between cells.")
    return table


def _encoding(source: Source) -> str:
    """Its name and, where it is a guess, words with different letters to check it by."""
    name = source.encoding.upper().removesuffix("-SIG")
    if name.startswith("UTF") or source.text.isascii():
        return name if name.startswith("UTF") else "ASCII"
    examples: list[str] = []
    for letter in dict.fromkeys(re.findall(r"[^\x00-\x7f]", source.text)):
        if len(examples) < 8 and letter not in "".join(examples):
            at = source.text.index(letter)
            near = re.split(r'[\t\n ,;|"]', source.text[max(0, at - 12) : at + 12])
            examples.append(next(word for word in near if letter in word))
    return f"{name} (if any of {', '.join(map(repr, examples))} looks wrong, see --encoding)"


def _separator(lines: Sequence[str], options: ReadOptions) -> str:
    """The one that yields a header with known names; failing that, the most regular table."""
    filled = [line for line in lines[:5000] if line.strip()]
    head = [line for line in filled if line[0] not in "#@" or line[:2] in ("#\t", "#,", "#;")][:200]
    scores = {}
    for separator in SEPARATORS:
        rows = [Row(0, line.split(separator)) for line in head]
        scores[separator] = _best_header([r for r in rows if len(r.cells) > 1], options)[0]
    best = max(scores, key=scores.__getitem__)
    if scores[best] > 0:
        return best
    if head and 2 * sum("\t" in line for line in head) > len(head):
        return "\t"
    from clevercsv import Detector

    sample = "\n".join(line[:2000] for line in head[:50])
    dialect = Detector().detect(sample, delimiters=list(SEPARATORS)) if sample else None
    return str(dialect.delimiter) if dialect and dialect.delimiter else "\t"


def _best_header(rows: Sequence[Row], options: ReadOptions) -> tuple[int, int]:
    """How many roles the likeliest header names, and its position among the rows."""
    best, width, tried = (0, 0), 0, 0
    for position, row in enumerate(rows):
        if row.filled() < 2 and not options.no_meanings:
            continue
        roles = find_roles([cell.strip() for cell in row.cells], options.columns)
        named = len(roles) if roles.keys() & {"language", "meaning", *WORD_ROLES} else 0
        if is_comment(row) and not (row.cells[0].strip() == "#" or "id" in roles):
            continue
        # Two known names in a row no wider than the header above it are words of a wide sheet.
        is_wider = named and named >= best[0] and row.filled() > width
        if named > max(2, best[0]) or (is_wider and (named > best[0] or position == best[1] + 1)):
            best, width = (named, position), row.filled()
        tried += 1
        if tried > _HEADER_WITHIN or named > 2:
            break
    return best


def _header_position(rows: Sequence[Row], options: ReadOptions) -> int:
    named, position = _best_header(rows, options)
    if named > 1:
        return position
    # One known name may be chance, as in a row for the meaning "word". Go by the table's shape.
    body = [
        (i, row) for i, row in enumerate(rows) if not is_comment(row) or (named and i == position)
    ]
    if not body:
        return 0
    widths = [row.filled() for _, row in body[:200]]
    usual = max(multimode([width for width in widths if width > 1] or widths))
    # A header may leave its corner blank.
    first = next(i for i, row in body if row.filled() + (not row.cells[0].strip()) >= usual)
    if named and position > first:
        titles = all(row.filled() < rows[position].filled() for i, row in body if i < position)
        return position if titles else first
    return position if named else first


def _table(source: Source, rows: Sequence[Row]) -> Table:
    if all(map(is_comment, rows)):
        raise LexidbError(f"{source.name} holds no table.")
    options = source.options
    position = _header_position(rows, options)
    header = [clean(cell) for cell in rows[position].cells]
    check_cells(source.name, len(header) * len(rows))
    table = Table(header, find_roles(header, options.columns), [])
    for row in rows[:position]:
        if not is_comment(row):
            table.notes.append(Note(row.line, "title", "Skipped: above the header.", row.text()))
        elif row.text().startswith("@citation:"):
            table.citation = clean(", ".join(filter(None, row.cells)).partition(":")[2])
    if options.language and not table.roles and key(options.language) not in map(key, header):
        table.headerless = True
        table.header = [""] * len(header)
    for row in rows[position + (not table.headerless) :]:
        _add_row(table, row)
    return table


def _add_row(table: Table, row: Row) -> None:
    width, cells = len(table.header), row.cells
    if is_comment(row):
        if row.filled() > 1:
            table.notes.append(Note(row.line, "comment", "Skipped: a comment.", row.text()))
    elif (
        _same(cells[0], table.header[0]) and all(map(_same, cells, table.header)) and len(cells) > 1
    ):
        table.notes.append(Note(row.line, "title", "Skipped: the header again.", row.text()))
    elif len(cells) == width:
        table.rows.append(row)
    elif "".join(cells[width:]).strip():
        table.faults.append(Fault(row.line, f"{len(cells)} cells for {width} headers"))
    else:
        table.rows.append(Row(row.line, (cells + [""] * width)[:width]))


@lru_cache(maxsize=1024)
def _same(cell: str, header: str) -> bool:
    return cell.strip().casefold() == header.casefold()
