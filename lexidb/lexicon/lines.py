"""Lines of work: which earlier file, if any, a returning file is a later state of.

Every copy of an export starts a line of its own. A file is compared with the last state of its
line, so that what it takes back is taken back, and what other copies changed is left alone. Files
carry no mark of their line, so it is told by where the file is and by which edits it still has.
"""

from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

Edits = Mapping[tuple[Any, str], Hashable]
"""How a file differs from its origin: a value by row and column."""
DELETED, ADDED = "\tdeleted", "\tadded"
"""In place of a column. An added row goes by its language, meaning and form."""

FEW = 3
"""So many edits may be made and taken back by hand, or be made alike by two people."""


class MergedFile(NamedTuple):
    id: int
    line: int
    """The ID of the first merged file of its line."""
    parent: int
    """The ID of the one that it was compared with; 0 for the origin itself."""
    name: str
    place: str
    author: str
    revision: int
    """The dataset's, afterwards."""
    held: dict[str, Any]


class Arrival(NamedTuple):
    name: str
    place: str
    author: str
    edits: Edits
    lost_columns: Container[str] = ()


class _Overlap(NamedTuple):
    """How many of an earlier file's edits a file has and lacks, and how many others it has."""

    kept: int
    lacking: int
    new: int


def latest(files: Sequence[MergedFile]) -> list[MergedFile]:
    """The last state of each line, the newest first."""
    return sorted({file.line: file for file in files}.values(), key=lambda file: -file.id)


def readings(
    arrival: Arrival, files: Sequence[MergedFile], edits_of: Callable[[MergedFile], Edits]
) -> list[MergedFile | None]:
    """What the file may be a later state of, the likelier first. None is the origin itself."""
    overlap = {file.id: _overlap(arrival, edits_of(file)) for file in files}

    def distance(file: MergedFile) -> int:
        return overlap[file.id].lacking + overlap[file.id].new

    def is_by_another(file: MergedFile) -> bool:
        return bool(arrival.author and file.author) and arrival.author != file.author

    held_whole = [x for x in files if overlap[x.id].kept and not overlap[x.id].lacking]
    ancestor = max(held_whole, key=lambda file: (overlap[file.id].kept, file.id), default=None)
    if here := [file for file in latest(files) if file.place == arrival.place]:
        own = min(here, key=distance)
        kept, lacking, new = overlap[own.id]
        if not lacking or (lacking <= max(kept, 0 if new else FEW) and not is_by_another(own)):
            return [own]
        return [own, None]

    def is_rival(file: MergedFile) -> bool:
        kept, lacking, new = overlap[file.id]
        if not lacking or file.id in lineage(ancestor, files):
            return False
        if kept:
            return not new or (kept >= lacking and not is_by_another(file))
        return not new and bool(file.place) and file.name == arrival.name

    if rivals := list(filter(is_rival, latest(files))):
        return [min(rivals, key=distance), None]
    if ancestor is None or (overlap[ancestor.id].kept > FEW and ancestor in latest(files)):
        return [ancestor]
    return [ancestor, None]


def lineage(file: MergedFile | None, files: Sequence[MergedFile]) -> set[int]:
    """The IDs of a file and of those that led up to it."""
    parents, found, key = {x.id: x.parent for x in files}, set(), file.id if file else 0
    while key in parents:
        found.add(key)
        key = parents[key]
    return found


def _overlap(arrival: Arrival, earlier: Edits) -> _Overlap:
    now = arrival.edits
    kept, lacking = {}, {}
    for (row, column), value in earlier.items():
        if (row, column) in now and now[row, column] == value:
            kept[row, column] = value
        elif column not in arrival.lost_columns and (row, DELETED) not in now:
            lacking[row, column] = value
    # To correct one's own correction is no new edit.
    again = {row for row, column in lacking if (row, column) in now}
    likes = {own for row, column in lacking if column == ADDED for own in _likes(row)}
    new = {
        (row, column): value
        for (row, column), value in now.items()
        if (row, column) not in earlier and row not in again
        if column != ADDED or likes.isdisjoint(_likes(row))
    }
    return _Overlap(_count(kept), _count(lacking), _count(new))


def _likes(row: tuple[str, str, str]) -> list[tuple[str | None, ...]]:
    """What an added row has in common with any that differs from it in just one name."""
    return [(*row[:place], None, *row[place + 1 :]) for place in range(len(row))]


def _count(edits: Edits) -> int:
    """The cells of one row count as one edit, and so does one value in many rows."""
    values = {
        (column, row if column in (DELETED, ADDED) else value)
        for (row, column), value in edits.items()
    }
    return min(len(values), len({row for row, _ in edits}))
