"""What a copy of an export holds, as its differences from that export."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from lexidb.jobs.editing.exports.changes import CellChanges, Cells, is_same
from lexidb.jobs.editing.exports.columns import ExportColumns
from lexidb.jobs.editing.returned import Outcome
from lexidb.jobs.editing.row_matching import identity, match_rows
from lexidb.jobs.editing.sets.numbering import Numbering
from lexidb.lexicon.lines import ADDED, DELETED, Edits
from lexidb.lexicon.rows import NamedWord
from lexidb.readers.cells import clean

K = TypeVar("K")
Details = dict[tuple[str, str], Cells]
"""By "language" or "meaning", and the name that the export gave it."""


class AddedRow(NamedTuple):
    cells: Cells
    """As they were when it was added."""
    revision: int = 0
    """That which first had its word; 0 until it is stored."""
    copied: int = 0
    """The word whose row it was copied from."""


@dataclass
class Held:
    words: dict[int, Cells | None] = field(default_factory=dict)
    """By word, the cells that are not as its row started. None if the row is deleted."""
    added: dict[int, AddedRow] = field(default_factory=dict)
    details: Details = field(default_factory=dict)
    numbering: Numbering = field(default_factory=Numbering)
    lines: dict[int, int] = field(default_factory=dict, compare=False)
    """Where each word is in the file. It is not stored."""

    def cells(self) -> dict[int, Cells]:
        """Those that are not the export's, for each word that the file has with any."""
        found = {key: row.cells for key, row in self.added.items()}
        for key, cells in self.words.items():
            found[key] = found.get(key, {}) | (cells or {})
        return {key: own for key, own in found.items() if self.words.get(key, {}) is not None}

    def edits(self, columns: ExportColumns) -> Edits:
        def each() -> Iterator[tuple[tuple[Any, str], Any]]:
            for key, cells in self.cells().items():
                if key in self.added:
                    yield (identity(_as_word(cells, columns)), ADDED), None
                else:
                    yield from (((key, header), cell) for header, cell in cells.items())
            for key in self.words.keys() - self.added.keys():
                if self.words[key] is None:
                    yield (key, DELETED), None
            for (kind, name), cells in self.details.items():
                yield from (((name, f"{kind}\t{header}"), cell) for header, cell in cells.items())

        return dict(each())

    def following(
        self,
        found: CellChanges,
        details: Details,
        columns: ExportColumns,
        has: Callable[[str], bool],
    ) -> "Held":
        """What a later state of the file holds. A column that it no longer `has` is as it was."""
        words = {**found.changed, **dict.fromkeys(found.missing)}
        after = Held(words, dict(self.added), dict(details), self.numbering, dict(found.lines))
        rows = [_as_word(row.cells, columns) for row in found.new]
        present, earlier = set(map(identity, rows)), {}
        for key, added in self.added.items():
            word = _as_word(added.cells | (self.words.get(key) or {}), columns)
            if self.words.get(key, {}) is not None or identity(word) in present:
                earlier[key] = word  # A row that was deleted comes back only as it was.
        keys = match_rows(rows, earlier, by_id=True)
        after.words |= dict.fromkeys(self.added.keys() - set(keys.values()))
        for at, row in enumerate(found.new):
            key = keys.get(at, -at - 1)
            after.lines[key] = row.line
            first = after.added.setdefault(key, AddedRow(row.cells, copied=row.copied)).cells
            cells = {
                header: row.cells.get(header, "") for header in first | row.cells if has(header)
            }
            if edited := {
                h: cell for h, cell in cells.items() if not is_same(first.get(h, ""), cell)
            }:
                after.words[key] = edited
        after.words |= _carried(self.words, after.words, lambda _, header: has(header))
        after.details |= _carried(self.details, details, lambda x, header: has(f"{x[0]}\t{header}"))
        return after

    def as_stored(self, before: "Held", outcome: Outcome) -> "Held":
        """New rows have their words' IDs, and a row that was spared is as it was `before`."""
        words = {key: cells for key, cells in self.words.items() if key not in outcome.spared}
        words |= {key: before.words[key] for key in outcome.spared & before.words.keys()}
        added = {
            outcome.ids.get(key, key): row._replace(revision=row.revision or outcome.revision)
            for key, row in self.added.items()
        }
        return Held(words, added, self.details, self.numbering)

    def as_data(self) -> list[Any]:
        tables = (list(own.items()) for own in (self.words, self.added, self.details))
        return [*tables, self.numbering.as_data()]

    @staticmethod
    def from_data(data: list[Any]) -> "Held":
        words, added, details, numbering = data
        rows = {key: AddedRow(*row) for key, row in added}
        described = {(kind, name): cells for (kind, name), cells in details}
        return Held(dict(words), rows, described, Numbering.from_data(numbering))


def _carried(
    before: Mapping[K, Cells | None], after: Mapping[K, Cells | None], has: Callable[[K, str], bool]
) -> dict[K, Cells]:
    """The rows that had edits in columns that are gone, with those edits."""
    found = {}
    for key, cells in before.items():
        kept = {header: cell for header, cell in (cells or {}).items() if not has(key, header)}
        if kept and (now := after.get(key, {})) is not None:
            found[key] = kept | now
    return found


def _as_word(row: Cells, columns: ExportColumns) -> NamedWord:
    roles = ("language", "meaning", "id", "form")
    language, meaning, key, form = (clean(columns.cell(row, role)) for role in roles)
    return NamedWord(language, meaning, key, form)
