"""Sheets with a row for each meaning and a column for each language, or the other way round."""

import re
from collections.abc import Iterator, Sequence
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
    "|notes?|comments?|remarks?|sources?|references?|pos|partofspeech|category|domain|semanticfield"
    "|definition|concept|meaning|concepticon.*|.*gloss|glottocode|glottolog|iso|isocode|family"
    "|subgroup"
)
_NUMBERING = ("id", "no", "nr", "num", "number")  # The first two are also codes of languages.
_NUMBER = re.compile(r"[\d\s.,?-]*")
_LABELS = re.compile(r"(.+?)(?:\s*#|[\s_](?:cogid|cognacy|cognates?(?:[\s_](?:class|set))?))", re.I)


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
    layout = _layout(source, table)
    names = distinct(table.header)
    draft.assumptions += _explain(layout, table, names)
    heading, above = "", [""] * len(names)
    for row in table.rows:
        own = clean(row.cells[layout.heading])
        # A word whose cell is merged over the rows of its meaning is one word.
        repeated = above if own in ("", heading) else None
        heading, above = own or heading, row.cells
        if not _add_row(draft, table.header, layout, row, heading, repeated):
            draft.notes.append(Note(row.line, "missing", "Skipped: no new words.", row.text()))
        elif not heading:
            draft.faults.append(Fault(row.line, "the words have no meaning"))
        elif not own:
            message = f"The row has no heading, and takes {heading!r} from above."
            draft.notes.append(Note(row.line, "filled down", message, row.text()))
        _describe(draft, layout, heading, {names[i]: row.cells[i].strip() for i in layout.others})
    draft.unify_names()
    return draft.finish()


def _layout(source: Source, table: Table) -> _Layout:
    header, roles = table.header, table.roles
    columns = list(zip(*(row.cells for row in table.rows), strict=True))
    if not columns:
        return _Layout(0, {}, [], False)
    wordy = [i for i, cells in enumerate(columns) if _holds_words(header[i], cells)]
    transposed = "language" in roles and "meaning" not in roles
    first = roles.get("form", wordy[0] if wordy else 0)
    heading = roles.get("language" if transposed else "meaning", first)
    label_of = {key(m[1]): i for i, name in enumerate(header) if (m := _LABELS.fullmatch(name))}
    only = key(source.options.language or "")
    words = {
        i: label_of.get(name)
        for i, name in ((i, key(header[i])) for i in wordy)
        if i not in (heading, *label_of.values())
        and (name == only if only else not _NO_LANGUAGE.fullmatch(name))
    }
    _check_is_wide(source, table, columns, heading, list(words))
    taken = {heading, *words, *words.values()}
    others = [i for i, cells in enumerate(columns) if i not in taken and "".join(cells).strip()]
    return _Layout(heading, words, others, transposed)


def _holds_words(header: str, cells: Sequence[str]) -> bool:
    if key(header) in _NUMBERING and any(map(str.isdigit, "".join(cells))):
        return False
    return not all(map(_NUMBER.fullmatch, cells))


def _explain(layout: _Layout, table: Table, names: list[str]) -> Iterator[str]:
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


def _check_is_wide(
    source: Source, table: Table, columns: Sequence[Sequence[str]], heading: int, words: list[int]
) -> None:
    """Refuse a long table with unknown headers, in which languages would be taken for words."""

    def repeats(column: int) -> bool:
        cells = [cell.strip() for cell in columns[column] if not is_missing(cell)]
        return len(cells) >= 4 and 2 * len(set(cells)) <= len(cells)

    forced = source.options.format == "wide" or source.options.language
    unnamed = not table.roles and len(words) == 1
    long = len(words) <= 8 and repeats(heading) and any(map(repeats, words))
    if not words or (not forced and (unnamed or long)):
        headers = ", ".join(repr(name[:40]) for name in table.header[:12])
        raise LexidbError(
            f"Cannot tell the columns of {source.name} from its headers: {headers}. Name them, as "
            "in --column language=HEADER --column meaning=HEADER --column form=HEADER. For one "
            "language's list give --language NAME; for a column a language, --format wide."
        )


def _add_row(
    draft: Draft,
    header: list[str],
    layout: _Layout,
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
