"""Toolbox and Shoebox databases: a dictionary in MDF's markers, or else a table of records."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexidb.errors import BadFile, NotFound, suggestion
from lexidb.lexicon.files import ReadFile
from lexidb.readers.delimited import Row
from lexidb.readers.entries.draft import Draft
from lexidb.readers.entry import Entry
from lexidb.readers.formats import table
from lexidb.readers.formats.dictionary import add_sense, gloss_tag, language_of
from lexidb.readers.grid import Worksheet
from lexidb.readers.source import Source

_FIELD = re.compile(r"\\(\S+) ?(.*)")
_GLOSS = re.compile(r"g([a-u]|_\w+|loss|)|[dr]([enr]|_\w+)")
"""A gloss, definition or reversal, with its language: \\ge and \\dn in MDF, \\g_Eng from FLEx."""
_ENGLISH = ("e", "_en", "_eng")
_KIND = re.compile(r"(?:ps|mt|mort)(?:_\w+)?", re.IGNORECASE)
_STYLE = re.compile(r"\|[a-z]{2}\{([^{}]*)\}|\bf[a-z]:(?=\S)")


class _Field(NamedTuple):
    line: int
    marker: str
    text: str


@dataclass
class _Sense:
    line: int
    fields: dict[str, list[str]] = field(default_factory=dict)


def recognises(source: Source) -> bool:
    if source.is_workbook:
        return False
    lines = [line for line in source.text[:20_000].split("\n") if line.strip()]
    marked = sum(line.startswith("\\") for line in lines)
    return bool(lines) and (lines[0].startswith("\\_sh") or 2 * marked > len(lines) > 1)


def read(source: Source) -> ReadFile:
    fields = list(_fields(source))
    markers = Counter(own.marker for own in fields)
    asked = {role: name.lstrip("\\") for role, name in source.options.columns.items()}
    if "lx" not in markers or asked.keys() - {"meaning", "ipa"}:
        return table.read_tables(source, [_grid(source, fields)], source.layout, "toolbox")
    for name in set(asked.values()) - markers.keys():
        raise NotFound(f"{source.name} has no marker {name!r}.{suggestion(name, markers)}")
    senses = list(_senses(fields, asked.get("meaning", "")))
    glosses = [asked["meaning"]] if "meaning" in asked else _gloss_markers(senses)
    spoken = asked.get("ipa") or next((x for x in markers if re.fullmatch(r"ph(_\w+)?", x)), "")
    draft, where = Draft(source, "toolbox"), ", else \\".join(glosses)
    language = language_of(draft)
    draft.assumptions.append(f"The words are in \\lx and \\se, and their meanings in \\{where}.")
    for head, sense in senses:
        own = {
            m: x for m, x in (head.fields | sense.fields).items() if m not in source.options.ignore
        }
        form = own.pop("se", None) or own.pop("lx", [""])
        ipa = own.pop(spoken, [""])
        gloss = next((own.pop(marker) for marker in glosses if marker in own), [])
        extra = {marker: "; ".join(texts) for marker, texts in own.items()}
        entry = Entry(
            sense.line, "", language, "", form[0], ipa[0], loan="bw" in own, extra=extra, row=form
        )
        kinds = (text for marker in filter(_KIND.fullmatch, own) for text in own[marker])
        add_sense(draft, entry, gloss, kinds)
    return draft.finish_entries()


def _gloss_markers(senses: Sequence[tuple[_Sense, _Sense]]) -> list[str]:
    """Those of the language that glosses most senses, with a preference for English."""
    markers: dict[str, set[str]] = defaultdict(set)
    uses: Counter[str] = Counter()
    for head, sense in senses:
        found = filter(None, map(_GLOSS.fullmatch, head.fields | sense.fields))
        languages = {x[0]: (x[2] or x[1]).lower() for x in found}
        uses.update(dict.fromkeys(languages.values(), 1))
        for marker, language in languages.items():
            markers[language].add(marker)
    if not uses:
        return ["ge"]
    return sorted(markers[gloss_tag(uses, _ENGLISH)], key=lambda marker: "gdr".index(marker[0]))


def _fields(source: Source) -> Iterator[_Field]:
    """A field runs on until the next line that starts with a backslash."""
    found: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(source.lines, 1):
        if start := _FIELD.match(line):
            found.append((number, start[1], [start[2]]))
        elif found:
            found[-1][2].append(line)
    for number, marker, lines in found:
        if not marker.startswith("_"):  # The file's own settings.
            yield _Field(number, marker, " ".join(_STYLE.sub(r"\1", " ".join(lines)).split()))


def _senses(fields: Sequence[_Field], gloss: str) -> Iterator[tuple[_Sense, _Sense]]:
    """Each sense, with the fields of its headword or subentry that come before any sense."""
    heads: list[list[_Sense]] = []
    for line, marker, text in fields:
        if marker in ("lx", "se"):
            heads.append([_Sense(line)])
        elif not heads:
            continue
        elif marker == "sn" or (
            marker == "ps" and "ps" in heads[-1][-1].fields | heads[-1][0].fields
        ):
            heads[-1].append(_Sense(line))
        if text:
            heads[-1][-1].fields.setdefault(marker, []).append(text)
    for head, *senses in heads:
        is_glossed = gloss in head.fields or any(map(_GLOSS.fullmatch, head.fields))
        senses = [x for x in senses if any(m != "sn" and not _KIND.fullmatch(m) for m in x.fields)]
        shared = {
            m: x
            for m, x in head.fields.items()
            if not is_glossed or m.partition("_")[0] in ("lx", "se", "ph", "bw", "lc")
        }
        if is_glossed or not senses:
            yield head, head
        yield from ((_Sense(head.line, shared), sense) for sense in senses)


def _grid(source: Source, fields: Sequence[_Field]) -> Worksheet:
    """A row for each record, which the first marker starts, and a column for each marker."""
    if not fields:
        raise BadFile(f"{source.name} holds no words.")
    columns = {marker: i for i, marker in enumerate(dict.fromkeys(own.marker for own in fields))}
    rows = [Row(fields[0].line - 1 or -1, list(columns))]
    for line, marker, text in fields:
        if marker == fields[0].marker:
            rows.append(Row(line, [""] * len(columns)))
        cells = rows[-1].cells
        cells[columns[marker]] = "; ".join(filter(None, (cells[columns[marker]], text)))
    grid = Worksheet("", [])
    grid.add_rows(rows)
    return grid
