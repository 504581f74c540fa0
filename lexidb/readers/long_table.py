"""Tables with a row for each word: LingPy's, EDICTOR's, and any spreadsheet like them."""

from dataclasses import replace

from lexidb.errors import LexidbError
from lexidb.readers import labels
from lexidb.readers.cells import clean, is_missing, is_yes, variants
from lexidb.readers.delimited import Row
from lexidb.readers.draft import Draft, LabelColumn
from lexidb.readers.entry import Entry
from lexidb.readers.faults import Fault
from lexidb.readers.headers import ROLES, WORD_ROLES, distinct, key
from lexidb.readers.source import Source
from lexidb.readers.table import Table
from lexidb.readers.wide_layout import has_labels_by_language
from lexidb.records import Language, Meaning, Note, WordList

_GLOBAL_LABELS = ("cogid", "cognatesetid", "cogids", "partialids")


def recognises(source: Source, table: Table) -> bool:
    """A table that names its words' column or its languages'. A wide sheet may start with Word."""
    roles = table.roles.keys()
    if source.options.language:
        return key(source.options.language) not in map(key, table.header)
    if roles.isdisjoint({"language", *WORD_ROLES}) and has_labels_by_language(table.header):
        return False
    return bool(
        roles & {"ipa", "segments", "cognates", "partial"}
        or len(roles & {"language", "meaning", "form"}) > 1
    )


def read(source: Source, table: Table) -> WordList:
    roles = _roles(source, table)
    draft = table.draft(source, "long table")
    names = distinct(table.header)
    used = ", ".join(f"{role} = {names[roles[role]]}" for role in ROLES if role in roles)
    draft.assumptions.append(f"Columns: {used}.")
    if others := [name for i, name in enumerate(table.header) if name and i not in roles.values()]:
        draft.assumptions.append(f"Other columns are only kept: {', '.join(others)}.")
    draft.word_labels = _label_column(names, roles.get("cognates"))
    draft.morpheme_labels = _label_column(names, roles.get("partial"))
    rows = _Rows(draft, names, roles)
    for row in table.rows:
        rows.add(row)
    _note_unnamed_cells(draft, table)
    _give_ids(draft)
    draft.unify_names()
    return draft.finish()


class _Rows:
    def __init__(self, draft: Draft, names: list[str], roles: dict[str, int]) -> None:
        self._draft = draft
        self._options = draft.source.options
        self._columns = [roles.get(role, -1) for role in ROLES]  # Column -1 is always empty.
        self._label_header = names[roles["cognates"]] if "cognates" in roles else ""
        word = next(role for role in WORD_ROLES if role in roles)
        taken = {roles.get(r) for r in ("id", "language", "meaning", "segments", "cognates", word)}
        if word == "form" and "segments" not in roles:
            taken.add(roles.get("ipa"))  # It is the text of the phonetic form.
        self._extra = [(name, i) for i, name in enumerate(names) if i not in taken]
        # A bare list of meanings and forms is one column of a wide sheet, and is split like one.
        self._splits = not roles.keys() & {"id", "language", "segments"} and not (
            {"form", "ipa"} <= roles.keys()
        )

    def add(self, row: Row) -> None:
        cells = [*row.cells, ""]
        cell = dict(zip(ROLES, [cells[i] for i in self._columns], strict=True))
        entry = Entry(
            row.line,
            cell["id"].strip(),
            clean(cell["language"]) or clean(self._options.language or ""),
            clean(cell["meaning"]),
            cell["form"],
            cell["ipa"],
            cell["segments"],
            loan=is_yes(cell["loan"]),
            claims=labels.word_claims(cell["cognates"]),
            extra={name: cells[i] for name, i in self._extra if cells[i].strip()},
            row=row.cells,
        )
        if not self._is_placed(entry, row):
            return
        if cell["partial"]:
            entry.morpheme_claims = labels.morpheme_claims(cell["partial"])
            entry.morphemes = len(labels.morpheme_labels(cell["partial"]))
        if "!" in cell["cognates"]:
            entry.extra[self._label_header] = cell["cognates"]  # The sets do not keep the mark.
        if (code := cell["glottocode"].strip()) and not is_missing(code):
            self._draft.languages.setdefault(entry.language, Language(entry.language, code))
        if (code := cell["concepticon"].strip()).strip("0") and not is_missing(code):
            self._draft.meanings.setdefault(entry.meaning, Meaning(entry.meaning, code))
        self._draft.entries += _synonyms(entry, cell["cognates"]) if self._splits else [entry]

    def _is_placed(self, entry: Entry, row: Row) -> bool:
        """Whether the row has a language and a meaning. If not, it is noted or is a fault."""
        if entry.language and (entry.meaning or self._options.no_meanings):
            return True
        if row.filled() == 1 or is_missing(entry.form + entry.ipa + entry.tokens):
            self._draft.notes.append(Note(row.line, "missing", "Skipped: no word.", row.text()))
        else:
            lacking = "meaning (see --no-meanings)" if entry.language else "language"
            self._draft.faults.append(Fault(row.line, f"the word has no {lacking}"))
        return False


def _synonyms(entry: Entry, label: str) -> list[Entry]:
    cell = entry.form or entry.ipa
    forms = variants(cell)
    if len(forms) < 2:
        return [entry]
    return [
        replace(entry, form=entry.form and form, ipa=entry.ipa and form, raw=cell, claims=claims)
        for form, claims in zip(forms, labels.share_out(label, len(forms)), strict=True)
    ]


def _roles(source: Source, table: Table) -> dict[str, int]:
    options, roles = source.options, dict(table.roles)
    free = [i for i in range(len(table.header)) if i not in roles.values()]
    if "language" in roles and (english := [i for i in free if key(table.header[i]) == "english"]):
        roles.setdefault("meaning", english[0])
        free = [i for i in free if i != roles["meaning"]]
    filled = [i for i in free if not all(_is_number_or_blank(r.cells[i]) for r in table.rows)]
    wanted = ["meaning"] * ("meaning" not in roles and not options.no_meanings)
    wanted += ["form"] * roles.keys().isdisjoint(WORD_ROLES)
    if options.language and len(filled) == len(wanted):
        roles |= zip(wanted, filled, strict=True)
        wanted = []
    if table.headerless and not wanted:
        table.assumptions.append("No header was recognised, so the first row is read as a word.")
    headers = ", ".join(map(repr, filter(None, table.header))) or "none"
    if wanted:
        usual = ", ".join(ROLES[wanted[0]].split()[:3] + ["IPA", "TOKENS"] * (wanted[0] == "form"))
        raise LexidbError(
            f"{source.name} has no {wanted[0]} column, such as {usual}. Its headers are {headers}. "
            f"Name the column with --column {wanted[0]}=HEADER."
        )
    if "language" not in roles and not options.language:
        raise LexidbError(
            f"{source.name} has no language column, such as DOCULECT or LANGUAGE. Its headers are "
            f"{headers}. For one language's list give --language NAME; for a column a language, "
            "each headed by its name, --format wide; or else --column language=HEADER."
        )
    if "language" in roles and options.language:
        table.assumptions.append(f"Only rows that name no language are {options.language}.")
    return roles


def _is_number_or_blank(cell: str) -> bool:
    return not cell.strip(" .0123456789")


def _label_column(names: list[str], column: int | None) -> LabelColumn:
    name = "" if column is None else names[column]
    return LabelColumn(name, None if key(name) in _GLOBAL_LABELS else True)


def _note_unnamed_cells(draft: Draft, table: Table) -> None:
    """Cells past the last header may have been pushed there by a stray separator."""
    named = max((i for i, name in enumerate(table.header, 1) if name), default=len(table.header))
    for row in table.rows if named < len(table.header) else ():
        if "".join(row.cells[named:]).strip():
            message = "A cell stands past the last header. It is kept; check that none has slipped."
            draft.notes.append(Note(row.line, "no header", message, row.text()))


def _give_ids(draft: Draft) -> None:
    """Number the words that have no ID, after any that do, and those that have no meaning."""
    given = [(entry.line, entry.source_id) for entry in draft.entries if entry.source_id]
    draft.check_ids(given)
    last = max((int(i) for _, i in given if i.isdecimal() and len(i) < 19), default=0)
    for entry in draft.entries:
        if not entry.source_id:
            last += 1
            entry.source_id = str(last)
            if given:
                draft.notes.append(Note(entry.line, "no ID", f"The word was given the ID {last}."))
        entry.meaning = entry.meaning or f"? ({entry.language} {entry.source_id})"
