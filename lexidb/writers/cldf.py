"""A CLDF Wordlist: a folder of tables and their metadata."""

import csv
import json
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from lexidb.lexicon.export_cells import Columns, Tables
from lexidb.lexicon.records import BOUNDARIES, GoldSet, Language, Meaning, Member
from lexidb.system.spreadsheets import looks_like_formula
from lexidb.writers import columns, labels
from lexidb.writers.alignments import Alignments
from lexidb.writers.columns import extra_columns, filled, joined
from lexidb.writers.content import Content, lost_links, write_lines
from lexidb.writers.names import Distinct, slug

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


def tables(content: Content) -> Tables:
    records, sets = content.records, labels.word_sets(content.records.gold)
    languages, meanings = _ids(records.languages), _ids(records.meanings)
    forms = _forms(content, languages, meanings)
    parts = labels.morpheme_sets(records.gold) if _slices_morphemes(content) else []
    set_ids = _set_ids(sets, meanings)
    taken = Distinct(set_ids)
    set_ids += [taken.name(own) for own in _set_ids(parts, meanings)]
    sets += parts
    glottocodes = {"Glottocode": [x.glottocode or "" for x in records.languages]}
    concepts = {"Concepticon_ID": [x.concepticon_id or "" for x in records.meanings]}
    found = {
        "FormTable": forms,
        "LanguageTable": _described(records.languages, languages, glottocodes),
        "ParameterTable": _described(records.meanings, meanings, concepts),
        "CognateTable": _cognates(content, sets, set_ids, forms),
        "CognatesetTable": {"ID": set_ids, "Name": [gold_set.label for gold_set in sets]},
    }
    if content.patterns:
        found[_PATTERNS] = _patterns(content, languages)
    return {_FILES[component]: table for component, table in found.items()}


def write(content: Content, path: Path, files: Tables) -> list[str]:
    tables = {component: files[name] for component, name in _FILES.items() if name in files}
    path.mkdir()
    for component, table in tables.items():
        with (path / _FILES[component]).open("w", encoding="utf-8", newline="") as file:
            rows = [list(table), *zip(*table.values(), strict=True)]
            csv.writer(file).writerows(
                [" " * looks_like_formula(x) + x for x in row] for row in rows
            )
    metadata = json.dumps(_metadata(content, tables), ensure_ascii=False, indent=2)
    write_lines(path / "Wordlist-metadata.json", [metadata])
    notes = lost_links(content.records.gold) + columns.gold_notes(content)
    cells = (cell for table in tables.values() for column in table.values() for cell in column)
    if example := next(filter(looks_like_formula, cells), None):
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


def _slices_morphemes(content: Content) -> bool:
    return bool(content.evidence and content.evidence.has_morphemes)


def _ids(items: Sequence[Language] | Sequence[Meaning]) -> dict[str, str]:
    """By name: the ID that each had in a CLDF source, or one made from its name."""
    distinct, ids = Distinct(), {}
    for number, (name, own) in enumerate([(x.name, x.extra.get("ID", "")) for x in items], 1):
        ids[name] = distinct.name(own if _ID.fullmatch(own) else slug(name) or str(number))
    return ids


def _set_ids(sets: Sequence[GoldSet], meanings: Mapping[str, str]) -> list[str]:
    if not labels.restarts(sets) and all(_ID.fullmatch(gold_set.label) for gold_set in sets):
        return [gold_set.label for gold_set in sets]
    distinct, ids = Distinct(), []
    for gold_set in sets:
        parts = (meanings.get(gold_set.meaning or "", "set"), slug(gold_set.label))
        ids.append(distinct.name("-" * gold_set.loan + "-".join(parts).strip("-")))
    return ids


def _described(
    items: Sequence[Language] | Sequence[Meaning], ids: Mapping[str, str], codes: Columns
) -> Columns:
    own = {"ID": list(ids.values()), "Name": list(ids)} | codes
    return joined(own, extra_columns([item.extra for item in items]), _RESERVED)


def _forms(content: Content, languages: Mapping[str, str], meanings: Mapping[str, str]) -> Columns:
    words, gold = content.records.words, content.records.gold
    ids, tokens = columns.row_ids(words, _ID.fullmatch), columns.token_cells(content)
    own = {
        "ID": ids,
        "Language_ID": [languages[word.language] for word in words],
        "Parameter_ID": [meanings[word.meaning] for word in words],
        "Form": [word.form for word in words],
        "Segments": tokens,
    }
    # In the table of cognates, sets of morphemes that do not decide cognacy would seem to.
    beside = any(not gold_set.makes_pairs for gold_set in gold.sets)
    optional = {
        "Loan": columns.loan_cells(words),
        "COGIDS": columns.morpheme_cells(content)
        if beside and not _slices_morphemes(content)
        else [],
        "Gold_Label": columns.gold_cells(content),
        "Gold_COGIDS": columns.gold_morpheme_cells(content),
        **columns.found_loan_columns(content),
    }
    table = joined(own | filled(optional), columns.source_columns(content, tokens), _RESERVED)
    return table | filled(columns.import_hints(content, ids))


def _cognates(
    content: Content, sets: Sequence[GoldSet], set_ids: Sequence[str], forms: Columns
) -> Columns:
    places = [place for own in labels.places(sets, len(forms["ID"])) for place in own]
    members = [place.member for place in places]
    table = {
        "ID": [str(number) for number in range(1, len(places) + 1)],
        "Form_ID": [forms["ID"][m.word] for m in members],
        "Cognateset_ID": [set_ids[place.number] for place in places],
        "Doubt": [str(m.doubtful).lower() for m in members],
    }
    fewest = 1 if _slices_morphemes(content) else 2
    optional = {
        "Segment_Slice": [_slice(m, forms["Segments"][m.word], fewest) for m in members],
        "Morpheme_Index": [str(m.morpheme - 1) if m.morpheme else "" for m in members],
    }
    if content.evidence:
        optional |= _aligned(Alignments(content), members)
        confidence = columns.confidence_cells(content)
        optional["Confidence"] = [confidence[m.word] * (not m.morpheme) for m in members]
        optional["Cognate_Detection_Method"] = [content.evidence.method] * len(members)
    if _slices_morphemes(content):
        optional["Decides_Cognacy"] = [str(not m.morpheme).lower() for m in members]
    return table | filled(optional)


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


def _patterns(content: Content, languages: Mapping[str, str]) -> Columns:
    """A row for each language of each pattern that recurs."""
    rows = [
        (
            f"{own.number}-{languages[name]}",
            str(own.number),
            languages[name],
            sound,
            str(own.sites),
            own.context or "",
        )
        for own in content.patterns
        for name, sound in own.reflexes.items()
        if name in languages
    ]
    header = ("ID", "Pattern", "Language_ID", "Segment", "Sites", "Context")
    return {name: [row[i] for row in rows] for i, name in enumerate(header)}


def _slice(member: Member, tokens: str, fewest: int) -> str:
    """The member's own slice; or that of its morpheme, where boundaries mark at least so many."""
    if member.segment_slice or not member.morpheme:
        return member.segment_slice or ""
    segments = tokens.split()
    edges = [0, *(i for i, s in enumerate(segments, 1) if s in BOUNDARIES), len(segments) + 1]
    spans = [f"{a + 1}:{b - 1}" for a, b in pairwise(edges) if b - a > 1]
    return spans[member.morpheme - 1] if len(spans) >= max(fewest, member.morpheme) else ""


def _metadata(content: Content, tables: Mapping[str, Columns]) -> dict[str, Any]:
    citation, licence = content.records.citation, content.records.licence
    return {
        "@context": ["http://www.w3.org/ns/csvw", {"@language": "en"}],
        "dc:conformsTo": f"{_TERMS}Wordlist",
        "dc:title": content.title,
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
    if header in _SHAPES and not all(re.fullmatch(_SHAPES[header], c) for c in cells if c):
        term, details = "", {}
    plain = re.fullmatch(r"[A-Za-z0-9]\w*", header, re.ASCII)
    column = {"name": header} if plain else {"name": f"column.{number}", "titles": header}
    return (
        column | ({"propertyUrl": _TERMS + term} if term else {}) | {"datatype": "string"} | details
    )
