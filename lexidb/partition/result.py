"""What a partitioner returns, and what "optimal" means."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import fsum
from typing import Literal

import numpy as np

from lexidb.lexicon.arrays import Indices, compacted

Status = Literal["optimal", "feasible"]

TOLERANCE = 1e-6
"""A result is optimal when nothing beats it by more than this share of the largest gain."""


@dataclass(frozen=True)
class Partition:
    """The cognate sets of one meaning. `objective <= the best possible objective <= bound`."""

    labels: Indices
    """Each word's set. Sets are numbered from 0 in the order of their first words."""
    status: Status
    objective: float
    """The sum of (score - threshold) over the pairs that share a set."""
    bound: float


def status_of(gap: float, largest_gain: float) -> Status:
    return "optimal" if gap <= TOLERANCE * largest_gain else "feasible"


def side_by_side(rows: Sequence[Indices], parts: Sequence[Partition]) -> Partition:
    """One partition from those of some groups of its words."""
    if len(parts) == 1:
        return parts[0]
    labels, first = np.empty(sum(map(len, rows)), np.int64), 0
    for own, part in zip(rows, parts, strict=True):
        labels[own], first = part.labels + first, first + len(own)
    status: Status = "optimal" if all(part.status == "optimal" for part in parts) else "feasible"
    objective, bound = fsum(part.objective for part in parts), fsum(part.bound for part in parts)
    return Partition(numbered(labels), status, objective, bound)


def numbered(labels: Indices) -> Indices:
    """The same sets, numbered from 0 in the order of their first words."""
    labels, first = compacted(labels), np.full(len(labels), len(labels))
    np.minimum.at(first, labels, at := np.arange(len(labels)))
    return np.cumsum(first[labels] == at)[first[labels]] - 1


def members(labels: Indices, at_least: int = 1) -> list[Indices]:
    """The positions, ascending, of each label that occurs `at_least` times."""
    order, ends = labels.argsort(kind="stable"), np.bincount(labels).cumsum().tolist()
    return [order[first:end] for first, end in pairwise([0, *ends]) if end - first >= at_least]
