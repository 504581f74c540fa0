"""Sheets with a row for each meaning and a column for each language, or the other way round."""

from collections.abc import Iterator
from itertools import takewhile

from lexidb.readers import labels
from lexidb.readers.cells import clean, is_missing, is_spreadsheet_error, variants
from lexidb.readers.delimited import Row
from lexidb.readers.draft import Draft, LabelColumn
from lexidb.readers.entry import Entry
from lexidb.readers.faults import Fault
from lexidb.readers.headers import distinct, key
from lexidb.readers.source import Source
from lexidb.readers.table import Table
from lexidb.readers.wide_layout import Layout, find_layout, is_detail
from lexidb.records import Language, Meaning, Note, WordList


def read(source: Source, table: Table) -> WordList:
    draft = table.draft(source, "wide table")
    draft.word_labels = LabelColumn("the # columns", True)
    layout = find_layout(source, table)
    names = distinct(table.header)
    rows = table.rows[_read_details(draft, table, layout) :]
    draft.assumptions += _explain(layout, table, names)
    heading, above = "", [""] * len(names)
    first_line: dict[str, int] = {}
    for row in rows:
        own = clean(row.cells[layout.heading])
        # A word whose cell is merged over the rows of its meaning is one word.
        repeated = above if own in ("", heading) else None
        heading, above = own or heading, row.cells
        if not _add_row(draft, table.header, layout, row, heading, repeated):
            draft.notes.append(Note(row.line, "missing", "Skipped: no new words.", row.text()))
        elif not heading:
            message = "the words have no meaning (if they are a second header, start it with #)"
            draft.faults.append(Fault(row.line, message))
        elif not own:
            message = f"The row has no heading, and takes {heading!r} from above."
            draft.notes.append(Note(row.line, "filled down", message, row.text()))
        elif first_line.setdefault(own, row.line) != row.line and not repeated:
            message = f"{own!r} heads line {first_line[own]} too. Rename one if they are two."
            draft.notes.append(Note(row.line, "heading again", message, row.text()))
        _describe(draft, layout, heading, {names[i]: row.cells[i].strip() for i in layout.others})
    draft.unify_names()
    return draft.finish()


def _read_details(draft: Draft, table: Table, layout: Layout) -> int:
    """Keep further header rows, such as Glottocode, with the languages. Returns their number."""

    def name(row: Row) -> str:
        return clean(row.cells[layout.heading])

    if layout.transposed:
        return 0
    rows = list(takewhile(lambda row: name(row) and is_detail(name(row)), table.rows))
    for column in layout.words:
        extra = {name(row): cell for row in rows if (cell := row.cells[column].strip())}
        code = {key(header): cell for header, cell in extra.items()}.get("glottocode")
        draft.languages[table.header[column]] = Language(table.header[column], code, extra)
    for row in rows:
        message = f"{name(row)!r} is no meaning: the row is kept with the languages."
        draft.notes.append(Note(row.line, "second header", message, row.text()))
    return len(rows)


def _explain(layout: Layout, table: Table, names: list[str]) -> Iterator[str]:
    down, across = ("languages", "meaning") if layout.transposed else ("meanings", "language")
    yield f"Column {names[layout.heading]!r} holds the {down}; the others a {across} each."
    if layout.others:
        shown = ", ".join(repr(names[i]) for i in layout.others)
        yield f"Not read as a {across}, but kept with the {down}: {shown}."
    seen = {layout.heading, *layout.words, *layout.words.values(), *layout.others}
    if empty := [repr(name) for i, name in enumerate(table.header) if name and i not in seen]:
        yield f"Left out for being empty: {', '.join(empty)}."
    if gaps := sum(is_missing(row.cells[i]) for row in table.rows for i in layout.words):
        yield f"Blank cells, ? and - mean that a word is missing: {gaps:,} in all."


def _add_row(
    draft: Draft,
    header: list[str],
    layout: Layout,
    row: Row,
    heading: str,
    above: list[str] | None,
) -> bool:
    """Add a row's words, other than those that stand just above; and say whether it has any."""
    before = len(draft.entries)
    for column, label_column in layout.words.items():
        cell = row.cells[column]
        label = "" if label_column is None else row.cells[label_column]
        forms = variants(cell)
        if not forms and (labels.word_claims(label) or is_spreadsheet_error(cell)):
            message = f"Skipped: {header[column]} has {cell.strip() or 'a label'} but no word."
            draft.notes.append(Note(row.line, "missing", message, row.text()))
        if not forms or (above and above[column] == cell):
            continue
        shares = labels.share_out(label, len(forms))
        if len(forms) > 1 and shares[0] and len(labels.split_labels(label)) != len(forms):
            message = f"Each form in {cell.strip()!r} takes the label {label.strip()}."
            draft.notes.append(Note(row.line, "shared label", message, row.text()))
        names = (heading, header[column]) if layout.transposed else (header[column], heading)
        for form, claims in zip(forms, shares, strict=True):
            source_id = str(len(draft.entries) + 1)
            entry = Entry(row.line, source_id, *names, form, raw=cell, claims=claims)
            entry.row = (*names, cell)
            draft.entries.append(entry)
    return len(draft.entries) > before


def _describe(draft: Draft, layout: Layout, name: str, cells: dict[str, str]) -> None:
    """Keep a row's other cells with its meaning or language."""
    extra = {header: cell for header, cell in cells.items() if cell}
    known = {key(header): cell for header, cell in extra.items()}
    if layout.transposed:
        draft.languages.setdefault(name, Language(name, known.get("glottocode"), extra))
        return
    meaning = draft.meanings.setdefault(name, Meaning(name, known.get("concepticonid"), extra))
    for header, cell in extra.items():
        if meaning.extra.setdefault(header, cell) != cell:
            meaning.extra[header] += f"; {cell}"
