"""Sheets with a row for each meaning and a column for each language, or the other way round."""

from collections.abc import Iterator, Sequence

from lexidb.lexicon.names import header_key, name_key
from lexidb.lexicon.records import Language, Meaning, Note
from lexidb.readers import labels
from lexidb.readers.cells import clean, is_loan, is_missing, is_spreadsheet_error, variants
from lexidb.readers.delimited import Row
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entries.sets import LabelColumn
from lexidb.readers.entry import Entries, Entry
from lexidb.readers.faults import Fault
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.blocks import Block, split_blocks
from lexidb.readers.layout.groups import field_row, find_fields, with_names
from lexidb.readers.layout.headers import distinct, labelled_language
from lexidb.readers.layout.model import HEADING_ROLE, KEPT, SheetLayout
from lexidb.readers.tables import unused
from lexidb.readers.tables.namesakes import Heading, tell_apart, with_other_names
from lexidb.readers.tables.wide_columns import WordColumn, word_columns
from lexidb.readers.tables.wide_labels import CellLabels, take_labels
from lexidb.readers.tables.wide_rows import SortedRows

_CODES = {"glottocode": "glottocode", "concepticon": "concepticonid"}


def read(
    draft: Draft, grid: Worksheet, table: SheetLayout, label_sheet: Worksheet | None
) -> Entries:
    at = next(i for i, row in enumerate(grid.rows) if row.line == table.header)
    heading = table.heading(grid.rows[at].cells)
    assert heading is not None
    blocks = _joined(draft, split_blocks(grid.rows, at, table.subheaders, heading))
    parts = [_BlockReader(draft, grid, table, block, heading) for block in blocks]
    if not (table.sets and table.rows == "languages"):
        _tell_columns_apart(draft, table, parts)
    entries = [entry for part in parts for entry in part.read()]
    if label_sheet:
        take_labels(entries, label_sheet)
    headers = (p.block.names(table.names)[c.labels] for p in parts for c in p.columns if c.labels)
    is_usual = any(name and labelled_language(name) is not None for name in headers)
    name = "the rows" if table.has_row_sets else "the columns of labels"
    draft.word_labels = LabelColumn(
        name, not (table.has_row_sets and parts[0].by_glosses), is_usual
    )
    draft.notes += parts[0].unused(any(entry.label for entry in entries))
    if empty := [repr(c.name) for part in parts for c in part.empty_columns()]:
        draft.assumptions.append(f"Left out for being empty: {', '.join(empty)}.")
    if gaps := sum(part.gaps for part in parts):
        draft.assumptions.append(
            f"Blank cells, ? and - mean that a word is missing: {gaps:,} in all."
        )
    return Entries.of_entries(entries)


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


def _tell_columns_apart(draft: Draft, table: SheetLayout, parts: Sequence["_BlockReader"]) -> None:
    """Columns are rivals for a name only where they have words for the same rows."""
    groups: list[list[_BlockReader]] = []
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


def _varying(rows: Sequence[tuple[Row, str, dict[str, str]]]) -> list[str]:
    """The kept columns that differ between the rows of a meaning, and so describe each set."""
    seen: dict[tuple[str, str], str] = {}
    found, name = dict[str, None](), ""
    for _, own, details in rows:
        name = own or name
        for header, cell in details.items():
            if seen.setdefault((name, header), cell) != cell:
                found[header] = None
    return [header for header in found if header not in _CODES]


class _BlockReader:
    """One block of the sheet."""

    def __init__(
        self, draft: Draft, grid: Worksheet, table: SheetLayout, block: Block, heading: int
    ) -> None:
        self._draft, self._table, self._heading = draft, table, heading
        fields = find_fields(block) if table.fields else {}
        self.block, self.names = block, with_names(block.names(table.names), fields)
        self._field_row = field_row(block) if table.fields else None
        if self._field_row:
            self.names = [
                a or clean(b) for a, b in zip(self.names, self._field_row.cells, strict=True)
            ]
        self._roles = table.roles(block.header.cells)
        self.by_glosses = self._roles[heading] == "gloss"
        """Whether rows have no meaning, but only each word the gloss beside it."""
        if not self.by_glosses:
            self._roles[heading] = HEADING_ROLE[table.rows]
        self.columns = word_columns(self._roles, self.names, fields, table.rows, heading)
        self._are_sets = table.has_row_sets
        rows = SortedRows(draft, grid, table, block, heading, self.columns)
        self._rows, self._label_rows = rows.words, rows.labels
        self._labels = CellLabels(table, rows.labels, len(self.columns))
        self.headings = {clean(row.cells[heading]) for row in self._rows}
        self.gaps = 0
        self._entries: list[Entry] = []
        self._written: dict[tuple[int, int], str] = {}
        """By line and column of headings, the last heading that the sheet itself has."""
        self._read_headers()

    def count(self, column: WordColumn) -> int:
        return sum(not is_missing(row.cells[column.at].strip()) for row in self._rows)

    def empty_columns(self) -> list[WordColumn]:
        return [c for c in self.columns if not c.owner and not self.count(c)]

    def read(self) -> list[Entry]:
        is_down = self._table.rows == "meanings"
        for column in self.columns:
            if not column.owner:
                self._describe(column.name, column.details, is_language=is_down)
        for heading in dict.fromkeys(column.heading for column in self.columns):
            self._read_rows(
                heading, [column for column in self.columns if column.heading == heading]
            )
        self._draft.notes += self._labels.notes.values()
        return self._entries

    def unused(self, has_labels: bool) -> list[Note]:
        block = self.block._replace(body=self._rows)
        notes = list(unused.in_wide_table(block.header, self._roles, self._rows))
        if notes or has_labels:
            return notes
        return list(unused.in_sets(block, self.names, self._roles, self._table.rows, self._heading))

    def _read_headers(self) -> None:
        """Keep the other header rows, such as groups and Glottocodes, with what they describe."""
        block = self.block
        own = [column for column in self.columns if not column.owner]
        for number, row in enumerate((*block.above, block.header, *block.below), 1):
            if number == len(block.above) + 1 + self._table.names:
                continue
            if row is self._field_row:
                self._note(row, "second header", "The row names each language's columns.")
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

    def _read_rows(self, heading: int, columns: list[WordColumn]) -> None:
        is_down = self._table.rows == "meanings"
        name, above = "", [""] * len(self.names)
        first_line: dict[str, int] = {}
        written = ""
        rows = list(self._headed_rows(heading, columns))
        varying = _varying(rows) if self._are_sets and is_down else []
        for row, own, details in rows:
            self._written[row.line, heading] = written = clean(row.cells[heading]) or written
            # A word whose cell is merged over the rows of its meaning is one word.
            repeated = above if own in ("", name) else None
            of_set = {x: details.pop(x) for x in varying if x in details}
            name, above = own or name, row.cells
            only = self._draft.source.options.language
            wanted = [
                c
                for c in columns
                if not only or name_key(only) == name_key(c.name if is_down else name)
            ]
            first = len(self._entries)
            for column in wanted:
                self._add_words(row, name, column, None if self._are_sets else repeated)
            added = self._entries[first:]
            for entry in added if of_set else ():
                entry.extra = of_set | entry.extra
            if not added:
                self._note(row, "missing", "Skipped: no new words.") if wanted else None
            elif not (own if self.by_glosses else name):
                message = f"the words have no {HEADING_ROLE[self._table.rows]}"
                self._draft.faults.append(Fault(row.line, message, row=row.text()))
                del self._entries[first:]
            elif self._are_sets and is_down:
                pass  # A meaning has as many rows as it has sets.
            elif not own:
                self._note(
                    row, "filled down", f"The row has no heading, and takes {name!r} from above."
                )
            elif first_line.setdefault(own, row.line) != row.line and not repeated:
                message = f"{own!r} heads line {first_line[own]} too. Rename one if they are two."
                self._note(row, "heading again", message)
            self._describe(name, details, is_language=not is_down)

    def _headed_rows(
        self, heading: int, columns: list[WordColumn]
    ) -> Iterator[tuple[Row, str, dict[str, str]]]:
        """Each row with its own heading, if any, and the cells that are kept with that."""
        names = distinct(self.names)
        kept = {names[i]: i for i, role in enumerate(self._roles) if role in (KEPT, "")}
        kept |= {role: self._roles.index(role) for role in _CODES if role in self._roles}
        glosses = (
            [c.gloss for c in columns if c.gloss is not None] if self.by_glosses else [heading]
        )
        headings: Sequence[Heading] = [
            Heading(
                next(filter(None, (clean(row.cells[i]) for i in glosses)), ""),
                {name: text for name, i in kept.items() if (text := row.cells[i].strip())},
                sum(bool(row.cells[column.at]) for column in columns),
                row.line in self._label_rows or any(c.labels is not None for c in columns),
            )
            for row in self._rows
        ]
        if self.by_glosses or (self._are_sets and self._table.rows == "meanings"):
            yield from (
                (x, own.name, dict(own.details))
                for x, own in zip(self._rows, headings, strict=True)
            )
            return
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

    def _add_words(
        self, row: Row, heading: str, column: WordColumn, above: list[str] | None
    ) -> None:
        """Add a cell's words, unless they stand just above."""
        cell, ipa = row.cells[column.at], "" if column.ipa is None else row.cells[column.ipa]
        name = (column.owner or column).name
        kept = {
            header: text for header, i in column.notes.items() if (text := row.cells[i].strip())
        }
        forms, sounds = variants(cell), variants(ipa) if ipa else []
        if not forms and not sounds:
            self.gaps += not column.owner
            has_label = not self._are_sets and labels.word_claims(
                self._labels.of(row, column, heading)
            )
            other = next((repr(text) for text in kept.values() if not is_missing(text)), "")
            if has_label or other or is_spreadsheet_error(cell):
                what = other or cell.strip() or "a label"
                self._note(row, "missing", f"Skipped: {name} has {what} but no word.")
            return
        if above and above[column.at] == cell and cell:
            return
        label = self._labels.of(row, column, "" if self.by_glosses else heading)
        if self.by_glosses and column.gloss is not None:
            heading = clean(row.cells[column.gloss]) or heading
            kept = {x: text for x, text in kept.items() if column.notes[x] != column.gloss}
        if len(sounds) != len(forms) > 0:
            sounds = [ipa.strip() * (len(forms) == 1)] * len(forms)
        forms = forms or [""] * len(sounds)
        shares = labels.share_out(label, len(forms))
        if (
            len(forms) > 1
            and not self._are_sets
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
                loan=column.loan is not None and is_loan(row.cells[column.loan]),
                extra=dict(kept),
                label=share,
                row=(*written, cell),
            )
            if ipa.strip() and not sound:
                entry.extra["IPA"] = ipa  # Nothing says which of the forms it is for.
            self._entries.append(entry)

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
