"""A CLDF Wordlist: a folder of tables and their metadata."""

import csv
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from lexidb.lexicon.columns import Flags, objects
from lexidb.lexicon.export_cells import Columns, Tables
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import BOUNDARIES
from lexidb.lexicon.rows import Member
from lexidb.lexicon.tables import NameTable, SetTable, extra_columns
from lexidb.system.spreadsheets import looks_like_formula, may_need_guards
from lexidb.writers import columns, labels
from lexidb.writers.alignments import Alignments
from lexidb.writers.columns import filled, joined
from lexidb.writers.names import Distinct, slug
from lexidb.writers.publication import Publication, lost_links, write_lines

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_ID = re.compile(r"[a-zA-Z0-9_\-]+")
_PATTERNS = "patterns"
"""CLDF has no component for them."""
_FILES = {
    "FormTable": "forms.csv",
    "LanguageTable": "languages.csv",
    "ParameterTable": "parameters.csv",
    "CognateTable": "cognates.csv",
    "CognatesetTable": "cognatesets.csv",
    _PATTERNS: "patterns.csv",
}
_REFERENCES = {
    "Language_ID": "languages.csv",
    "Parameter_ID": "parameters.csv",
    "Form_ID": "forms.csv",
    "Cognateset_ID": "cognatesets.csv",
}
# A column's property, if it has one, and the rest of its description.
_DESCRIPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "ID": ("id", {"required": True, "datatype": {"base": "string", "format": _ID.pattern}}),
    "Name": ("name", {}),
    "Language_ID": ("languageReference", {"required": True}),
    "Parameter_ID": ("parameterReference", {"required": True}),
    "Form_ID": ("formReference", {"required": True}),
    "Cognateset_ID": ("cognatesetReference", {"required": True}),
    "Form": ("form", {"required": True}),
    "Value": ("value", {}),
    "Comment": ("comment", {}),
    "Segments": ("segments", {"separator": " "}),
    "Segment_Slice": ("segmentSlice", {"separator": " "}),
    "Alignment": ("alignment", {"separator": " "}),
    "Glottocode": ("glottocode", {}),
    "ISO639P3code": ("iso639P3code", {}),
    "Macroarea": ("macroarea", {}),
    "Latitude": ("latitude", {"datatype": "decimal"}),
    "Longitude": ("longitude", {"datatype": "decimal"}),
    "Concepticon_ID": ("concepticonReference", {}),
    "Doubt": ("", {"datatype": "boolean"}),
    "Patterns": ("", {"separator": " "}),
    "Decides_Cognacy": ("", {"datatype": "boolean"}),
    "Confidence": ("", {"datatype": "decimal"}),
}
# A column with a cell of another shape is described as plain text, so that the dataset is valid.
_DECIMAL = r"-?\d+(\.\d+)?"
_SHAPES = {
    "Glottocode": r"[a-z0-9]{4}[1-9][0-9]{3}",
    "ISO639P3code": "[a-z]{3}",
    "Latitude": _DECIMAL,
    "Longitude": _DECIMAL,
    "Confidence": _DECIMAL,
    "Doubt": "true|false",
    "Decides_Cognacy": "true|false",
}
_RESERVED = (*_REFERENCES, "Form", "Segment_Slice", "Alignment", "COGIDS", "Patterns")


def tables(publication: Publication) -> Tables:
    lexicon, sets = publication.lexicon, publication.word_sets
    languages, meanings = _ids(lexicon.languages), _ids(lexicon.meanings)
    forms, set_ids = _forms(publication, languages, meanings), _set_ids(sets.sets, meanings)
    if publication.has_morphemes:
        parts, taken = publication.morpheme_sets, Distinct(set_ids)
        set_ids += [taken.name(own) for own in _set_ids(parts.sets, meanings)]
        sets = replace(sets, sets=sets.sets + parts.sets, members=sets.members + parts.members)
    found = {
        "FormTable": forms,
        "LanguageTable": _described(lexicon.languages, languages, "Glottocode"),
        "ParameterTable": _described(lexicon.meanings, meanings, "Concepticon_ID"),
        "CognateTable": _cognates(publication, sets, set_ids, forms),
        "CognatesetTable": {"ID": set_ids, "Name": sets.sets.label.tolist()},
    }
    if publication.patterns:
        found[_PATTERNS] = _patterns(publication, found["LanguageTable"])
    return {_FILES[component]: table for component, table in found.items()}


def write(publication: Publication, path: Path, files: Tables) -> list[str]:
    tables = {component: files[name] for component, name in _FILES.items() if name in files}
    path.mkdir()
    example = ""
    for component, table in tables.items():
        formulas = [
            next(filter(looks_like_formula, cells), "") if may_need_guards(cells) else ""
            for cells in table.values()
        ]
        example = example or next(filter(None, formulas), "")
        own = (
            map(_guarded, x) if risk else x
            for x, risk in zip(table.values(), formulas, strict=True)
        )
        with (path / _FILES[component]).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(chain([map(_guarded, table)], zip(*own, strict=True)))
    metadata = json.dumps(_metadata(publication, tables), ensure_ascii=False, indent=2)
    write_lines(path / "Wordlist-metadata.json", [metadata])
    notes = lost_links(publication.lexicon) + columns.gold_notes(publication)
    if example:
        notes.append(
            f"So that no spreadsheet takes them for formulas, cells such as {example} start with a "
            "space. The metadata tells readers of CLDF to trim it."
        )
    if tables["CognatesetTable"]["ID"] != tables["CognatesetTable"]["Name"]:
        notes.append(
            "CLDF needs a plain ID of its own for each set. Your labels are the Name column of "
            "cognatesets.csv."
        )
    return notes


def _guarded(cell: str) -> str:
    return f" {cell}" if looks_like_formula(cell) else cell


def _ids(names: NameTable) -> dict[int, str]:
    """For each row, the ID that it had in a CLDF source, or one made from its name."""
    distinct, ids = Distinct(), {}
    for number, (key, name, _, extra) in enumerate(names.rows(), 1):
        own = extra.get("ID", "")
        ids[key] = distinct.name(own if _ID.fullmatch(own) else slug(name) or str(number))
    return ids


def _set_ids(sets: SetTable, meanings: Mapping[int, str]) -> list[str]:
    if not labels.restarts(sets) and all(map(_ID.fullmatch, sets.label)):
        return list(sets.label)
    distinct, ids = Distinct(), []
    for _, label, meaning, loan, _ in sets.rows():
        parts = (meanings.get(meaning, "set"), slug(label))
        ids.append(distinct.name("-" * loan + "-".join(parts).strip("-")))
    return ids


def _described(names: NameTable, ids: Mapping[int, str], code: str) -> Columns:
    own = {"ID": list(ids.values()), "Name": list(names.name), code: [x or "" for x in names.code]}
    return joined(own, extra_columns(names.extra.tolist()), _RESERVED)


def _forms(
    publication: Publication, languages: Mapping[int, str], meanings: Mapping[int, str]
) -> Columns:
    words, tokens = publication.lexicon.words, columns.token_cells(publication)
    ids = columns.row_ids(words.source_id.tolist(), _ID.fullmatch)
    own = {
        "ID": ids,
        "Language_ID": [languages[key] for key in words.language.tolist()],
        "Parameter_ID": [meanings[key] for key in words.meaning.tolist()],
        "Form": words.form.tolist(),
        "Segments": tokens,
    }
    # In the table of cognates, sets of morphemes that do not decide cognacy would seem to.
    beside = not (publication.lexicon.sets.makes_pairs.all() or publication.has_morphemes)
    optional = {
        "Loan": columns.loan_cells(words),
        "COGIDS": columns.morpheme_cells(publication, publication.morpheme_sets) if beside else [],
        "Gold_Label": columns.gold_cells(publication),
        "Gold_COGIDS": columns.gold_morpheme_cells(publication),
        **columns.found_loan_columns(publication),
    }
    table = joined(own | filled(optional), columns.source_columns(publication, tokens), _RESERVED)
    return table | filled(columns.import_hints(publication, ids))


def _cognates(
    publication: Publication, sets: Lexicon, set_ids: Sequence[str], forms: Columns
) -> Columns:
    rows = labels.by_word(sets)
    own = replace(sets.members, set=sets.member_sets, word=sets.member_words)[rows]
    members = list(map(Member, *(column.tolist() for column in own.columns()[1:])))
    table = {
        "ID": list(map(str, range(1, len(rows) + 1))),
        "Form_ID": objects(forms["ID"])[own.word].tolist(),
        "Cognateset_ID": objects(set_ids)[own.set].tolist(),
        "Doubt": _booleans(own.doubtful),
    }
    tokens = forms["Segments"]
    slices = cache(partial(_slices, fewest=1 if publication.has_morphemes else 2))
    optional = {
        "Segment_Slice": [
            m.segment_slice or (slices(tokens[m.word]).get(m.morpheme, "") if m.morpheme else "")
            for m in members
        ],
        "Morpheme_Index": [str(m.morpheme - 1) if m.morpheme else "" for m in members],
    }
    if publication.evidence:
        optional |= _aligned(Alignments(publication), members)
        confidence = columns.confidence_cells(publication)
        optional["Confidence"] = [confidence[m.word] * (not m.morpheme) for m in members]
        optional["Cognate_Detection_Method"] = [publication.method] * len(members)
    if publication.has_morphemes:
        optional["Decides_Cognacy"] = _booleans(own.morpheme == 0)
    return table | filled(optional)


def _booleans(flags: Flags) -> list[str]:
    return ["true" if flag else "false" for flag in flags.tolist()]


def _aligned(alignments: Alignments, members: Sequence[Member]) -> Columns:
    def cells(words: Sequence[object], morphemes: Sequence[Sequence[object]]) -> list[str]:
        return [
            str(morphemes[m.word][m.morpheme - 1] if morphemes else "")
            if m.morpheme
            else str(words[m.word])
            for m in members
        ]

    return {
        "Alignment": cells(alignments.words, alignments.morphemes),
        "Patterns": cells(alignments.word_patterns(), alignments.morpheme_patterns()),
    }


def _patterns(publication: Publication, table: Columns) -> Columns:
    """A row for each language, of those in the `table`, of each pattern that recurs."""
    languages = dict(zip(table["Name"], table["ID"], strict=True))
    rows = [
        (
            f"{own.number}-{languages[name]}",
            str(own.number),
            languages[name],
            sound,
            str(own.sites),
            own.context or "",
        )
        for own in publication.patterns
        for name, sound in own.reflexes.items()
        if name in languages
    ]
    header = ("ID", "Pattern", "Language_ID", "Segment", "Sites", "Context")
    return {name: [row[i] for row in rows] for i, name in enumerate(header)}


def _slices(tokens: str, fewest: int) -> dict[int, str]:
    """Those of a word's morphemes, by their places, if boundaries mark at least so many."""
    segments = tokens.split()
    edges = [0, *(i for i, s in enumerate(segments, 1) if s in BOUNDARIES), len(segments) + 1]
    spans = [f"{a + 1}:{b - 1}" for a, b in pairwise(edges) if b - a > 1]
    return dict(enumerate(spans, 1)) if len(spans) >= fewest else {}


def _metadata(publication: Publication, tables: Mapping[str, Columns]) -> dict[str, Any]:
    citation, licence = publication.lexicon.citation, publication.lexicon.licence
    return {
        "@context": ["http://www.w3.org/ns/csvw", {"@language": "en"}],
        "dc:conformsTo": f"{_TERMS}Wordlist",
        "dc:title": publication.title,
        **({"dc:bibliographicCitation": citation} if citation else {}),
        **({"dc:license": licence} if licence else {}),
        "dialect": {"commentPrefix": None, "trim": "start"},
        "tables": [_table(component, table) for component, table in tables.items()],
    }


def _table(component: str, table: Columns) -> dict[str, Any]:
    keys = [
        {"columnReference": [header], "reference": {"resource": url, "columnReference": ["ID"]}}
        for header, url in _REFERENCES.items()
        if header in table
    ]
    described = [_column(i, *column) for i, column in enumerate(table.items(), 1)]
    return {
        "url": _FILES[component],
        **({} if component == _PATTERNS else {"dc:conformsTo": f"{_TERMS}{component}"}),
        "dc:extent": len(table["ID"]),
        "tableSchema": {"columns": described, "primaryKey": ["ID"], "foreignKeys": keys},
    }


def _column(number: int, header: str, cells: Sequence[str]) -> dict[str, Any]:
    term, details = _DESCRIPTIONS.get(header, ("", {}))
    if header in _SHAPES and not all(re.fullmatch(_SHAPES[header], c) for c in set(cells) if c):
        term, details = "", {}
    plain = re.fullmatch(r"[A-Za-z0-9]\w*", header, re.ASCII)
    column = {"name": header} if plain else {"name": f"column.{number}", "titles": header}
    return (
        column | ({"propertyUrl": _TERMS + term} if term else {}) | {"datatype": "string"} | details
    )
