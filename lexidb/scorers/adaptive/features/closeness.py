"""How closely each two languages are related, judged by their likely cognates."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexidb.align.traceback import NONE, PairColumns
from lexidb.lexicon.arrays import Codes, Floats, Indices
from lexidb.numeric.compiled import kernel
from lexidb.scorers.adaptive.features import Features, named
from lexidb.scorers.adaptive.features.encoding import Encoded

_MEANINGS, _LIKELY, _SQUARES, _SAME, _MATCHED = range(5)


class BestPairs(NamedTuple):
    """For each meaning and two languages, the pair of words that is likeliest to be cognate."""

    language_a: Indices
    language_b: Indices
    chance: Floats
    same: Floats
    """The share of its columns that have one segment twice."""
    matched: Floats
    """The share that have no gap."""

    @classmethod
    def among(
        cls,
        words: Encoded,
        a: Indices,
        b: Indices,
        columns: PairColumns,
        chance: Floats,
        best: Indices,
    ) -> "BestPairs":
        same, matched = np.empty((2, len(best)), np.float32)
        found = cls(words.language[a[best]], words.language[b[best]], chance[best], same, matched)
        _measure(columns, words.symbol, best, found)
        return found


@kernel
def _measure(columns: PairColumns, symbol: Codes, best: Indices, out: BestPairs) -> None:
    for i in range(len(best)):
        first, end = columns.start[best[i]], columns.start[best[i] + 1]
        same = matched = 0
        for column in range(first, end):
            x, y = columns.upper[column], columns.lower[column]
            same, matched = same + (symbol[x] == symbol[y]), matched + (min(x, y) != NONE)
        out.same[i], out.matched[i] = same / (end - first), matched / (end - first)


@kernel
def add_best_pairs(sums: Floats, pairs: BestPairs) -> None:
    for i in range(len(pairs.chance)):
        one, other, chance = pairs.language_a[i], pairs.language_b[i], pairs.chance[i]
        for a, b in ((one, other), (other, one)):
            sums[a, b, _MEANINGS] += 1
            sums[a, b, _LIKELY] += chance
            sums[a, b, _SQUARES] += chance * chance
            sums[a, b, _SAME] += chance * pairs.same[i]
            sums[a, b, _MATCHED] += chance * pairs.matched[i]


class Closeness:
    """Add all the best pairs to `sums` before asking anything."""

    def __init__(self, languages: int) -> None:
        self.sums = np.zeros((languages, languages, 5), np.float32)

    @cached_property
    def rate(self) -> Floats:
        """For each two languages, the share of cognates. On the diagonal, that with the nearest."""
        np.fill_diagonal(rate := _rate(self.sums), 0)
        np.fill_diagonal(rate, np.maximum(rate.max(axis=1), 0.3))
        return rate

    @cached_property
    def _table(self) -> Features:
        sums, rate, nearest = self.sums, self.rate, self.rate.diagonal()
        of_language = sums.sum(axis=1)
        usual, family = _rate(of_language), of_language.sum(axis=0)
        prior = 2 * (family + 0.7) / (family[_LIKELY] + 1)
        of_cognates = (sums + prior) / (sums[..., _LIKELY, None] + 2)
        features = {
            "one language": np.eye(len(rate), dtype=np.float32),
            "share of cognates": np.log(rate / (1 - rate)),
            "want of shared meanings": 10 / (10 + np.sqrt(sums[..., _MEANINGS])),
            "how sure the cognates are": of_cognates[..., _SQUARES],
            "same segments in cognates": of_cognates[..., _SAME],
            "matched sounds in cognates": of_cognates[..., _MATCHED],
            "cognates of the more isolated language": np.minimum.outer(usual, usual),
            "cognates of the more central language": np.maximum.outer(usual, usual),
            "cognates with the nearest relative": np.minimum.outer(nearest, nearest),
        }
        return named({name: square.ravel() for name, square in features.items()})

    def of_pairs(self, language_a: Indices, language_b: Indices) -> Features:
        rows = language_a * len(self.sums) + language_b
        return Features(self._table.names, self._table.values.take(rows, axis=0))


def _rate(sums: Floats) -> Floats:
    return np.minimum((sums[..., _LIKELY] + 1.2) / (sums[..., _MEANINGS] + 4), 0.999)
