"""Any other text file or workbook: tables, read by a layout that is given or found."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lexidb.lexicon.names import name_key
from lexidb.lexicon.records import UNUSED, Note, WordList
from lexidb.readers import labels
from lexidb.readers.cells import REFERENCE, clean
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entry import Entry
from lexidb.readers.grid import Grid
from lexidb.readers.layout import writing
from lexidb.readers.layout.model import Cells, Layout
from lexidb.readers.layout.refusal import describe
from lexidb.readers.layout.tables import find_layout
from lexidb.readers.sheets import read_grids
from lexidb.readers.source import Source
from lexidb.readers.tables import long, unused, wide

OPTIONS = ("sheet", "language", "columns", "no_meanings", "ignore", "reading")


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> WordList:
    return read_tables(source, read_grids(source), source.layout)


def read_tables(source: Source, grids: Sequence[Grid], known: Layout, name: str = "") -> WordList:
    """`name` is that of a format which has tables inside."""
    layout = find_layout(source.name, grids, source.options, known)
    shape = "long" if layout.tables[0].rows == "words" else "wide"
    draft = Draft(source, name or f"{shape} table")
    by_name = {grid.name: grid for grid in grids}
    for table in layout.tables:
        grid = by_name[table.sheet]
        draft.assumptions += [*grid.assumptions, *describe(table)]
        notes, entries = len(draft.notes), len(draft.entries)
        _read_comments(draft, grid)
        if table.rows == "words":
            long.read(draft, grid, table)
        else:
            wide.read(draft, grid, table, by_name.get(table.label_sheet or "/"))
        if layout.tables[1:]:
            _name_sheet(grid.name, draft.notes, notes, draft.entries[entries:])
    if layout.skip_sheets:
        skipped = ", ".join(map(repr, layout.skip_sheets))
        draft.assumptions.append(f"These sheets are not read: {skipped} (see --sheet, --append).")
        if not any(entry.label or entry.morpheme_claims for entry in draft.entries):
            draft.notes += unused.in_other_sheets([by_name[name] for name in layout.skip_sheets])
    cells = _find_cells(draft, layout.cells)
    draft.entries = list(_read_cells(draft, cells))
    draft.layout = replace(layout, cells=cells)
    draft.give_ids()
    draft.unify_names()
    return draft.finish()


def _read_comments(draft: Draft, grid: Grid) -> None:
    draft.notes += grid.notes
    for row in grid.comments:
        if row.text().startswith("@citation:"):
            draft.citation = clean(", ".join(filter(None, row.cells)).partition(":")[2])
        elif row.filled() > 1 and row.line > grid.rows[0].line:
            draft.notes.append(Note(row.line, "comment", "Skipped: a comment.", row.text()))


def _name_sheet(sheet: str, notes: list[Note], first: int, entries: Sequence[Entry]) -> None:
    notes[first:] = [
        replace(note, message=f"{note.message} (Sheet {sheet})") for note in notes[first:]
    ]
    for entry in entries:
        entry.row = (sheet, *entry.row)


def _find_cells(draft: Draft, known: Cells | None) -> Cells:
    """What is known holds, but further placeholders may have come into the file."""
    entries = draft.entries
    if known is None:
        has_labels = any(entry.label for entry in entries)
        place = "apart" if has_labels else writing.find_labels_in_cells(entries)
        zero = writing.find_zero(entries, draft.word_labels.is_usual)
        known = Cells(labels=place, zero=zero)
    found = [text for text in writing.find_placeholders(entries) if text not in known.words]
    cells = replace(known, missing=tuple(dict.fromkeys([*known.missing, *found])))
    if cells.missing:
        shown = ", ".join(map(repr, cells.missing))
        draft.assumptions.append(
            f"These stand for missing words, in meaning after meaning: {shown}."
        )
    if cells.labels != "apart":
        draft.assumptions.append(f"Each word has its cognate label {cells.labels} it.")
    if cells.zero == "set":
        draft.assumptions.append("The label 0 names a cognate set, as the other labels do.")
    elif zeros := [entry for entry in entries if entry.label == "0"]:
        message = f"The label 0 is read as unjudged, in {len(zeros):,} word(s)."
        if draft.word_labels.is_usual and not writing.starts_from_zero(entries):
            draft.assumptions.append(message)
        else:
            cure = f"If it names a set, {unused.BY_LAYOUT}"
            draft.notes.append(Note(zeros[0].line, UNUSED, f"{message} {cure}", zeros[0].quoted()))
    return cells


def _read_cells(draft: Draft, cells: Cells) -> Iterator[Entry]:
    """The entries that are words, with their labels read."""
    missing = set(map(str.casefold, cells.missing))
    meanings = {name_key(name) for name in {entry.meaning for entry in draft.entries}}
    for entry in draft.entries:
        text = (entry.form or entry.ipa).strip()
        if missing and text.casefold() in missing and not entry.tokens:
            draft.skip(entry, "missing", f"{text!r} stands for a missing word")
        elif not entry.tokens and (found := REFERENCE.fullmatch(text)) and _refers(found, meanings):
            draft.skip(entry, "cross-reference", f"{text!r} points elsewhere. Type the word itself")
        else:
            if cells.labels != "apart" and (
                m := writing.LABEL_IN_CELL[cells.labels].fullmatch(text)
            ):
                entry.form, entry.label = m["form"], m["label"]
            if entry.label:
                _read_label(entry, cells)
            yield entry


def _refers(found: re.Match[str], meanings: set[str]) -> bool:
    if not found["other"]:
        return True
    other = name_key(found["other"])
    is_place = other in ("above", "below") or other.removeprefix("no.").strip("#").isdecimal()
    return is_place or not meanings.isdisjoint((other, f"to{other}", f"the{other}"))


def _read_label(entry: Entry, cells: Cells) -> None:
    entry.claims = labels.word_claims(entry.label, cells.zero == "set")
    if cells.negative == "lone loan" and any(claim.is_loan for claim in entry.claims):
        entry.claims, entry.loan, entry.alone = (), True, True
