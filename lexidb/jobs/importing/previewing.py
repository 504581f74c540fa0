"""How a file is read, shown on its own cells, for the user to correct before importing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lexidb.db.engine import Database
from lexidb.errors import BadFile, LexidbError
from lexidb.jobs.importing.checking import CheckReport, check
from lexidb.jobs.importing.slips import Finding
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Notation, Note
from lexidb.readers import Reading, ReadOptions
from lexidb.readers.cells import scored_part
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.headers import WORD_ROLES, column_keys, usual_role
from lexidb.readers.layout.long import header_row
from lexidb.readers.layout.model import (
    HEADING_ROLE,
    KEPT,
    LONG_ROLES,
    WIDE_ROLES,
    CellConventions,
    Layout,
    SheetLayout,
)
from lexidb.readers.sheets import read_grids
from lexidb.readers.source import Source
from lexidb.sounds.marks import CHOICES
from lexidb.system.spreadsheets import guarded
from lexidb.writers import profile
from lexidb.writers.publication import write_lines

_ROWS, _SHEETS, _REMARKS = 40, 30, 500
"""How many are shown at most."""


@dataclass(frozen=True)
class ReadingChoices:
    """What the user has corrected. The rest is worked out from the file."""

    tables: Sequence[SheetLayout] = ()
    """One with no columns gets the usual roles."""
    cells: CellConventions | None = None
    sheet: str | None = None
    reading: int | None = None
    encoding: str | None = None
    language: str | None = None
    notation: Notation | None = None
    marks: Sequence[str] = ()
    profile: Sequence[tuple[str, str]] = ()
    """Graphemes, each with its sounds."""

    @contextmanager
    def as_options(self, path: Path) -> Iterator[ReadOptions]:
        own = {
            name: value
            for name, value in vars(self).items()
            if name not in ("tables", "cells", "profile")
        }
        options = ReadOptions(**own)
        with TemporaryDirectory() as folder:
            layout = Layout(cells=self.cells)
            if self.tables:
                grids = {x.name: x for x in read_grids(Source(path, options))}
                tables = [_checked(_with_roles(x, grids), grids, options) for x in self.tables]
                used = {name for x in tables for name in (x.sheet, x.label_sheet)}
                layout = Layout(tables, [name for name in grids if name not in used], self.cells)
                options = replace(options, reading=None, sheet=None)
            if self.tables or self.cells:
                (file := Path(folder, "layout.toml")).write_text(layout.as_text(), "utf-8")
                options = replace(options, layout=file)
            if self.profile:
                rows = (("Grapheme", "IPA"), *((a, b.strip() or "NULL") for a, b in self.profile))
                lines = ("\t".join(guarded(" ".join(x.split())) for x in row) for row in rows)
                write_lines(file := Path(folder, "profile.tsv"), lines)
                options = replace(options, profile=file)
            yield options


@dataclass
class SheetPreview:
    layout: SheetLayout
    is_read: bool
    keys: list[str]
    """The name that each column has in the layout."""
    roles: list[str]
    rows: list[tuple[int, list[str]]]
    """The first ones, each after its line."""
    more_rows: int


@dataclass
class PreviewWord:
    line: int | None
    cell: str
    language: str
    meaning: str
    form: str
    segments: str
    sets: str


@dataclass
class Preview:
    name: str
    error: str | None = None
    """Why the file cannot be imported as it is now read. It is not worded for any face."""
    sheets: list[SheetPreview] = field(default_factory=list)
    words: list[PreviewWord] = field(default_factory=list)
    """Those of the rows that are shown."""
    counts: dict[str, int] = field(default_factory=dict)
    notation: Notation | None = None
    assumptions: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    inventories: list[tuple[str, int, list[str]]] = field(default_factory=list)
    """Each language, with how many words it has, and its sounds."""
    marks: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By language, what each kind of mark was taken for."""
    cells: CellConventions | None = None
    graphemes: list[list[str]] = field(default_factory=list)
    """A draft profile: each with its sounds, its frequency and examples."""
    choices: dict[str, Any] = field(
        default_factory=lambda: {"marks": CHOICES, "roles": {"words": LONG_ROLES, **WIDE_ROLES}}
    )


def preview(db: Database, path: Path, choices: ReadingChoices) -> Preview:
    """A file that cannot be read still has its cells shown, if it is a table."""
    found, tables, is_table = Preview(path.name), choices.tables, True
    try:
        with choices.as_options(path) as options:
            report = check(db, path, options=options)
        layout = Reading.from_data(report.records.reading).layout
        tables, is_table = layout.tables, report.records.format.endswith(" table")
        found.marks = layout.marks.get(report.records.lexicon.notation, {})
        found.cells = layout.cells
        _describe(found, report)
    except LexidbError as error:
        found.error, report = error.message, None
        is_table = path.is_file() and path.suffix.lower() not in (".json", ".xml", ".lift")
    if is_table:
        with suppress(LexidbError):
            found.sheets = _sheets(path, choices, tables)
    if report:
        lines = [line for own in found.sheets if own.is_read for line, _ in own.rows]
        found.words = _words(report.records.lexicon, max(lines, default=None))
    return found


def _describe(found: Preview, report: CheckReport) -> None:
    records, lexicon = report.records, report.records.lexicon
    found.counts = {
        "languages": len(lexicon.languages),
        "meanings": len(lexicon.meanings),
        "words": len(lexicon),
        "judged": int(lexicon.words.judged.sum()),
        "notes": len(records.notes),
        "findings": len(report.findings),
    }
    found.notation, found.assumptions = lexicon.notation, records.assumptions
    found.notes, found.findings = records.notes[:_REMARKS], report.findings[:_REMARKS]
    found.inventories = [(x.language, x.words, x.inventory) for x in report.languages]
    forms = {scored_part(own.text)[0]: None for own in lexicon.words.written("phonetic")}
    found.graphemes = profile.draft(forms)


def _sheets(
    path: Path, choices: ReadingChoices, tables: Sequence[SheetLayout]
) -> list[SheetPreview]:
    grids = read_grids(Source(path, ReadOptions(encoding=choices.encoding)))
    by_name, known, found = {x.name: x for x in grids}, {x.sheet: x for x in tables}, []
    for grid in sorted(filter(lambda x: x.rows, grids), key=lambda x: x.name not in known)[
        :_SHEETS
    ]:
        guess = SheetLayout(grid.name, "words", header_row(grid).line, {})
        table = _with_roles(known.get(grid.name, guess), by_name)
        header = _header(table, grid)
        at = next((i for i, row in enumerate(grid.rows) if row.line == table.header), 0)
        rows = [(line, list(cells)) for line, cells in grid.rows[: at + _ROWS]]
        roles = [role or KEPT for role in table.roles(header)]
        more = len(grid.rows) - len(rows)
        found.append(
            SheetPreview(table, grid.name in known, column_keys(header), roles, rows, more)
        )
    return found


def _header(table: SheetLayout, grid: Worksheet) -> Sequence[str]:
    return next((x.cells for x in grid.rows if x.line == table.header), [""] * grid.width)


def _with_roles(table: SheetLayout, grids: Mapping[str, Worksheet]) -> SheetLayout:
    if table.sheet not in grids:
        raise BadFile(f"The file has no sheet {table.sheet!r}.")
    if table.columns:
        return table
    header = _header(table, grids[table.sheet])
    if table.rows == "words":
        usual = list(map(usual_role, header))
        roles = [x if x and x not in usual[:at] else KEPT for at, x in enumerate(usual)]
    else:
        roles = [HEADING_ROLE[table.rows], *("words" if x.strip() else KEPT for x in header[1:])]
    return replace(table, columns=dict(zip(column_keys(header), roles, strict=True)))


def _checked(
    table: SheetLayout, grids: Mapping[str, Worksheet], options: ReadOptions
) -> SheetLayout:
    roles = set(table.columns.values())
    if table.rows == "words":
        needed = {"words": WORD_ROLES, "meanings": ("meaning",)}
        needed |= {} if options.language else {"languages": ("language",)}
    else:
        needed = {"words": ("words",), table.rows: (HEADING_ROLE[table.rows], "gloss")}
    if lacking := [what for what, own in needed.items() if roles.isdisjoint(own)]:
        raise BadFile(f"Choose which column holds the {', and which the '.join(lacking)}.")
    if all(row.line != table.header for row in grids[table.sheet].rows) and (
        table.header or table.rows != "words"
    ):
        raise BadFile(f"Line {table.header} has no headers. Choose the line that has them.")
    return table


def _words(lexicon: Lexicon, last_line: int | None) -> list[PreviewWord]:
    if last_line is None:
        rows = list(range(min(len(lexicon), _ROWS)))
    else:
        rows = [at for at, line in enumerate(lexicon.words.line) if line and line <= last_line]
    own, labels = lexicon.subset(lexicon.words.position(lexicon.words.id[rows])), defaultdict(list)
    for at, label in zip(own.member_words.tolist(), own.sets.label[own.member_sets], strict=True):
        labels[at].append(label)
    return [
        PreviewWord(
            x.line,
            x.raw,
            x.language,
            x.meaning,
            x.form,
            " ".join(sounds.segments),
            " ".join(labels[at]),
        )
        for at, (x, sounds) in enumerate(zip(own.named_words(), own.transcriptions, strict=True))
    ]
