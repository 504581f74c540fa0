"""The cells of an export, and the compact record of them that the database keeps.

Most columns only repeat a field of the stored words. For those, the record names the field, and
holds just the cells that differ from it. So it needs the revision, but neither a run nor a writer.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from lexidb.lexicon.records import Note, Transcription, Word
from lexidb.lexicon.state import Lexeme

Columns = dict[str, list[str]]
"""Cells by header."""
Tables = dict[str, Columns]
"""By the name of the sheet or the file."""

_SAMPLE = 200


class Table(NamedTuple):
    name: str
    columns: Columns
    lines: Sequence[int] = ()

    @property
    def size(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def row(self, at: int) -> dict[str, str]:
        return {header: cells[at] for header, cells in self.columns.items()}


@dataclass
class ExportCells:
    """Any export as one table of words. Of CLDF, its columns have names and sets for their IDs."""

    words: Table
    details: dict[str, Table] = field(default_factory=dict)
    """The tables that describe each "language" and "meaning"."""
    fixed: dict[str, dict[str, str]] = field(default_factory=dict)
    """By file, what cannot be edited in its other tables."""
    is_cldf: bool = False
    word_ids: list[int] = field(default_factory=list)
    """Of an export as it was written."""
    unread: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    sha256: str = ""
    is_quoted: bool = False
    """Whether it is a TSV whose quotation marks were taken for a spreadsheet's."""


class StoredWord(NamedTuple):
    language: str
    meaning: str
    word: Word | Lexeme


def _part(own: Transcription | None, joint: str | None) -> str:
    return "" if own is None else own.text if joint is None else joint.join(own.segments)


# Stored records name these, so none may ever change.
_FIELDS: dict[str, Callable[[StoredWord], str]] = {
    "nothing": lambda _: "",
    "language": lambda x: x.language,
    "meaning": lambda x: x.meaning,
    "source_id": lambda x: x.word.source_id,
    "form": lambda x: x.word.form,
    "bracketed form": lambda x: f"⟨{x.word.form}⟩",
    "raw": lambda x: x.word.raw,
    "letters": lambda x: _part(x.word.spelling, " "),
    "transcription": lambda x: _part(x.word.phonetic, None),
    "segments": lambda x: _part(x.word.phonetic, " "),
    "joined segments": lambda x: _part(x.word.phonetic, ""),
}
_COLUMN = "column "


def as_record(cells: ExportCells, stored: Mapping[int, StoredWord]) -> dict[str, Any]:
    words = [stored[key] for key in cells.word_ids]
    order = _by_meaning(words)
    words = [words[at] for at in order]
    headers = dict.fromkeys(header for x in words for header in x.word.extra)
    fields = [*_FIELDS, *(_COLUMN + header for header in headers)]
    step = max(1, len(words) // _SAMPLE)
    samples = {name: list(map(_field(name), words[::step])) for name in fields}
    columns = []
    for header, column in cells.words.columns.items():
        own = [column[at] for at in order]
        few = own[::step]
        name = max(fields, key=lambda name: sum(map(str.__eq__, few, samples[name])))
        usual = map(_field(name), words)
        columns.append(
            [header, name, [0 if a == b else a for a, b in zip(own, usual, strict=True)]]
        )
    return {
        "word_ids": [b - a for a, b in pairwise([0, *cells.word_ids])],
        "table": cells.words.name,
        "columns": columns,
        "details": {kind: [table.name, table.columns] for kind, table in cells.details.items()},
        "fixed": cells.fixed,
        "is_cldf": cells.is_cldf,
    }


def from_record(record: Mapping[str, Any], stored: Mapping[int, StoredWord]) -> ExportCells:
    word_ids = list(accumulate(record["word_ids"]))
    words = [stored[key] for key in word_ids]
    order = _by_meaning(words)
    place = sorted(range(len(order)), key=order.__getitem__)
    columns = {}
    for header, name, cells in record["columns"]:
        usual, own = map(_field(name), words), map(cells.__getitem__, place)
        columns[header] = [a if b == 0 else b for a, b in zip(usual, own, strict=True)]
    details = {kind: Table(*table) for kind, table in record["details"].items()}
    table = Table(record["table"], columns)
    return ExportCells(table, details, record["fixed"], record["is_cldf"], word_ids)


def _by_meaning(words: Sequence[StoredWord]) -> list[int]:
    """Labels and alignments recur within a meaning, so in this order they pack well."""
    return sorted(range(len(words)), key=lambda at: words[at].meaning)


def _field(name: str) -> Callable[[StoredWord], str]:
    header = name.removeprefix(_COLUMN)
    return _FIELDS.get(name) or (lambda x: x.word.extra.get(header, ""))
