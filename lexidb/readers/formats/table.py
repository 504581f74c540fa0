"""Any other text file or workbook: tables, read by a layout that is given or found."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lexidb.lexicon.columns import objects
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.names import name_key
from lexidb.lexicon.records import UNUSED, Note
from lexidb.readers import labels
from lexidb.readers.cells import REFERENCE, clean
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entries.naming import named
from lexidb.readers.entry import Entries, each, either, filled, places
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout import writing
from lexidb.readers.layout.model import CellConventions, Layout
from lexidb.readers.layout.refusal import describe
from lexidb.readers.layout.tables import find_layout
from lexidb.readers.sheets import read_grids
from lexidb.readers.source import Source
from lexidb.readers.tables import long, unused, wide


def recognises(source: Source) -> bool:
    return True


def read(source: Source) -> ReadFile:
    return read_tables(source, read_grids(source), source.layout)


def read_tables(
    source: Source, grids: Sequence[Worksheet], known: Layout, name: str = ""
) -> ReadFile:
    """`name` is that of a format which has tables inside."""
    layout = find_layout(source.name, grids, source.options, known)
    shape = "long" if layout.tables[0].rows == "words" else "wide"
    draft = Draft(source, name or f"{shape} table")
    by_name = {grid.name: grid for grid in grids}
    parts = []
    for table in layout.tables:
        grid = by_name[table.sheet]
        draft.assumptions += [*grid.assumptions, *describe(table)]
        first = len(draft.notes)
        _read_comments(draft, grid)
        if table.rows == "words":
            own = long.read(draft, grid, table)
        else:
            own = wide.read(draft, grid, table, by_name.get(table.label_sheet or "/"))
        if layout.tables[1:]:
            own = replace(own, row=objects((grid.name, *row) for row in own.row))
            draft.notes[first:] = [
                replace(x, message=f"{x.message} (Sheet {grid.name})") for x in draft.notes[first:]
            ]
        parts.append(own)
    entries = sum(parts[1:], parts[0])
    if layout.skip_sheets:
        skipped = ", ".join(map(repr, layout.skip_sheets))
        draft.assumptions.append(f"These sheets are not read: {skipped} (see --sheet, --append).")
        if not any(entries.label) and not any(entries.morpheme_claims):
            draft.notes += unused.in_other_sheets([by_name[name] for name in layout.skip_sheets])
    cells = _find_cells(draft, entries, layout.cells)
    draft.layout = replace(layout, cells=cells)
    return draft.finish(named(_with_claims(_words(draft, entries, cells), cells), draft))


def _read_comments(draft: Draft, grid: Worksheet) -> None:
    draft.notes += grid.notes
    for row in grid.comments:
        if row.text().startswith("@citation:"):
            draft.citation = clean(", ".join(filter(None, row.cells)).partition(":")[2])
        elif row.filled() > 1 and row.line > grid.rows[0].line:
            draft.notes.append(Note(row.line, "comment", "Skipped: a comment.", row.text()))


def _find_cells(draft: Draft, entries: Entries, known: CellConventions | None) -> CellConventions:
    """What is known holds, but further placeholders may have come into the file."""
    if known is None:
        place = "apart" if any(entries.label) else writing.find_labels_in_cells(entries)
        zero = writing.find_zero(entries, draft.word_labels.is_usual)
        known = CellConventions(labels=place, zero=zero)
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
    elif zeros := places(entries.label == "0"):
        message = f"The label 0 is read as unjudged, in {len(zeros):,} word(s)."
        if draft.word_labels.is_usual and not writing.starts_from_zero(entries):
            draft.assumptions.append(message)
        else:
            cure = f"If it names a set, {unused.BY_LAYOUT}"
            draft.notes.append(entries.note(zeros[0], UNUSED, f"{message} {cure}"))
    return cells


def _words(draft: Draft, entries: Entries, cells: CellConventions) -> Entries:
    """Without the entries that only stand for a missing word, or point to another."""
    missing = set(map(str.casefold, cells.missing))
    meanings = set(map(name_key, set(entries.meaning)))

    def objection(cell: str) -> tuple[str, str] | None:
        if (text := cell.strip()).casefold() in missing:
            return "missing", f"Skipped: {text!r} stands for a missing word."
        if (found := REFERENCE.fullmatch(text)) and _refers(found, meanings):
            return "cross-reference", f"Skipped: {text!r} points elsewhere. Type the word itself."
        return None

    why, uncut = np.full(len(entries), None), ~filled(entries.tokens)
    why[uncut] = each(objection, either(entries.form[uncut], entries.ipa[uncut]))
    draft.notes += (entries.note(at, *why[at]) for at in places(why))
    return entries[~filled(why)] if any(why) else entries


def _refers(found: re.Match[str], meanings: set[str]) -> bool:
    if not found["other"]:
        return True
    other = name_key(found["other"])
    is_place = other in ("above", "below") or other.removeprefix("no.").strip("#").isdecimal()
    return is_place or not meanings.isdisjoint((other, f"to{other}", f"the{other}"))


def _with_claims(entries: Entries, cells: CellConventions) -> Entries:
    forms, label = entries.form.copy(), entries.label.copy()
    for at, text in enumerate(either(forms, entries.ipa) if cells.labels != "apart" else ()):
        if found := writing.LABEL_IN_CELL[cells.labels].fullmatch(text.strip()):
            forms[at], label[at] = found["form"], found["label"]
    claims = each(partial(labels.word_claims, zero_is_a_set=cells.zero == "set"), label)
    if cells.negative == "lone loan":
        lone = filled(each(lambda own: any(claim.is_loan for claim in own), claims))
        claims[lone] = objects([()])
        entries = replace(entries, loan=entries.loan | lone, judged=lone)
    return replace(entries, form=forms, claims=claims)
