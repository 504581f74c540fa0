"""The cells of an export, and the compact record of them that the database keeps.

Most columns only repeat a field of the stored words. For those, the record names the field, and
holds just the cells that differ from it, with 0 for the others, or none at all if none differs. So
it needs the revision, but neither a run nor a writer.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from lexidb.lexicon.arrays import ranks
from lexidb.lexicon.columns import Indices, Objects, objects
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Note

Columns = dict[str, list[str]]
"""Cells by header."""
Tables = dict[str, Columns]
"""By the name of the sheet or the file."""

_SAMPLE = 200


class CellTable(NamedTuple):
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

    words: CellTable
    details: dict[str, CellTable] = field(default_factory=dict)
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


def _each(column: Objects, text: Callable[[Any], str]) -> list[str]:
    return [text(own) if own else "" for own in column.tolist()]


# Stored records name these, so none may ever change.
_FIELDS: dict[str, Callable[[Lexicon], Any]] = {
    "nothing": lambda x: [""] * len(x),
    "language": lambda x: x.language_names,
    "meaning": lambda x: x.meaning_names,
    "source_id": lambda x: x.words.source_id,
    "form": lambda x: x.words.form,
    "bracketed form": lambda x: [f"⟨{form}⟩" for form in x.words.form],
    "raw": lambda x: x.words.raw,
    "letters": lambda x: _each(x.words.spelling, lambda own: " ".join(own.segments)),
    "transcription": lambda x: _each(x.words.phonetic, lambda own: own.text),
    "segments": lambda x: _each(x.words.phonetic, lambda own: " ".join(own.segments)),
    "joined segments": lambda x: _each(x.words.phonetic, lambda own: "".join(own.segments)),
}
_COLUMN = "column "


def as_record(cells: ExportCells, dataset: Lexicon) -> dict[str, Any]:
    words = _rows(dataset, dataset.words.position(cells.word_ids))
    order = _by_meaning(words)
    headers = words.words.extra_columns
    fields = [*_FIELDS, *(_COLUMN + header for header in headers)]
    few = order[:: max(1, len(words) // _SAMPLE)]
    sample = _rows(words, few)
    samples, columns = {name: _field(name, sample) for name in fields}, []
    for header, column in cells.words.columns.items():
        shown = [column[at] for at in few.tolist()]
        name = max(fields, key=lambda name: sum(map(str.__eq__, shown, samples[name])))
        differing = []
        if column != (usual := _field(name, words)):
            own = objects(column)
            differing = np.where(own == objects(usual), 0, own)[order].tolist()
        columns.append([header, name, differing])
    return {
        "word_ids": np.diff(cells.word_ids, prepend=0).tolist(),
        "table": cells.words.name,
        "columns": columns,
        "details": {kind: [table.name, table.columns] for kind, table in cells.details.items()},
        "fixed": cells.fixed,
        "is_cldf": cells.is_cldf,
    }


def from_record(record: Mapping[str, Any], dataset: Lexicon) -> ExportCells:
    word_ids = np.cumsum(record["word_ids"])
    words = _rows(dataset, dataset.words.position(word_ids))
    place, columns = np.argsort(_by_meaning(words)), {}
    for header, name, cells in record["columns"]:
        columns[header] = usual = list(_field(name, words))
        if cells:
            own = objects(cells)[place]
            columns[header] = np.where(own == 0, objects(usual), own).tolist()
    details = {kind: CellTable(*table) for kind, table in record["details"].items()}
    table = CellTable(record["table"], columns)
    return ExportCells(table, details, record["fixed"], record["is_cldf"], word_ids.tolist())


def _rows(lexicon: Lexicon, rows: Indices) -> Lexicon:
    if np.array_equal(rows, np.arange(len(lexicon))):
        return lexicon
    return Lexicon(lexicon.notation, lexicon.languages, lexicon.meanings, lexicon.words[rows])


def _by_meaning(words: Lexicon) -> Indices:
    """Labels and alignments recur within a meaning, so in this order they pack well."""
    rank = ranks(words.meanings.name.tolist())[words.meanings.position(words.words.meaning)]
    return np.argsort(rank, kind="stable")


def _field(name: str, words: Lexicon) -> list[str]:
    if name in _FIELDS:
        return list(_FIELDS[name](words))
    return words.words.extra_columns.get(name.removeprefix(_COLUMN)) or [""] * len(words)
