"""What a tree is built from."""

from dataclasses import dataclass, replace

import numpy as np

from lexidb.evaluate.distances import Distances, language_distances
from lexidb.evaluate.ranking import Flags
from lexidb.lexicon.arrays import CERTAIN, NOWHERE, Indices, Scores, Words
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.model import Lexicon

Chances = tuple[Indices, Indices, Scores]
"""Pairs of words, and the probability that they are cognate. One that is not here has none."""


def chances_among(words: Indices, chances: Chances) -> Chances:
    """The pairs of some words, by their places among those, in the order of their first words."""
    a, b, chance = chances
    place = np.full(max(own.max(initial=0) for own in (words, a, b)) + 1, NOWHERE)
    place[words] = np.arange(len(words))
    a, b = place[a], place[b]
    kept = np.flatnonzero((a != NOWHERE) & (b != NOWHERE))
    kept = kept[np.argsort(a[kept], kind="stable")]
    return a[kept], b[kept], chance[kept]


@dataclass(frozen=True)
class Evidence:
    words: Words
    sets: Judgements
    vouched: Flags
    """The words whose sets are a linguist's. For the others, their sounds count too."""
    chances: Chances | None = None

    @classmethod
    def of(cls, listed: Lexicon, vouched: Flags, chances: Chances | None = None) -> "Evidence":
        """From the judged words. In the order of their ranks, no names or rows sway the tree."""
        words, order = listed.segmented.by_rank(), np.argsort(listed.segmented.rank)
        kept = order[listed.judgements.judged[order]]
        return cls(words, listed.judgements, vouched, chances).at(kept)

    def at(self, words: Indices) -> "Evidence":
        """Some words, with just their languages and meanings."""
        own = Evidence(self.words.at(words), self.sets.at(words), self.vouched[words])
        if self.chances is None:
            return own
        return replace(own, chances=chances_among(words, self.chances))

    def cognate(self, words: Indices) -> Flags:
        """For each two of some words of one meaning."""
        return np.asarray(self.sets.levels(words) == CERTAIN)

    def distances(self, counted: Flags) -> Distances:
        """By the words that are flagged."""
        groups = (own[counted[own]] for own in self.words.by_meaning)
        meanings = ((self.words.language[own], self.cognate(own).nonzero()) for own in groups)
        return language_distances(len(self.words.languages), meanings)
