"""How far apart languages are, by the cognates that they share."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.arrays import Indices, Scores, Words, matches


@dataclass(frozen=True)
class Distances:
    attested: NDArray[np.bool_]
    """For each language, the meanings that it has a word for."""
    cognate: np.ndarray
    """In how many meanings some word of one language is cognate with some word of another."""

    @cached_property
    def meanings(self) -> NDArray[np.int32]:
        """How many meanings both languages have a word for."""
        table = self.attested.astype(np.float32)  # Whole numbers add up exactly.
        return (table @ table.T).astype(np.int32)

    def meanings_of(self, a: Indices, b: Indices) -> Indices:
        """The same for some pairs. Thousands of languages have too many for a square."""
        bits = np.packbits(self.attested, axis=1)
        return np.asarray(np.bitwise_count(bits[a] & bits[b]).sum(axis=1, dtype=np.int64))

    @property
    def values(self) -> Scores:
        """The share of the meanings with no cognate. NaN where two languages share no meaning."""
        return 1 - self.cognate / np.where(self.meanings > 0, self.meanings, np.nan)


Cognates = tuple[Indices, tuple[Indices, ...]]
"""One meaning: its words' language numbers, and the two positions of each pair that is cognate."""


def language_distances(
    count: int, meanings: Iterable[Cognates], dtype: type = np.int32
) -> Distances:
    cognate: np.ndarray = np.zeros((count, count), dtype)
    attested = []
    for language, (a, b) in meanings:
        attested.append(np.bincount(language, minlength=count) > 0)
        cognate[language[a], language[b]] += 1  # A repeated index counts once.
    return Distances(np.array(attested, np.bool_).reshape(-1, count).T.copy(), cognate)


def distances_by_sets(words: Words, sets: Indices) -> Distances:
    """`sets` has each word's. Those of different meanings may have one number."""
    is_short = len(words.meanings) < 2**15
    meanings = ((words.language[own], pairs_in_sets(sets[own])) for own in words.by_meaning)
    return language_distances(len(words.languages), meanings, np.int16 if is_short else np.int32)


def pairs_in_sets(sets: Indices) -> tuple[Indices, Indices]:
    """Each two positions that have one label, in both orders, and each with itself."""
    return matches(sets, sets)
