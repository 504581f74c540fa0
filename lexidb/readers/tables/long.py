"""Tables with a row for each word: LingPy's, EDICTOR's, and any spreadsheet like them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from lexidb.errors import BadFile, NeedsOption, option
from lexidb.lexicon.columns import Flags, Objects, objects
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Language, Meaning, Note
from lexidb.lexicon.stamps import HEADER
from lexidb.readers import labels
from lexidb.readers.cells import clean, is_loan, is_missing, is_yes, variants
from lexidb.readers.delimited import Row
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entries.sets import LabelColumn
from lexidb.readers.entry import Entries, cells_by_header, each, either, filled, places
from lexidb.readers.faults import Fault
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.blocks import repeats
from lexidb.readers.layout.filled_down import filled_down, title_column, titles
from lexidb.readers.layout.headers import ROLES, WORD_ROLES, distinct, usual_role
from lexidb.readers.layout.model import IGNORE, SHEET, TITLES, SheetLayout
from lexidb.readers.tables import unused

_GLOBAL_LABELS = ("cogid", "cognatesetid", "cogids", "partialids")


def read(draft: Draft, grid: Worksheet, table: SheetLayout) -> Entries:
    at = next((i for i, row in enumerate(grid.rows) if row.line == table.header), None)
    header = [""] * grid.width if at is None else list(map(clean, grid.rows[at].cells))
    by_column = table.roles(header)
    roles = {role: i for i, role in reversed(list(enumerate(by_column))) if role in ROLES}
    names = distinct(header)
    rows = _rows_of_words(draft, grid, table, at)
    draft.word_labels = _label_column(names, roles.get("cognates"))
    draft.morpheme_labels = _label_column(names, roles.get("partial"))
    kept = [name if role != IGNORE else "" for name, role in zip(names, by_column, strict=True)]
    blank = np.full(len(rows), "", object)
    columns = list(map(objects, zip(*(row.cells for row in rows), strict=True)))
    columns = columns or [blank] * grid.width
    cells = {role: columns[roles[role]] if role in roles else blank for role in ROLES}
    for role in ("language", "meaning"):
        cells[role] = objects(_names(draft, grid, table, rows, role, cells[role], role in roles))
    extra = cells_by_header(len(rows), _other_columns(kept, columns, roles))
    for row, label in enumerate(cells["cognates"]):
        if "!" in label:
            extra[row][names[roles["cognates"]]] = label  # The sets do not keep the mark.
    entries = _entries(rows, cells, extra)
    if not (placed := _placed(draft, entries, rows)).all():
        entries, cells = entries[placed], {role: own[placed] for role, own in cells.items()}
    entries = _with_codes(draft, entries, cells, is_export=HEADER in kept)
    donors = Counter(text.strip() for text in cells["loan"][entries.loan] if not is_yes(text))
    # A bare list of meanings and forms is one column of a wide sheet, and is split like one.
    if not roles.keys() & {"id", "language", "segments"} and not {"form", "ipa"} <= roles.keys():
        entries = _with_synonyms(entries)
    _note_unnamed_cells(draft, header, rows, roles)
    draft.notes += unused.in_long_table(Row(table.header, header), by_column, rows, entries)
    if donors:
        shown = ", ".join(repr(text) for text, _ in donors.most_common(12))
        draft.assumptions.append(f"In {names[roles['loan']]}, these mark loans: {shown}.")
    if "language" in roles and (language := draft.source.options.language or ""):
        draft.assumptions.append(f"Only rows that name no language are {language}.")
    return entries


def _rows_of_words(draft: Draft, grid: Worksheet, table: SheetLayout, at: int | None) -> list[Row]:
    """Of the other rows, each is noted or is a fault."""
    named = titles(grid.rows) if TITLES in table.columns else {}
    first = 0 if at is None else at + 1 + table.subheaders
    header = [] if at is None else grid.rows[at].cells
    width = grid.width if at is None else grid.lengths.get(table.header, grid.width)
    # Only a row that begins like the header can be the header again.
    alike = [
        {x for x in {row.cells[i] for row in grid.rows} if _folded(x) == _folded(header[i])}
        for i in ((0, 1) if header[1:] else ())
    ]
    rows, is_narrow = [], width < grid.width
    for position, row in enumerate(grid.rows):
        if position == at or (named and row.line in named):
            continue
        if position < first:
            where = "above" if row.line < table.header else "part of"
            draft.notes.append(Note(row.line, "title", f"Skipped: {where} the header.", row.text()))
        elif (
            alike
            and (row.cells[0] in alike[0] or row.cells[1] in alike[1])
            and repeats(row, Row(0, header))
        ):
            draft.notes.append(Note(row.line, "title", "Skipped: the header again.", row.text()))
        elif is_narrow and "".join(row.cells[width:]).strip():
            length = grid.lengths.get(row.line, grid.width)
            draft.faults.append(
                Fault(row.line, f"{length} cells for {width} headers", row=row.text())
            )
        else:
            rows.append(row)
    return rows


def _folded(cell: str) -> str:
    return cell.strip().casefold()


def _names(
    draft: Draft,
    grid: Worksheet,
    table: SheetLayout,
    rows: list[Row],
    role: str,
    cells: Objects,
    has_column: bool,
) -> Sequence[str]:
    """Each row's language or meaning."""
    options = draft.source.options
    given = clean(options.language or "") if role == "language" else ""
    if table.columns.get(SHEET) == role:
        return [clean(grid.name)] * len(rows)
    if table.columns.get(TITLES) == role:
        return title_column(grid.rows, rows)
    names = list(map(clean, cells))
    if given or not has_column or (role == "meaning" and options.no_meanings):
        return [name or given for name in names]
    if (whole := filled_down(names)) is not names:
        draft.assumptions.append(f"A row with no {role} takes the one above it.")
    return whole


def _other_columns(
    names: list[str], columns: list[Objects], roles: dict[str, int]
) -> Iterator[tuple[str, Objects, Iterator[str]]]:
    word = next(role for role in WORD_ROLES if role in roles)
    taken = {roles.get(x) for x in ("id", "language", "meaning", "segments", "cognates", word)}
    if word == "form" and "segments" not in roles:
        taken.add(roles.get("ipa"))  # It is the text of the phonetic form.
    for at, name in enumerate(names):
        if name and at not in taken:
            yield name, columns[at], map(str.strip, columns[at])


def _entries(rows: list[Row], cells: Mapping[str, Objects], extra: Objects) -> Entries:
    return Entries.of_some(
        line=[row.line for row in rows],
        source_id=map(str.strip, cells["id"]),
        language=cells["language"],
        meaning=cells["meaning"],
        form=cells["form"],
        ipa=cells["ipa"],
        tokens=cells["segments"],
        loan=each(is_loan, cells["loan"]),
        label=map(str.strip, cells["cognates"]),
        morpheme_claims=each(labels.morpheme_claims, cells["partial"]),
        morphemes=each(lambda cell: len(labels.morpheme_labels(cell)), cells["partial"]),
        extra=extra,
        row=[row.cells for row in rows],
    )


def _placed(draft: Draft, entries: Entries, rows: list[Row]) -> Flags:
    """Which rows have a language and a meaning. Each of the others is noted or is a fault."""
    placed = filled(entries.language) & (filled(entries.meaning) | draft.source.options.no_meanings)
    for at in places(~placed):
        row, has_language = rows[at], bool(entries.language[at])
        if row.filled() == 1 or is_missing(entries.form[at] + entries.ipa[at] + entries.tokens[at]):
            draft.notes.append(Note(row.line, "missing", "Skipped: no word.", row.text()))
        else:
            lacking = f"meaning (see {option('no_meanings')})" if has_language else "language"
            message, error = f"the word has no {lacking}", NeedsOption if has_language else BadFile
            draft.faults.append(Fault(row.line, message, error, row.text()))
    return placed


def _with_codes(
    draft: Draft, entries: Entries, cells: Mapping[str, Objects], is_export: bool
) -> Entries:
    """Each name has the code that most of its rows give it."""
    for (name, code), _ in _codes(entries.language, cells["glottocode"]).most_common():
        draft.languages.setdefault(name, Language(name, code))
    concepts = _codes(entries.meaning, cells["concepticon"], "0")
    if is_export:  # A row that is given another meaning keeps its old code.
        for (name, code), _ in concepts.most_common():
            draft.meanings.setdefault(name, Meaning(name, code))
        return entries
    meanings = entries.meaning.copy()
    for name, code in concepts:
        first = draft.meanings.setdefault(name, Meaning(name, code))
        if first.code != code:  # One name for two concepts, as `fly` may be, is two meanings.
            own = (entries.meaning == name) & (each(str.strip, cells["concepticon"]) == code)
            meanings[own] = new = f"{name} ({code})"
            if new not in draft.meanings:
                draft.meanings[new] = Meaning(new, code)
                message = (
                    f"{name!r} has the Concepticon IDs {first.code} and {code}, so the "
                    f"second is a meaning of its own, {new!r}."
                )
                draft.notes.append(Note(int(entries.line[own][0]), "same name", message))
    return replace(entries, meaning=meanings)


def _codes(names: Objects, cells: Objects, padding: str = "") -> Counter[tuple[str, str]]:
    given = filled(cells)
    uses = Counter(zip(names[given], map(str.strip, cells[given]), strict=True))
    return Counter({x: n for x, n in uses.items() if x[1].strip(padding) and not is_missing(x[1])})


def _with_synonyms(entries: Entries) -> Entries:
    """A word for each form of a cell that has several."""
    cells = either(entries.form, entries.ipa)
    forms = [own if own[1:] else [x] for x, own in zip(cells, each(variants, cells), strict=True)]
    counts = np.array(list(map(len, forms)), np.int64)
    rows, parts = np.repeat(np.arange(len(forms)), counts), objects(chain.from_iterable(forms))
    shares = map(labels.share_out, entries.label, counts.tolist())
    entries = entries[rows]
    return replace(
        entries,
        form=np.where(filled(entries.form), parts, entries.form),
        ipa=np.where(filled(entries.ipa), parts, entries.ipa),
        raw=np.where(counts[rows] > 1, cells[rows], entries.raw),
        label=objects(chain.from_iterable(shares)),
    )


def _label_column(names: list[str], column: int | None) -> LabelColumn:
    name = "" if column is None else names[column]
    restarts = None if header_key(name) in _GLOBAL_LABELS else True
    return LabelColumn(name, restarts, is_usual=usual_role(name) is not None)


def _note_unnamed_cells(
    draft: Draft, header: list[str], rows: list[Row], roles: dict[str, int]
) -> None:
    """Cells past the last header may have been pushed there by a stray separator."""
    named = max((i for i, name in enumerate(header, 1) if name), default=len(header))
    named = max(named, max(roles.values()) + 1)
    for row in rows if named < len(header) else ():
        if "".join(row.cells[named:]).strip():
            message = "A cell stands past the last header. It is kept; check that none has slipped."
            draft.notes.append(Note(row.line, "no header", message, row.text()))
