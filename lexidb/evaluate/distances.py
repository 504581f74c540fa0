"""How far apart languages are, by the cognates that they share."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.arrays import Indices, Scores, Words, matches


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


Cognates = tuple[Indices, tuple[Indices, ...]]
"""One meaning: its words' language numbers, and the two positions of each pair that is cognate."""


def language_distances(count: int, meanings: Iterable[Cognates]) -> Distances:
    cognate, attested = np.zeros((count, count), np.int32), []
    for language, (a, b) in meanings:
        attested.append(np.bincount(language, minlength=count) > 0)
        cognate[language[a], language[b]] += 1  # A repeated index counts once.
    table = np.array(attested, np.float32).reshape(-1, count)  # Whole numbers add up exactly.
    return Distances((table.T @ table).astype(np.int32), cognate)


def distances_by_sets(words: Words, sets: Indices) -> Distances:
    """`sets` has each word's. Those of different meanings may have one number."""
    meanings = ((words.language[own], pairs_in_sets(sets[own])) for own in words.by_meaning)
    return language_distances(len(words.languages), meanings)


def pairs_in_sets(sets: Indices) -> tuple[Indices, Indices]:
    """Each two positions that have one label, in both orders, and each with itself."""
    return matches(sets, sets)
