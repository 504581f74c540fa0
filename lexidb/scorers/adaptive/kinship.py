"""How closely each two languages are related, judged by their likely cognates."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lexidb.scorers.adaptive.lanes import Floats
from lexidb.words import Indices


@dataclass(frozen=True)
class Kinship:
    """Tables for each two delegates, flattened."""

    facts: Floats
    closeness: Floats

    @classmethod
    def learn(cls, count: int, pairs: Iterable[tuple[Indices, Floats]]) -> "Kinship":
        """From pairs of words: the cell of their two languages, and their chance to be cognate."""
        sums = np.zeros((4, count * count))
        for cell, chance in pairs:
            for row, weights in zip(sums, (None, chance, chance**2, chance > 0.9), strict=True):
                row += np.bincount(cell, weights, count * count)
        square = sums.reshape(4, count, count)
        pairs_seen, likely, squares, sure = (square + square.transpose(0, 2, 1)) * (
            1 - np.eye(count)
        )
        rate = (likely + 1.2) / (pairs_seen + 4)
        np.fill_diagonal(rate, 0)
        nearest = rate.max(axis=1)
        usual = (likely.sum(axis=1) + 1.2) / (pairs_seen.sum(axis=1) + 4)
        np.fill_diagonal(rate, np.maximum(nearest, 0.3))
        facts = [
            np.log(rate / (1 - rate)),
            (squares + 1.4) / (likely + 2),
            np.sqrt((sure + 0.8) / (pairs_seen + 4)),
            10 / (10 + np.sqrt(pairs_seen)),
            np.minimum.outer(usual, usual),
            np.maximum.outer(usual, usual),
            np.minimum.outer(nearest, nearest),
        ]
        return cls(
            np.array(facts, np.float32).reshape(len(facts), -1),
            (rate**4).astype(np.float32).ravel(),
        )
