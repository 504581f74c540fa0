"""A table that is held as columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]
Objects = NDArray[np.object_]
"""Texts, and other values that are no numbers. Several rows may share one, so none is changed."""

_DTYPES: dict[object, type] = {Indices: np.int64, Flags: np.bool_, Objects: np.object_}


def objects(values: Iterable[Any]) -> Objects:
    """Unlike `np.array`, it leaves texts and tuples as they are."""
    return np.fromiter(values, np.object_)


@dataclass(frozen=True, eq=False)
class Table:
    """Each field of a subclass is a column. A table is never changed in place."""

    @classmethod
    def of(cls, **columns: Iterable[Any]) -> Self:
        return cls(**{x.name: _column(columns[x.name], _DTYPES[x.type]) for x in fields(cls)})

    @classmethod
    def of_rows(cls, rows: Iterable[Sequence[Any]] = ()) -> Self:
        names = [own.name for own in fields(cls)]
        columns = list(zip(*rows, strict=True)) or [()] * len(names)
        return cls.of(**dict(zip(names, columns, strict=True)))

    def columns(self) -> list[np.ndarray]:
        return [getattr(self, own.name) for own in fields(self)]

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """With plain Python values."""
        return zip(*(column.tolist() for column in self.columns()), strict=True)

    def __len__(self) -> int:
        return len(self.columns()[0])

    def __getitem__(self, rows: Indices | Flags | slice) -> Self:
        """Some rows, by their positions or by a flag for each."""
        return type(self)(*(column[rows] for column in self.columns()))

    def __add__(self, other: Self) -> Self:
        pairs = zip(self.columns(), other.columns(), strict=True)
        return type(self)(*map(np.concatenate, pairs))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and list(self.rows()) == list(other.rows())


@dataclass(frozen=True, eq=False)
class KeyedTable(Table):
    id: Indices

    @cached_property
    def _order(self) -> Indices:
        return np.argsort(self.id, kind="stable")

    def position(self, ids: Any) -> Indices:
        """Where the rows with these IDs are. Each ID must be one of the table's."""
        found: Indices = self._order[np.searchsorted(self.id, ids, sorter=self._order)]
        if not np.array_equal(self.id[found], ids):
            raise KeyError("An ID is not in the table.")
        return found


def _column(values: Iterable[Any], dtype: type) -> np.ndarray:
    if isinstance(values, np.ndarray):
        return values.astype(dtype, copy=False)
    return np.fromiter(values, dtype)
