"""What a list itself shows: which sounds correspond, and how common cognates are."""

from dataclasses import dataclass

import numpy as np

from lexidb.history.etyma.odds import CognateOdds
from lexidb.history.etyma.roots import Roots
from lexidb.history.etyma.terms import Terms
from lexidb.lexicon.arrays import Indices, Scores, Words, sums
from lexidb.partition.connected import linked

NEIGHBOURS = 40
_ROUNDS, _MOST_PAIRS, _RANDOM_PAIRS = 4, 1_000_000, 400_000
_PRIOR_COGNATES = 2.0
_RELATED = 0.1
"""Two languages with a smaller share of the usual number of cognates are not related."""


def distinct_pairs(a: Indices, b: Indices) -> tuple[Indices, Indices]:
    """Each once, with the lower first, and none of one with itself."""
    size = int(max(a.max(initial=0), b.max(initial=0))) + 1
    a, b = np.divmod(np.unique(np.minimum(a, b) * size + np.maximum(a, b)), size)
    return a[a != b], b[a != b]


def chance_of(log_odds: Scores) -> Scores:
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))


@dataclass(frozen=True)
class WordModel:
    words: Words
    senses: Terms
    """A row for each meaning."""
    roots: Roots
    odds: CognateOdds
    closeness: Scores
    """For two languages, the logarithm of how many more cognates they have than is usual here."""

    @classmethod
    def learned(cls, words: Words, senses: Terms, whole: bool) -> "WordModel":
        """From words of near senses, which are chosen without a look at their sounds.

        The pairs that are likely cognate teach the correspondences, which show more such pairs.
        """
        random, count, size = np.random.default_rng(0), len(words), len(words.languages)
        a, b = distinct_pairs(
            *senses.pooled(np.arange(count), words.meaning).neighbours(NEIGHBOURS)
        )
        near = np.sort(random.permutation(len(a))[:_MOST_PAIRS])
        others = distinct_pairs(*random.integers(count, size=(2, min(_RANDOM_PAIRS, 4 * count**2))))
        a, b = np.append(a[near], others[0]), np.append(b[near], others[1])
        nearness, near = senses.nearness(words.meaning[a], words.meaning[b]), np.arange(len(near))
        band = np.minimum(10 * nearness[near], 9).astype(np.int64)
        languages, closeness = words.language[a] * size + words.language[b], np.zeros((size, size))
        roots, odds = Roots.of(words, whole), CognateOdds()

        def by_languages(values: Scores) -> Scores:
            found = sums(languages[near], values, size * size).reshape(size, size)
            return found + found.T + _PRIOR_COGNATES

        for rounds_left in reversed(range(_ROUNDS)):
            likeness = roots.likeness(a, b)
            odds = CognateOdds().fitted(
                likeness + closeness.ravel()[languages] / odds.slope, nearness
            )
            plain = odds.of(likeness[near], nearness[near])
            chance = chance_of(plain + closeness.ravel()[languages[near]])
            usual = by_languages(
                (sums(band, chance, 10) / np.bincount(band, minlength=10).clip(1))[band]
            )
            for _ in range(3):
                closeness = np.log(by_languages(chance) / usual)
                chance = chance_of(plain + closeness.ravel()[languages[near]])
            if rounds_left:
                sure = np.flatnonzero(chance > 0.3)
                links = sums(np.append(a[sure], b[sure]), np.tile(chance[sure], 2), count).clip(1)
                roots = roots.taught(a[sure], b[sure], chance[sure] / np.sqrt(links[a[sure]]))
        return cls(words, senses, roots, odds, closeness)

    def likeness(self, a: Indices, b: Indices) -> Scores:
        """Of words, by their sounds and their languages."""
        languages = self.words.language[a], self.words.language[b]
        return self.roots.likeness(a, b) + self.closeness[languages] / self.odds.slope

    def nearness(self, a: Indices, b: Indices) -> np.ndarray:
        return self.senses.nearness(self.words.meaning[a], self.words.meaning[b])

    def chance(self, a: Indices, b: Indices) -> Scores:
        """That two words are cognate, by what they alone show."""
        return chance_of(self.odds.of(self.likeness(a, b), self.nearness(a, b)))

    def families(self) -> Indices:
        """Each language's. A language with few words shows too little to be set apart."""
        a, b = np.nonzero(self.closeness > np.log(_RELATED))
        sizes = np.bincount(self.words.language)
        order = np.argsort(-self.closeness[a, b], kind="stable")
        a, b = a[order], b[order]
        is_firm = np.minimum(sizes[a], sizes[b]) >= 0.1 * np.median(sizes[self.words.language])
        firm = np.isin(np.arange(len(sizes)), a[is_firm])
        onward = np.flatnonzero(~firm[a] & firm[b])
        kept = np.append(
            np.flatnonzero(is_firm), onward[np.unique(a[onward], return_index=True)[1]]
        )
        return linked(a[kept], b[kept], np.ones(len(sizes), np.int64))
