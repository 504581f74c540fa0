"""Sheets with a row for each meaning and a column for each language, or the other way round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lexidb.lexicon.names import header_key, name_key
from lexidb.lexicon.records import Language, Meaning, Note
from lexidb.readers import labels
from lexidb.readers.cells import clean, is_missing, is_spreadsheet_error, variants
from lexidb.readers.delimited import Row
from lexidb.readers.draft import Draft, LabelColumn
from lexidb.readers.entry import Entry
from lexidb.readers.faults import Fault
from lexidb.readers.grid import Grid
from lexidb.readers.layout.blocks import Block, is_label_row, split_blocks
from lexidb.readers.layout.columns import HEADING_ROLE
from lexidb.readers.layout.headers import distinct, labelled_language
from lexidb.readers.layout.label_sheet import label_cells, slot_key
from lexidb.readers.layout.lines import NO_TEXT, Line, Shape, shape
from lexidb.readers.layout.model import KEPT, Table
from lexidb.readers.namesakes import Heading, tell_apart, with_other_names

_CODES = {"glottocode": "glottocode", "concepticon": "concepticonid"}


@dataclass
class _Column:
    """A column of words, with the positions of those that go with it."""

    at: int
    name: str
    heading: int
    labels: int | None = None
    ipa: int | None = None
    owner: "_Column | None" = None
    """The column that this one has further words for."""
    details: dict[str, str] = field(default_factory=dict)


def read(draft: Draft, grid: Grid, table: Table, label_sheet: Grid | None) -> None:
    at = next(i for i, row in enumerate(grid.rows) if row.line == table.header)
    heading = table.roles(grid.rows[at].cells).index(HEADING_ROLE[table.rows])
    blocks = _joined(draft, split_blocks(grid.rows, at, table.subheaders, heading))
    parts = [_Part(draft, grid, table, block, heading) for block in blocks]
    _tell_columns_apart(draft, table, parts)
    first = len(draft.entries)
    for part in parts:
        part.read()
    if label_sheet:
        _take_labels(draft.entries[first:], label_sheet)
    headers = [p.names[c.labels] for p in parts for c in p.columns if c.labels is not None]
    is_usual = any(name and labelled_language(name) is not None for name in headers)
    draft.word_labels = LabelColumn("the columns of labels", True, is_usual)
    if empty := [repr(c.name) for part in parts for c in part.empty_columns()]:
        draft.assumptions.append(f"Left out for being empty: {', '.join(empty)}.")
    if gaps := sum(part.gaps for part in parts):
        draft.assumptions.append(
            f"Blank cells, ? and - mean that a word is missing: {gaps:,} in all."
        )


def _joined(draft: Draft, blocks: Sequence[Block]) -> list[Block]:
    """A header that only comes again, as on a new page, starts no new block."""
    joined: list[Block] = []
    for block in blocks:
        if joined and list(map(header_key, block.names(0))) == list(
            map(header_key, joined[-1].names(0))
        ):
            joined[-1] = joined[-1]._replace(body=[*joined[-1].body, *block.body])
            for row in (*block.above, block.header, *block.below):
                draft.notes.append(
                    Note(row.line, "title", "Skipped: the header again.", row.text())
                )
        else:
            joined.append(block)
    return joined


def _tell_columns_apart(draft: Draft, table: Table, parts: Sequence["_Part"]) -> None:
    """Columns are rivals for a name only where they have words for the same rows."""
    groups: list[list[_Part]] = []
    for part in parts:
        same = (g for g in groups if 2 * len(part.headings & g[0].headings) > len(part.headings))
        if group := next(same, None):
            group.append(part)
        else:
            groups.append([part])
    for group in groups:
        for heading in dict.fromkeys(c.heading for part in group for c in part.columns):
            own = [(p, c) for p in group for c in p.columns if c.heading == heading and not c.owner]
            headings = [
                Heading(c.name, c.details, p.count(c), c.labels is not None) for p, c in own
            ]
            names = tell_apart(headings, table.rows == "meanings", are_columns=True)
            for (part, column), name in zip(own, names, strict=True):
                if name != column.name:
                    _note_namesake(draft, part.block.header, column.name, name)
                    column.name = name


def _note_namesake(draft: Draft, row: Row, name: str, new: str) -> None:
    message = f"{name!r} stands twice, for different things: this one is named {new!r}."
    draft.notes.append(Note(row.line, "same name", message))


def _describes(row: Row, heading: str, columns: Sequence[int]) -> bool:
    """Whether a row amid the words is of remarks or codes: with no heading, or citing sources."""
    if heading and not any(shape(row.cells[i]) is Shape.CODE for i in columns[:5]):
        return False
    line = Line([row.cells[i] for i in columns])
    return len(line) > bool(heading) and line.share(Shape.PROSE, *NO_TEXT) >= (
        0.4 if heading else 1
    )


def _take_labels(entries: Sequence[Entry], grid: Grid) -> None:
    """An entry's row begins with its language and meaning as the sheet has them."""
    cells = label_cells(grid, {e.row[0] for e in entries}, {e.row[1] for e in entries})
    slots: dict[tuple[str, str], dict[int, list[Entry]]] = {}
    for entry in entries:
        lines = slots.setdefault(slot_key(*entry.row[:2]), {})
        lines.setdefault(entry.line, []).append(entry)
    for slot, lines in slots.items():
        for own, cell in zip(lines.values(), filter(str.strip, cells.get(slot, ())), strict=False):
            for entry, label in zip(own, labels.share_out(cell, len(own)), strict=True):
                entry.label = label


class _Part:
    """One block of the sheet."""

    def __init__(self, draft: Draft, grid: Grid, table: Table, block: Block, heading: int) -> None:
        self._draft, self._grid, self._table, self._heading = draft, grid, table, heading
        self.block, self.names = block, block.names(table.names)
        self._roles = table.roles(block.header.cells)
        self._roles[heading] = HEADING_ROLE[table.rows]
        self.columns = self._find_columns()
        self._label_rows: dict[int, Row] = {}
        self._rows = list(self._rows_of_words())
        self.headings = {clean(row.cells[heading]) for row in self._rows}
        self.gaps = 0
        self._written: dict[tuple[int, int], str] = {}
        """By line and column of headings, the last heading that the sheet itself has."""
        self._read_headers()

    def count(self, column: _Column) -> int:
        return sum(not is_missing(row.cells[column.at].strip()) for row in self._rows)

    def empty_columns(self) -> list[_Column]:
        return [c for c in self.columns if not c.owner and not self.count(c)]

    def read(self) -> None:
        is_down = self._table.rows == "meanings"
        for column in self.columns:
            if not column.owner:
                self._describe(column.name, column.details, is_language=is_down)
        for heading in dict.fromkeys(column.heading for column in self.columns):
            self._read_rows(
                heading, [column for column in self.columns if column.heading == heading]
            )

    def _find_columns(self) -> list[_Column]:
        columns: list[_Column] = []
        heading = self._heading
        for at, role in enumerate(self._roles):
            last = columns[-1] if columns else None
            if role == HEADING_ROLE[self._table.rows] and at > self._heading:
                heading = at
            elif role == "words":
                columns.append(_Column(at, self.names[at] or (last.name if last else ""), heading))
            elif role == "synonyms" and last:
                columns.append(_Column(at, last.name, heading, owner=last.owner or last))
            elif role == "ipa" and last:
                last.ipa = at
        by_name = {header_key(column.name): column for column in reversed(columns)}
        for at, role in enumerate(self._roles):
            before = [column for column in columns if column.at < at][-1:]
            if role == "labels":
                whose = labelled_language(self.names[at])
                is_other = (
                    whose in by_name
                    and whose
                    and not (before and header_key(before[0].name) == whose)
                )
                owners = [by_name[whose or ""]] if is_other else before
            elif role == "next labels":
                owners = [column for column in columns if column.at > at][:1]
            else:
                owners = columns if role == "row labels" else []
            for owner in owners:
                owner.labels = at
        return columns

    def _rows_of_words(self) -> Iterator[Row]:
        """Of the other rows, each is noted or is a fault."""
        grid, positions = self._grid, [column.at for column in self.columns]
        top = (*self.block.above, self.block.header, *self.block.below)
        width = max(grid.lengths.get(row.line, grid.width) for row in top)
        width += self._roles[width : width + 1] == ["labels"]
        last = None
        for row in self.block.body:
            heading = clean(row.cells[self._heading])
            if "".join(row.cells[width:]).strip():
                length = grid.lengths.get(row.line, grid.width)
                self._draft.faults.append(Fault(row.line, f"{length} cells for {width} headers"))
            elif self._table.label_rows and last and is_label_row(row, positions):
                self._label_rows[last.line] = row
            elif heading in self._table.skip or _describes(row, heading, positions):
                self._note(row, "no words", "Skipped: the row describes the others.")
            else:
                yield (last := row)

    def _read_headers(self) -> None:
        """Keep the other header rows, such as groups and Glottocodes, with what they describe."""
        block = self.block
        own = [column for column in self.columns if not column.owner]
        for number, row in enumerate((*block.above, block.header, *block.below), 1):
            if number == len(block.above) + 1 + self._table.names:
                continue
            cells = [clean(row.cells[column.at]) for column in own]
            if number <= len(block.above) and sum(map(bool, cells)) < 2:
                self._note(row, "title", "Skipped: above the header.")
                continue
            name, last = clean(row.cells[self._heading]) or f"header_{number}", ""
            for column, cell in zip(own, cells, strict=True):
                last = cell or (last if number <= len(block.above) else "")  # A group's name.
                column.details |= {name: last} if last else {}
            across = "languages" if self._table.rows == "meanings" else "meanings"
            self._note(
                row, "second header", f"The row holds no words: it is kept with the {across}."
            )

    def _read_rows(self, heading: int, columns: list[_Column]) -> None:
        is_down = self._table.rows == "meanings"
        name, above = "", [""] * len(self.names)
        first_line: dict[str, int] = {}
        written = ""
        for row, own, details in self._headed_rows(heading, columns):
            self._written[row.line, heading] = written = clean(row.cells[heading]) or written
            # A word whose cell is merged over the rows of its meaning is one word.
            repeated = above if own in ("", name) else None
            name, above = own or name, row.cells
            only = self._draft.source.options.language
            wanted = [
                c
                for c in columns
                if not only or name_key(only) == name_key(c.name if is_down else name)
            ]
            if not sum(self._add_words(row, name, column, repeated) for column in wanted):
                self._note(row, "missing", "Skipped: no new words.") if wanted else None
            elif not name:
                what = HEADING_ROLE[self._table.rows]
                self._draft.faults.append(Fault(row.line, f"the words have no {what}"))
            elif not own:
                self._note(
                    row, "filled down", f"The row has no heading, and takes {name!r} from above."
                )
            elif first_line.setdefault(own, row.line) != row.line and not repeated:
                message = f"{own!r} heads line {first_line[own]} too. Rename one if they are two."
                self._note(row, "heading again", message)
            self._describe(name, details, is_language=not is_down)

    def _headed_rows(
        self, heading: int, columns: list[_Column]
    ) -> Iterator[tuple[Row, str, dict[str, str]]]:
        """Each row with its own heading, if any, and the cells that are kept with that."""
        names = distinct(self.names)
        kept = {names[i]: i for i, role in enumerate(self._roles) if role in (KEPT, "")}
        kept |= {role: self._roles.index(role) for role in _CODES if role in self._roles}
        headings: Sequence[Heading] = [
            Heading(
                clean(row.cells[heading]),
                {name: text for name, i in kept.items() if (text := row.cells[i].strip())},
                sum(bool(row.cells[column.at]) for column in columns),
                row.line in self._label_rows or any(c.labels is not None for c in columns),
            )
            for row in self._rows
        ]
        headings = with_other_names(headings)
        named = [own for own in headings if own.name]
        apart = iter(tell_apart(named, self._table.rows == "languages", are_columns=False))
        for row, own in zip(self._rows, headings, strict=True):
            name = own.name and next(apart)
            if own.name and not row.cells[heading].strip():
                self._note(row, "no heading", f"The row has no heading, and is named {name!r}.")
            elif name != own.name:
                _note_namesake(self._draft, row, own.name, name)
            yield row, name, dict(own.details)

    def _add_words(self, row: Row, heading: str, column: _Column, above: list[str] | None) -> int:
        """Add a cell's words, unless they stand just above; and say how many."""
        cell, ipa = row.cells[column.at], "" if column.ipa is None else row.cells[column.ipa]
        if row.line in self._label_rows:
            label = self._label_rows[row.line].cells[column.at].strip()
        else:
            label = "" if column.labels is None else row.cells[column.labels].strip()
        name = (column.owner or column).name
        forms, sounds = variants(cell), variants(ipa)
        if not forms and not sounds:
            self.gaps += not column.owner
            is_own = label and self._roles[column.labels or 0] != "row labels"
            if (is_own and labels.word_claims(label)) or is_spreadsheet_error(cell):
                self._note(
                    row, "missing", f"Skipped: {name} has {cell.strip() or 'a label'} but no word."
                )
            return 0
        if above and above[column.at] == cell and cell:
            return 0
        if len(sounds) != len(forms) > 0:
            sounds = [ipa.strip() * (len(forms) == 1)] * len(forms)
        forms = forms or [""] * len(sounds)
        shares = labels.share_out(label, len(forms))
        if (
            len(forms) > 1
            and labels.word_claims(label)
            and len(labels.split_labels(label)) != len(forms)
        ):
            self._note(
                row, "shared label", f"Each form in {cell.strip()!r} takes the label {label}."
            )
        names = (name, heading)
        written = (
            self.names[(column.owner or column).at] or name,
            self._written[row.line, column.heading],
        )
        if self._table.rows == "languages":
            names, written = names[::-1], written[::-1]
        for form, sound, share in zip(forms, sounds, shares, strict=True):
            entry = Entry(
                row.line,
                "",
                *names,
                form,
                sound,
                raw=cell or ipa,
                label=share,
                row=(*written, cell),
            )
            if ipa.strip() and not sound:
                entry.extra = {"IPA": ipa}  # Nothing says which of the forms it is for.
            self._draft.entries.append(entry)
        return len(forms)

    def _describe(self, name: str, cells: dict[str, str], is_language: bool) -> None:
        """Keep a row's or column's other cells with its language or meaning."""
        role = "glottocode" if is_language else "concepticon"
        codes = (
            text
            for header, text in cells.items()
            if header == role or header_key(header) == _CODES[role]
        )
        code = next(codes, None)
        item: Language | Meaning
        if is_language:
            item = self._draft.languages.setdefault(name, Language(name, code))
        else:
            item = self._draft.meanings.setdefault(name, Meaning(name, code))
        for header, cell in cells.items():
            if header != role and cell not in item.extra.setdefault(header, cell).split("; "):
                item.extra[header] += f"; {cell}" * (item.extra[header] != cell)

    def _note(self, row: Row, kind: str, message: str) -> None:
        self._draft.notes.append(Note(row.line, kind, message, row.text()))
