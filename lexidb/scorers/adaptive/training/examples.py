"""Judged pairs to fit to, and how much each matters."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexidb.lexicon.arrays import APART, CERTAIN, Floats, Indices, Levels
from lexidb.numeric.network import probability

BATCH = 512
_FEWEST_STEPS = 200


@dataclass(frozen=True)
class Examples:
    features: Floats
    """A row for each example."""
    cognate: Floats
    weight: Floats
    dataset: Indices

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> "Examples":
        weight = np.concatenate([part.weight for part in parts])
        return cls(
            np.concatenate([part.features for part in parts]),
            np.concatenate([part.cognate for part in parts]),
            (weight / weight.mean()).astype(np.float32),
            np.concatenate([part.dataset for part in parts]),
        )

    def steps(self, epochs: float) -> int:
        return max(int(epochs * len(self.weight) / BATCH), _FEWEST_STEPS)

    def draws(self, steps: int, random: np.random.Generator) -> Iterator[Indices]:
        """A batch of examples for each step, going through all before any comes again."""
        count = len(self.weight)
        order = np.concatenate(
            [random.permutation(count) for _ in range(steps * BATCH // count + 1)]
        )
        return iter(order[: steps * BATCH].reshape(steps, BATCH))

    def slope(self, chosen: Indices, logits: Floats) -> Floats:
        error = probability(logits) - self.cognate[chosen]
        return (error * self.weight[chosen] / BATCH).astype(np.float32)


def chosen_rows(parts: Iterable[Floats], chosen: Indices) -> Floats:
    """Some rows, in ascending order, of a matrix that comes in parts."""
    rows, first = [], 0
    for part in parts:
        begin, end = np.searchsorted(chosen, [first, first + len(part)])
        rows.append(part[chosen[begin:end] - first])
        first += len(part)
    return np.concatenate(rows)


def cost_in_the_sets(a: Indices, b: Indices, levels: Levels) -> Floats:
    """What each pair's share of a wrong decision by the partitioner costs in B-cubed.

    To merge two sets wrongly, or to split one, costs 2 / n for each pair that changes sides, where
    n is the number of their words together. Pairs that gold leaves open cost nothing.
    """
    cognate, first = levels == CERTAIN, a.min()
    a, b = a - first, b - first
    size = 1 + np.bincount(a, cognate, b.max() + 1) + np.bincount(b, cognate)
    cost = np.where(cognate, 4, 2 * (levels == APART)) / (size.take(a) + size.take(b))
    return cost.astype(np.float32)
