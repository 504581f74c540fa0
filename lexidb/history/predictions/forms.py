"""From each column's chances to whole forms."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Indices

RANKS = 3
_BEAM = 6
_FAINT = 0.02

Option = tuple[tuple[int, ...], float]
"""What a column may yield, and its chance."""


class Form(NamedTuple):
    symbols: tuple[int, ...]
    columns: tuple[int, ...]
    """Where each comes from."""
    probability: float


class Prediction(NamedTuple):
    cognate_set: int
    forms: list[Form]
    """The likeliest first."""
    attested: int | None = None
    """The row of a word that is there, and that the other sets speak against."""


def forms_of_sets(
    sets: Indices, columns: Indices, options: Sequence[Sequence[Option]]
) -> Iterator[Prediction]:
    """All three are for each of some columns, set by set."""
    numbers = columns.tolist()
    for a, b in pairwise(np.flatnonzero(np.diff(sets, prepend=-1, append=-1)).tolist()):
        if forms := likeliest_forms(numbers[a:b], options[a:b]):
            yield Prediction(int(sets[a]), forms)


def in_whole_list(
    found: Iterable[Prediction], sets: Indices, rows: Indices, columns: Indices
) -> list[Prediction]:
    """From predictions for some sets, which have these numbers, rows and columns in the list."""
    place = columns.tolist().__getitem__
    return [
        Prediction(
            int(sets[number]),
            [Form(symbols, tuple(map(place, own)), chance) for symbols, own, chance in forms],
            None if row is None else int(rows[row]),
        )
        for number, forms, row in found
    ]


def likeliest_forms(columns: Sequence[int], options: Sequence[Sequence[Option]]) -> list[Form]:
    """Each column has its options, the likeliest first. No form is empty."""
    beam: list[tuple[tuple[int, ...], tuple[int, ...], float]] = [((), (), 1.0)]
    for column, own in zip(columns, options, strict=True):
        found: dict[tuple[int, ...], tuple[tuple[int, ...], tuple[int, ...], float]] = {}
        for rank, (sounds, chance) in enumerate(own):
            if rank and chance < _FAINT and any(found):
                break
            origin = (column,) * len(sounds)
            for symbols, origins, before in beam:
                key = symbols + sounds
                _, known, earlier = found.get(key) or (key, origins + origin, 0.0)
                found[key] = key, known, earlier + before * chance
        beam = sorted(found.values(), key=itemgetter(2), reverse=True)[:_BEAM]
    return [Form(*form) for form in beam if form[0]][:RANKS]
