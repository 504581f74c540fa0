"""The cells that a file has for its words, before they are interpreted."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from itertools import compress, count
from operator import attrgetter
from typing import Any, Self

import numpy as np

from lexidb.lexicon.columns import Flags, Indices, Objects, Table, objects
from lexidb.lexicon.records import Note
from lexidb.readers.labels import Claim


@dataclass(slots=True)
class Entry:
    """A row of `Entries`, for the formats that give their words one by one."""

    line: int
    source_id: str
    language: str
    meaning: str
    form: str = ""
    """In spelling or in IPA: the file's forms as a whole decide."""
    ipa: str = ""
    tokens: str = ""
    tokens_are_spelling: bool = False
    raw: str = ""
    """The whole cell, where the form is a part of it."""
    loan: bool = False
    label: str = ""
    """In a table, the text that `claims` are read from."""
    claims: tuple[Claim, ...] = ()
    judged: bool = False
    """It is judged, even if no label says so."""
    morpheme_claims: tuple[Claim, ...] = ()
    morphemes: int = 0
    """How many morphemes the file labels, counting those labelled 0."""
    extra: dict[str, str] = field(default_factory=dict)
    row: Sequence[str] = ()
    """The cells to quote in a note."""
    stamp: str = ""


@dataclass(frozen=True, eq=False)
class Entries(Table):
    line: Indices
    source_id: Objects
    language: Objects
    meaning: Objects
    form: Objects
    ipa: Objects
    tokens: Objects
    tokens_are_spelling: Flags
    raw: Objects
    loan: Flags
    label: Objects
    claims: Objects
    judged: Flags
    morpheme_claims: Objects
    morphemes: Indices
    extra: Objects
    row: Objects
    stamp: Objects

    @classmethod
    def of_entries(cls, entries: Sequence[Entry]) -> Self:
        return cls.of(**{x.name: map(attrgetter(x.name), entries) for x in fields(cls)})

    @classmethod
    def of_some(cls, **columns: Any) -> Self:
        """The columns that are not given have the default of an `Entry`."""
        blank, size = vars(cls.of_entries([Entry(0, "", "", "")])), len(columns["line"])
        return cls.of(**columns, **{x: blank[x].repeat(size) for x in blank.keys() - columns})

    @property
    def text(self) -> Objects:
        """For each, the first of its form, transcription and segments that it has."""
        return either(self.form, self.ipa, self.tokens)

    def note(self, at: int, kind: str, message: str) -> Note:
        return Note(int(self.line[at]), kind, message, quoted(self.row[at]))


def quoted(row: Sequence[str]) -> str:
    return "\t".join(row).rstrip("\t")


def each(function: Callable[..., Any], *columns: Iterable[Any]) -> Objects:
    """A function of each row. It is called once for rows that are alike."""
    lists = (own.tolist() if isinstance(own, np.ndarray) else own for own in columns)
    return objects(map(cache(function), *lists))


def filled(column: Objects) -> Flags:
    return column.astype(np.bool_)


def places(column: Objects | Flags) -> list[int]:
    """The rows that are flagged, or not empty."""
    return np.flatnonzero(column).tolist()


def either(first: Objects, *others: Objects) -> Objects:
    """In each row, the first cell that is not empty."""
    return np.where(filled(first), first, either(*others)) if others else first


def numbered(values: Iterable[Any]) -> tuple[list[Any], Indices]:
    """The distinct values as they first come, and the place of each value among them."""
    place: dict[Any, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(place.__getitem__, values), np.int64)
    return list(place), numbers


def cells_by_header(size: int, columns: Iterable[tuple[str, Objects, Iterable[Any]]]) -> Objects:
    """For each row, the cells that it keeps. A column is its header, its cells and their flags."""
    rows: list[dict[str, str]] = [{} for _ in range(size)]
    for header, cells, kept in columns:
        for row, cell in compress(zip(rows, cells.tolist(), strict=True), kept):
            row[header] = cell
    return objects(rows)
