"""CLDF word lists: a folder, its metadata file, or a form table without metadata."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from lexidb.errors import LexidbError, suggestion
from lexidb.lexicon.records import UNUSED, Language, Meaning, Note, WordList
from lexidb.readers import labels
from lexidb.readers.cells import clean, is_loan, is_yes
from lexidb.readers.entries.draft import Draft, LabelColumn, repeated_ids
from lexidb.readers.entry import Entry
from lexidb.readers.faults import ABSENT, refuse, set_aside
from lexidb.readers.formats import cldf_tables
from lexidb.readers.formats.cldf_tables import Component, Record
from lexidb.readers.options import ReadOptions
from lexidb.readers.source import Source

OPTIONS = ("columns", "ignore")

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


def recognises(source: Source) -> bool:
    path = source.path
    if path.is_dir() or path.suffix.lower() == ".json":
        return True
    if path.name.lower() != "forms.csv" or source.is_workbook:
        return False
    header = source.lines[0].lower().replace('"', "").split(",")
    is_bare = {"id", "language_id", "parameter_id"} <= set(header) and not source.options.columns
    return is_bare or bool(_metadata_files(path.parent))


def read(source: Source) -> WordList:
    components, credit, hashes = find_components(source.path, source.options)
    for role, header in source.options.columns.items():
        if role not in _TERMS:
            raise LexidbError(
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
    _Dataset(draft, components).read()
    for own in components.values():
        notes = set_aside(own.path.name, own.faults, own.size)
        draft.notes += [replace(x, message=f"{x.message} (Table {own.path.name})") for x in notes]
    read_files = [component for component in components.values() if component.sha256]
    draft.assumptions.insert(0, f"Tables: {', '.join(c.path.name for c in read_files)}.")
    hashes += [component.sha256 for component in read_files]
    forms.sha256 = hashlib.sha256(" ".join(hashes).encode()).hexdigest()
    return draft.finish()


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
            raise LexidbError(f"{folder} holds several datasets. Name one of these: {names}.")
        if found or (folder / "forms.csv").is_file():
            return found[0] if found else folder / "forms.csv"
    raise LexidbError(f"The folder {path} holds no CLDF metadata and no forms.csv. Name a file.")


class _Dataset:
    def __init__(self, draft: Draft, components: dict[str, Component]) -> None:
        self._draft = draft
        self._components = components
        self._forms = components["FormTable"]
        self._entries: dict[str, list[Entry]] = {}
        """By form ID. A form with several meanings makes several."""
        self._items: dict[str, list[int]] = {}
        """By form ID, how many segments each item has, where Segments is a list of morphemes."""
        self._ignored = [term for term in self._forms.named if term.startswith("ignored")]

    def read(self) -> None:
        draft = self._draft
        languages = self._names("LanguageTable", "glottocode")
        meanings = self._names("ParameterTable", "concepticonReference")
        draft.languages = {row[0]: Language(*row) for row in languages.values()}
        draft.meanings = {row[0]: Meaning(*row) for row in meanings.values()}
        records = list(self._records("FormTable", "id", "languageReference", "parameterReference"))
        # The other tables refer to a form by its ID, so one that is used twice cannot be mended.
        refuse(
            draft.source.name,
            list(repeated_ids((x.line, x.value["id"]) for x in records if x.value["id"])),
        )
        for record in records:
            language = record.value["languageReference"]
            name = languages[language][0] if language in languages else clean(language)
            codes = self._forms.split("parameterReference", record.value["parameterReference"])
            glosses = [meanings[code][0] if code in meanings else clean(code) for code in codes]
            for known, code in ((languages, language), *((meanings, code) for code in codes)):
                if known and code and code not in known:
                    message = f"No table has the ID {code!r}, so it is taken for a name."
                    draft.notes.append(Note(record.line, "unknown ID", message))
            if record.value["id"] and name and glosses:
                self._add_form(record, name, glosses)
            else:
                self._forms.faults.append(
                    record.fault("the form lacks its ID, language or meaning")
                )
        self._read_cognates()
        self._read_loans()
        self._name_sets()
        self._find_loan_sets()
        unsegmented = (record.value for record in records if not record.value.get("segments"))
        if filled := sum(1 for value in unsegmented if value.get("phonemicSegments")):
            draft.assumptions.append(f"{filled:,} forms without Segments use Phonemic_Segments.")

    def _records(self, name: str, *needed: str) -> Iterator[Record]:
        component = self._components.get(name)
        for record in component.records(self._draft.source.options) if component else ():
            if lacking := [term for term in needed if term not in record.value]:
                assert component
                raise LexidbError(
                    f"{component.path.name} has no column for {lacking[0]}. Its first row reads "
                    f"as {str(record.cells)[:200]}."
                )
            yield record

    def _names(self, table: str, code: str) -> dict[str, tuple[str, str | None, dict[str, str]]]:
        """For each ID, a distinct name, the row's code and its other cells."""
        records = list(self._records(table, "id"))
        names = [clean(record.value.get("name") or record.value["id"]) for record in records]
        uses = Counter(names)
        return {
            record.value["id"]: (
                name if uses[name] == 1 else f"{name} ({record.value['id']})",
                record.value.get(code) or None,
                self._components[table].others(record, "name", code),
            )
            for name, record in zip(names, records, strict=True)
        }

    def _add_form(self, record: Record, language: str, meanings: list[str]) -> None:
        value, forms = record.value, self._forms
        term = "segments" if value.get("segments") else "phonemicSegments"
        items = forms.split(term, value.get(term, ""))
        tokens = " ".join(items)
        if (mark := forms.separator(term).strip()) and (
            mark in "+_#" or tokens.count(" ") >= len(items)
        ):
            tokens = f" {mark if mark in '+_#' else '+'} ".join(
                items
            )  # They are morphemes or words.
            self._items[value["id"]] = [len(item.split()) for item in items]
        form = value.get("form") or ("" if tokens else value.get("value", ""))
        label = "cognatesetReference"
        if "cognacy" in forms.named or (
            label not in value and "CognateTable" not in self._components
        ):
            label = "cognacy"
        restarts = label == "cognacy" or None
        self._draft.word_labels = LabelColumn(forms.headers.get(label, ""), restarts)
        sets = forms.split(label, value.get(label, ""))
        are_ids = label != "cognacy" and all(map(_ID.fullmatch, sets))
        claims = tuple(map(labels.Claim, sets)) if are_ids else labels.word_claims(", ".join(sets))
        parts = value.get("cogids", "")
        taken = (
            "id",
            "languageReference",
            "parameterReference",
            "form",
            "segments",
            label,
            *self._ignored,
        )
        self._entries[value["id"]] = [
            Entry(
                record.line,
                value["id"],
                language,
                meaning,
                form,
                value.get("ipa", ""),
                tokens,
                loan=is_loan(value.get("loan") or value.get("borrowing", "")),
                claims=claims,
                morpheme_claims=labels.morpheme_claims(parts) if parts else (),
                extra=forms.others(record, *taken),
                row=list(record.cells.values()),
            )
            for meaning in dict.fromkeys(meanings)
        ]
        self._draft.entries += self._entries[value["id"]]

    def _read_cognates(self) -> None:
        details: dict[str, list[dict[str, str]]] = defaultdict(list)
        for record in self._records("CognateTable", "formReference", "cognatesetReference"):
            table, value = self._components["CognateTable"], record.value
            entries = self._entries.get(value["formReference"])
            if not entries:
                table.faults.append(record.fault(f"there is no form {value['formReference']!r}"))
                continue
            claim = self._claim(record, entries[0])
            if claim is None:
                continue
            if claim.morpheme and value.get("decidesCognacy", "").lower() == "false":
                self._draft.morpheme_labels = LabelColumn(table.path.name, False)
                for entry in entries:
                    entry.morpheme_claims = [
                        *entry.morpheme_claims,
                        claim._replace(segment_slice=None),
                    ]
                continue
            self._draft.word_labels = LabelColumn(table.path.name, False)
            for entry in entries:
                entry.claims = list(dict.fromkeys([*entry.claims, claim]))
            used = ("id", "formReference", "form", "cognatesetReference", "doubt", "segmentSlice")
            details[value["formReference"]].append(
                table.others(record, *used, "morphemeIndex", "decidesCognacy")
            )
        for form, rows in details.items():
            names = dict.fromkeys(name for row in rows for name in row)
            kept = {
                f"Cognate_{n.removeprefix('Cognate_')}": " | ".join([r.get(n, "") for r in rows])
                for n in names
            }
            for entry in self._entries[form]:
                entry.extra = kept | entry.extra

    def _claim(self, record: Record, entry: Entry) -> labels.Claim | None:
        value, table = record.value, self._components["CognateTable"]
        label, index = value["cognatesetReference"], value.get("morphemeIndex", "")
        if not label:
            return None
        part = " ".join(table.split("segmentSlice", value.get("segmentSlice", "")))
        items = self._items.get(entry.source_id)
        if part and items and _fits(part, len(items)):
            part = _in_segments(part, items)
        elif part and (items or not _fits(part, len(entry.tokens.split()))):
            message = f"The slice {part!r} for set {label} does not fit the form's segments."
            self._draft.notes.append(Note(entry.line, "segment slice", message, entry.tokens))
        morpheme = int(index) + 1 if index.isdecimal() and len(index) < 9 else None
        return labels.Claim(label, is_yes(value.get("doubt", "")), morpheme, part or None)

    def _name_sets(self) -> None:
        """Label sets by name, where that is all their table adds and no meaning has one twice."""
        table, entries = self._components.get("CognatesetTable"), self._draft.entries
        if table is None or list(table.titles) != ["ID", "Name"]:
            return
        names = {
            r.value["id"]: r.value["name"] for r in self._records("CognatesetTable", "id", "name")
        }
        uses = {(entry.meaning, claim.label) for entry in entries for claim in entry.claims}
        label = {set_id: names.get(set_id) or set_id for _, set_id in uses}
        restarts = len(set(label.values())) < len(label)
        distinct = len({(meaning, label[set_id]) for meaning, set_id in uses}) == len(uses)
        if distinct and (not restarts or len(uses) == len(label)):
            self._draft.word_labels = LabelColumn(table.path.name, restarts)
            for entry in entries:
                entry.claims = [claim._replace(label=label[claim.label]) for claim in entry.claims]

    def _find_loan_sets(self) -> None:
        """An ID may start with a minus. It names a set of loans only if its words are marked so."""
        entries = [
            entry for entry in self._draft.entries if any(c.label[:1] == "-" for c in entry.claims)
        ]
        inherited = {(e.meaning, claim.label) for e in entries if not e.loan for claim in e.claims}
        for entry in entries:
            entry.claims = [
                claim._replace(is_loan=True)
                if labels.names_loans(claim.label) and (entry.meaning, claim.label) not in inherited
                else claim
                for claim in entry.claims
            ]

    def _read_loans(self) -> None:
        for record in self._records("BorrowingTable", "targetFormReference"):
            table, target = self._components["BorrowingTable"], record.value["targetFormReference"]
            cells = table.others(record, "id", "targetFormReference")
            if target not in self._entries:
                table.faults.append(record.fault(f"there is no form {target!r}"))
            for entry in self._entries.get(target, ()):
                entry.loan = True
                for name, cell in cells.items():
                    earlier = entry.extra.get(f"Loan_{name}")
                    entry.extra[f"Loan_{name}"] = f"{earlier} | {cell}" if earlier else cell
        # IE-CoR lists the sets that began as loans.
        borrowed = {r.value.get("cognatesetReference"): r for r in self._records("loans.csv")}
        for entry in self._draft.entries if borrowed else ():
            for record in (borrowed[c.label] for c in entry.claims if c.label in borrowed):
                cells = self._components["loans.csv"].others(record, "cognatesetReference")
                entry.loan = True
                entry.extra |= {f"Loan_{name}": cell for name, cell in cells.items()}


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
