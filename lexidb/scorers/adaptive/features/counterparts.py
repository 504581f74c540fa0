"""A word is explained by its best counterpart in each language, so synonyms do not dilute it."""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices
from lexidb.numeric.compiled import kernel
from lexidb.scorers.adaptive.features.pairs import Pairs

NO_RIVAL = -0.5


class Rivals(NamedTuple):
    """For each pair, the best chances that synonyms would give in its place."""

    of_b: Floats
    """Between word a and a synonym of word b."""
    of_a: Floats
    of_both: Floats
    """Between any other two words of these languages."""


def rivals(pairs: Pairs, language: Indices, chance: Floats) -> Rivals:
    found = Rivals(*np.empty((3, len(chance)), np.float32))
    _find(pairs.bounds, language, chance, found)
    return found


@kernel
def _find(bounds: Indices, language: Indices, chance: Floats, out: Rivals) -> None:
    pair = 0
    for meaning in range(len(bounds) - 1):
        n = bounds[meaning + 1] - bounds[meaning]
        # A language is known by its first word. Its words follow each other.
        first, own = np.zeros(n, np.int64), language[bounds[meaning] :]
        for i in range(1, n):
            first[i] = first[i - 1] if own[i] == own[i - 1] else i
        of_word, of_language = np.zeros((n, n, 2), np.float32), np.zeros((n, n, 2), np.float32)
        at = pair
        for i in range(n):
            for j in range(i + 1, n):
                _rank(of_word[i, first[j]], chance[at])
                _rank(of_word[j, first[i]], chance[at])
                _rank(of_language[first[i], first[j]], chance[at])
                at += 1
        for i in range(n):
            for j in range(i + 1, n):
                out.of_b[pair] = _best_other(of_word[i, first[j]], chance[pair])
                out.of_a[pair] = _best_other(of_word[j, first[i]], chance[pair])
                out.of_both[pair] = _best_other(of_language[first[i], first[j]], chance[pair])
                pair += 1


@kernel
def _rank(two_best: Floats, chance: np.float32) -> None:
    two_best[0], two_best[1] = max(two_best[0], chance), max(two_best[1], min(two_best[0], chance))


@kernel
def _best_other(two_best: Floats, chance: np.float32) -> float:
    other = two_best[int(chance >= two_best[0])]
    return other if other > 0 else NO_RIVAL
