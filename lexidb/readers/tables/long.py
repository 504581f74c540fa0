"""Tables with a row for each word: LingPy's, EDICTOR's, and any spreadsheet like them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Language, Meaning, Note
from lexidb.lexicon.stamps import HEADER
from lexidb.readers import labels
from lexidb.readers.cells import clean, is_loan, is_missing, is_yes, variants
from lexidb.readers.delimited import Row
from lexidb.readers.entries.draft import Draft, LabelColumn
from lexidb.readers.entry import Entry
from lexidb.readers.faults import Fault
from lexidb.readers.grid import Grid
from lexidb.readers.layout.blocks import repeats
from lexidb.readers.layout.filled_down import filled_down, title_column, titles
from lexidb.readers.layout.headers import ROLES, WORD_ROLES, distinct, usual_role
from lexidb.readers.layout.model import IGNORE, SHEET, TITLES, Table
from lexidb.readers.tables import unused

_GLOBAL_LABELS = ("cogid", "cognatesetid", "cogids", "partialids")


def read(draft: Draft, grid: Grid, table: Table) -> None:
    at = next((i for i, row in enumerate(grid.rows) if row.line == table.header), None)
    header = [""] * grid.width if at is None else list(map(clean, grid.rows[at].cells))
    by_column = table.roles(header)
    roles = {role: i for i, role in reversed(list(enumerate(by_column))) if role in ROLES}
    names = distinct(header)
    rows = _rows_of_words(draft, grid, table, at)
    draft.word_labels = _label_column(names, roles.get("cognates"))
    draft.morpheme_labels = _label_column(names, roles.get("partial"))
    kept = [name if role != IGNORE else "" for name, role in zip(names, by_column, strict=True)]
    words = _Words(draft, kept, roles)
    languages, meanings = (
        _names(draft, grid, table, rows, roles, x) for x in ("language", "meaning")
    )
    first = len(draft.entries)
    for row, language, meaning in zip(rows, languages, meanings, strict=True):
        words.add(row, language, meaning)
    words.add_codes()
    _note_unnamed_cells(draft, header, rows, roles)
    top = Row(table.header, header)
    draft.notes += unused.in_long_table(top, by_column, rows, draft.entries[first:])
    if donors := [repr(text) for text, _ in words.donors.most_common(12)]:
        draft.assumptions.append(
            f"In {names[roles['loan']]}, these mark loans: {', '.join(donors)}."
        )
    if "language" in roles and (language := draft.source.options.language or ""):
        draft.assumptions.append(f"Only rows that name no language are {language}.")


def _rows_of_words(draft: Draft, grid: Grid, table: Table, at: int | None) -> list[Row]:
    """Of the other rows, each is noted or is a fault."""
    named = titles(grid.rows) if TITLES in table.columns else {}
    first = 0 if at is None else at + 1 + table.subheaders
    header = [] if at is None else grid.rows[at].cells
    width = grid.width if at is None else grid.lengths.get(table.header, grid.width)
    folded = [cell.strip().casefold() for cell in header]
    rows = []
    for position, row in enumerate(grid.rows):
        if position == at or row.line in named:
            continue
        if position < first:
            where = "above" if row.line < table.header else "part of"
            draft.notes.append(Note(row.line, "title", f"Skipped: {where} the header.", row.text()))
        elif folded[1:] and _is_again(row, Row(0, header), folded):
            draft.notes.append(Note(row.line, "title", "Skipped: the header again.", row.text()))
        elif width < grid.width and "".join(row.cells[width:]).strip():
            length = grid.lengths.get(row.line, grid.width)
            draft.faults.append(
                Fault(row.line, f"{length} cells for {width} headers", row=row.text())
            )
        else:
            rows.append(row)
    return rows


def _is_again(row: Row, header: Row, folded: list[str]) -> bool:
    """The first two cells are compared first, for speed."""
    first, second = (cell.strip().casefold() for cell in row.cells[:2])
    return (first == folded[0] or second == folded[1]) and repeats(row, header)


def _names(
    draft: Draft, grid: Grid, table: Table, rows: Sequence[Row], roles: dict[str, int], role: str
) -> list[str]:
    """Each row's language or meaning."""
    options = draft.source.options
    given = clean(options.language or "") if role == "language" else ""
    if table.columns.get(SHEET) == role:
        return [clean(grid.name)] * len(rows)
    if table.columns.get(TITLES) == role:
        return title_column(grid.rows, rows)
    if role not in roles:
        return [given] * len(rows)
    names = list(map(clean, map(itemgetter(roles[role]), (row.cells for row in rows))))
    if given or (role == "meaning" and options.no_meanings):
        return [name or given for name in names]
    if (whole := filled_down(names)) is not names:
        draft.assumptions.append(f"A row with no {role} takes the one above it.")
    return list(whole)


class _Words:
    def __init__(self, draft: Draft, names: list[str], roles: dict[str, int]) -> None:
        self._draft = draft
        self._no_meanings = draft.source.options.no_meanings
        self._pick = itemgetter(*(roles.get(role, -1) for role in ROLES))  # -1 is always empty.
        self._label_header = names[roles["cognates"]] if "cognates" in roles else ""
        word = next(role for role in WORD_ROLES if role in roles)
        taken = {roles.get(r) for r in ("id", "language", "meaning", "segments", "cognates", word)}
        if word == "form" and "segments" not in roles:
            taken.add(roles.get("ipa"))  # It is the text of the phonetic form.
        self._extra = [(name, i) for i, name in enumerate(names) if name and i not in taken]
        # A bare list of meanings and forms is one column of a wide sheet, and is split like one.
        self._splits = not roles.keys() & {"id", "language", "segments"} and not (
            {"form", "ipa"} <= roles.keys()
        )
        self._is_export = HEADER in names
        self._glottocodes: Counter[tuple[str, str]] = Counter()
        self._concepts: Counter[tuple[str, str]] = Counter()
        self.donors: Counter[str] = Counter()
        """Cells that mark loans otherwise than by a yes."""

    def add(self, row: Row, language: str, meaning: str) -> None:
        cells = [*row.cells, ""]
        own_id, _, _, tokens, ipa, form, label, parts, loan, glottocode, concept = self._pick(cells)
        entry = Entry(row.line, own_id.strip(), language, meaning, form, ipa, tokens)
        entry.label, entry.row = label.strip(), row.cells
        for name, column in self._extra:
            if cells[column].strip():
                entry.extra[name] = cells[column]
        if not (language and meaning) and not self._is_placed(entry, row):
            return
        if loan and is_loan(loan):
            entry.loan = True
            self.donors.update([] if is_yes(loan) else [loan.strip()])
        if parts:
            entry.morpheme_claims = labels.morpheme_claims(parts)
            entry.morphemes = len(labels.morpheme_labels(parts))
        if "!" in label:
            entry.extra[self._label_header] = label  # The sets do not keep the mark.
        if (code := glottocode.strip()) and not is_missing(code):
            self._glottocodes[language, code] += 1
        if (code := concept.strip()).strip("0") and not is_missing(code):
            if self._is_export:  # A row that is given another meaning keeps its old code.
                self._concepts[meaning, code] += 1
            else:
                self._place_concept(entry, code)
        self._draft.entries += _synonyms(entry) if self._splits else [entry]

    def add_codes(self) -> None:
        """Each name has the code that most of its rows give it."""
        for (name, code), _ in self._glottocodes.most_common():
            self._draft.languages.setdefault(name, Language(name, code))
        for (name, code), _ in self._concepts.most_common():
            self._draft.meanings.setdefault(name, Meaning(name, code))

    def _place_concept(self, entry: Entry, code: str) -> None:
        """One name for two concepts, as `fly` may be, is two meanings."""
        name, meanings = entry.meaning, self._draft.meanings
        first = meanings.get(name) or meanings.setdefault(name, Meaning(name, code))
        if first.concepticon_id != code:
            entry.meaning = f"{name} ({code})"
            if entry.meaning not in meanings:
                meanings[entry.meaning] = Meaning(entry.meaning, code)
                message = (
                    f"{name!r} has the Concepticon IDs {first.concepticon_id} and {code}, so the "
                    f"second is a meaning of its own, {entry.meaning!r}."
                )
                self._draft.notes.append(Note(entry.line, "same name", message))

    def _is_placed(self, entry: Entry, row: Row) -> bool:
        """Whether the row has a language and a meaning. If not, it is noted or is a fault."""
        if entry.language and (entry.meaning or self._no_meanings):
            return True
        if row.filled() == 1 or is_missing(entry.form + entry.ipa + entry.tokens):
            self._draft.notes.append(Note(row.line, "missing", "Skipped: no word.", row.text()))
        else:
            lacking = "meaning (see --no-meanings)" if entry.language else "language"
            self._draft.faults.append(
                Fault(row.line, f"the word has no {lacking}", bool(entry.language), row.text())
            )
        return False


def _synonyms(entry: Entry) -> list[Entry]:
    cell = entry.form or entry.ipa
    forms = variants(cell)
    if len(forms) < 2:
        return [entry]
    return [
        replace(entry, form=entry.form and form, ipa=entry.ipa and form, raw=cell, label=label)
        for form, label in zip(forms, labels.share_out(entry.label, len(forms)), strict=True)
    ]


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
