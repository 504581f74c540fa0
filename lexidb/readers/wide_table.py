"""Sheets with a row for each meaning and a column for each language, or the other way round."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lexidb.errors import LexidbError
from lexidb.readers import labels
from lexidb.readers.cells import clean, is_missing, is_spreadsheet_error, variants
from lexidb.readers.delimited import Row
from lexidb.readers.draft import Draft, LabelColumn
from lexidb.readers.entry import Entry
from lexidb.readers.faults import Fault
from lexidb.readers.headers import distinct, key
from lexidb.readers.source import Source
from lexidb.readers.table import Table
from lexidb.records import Language, Meaning, Note, WordList

_NO_LANGUAGE = re.compile(
    "|id|no|nr|num|number|rank|index|notes?|comments?|remarks?|sources?|references?|pos"
    "|partofspeech|category|domain|semanticfield|definition|concept|meaning|concepticon.*|.*gloss"
    "|glottocode|glottolog|iso|isocode|family|subgroup|latitude|longitude"
)
_NUMBER = re.compile(r"[\d\s.,-]*")


@dataclass
class _Layout:
    heading: int
    """The column that says what each row is."""
    words: dict[int, int | None]
    """The columns of words, each with its column of labels."""
    others: list[int]
    transposed: bool


def read(source: Source, table: Table) -> WordList:
    draft = table.draft(source, "wide table")
    draft.word_labels = LabelColumn("the # columns", True)
    layout = _layout(draft, table)
    names = distinct(table.header)
    heading = ""
    for row in table.rows:
        own = clean(row.cells[layout.heading])
        heading = own or heading
        if not _add_row(draft, table.header, layout, row, heading):
            draft.notes.append(Note(row.line, "missing", "Skipped: no words.", row.text()))
        elif not heading:
            draft.faults.append(Fault(row.line, "the words have no meaning"))
        elif not own:
            message = f"The row has no heading, and takes {heading!r} from above."
            draft.notes.append(Note(row.line, "filled down", message, row.text()))
        else:
            _describe(draft, layout, own, {names[i]: row.cells[i].strip() for i in layout.others})
    draft.unify_names()
    return draft.finish()


def _layout(draft: Draft, table: Table) -> _Layout:
    header, roles = table.header, table.roles
    columns = list(zip(*(row.cells for row in table.rows), strict=True))
    if not columns:
        return _Layout(0, {}, [], False)
    wordy = [i for i, cells in enumerate(columns) if not all(map(_NUMBER.fullmatch, cells))]
    transposed = "language" in roles and "meaning" not in roles
    heading = roles.get(
        "language" if transposed else "meaning", roles.get("form", (wordy or [0])[0])
    )
    label_of = {key(name): i for i, name in enumerate(header) if name.endswith("#") and key(name)}
    words = {
        i: label_of.get(key(header[i]))
        for i in wordy
        if i != heading
        and not header[i].endswith("#")
        and not _NO_LANGUAGE.fullmatch(key(header[i]))
    }
    if only := draft.source.options.language:
        words = {i: column for i, column in words.items() if key(header[i]) == key(only)}
    _check_is_wide(draft.source, table, columns, heading, list(words))
    taken = {heading, *words, *words.values()}
    others = [i for i, cells in enumerate(columns) if i not in taken and "".join(cells).strip()]
    down, across = ("languages", "meaning") if transposed else ("meanings", "language")
    names = distinct(header)
    draft.assumptions.append(
        f"Column {names[heading]!r} holds the {down}; the others a {across} each."
    )
    if others:
        shown = ", ".join(repr(names[i]) for i in others)
        draft.assumptions.append(f"Not read as a {across}, but kept with the {down}: {shown}.")
    if empty := [
        repr(name) for i, name in enumerate(header) if name and i not in {*taken, *others}
    ]:
        draft.assumptions.append(f"Left out for being empty: {', '.join(empty)}.")
    return _Layout(heading, words, others, transposed)


def _check_is_wide(
    source: Source, table: Table, columns: Sequence[Sequence[str]], heading: int, words: list[int]
) -> None:
    """Refuse a long table with unknown headers, in which languages would be taken for words."""

    def repeats(column: int) -> bool:
        cells = [cell.strip() for cell in columns[column] if not is_missing(cell)]
        return len(cells) >= 4 and 2 * len(set(cells)) <= len(cells)

    forced = source.options.format == "wide"
    unnamed = not table.roles and len(words) == 1
    long = len(words) <= 8 and repeats(heading) and any(map(repeats, words))
    if not words or (not forced and (unnamed or long)):
        headers = ", ".join(repr(name[:40]) for name in table.header[:12])
        raise LexidbError(
            f"Cannot tell the columns of {source.name} from its headers: {headers}. Name them, as "
            "in --column language=HEADER --column meaning=HEADER --column form=HEADER. For one "
            "language's list give --language NAME; for a column a language, --format wide."
        )


def _add_row(draft: Draft, header: list[str], layout: _Layout, row: Row, heading: str) -> bool:
    """Add a row's words, and say whether it has any."""
    before = len(draft.entries)
    for column, label_column in layout.words.items():
        cell = row.cells[column]
        forms = variants(cell)
        claims = () if label_column is None else labels.word_claims(row.cells[label_column])
        if not forms and (claims or is_spreadsheet_error(cell)):
            message = f"Skipped: {header[column]} has {cell.strip() or 'a label'} but no word."
            draft.notes.append(Note(row.line, "missing", message, row.text()))
        if len(forms) > 1 and len(claims) not in (0, len(forms)):
            message = f"{cell.strip()!r} has {len(claims)} label(s): each of its forms takes them."
            draft.notes.append(Note(row.line, "shared label", message, row.text()))
        names = (heading, header[column]) if layout.transposed else (header[column], heading)
        for form, own in zip(forms, labels.share_out(claims, len(forms)), strict=True):
            source_id = str(len(draft.entries) + 1)
            entry = Entry(row.line, source_id, *names, form, raw=cell, claims=own)
            entry.row = (*names, cell)
            draft.entries.append(entry)
    return len(draft.entries) > before


def _describe(draft: Draft, layout: _Layout, name: str, cells: dict[str, str]) -> None:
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
