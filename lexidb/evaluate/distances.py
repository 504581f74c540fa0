"""How far apart languages are, by the cognates that they share."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexidb.evaluate.ranking import Flags
from lexidb.words import Indices, Scores


@dataclass(frozen=True)
class Distances:
    """Square matrices over the languages."""

    meanings: NDArray[np.int32]
    """How many meanings both languages have a word for."""
    cognate: NDArray[np.int32]
    """In how many of those some word of one is cognate with some word of the other."""

    @property
    def values(self) -> Scores:
        """The share of the meanings with no cognate. NaN where two languages share no meaning."""
        return 1 - self.cognate / np.where(self.meanings > 0, self.meanings, np.nan)


def language_distances(count: int, meanings: Iterable[tuple[Indices, Flags]]) -> Distances:
    """Each meaning gives its words' language numbers, and which two of its words are cognate."""
    distances = Distances(np.zeros((count, count), np.int32), np.zeros((count, count), np.int32))
    for language, together in meanings:
        present = np.zeros(count, np.bool_)
        present[language] = True
        np.add(distances.meanings, np.outer(present, present), out=distances.meanings)
        a, b = np.nonzero(together)
        distances.cognate[language[a], language[b]] += 1  # A repeated index counts once.
    return distances
