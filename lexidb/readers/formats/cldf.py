"""CLDF word lists: a folder, its metadata file, or a form table without metadata."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, chain
from pathlib import Path

import numpy as np

from lexidb.errors import BadArgument, BadFile, suggestion
from lexidb.lexicon.columns import objects
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.records import UNUSED, Language, Meaning, Note
from lexidb.readers import labels
from lexidb.readers.cells import clean, is_loan, is_yes
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entries.naming import repeated_ids
from lexidb.readers.entries.sets import LabelColumn
from lexidb.readers.entry import Entries, each, either, filled, places
from lexidb.readers.faults import ABSENT, refuse, set_aside
from lexidb.readers.formats import cldf_tables
from lexidb.readers.formats.cldf_tables import Component
from lexidb.readers.labels import Claim
from lexidb.readers.options import ReadOptions
from lexidb.readers.source import Source

_TERMS = {
    "id": "id",
    "language": "languageReference",
    "meaning": "parameterReference",
    "form": "form",
    "ipa": "ipa",
    "segments": "segments",
    "cognates": "cognacy",
    "partial": "cogids",
    "loan": "loan",
}
"""The property of the form table that each role of --column stands for."""
_ID = re.compile(r"[\w-]+")
_SLICE = re.compile(r"(\d{1,9})(?::(\d{1,9}))?")
_Names = dict[str, tuple[str, str | None, dict[str, str]]]
"""For each ID of a language or meaning: a distinct name, the row's code and its other cells."""
_Cells = tuple[tuple[str, str], ...]


def recognises(source: Source) -> bool:
    path = source.path
    if path.is_dir() or path.suffix.lower() == ".json":
        return True
    if path.name.lower() != "forms.csv" or source.is_workbook:
        return False
    header = source.lines[0].lower().replace('"', "").split(",")
    is_bare = {"id", "language_id", "parameter_id"} <= set(header) and not source.options.columns
    return is_bare or bool(_metadata_files(path.parent))


def read(source: Source) -> ReadFile:
    components, credit, hashes = find_components(source.path, source.options)
    for role, header in source.options.columns.items():
        if role not in _TERMS:
            raise BadArgument(
                f"In CLDF a column cannot have the role {role!r}.{suggestion(role, _TERMS)}"
            )
        components["FormTable"].named[_TERMS[role]] = header
    for number, header in enumerate(source.options.ignore):
        components["FormTable"].named[f"ignored {number}"] = header
    if "cognates" in source.options.columns:
        components.pop("CognateTable", None)
    forms = Source(components["FormTable"].path, source.options, source.layout, source.profile)
    draft = Draft(forms, "cldf", morpheme_labels=LabelColumn("COGIDS", None))
    draft.citation, draft.licence = credit
    for name in [
        name for name, own in components.items() if name != "FormTable" and not own.exists
    ]:
        file = components.pop(name).path.name
        message = f"The metadata names the optional table {file}, which is absent."
        draft.notes.append(Note(None, ABSENT, message, file))
        if name == "CognateTable":
            draft.notes.append(Note(None, UNUSED, f"The judgements are absent, with {file}."))
    entries = _Dataset(draft, components).read()
    for own in components.values():
        notes = set_aside(own.path.name, own.faults, own.size)
        draft.notes += [replace(x, message=f"{x.message} (Table {own.path.name})") for x in notes]
    read_files = [component for component in components.values() if component.sha256]
    draft.assumptions.insert(0, f"Tables: {', '.join(c.path.name for c in read_files)}.")
    hashes += [component.sha256 for component in read_files]
    forms.sha256 = hashlib.sha256(" ".join(hashes).encode()).hexdigest()
    return draft.finish(entries)


def find_components(
    path: Path, options: ReadOptions
) -> tuple[dict[str, Component], cldf_tables.Credit, list[str]]:
    """The tables, the citation and licence and, if there is metadata, its hash."""
    start = _starting_point(path)
    if start.suffix.lower() != ".json":
        return cldf_tables.bare_components(start), cldf_tables.Credit(), []
    metadata = Source(start, replace(options, encoding="utf-8"))
    return *cldf_tables.described_components(metadata), [metadata.sha256]


def _metadata_files(folder: Path) -> list[Path]:
    return sorted(
        path for path in folder.glob("*metadata.json") if b"cldf.clld.org" in Source(path).data
    )


def _starting_point(path: Path) -> Path:
    """The metadata file if there is one, and otherwise the form table."""
    if path.is_file():
        if path.suffix.lower() == ".json":
            return path
        named = [
            m for m in _metadata_files(path.parent) if f'"{path.name}"'.encode() in Source(m).data
        ]
        return named[0] if len(named) == 1 else path
    for folder in (path, path / "cldf"):
        found = _metadata_files(folder)
        found = [m for m in found if b"#FormTable" in Source(m).data] or found
        if len(found) > 1:
            names = ", ".join(m.name for m in found)
            raise BadFile(f"{folder} holds several datasets. Name one of these: {names}.")
        if found or (folder / "forms.csv").is_file():
            return found[0] if found else folder / "forms.csv"
    raise BadFile(f"The folder {path} holds no CLDF metadata and no forms.csv. Name a file.")


class _Dataset:
    """Until the last steps an entry is a form, with all its meanings, and is filled in by place."""

    def __init__(self, draft: Draft, components: dict[str, Component]) -> None:
        self._draft, self._components = draft, components
        languages = self._names("LanguageTable", "glottocode")
        meanings = self._names("ParameterTable", "concepticonReference")
        draft.languages = {row[0]: Language(*row) for row in languages.values()}
        draft.meanings = {row[0]: Meaning(*row) for row in meanings.values()}
        self._table = self._read("FormTable", "id", "languageReference", "parameterReference")
        self._forms = forms = self._entries(languages, meanings)
        is_whole = filled(forms.source_id) & filled(forms.language) & filled(forms.meaning)
        for at in places(~is_whole):
            self._table.add_fault(at, "the form lacks its ID, language or meaning")
        self._rows = places(is_whole)
        self._place = dict(zip(forms.source_id[is_whole], self._rows, strict=True))

    def read(self) -> Entries:
        self._read_cognates()
        self._read_loans()
        forms = self._forms
        meanings = forms.meaning[self._rows]
        entries = forms[np.repeat(np.array(self._rows, np.int64), list(map(len, meanings)))]
        entries = replace(entries, meaning=objects(chain.from_iterable(meanings)))
        if len(entries) > len(meanings):
            entries = replace(entries, extra=objects(map(dict, entries.extra)))
        return _with_loan_sets(self._with_set_names(entries))

    def _read(self, name: str, *needed: str) -> Component:
        """A table that the dataset lacks has no rows."""
        if (table := self._components.get(name)) is None:
            return Component(Path(name))
        table.read(self._draft.source.options)
        if table.lines and (lacking := [term for term in needed if term not in table.headers]):
            raise BadFile(
                f"{table.path.name} has no column for {lacking[0]}. Its first row reads "
                f"as {str(table.row(0))[:200]}."
            )
        return table

    def _names(self, name: str, code: str) -> _Names:
        table = self._read(name, "id")
        ids = table.values("id")
        names = list(map(clean, either(table.values("name"), ids)))
        uses = Counter(names)
        rows = zip(ids, names, table.values(code), table.others("name", code), strict=True)
        return {
            key: (name if uses[name] == 1 else f"{name} ({key})", own or None, cells)
            for key, name, own, cells in rows
        }

    def _entries(self, languages: _Names, meanings: _Names) -> Entries:
        draft, table = self._draft, self._table
        ids, lines = table.values("id"), np.array(table.lines, np.int64)
        # The other tables refer to a form by its ID, so one that is used twice cannot be mended.
        refuse(draft.source.name, list(repeated_ids(lines, ids)))
        language = table.values("languageReference")
        split = partial(table.split, "parameterReference")
        codes = each(lambda cell: tuple(split(cell)), table.values("parameterReference"))
        for known, column in ((languages, each(lambda code: (code,), language)), (meanings, codes)):
            unknown = each(partial(_unknown, known), column)
            for at in places(unknown):
                draft.notes += (Note(table.lines[at], "unknown ID", x) for x in unknown[at])
        given, phonemic = table.values("segments"), table.values("phonemicSegments")
        self._segments = either(given, phonemic), filled(given)
        tokens = each(lambda *cell: self._tokens(*cell)[0], *self._segments)
        if count := (filled(phonemic) & ~filled(given)).sum():
            draft.assumptions.append(f"{count:,} forms without Segments use Phonemic_Segments.")
        has_sets = "cognatesetReference" in table.headers or "CognateTable" in self._components
        label = "cognatesetReference" if has_sets and "cognacy" not in table.named else "cognacy"
        draft.word_labels = LabelColumn(table.headers.get(label, ""), label == "cognacy" or None)
        taken = "id", "languageReference", "parameterReference", "form", "segments", label
        return Entries.of_some(
            line=lines,
            source_id=ids,
            language=each(partial(_name, languages), language),
            meaning=each(lambda own: list(dict.fromkeys(_name(meanings, x) for x in own)), codes),
            form=either(table.values("form"), np.where(filled(tokens), "", table.values("value"))),
            ipa=table.values("ipa"),
            tokens=tokens,
            loan=each(is_loan, either(table.values("loan"), table.values("borrowing"))),
            claims=each(partial(self._claims, label), table.values(label)),
            morpheme_claims=each(labels.morpheme_claims, table.values("cogids")),
            extra=table.others(*taken, *(x for x in table.named if x.startswith("ignored"))),
            row=map(partial(_FilledCells, table), range(len(lines))),
        )

    def _tokens(self, cell: str, is_given: bool) -> tuple[str, list[int]]:
        """With spaces between them. If the cell lists morphemes or words, also the size of each."""
        term = "segments" if is_given else "phonemicSegments"
        items, mark = self._table.split(term, cell), self._table.separator(term).strip()
        tokens = " ".join(items)
        if not mark or (mark not in "+_#" and tokens.count(" ") < len(items)):
            return tokens, []
        return f" {mark if mark in '+_#' else '+'} ".join(items), [len(x.split()) for x in items]

    def _claims(self, term: str, cell: str) -> tuple[Claim, ...]:
        sets = self._table.split(term, cell)
        are_ids = term != "cognacy" and all(map(_ID.fullmatch, sets))
        return tuple(map(Claim, sets)) if are_ids else labels.word_claims(", ".join(sets))

    def _forms_of(self, table: Component, term: str) -> list[int | None]:
        """The place of the form that each row refers to."""
        ids = table.values(term)
        found = list(map(self._place.get, ids))
        for at in (at for at, form in enumerate(found) if form is None):
            table.add_fault(at, f"there is no form {ids[at]!r}")
        return found

    def _read_cognates(self) -> None:
        table = self._read("CognateTable", "formReference", "cognatesetReference")
        terms = "cognatesetReference", "doubt", "morphemeIndex"
        rows = zip(
            self._forms_of(table, "formReference"),
            each(_claim, *map(table.values, terms)),
            table.values("segmentSlice"),
            table.values("decidesCognacy"),
            table.others("id", "formReference", "form", "segmentSlice", "decidesCognacy", *terms),
            strict=True,
        )
        draft, forms, column = self._draft, self._forms, LabelColumn(table.path.name, False)
        claims, details = forms.claims, dict[int, tuple[_Cells, ...]]()
        for form, claim, part, decides, cells in rows:
            if form is None or not claim.label:
                continue
            if part and (part := " ".join(table.split("segmentSlice", part))):
                part = self._slice(form, claim.label, part)
            if claim.morpheme and decides.lower() == "false":
                draft.morpheme_labels = column
                forms.morpheme_claims[form] += (claim,)
                continue
            own = claim._replace(segment_slice=part) if part else claim
            claims[form] = tuple(dict.fromkeys((*claims[form], own))) if claims[form] else (own,)
            details[form] = (*details.get(form, ()), tuple(cells.items()))
        if details:
            draft.word_labels, at = column, list(details)
            forms.extra[at] = each(_cognate_cells, details.values()) | forms.extra[at]

    def _slice(self, form: int, label: str, part: str) -> str:
        tokens, items = self._tokens(*(column[form] for column in self._segments))
        if items and _fits(part, len(items)):
            return _in_segments(part, items)
        if items or not _fits(part, len(tokens.split())):
            message = f"The slice {part!r} for set {label} does not fit the form's segments."
            self._draft.notes.append(
                Note(self._table.lines[form], "segment slice", message, tokens)
            )
        return part

    def _read_loans(self) -> None:
        forms, target = self._forms, "targetFormReference"
        table = self._read("BorrowingTable", target)
        rows = zip(self._forms_of(table, target), table.others("id", target), strict=True)
        for form, cells in ((form, cells) for form, cells in rows if form is not None):
            forms.loan[form], extra = True, forms.extra[form]
            for name, cell in cells.items():
                earlier = extra.get(f"Loan_{name}")
                extra[f"Loan_{name}"] = f"{earlier} | {cell}" if earlier else cell
        # IE-CoR lists the sets that began as loans.
        table, term = self._read("loans.csv"), "cognatesetReference"
        borrowed = dict(zip(table.values(term), table.others(term), strict=True))
        labelled = each(lambda own: [x.label for x in own if x.label in borrowed], forms.claims)
        for form in places(labelled):
            forms.loan[form] = True
            for label in labelled[form]:
                forms.extra[form] |= {f"Loan_{x}": cell for x, cell in borrowed[label].items()}

    def _with_set_names(self, entries: Entries) -> Entries:
        """Label sets by name, where that is all their table adds and no meaning has one twice."""
        table = self._components.get("CognatesetTable")
        if table is None or list(table.titles) != ["ID", "Name"]:
            return entries
        self._read("CognatesetTable", "id", "name")
        names = dict(zip(table.values("id"), table.values("name"), strict=True))
        uses = _uses(entries)
        label = {set_id: names.get(set_id) or set_id for _, set_id in uses}
        restarts = len(set(label.values())) < len(label)
        distinct = len({(meaning, label[set_id]) for meaning, set_id in uses}) == len(uses)
        if not distinct or (restarts and len(uses) != len(label)):
            return entries
        self._draft.word_labels = LabelColumn(table.path.name, restarts)
        claims = each(
            lambda own: tuple(x._replace(label=label[x.label]) for x in own), entries.claims
        )
        return replace(entries, claims=claims)


@dataclass(slots=True)
class _FilledCells:
    """Of a row. They are looked up only for the few rows that a note quotes."""

    table: Component
    at: int

    def __iter__(self) -> Iterator[str]:
        return iter(self.table.row(self.at).values())


def _name(known: _Names, code: str) -> str:
    return known[code][0] if code in known else clean(code)


def _unknown(known: _Names, codes: tuple[str, ...]) -> list[str]:
    lacking = (code for code in codes if known and code and code not in known)
    return [f"No table has the ID {code!r}, so it is taken for a name." for code in lacking]


def _claim(label: str, doubt: str, index: str) -> Claim:
    morpheme = int(index) + 1 if index.isdecimal() and len(index) < 9 else None
    return Claim(label, is_yes(doubt), morpheme)


def _cognate_cells(judgements: tuple[_Cells, ...]) -> dict[str, str]:
    """The other cells of a form's judgements, to keep with the form."""
    rows = list(map(dict, judgements))
    return {
        f"Cognate_{name.removeprefix('Cognate_')}": " | ".join([x.get(name, "") for x in rows])
        for name in dict.fromkeys(chain.from_iterable(rows))
    }


def _uses(entries: Entries) -> set[tuple[str, str]]:
    """Each label with each of its meanings."""
    rows = zip(entries.meaning, entries.claims, strict=True)
    return {(meaning, claim.label) for meaning, claims in rows for claim in claims}


def _with_loan_sets(entries: Entries) -> Entries:
    """An ID may start with a minus. It names a set of loans only if its words are marked so."""
    if not any(x.label[:1] == "-" for x in chain.from_iterable(entries.claims)):
        return entries
    inherited = _uses(entries[~entries.loan])

    def marked(meaning: str, claim: Claim) -> Claim:
        is_of_loans = labels.names_loans(claim.label) and (meaning, claim.label) not in inherited
        return claim._replace(is_loan=True) if is_of_loans else claim

    claims = each(lambda x, own: tuple(marked(x, y) for y in own), entries.meaning, entries.claims)
    return replace(entries, claims=claims)


def _fits(segment_slice: str, length: int) -> bool:
    spans = [_SLICE.fullmatch(span) for span in segment_slice.split()]
    return all(s and 1 <= int(s[1]) <= int(s[2] or s[1]) <= length for s in spans)


def _in_segments(segment_slice: str, items: list[int]) -> str:
    """A slice of morphemes as one of segments, among which the boundaries count."""
    ends = list(accumulate(count + 1 for count in items))
    spans = (span.split(":") for span in segment_slice.split())
    return " ".join(
        f"{[0, *ends][int(own[0]) - 1] + 1}:{ends[int(own[-1]) - 1] - 1}" for own in spans
    )
