"""What the evidence says of each word."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, best_of_each

WORTH_A_REASON = 0.1
TAKEN = 0.5
"""From this probability on, a word is taken for a loan."""


class Reason(IntEnum):
    NONE = 0
    DONORS_WORD = 1
    DONORS_OTHER_WORD = 2
    DONORS_SOUNDS = 3
    OTHER_FAMILY = 4
    DISTANT_RELATIVE = 5
    MARKED = 6
    CLEARED = 7
    NO_KNOWN_RELATIVE = 8
    LIKE_THE_MARKED = 9


REASONS = {
    Reason.NONE: None,
    Reason.DONORS_WORD: "like the donor's word",
    Reason.DONORS_OTHER_WORD: "like the donor's word for another meaning",
    Reason.DONORS_SOUNDS: "sounds more like the donor's words than its own language's",
    Reason.OTHER_FAMILY: "shared with another family, in which it is more at home",
    Reason.DISTANT_RELATIVE: "too like a distant relative's word, and lacking in nearer ones",
    Reason.NO_KNOWN_RELATIVE: "too like a word of another family, and lacking in its relatives",
    Reason.LIKE_THE_MARKED: "like the words that are marked as loans",
    Reason.MARKED: "marked as a loan",
    Reason.CLEARED: "judged to be no loan",
}


class Loans(NamedTuple):
    """For each word."""

    probability: Scores
    source: Indices
    donor: Indices
    """The word and the language that it likeliest came from, or NOWHERE."""
    reason: Indices

    @classmethod
    def none(cls, count: int) -> "Loans":
        nowhere = np.full((2, count), NOWHERE)
        return cls(np.zeros(count), nowhere[0], nowhere[1], np.zeros(count, np.int64))

    @classmethod
    def of_pairs(
        cls, language: Indices, words: Indices, sources: Indices, chance: Scores, reason: Reason
    ) -> "Loans":
        """Each word from its likeliest source. `language` has that of every word."""
        found, best = cls.none(len(language)), best_of_each(words, chance)
        words, sources = words[best], sources[best]
        found.probability[words], found.reason[words] = chance[best], reason
        found.source[words], found.donor[words] = sources, language[sources]
        return found

    @property
    def taken(self) -> np.ndarray:
        return self.probability >= TAKEN

    def spread(self, rows: Indices, position: Indices) -> "Loans":
        """For a list that has these words at those positions, and whose own words are like these
        rows. A row that is NOWHERE is no loan. Donors must be given as words.
        """
        probability, source, donor, reason = (
            np.append(own, none)[rows] for own, none in zip(self, Loans.none(1), strict=True)
        )
        position = np.append(position, NOWHERE)
        return Loans(probability, position[source], position[donor], reason)

    def or_else(self, other: "Loans") -> "Loans":
        """For each word, the stronger claim."""
        ours = self.probability >= other.probability
        return Loans(*(np.where(ours, a, b) for a, b in zip(self, other, strict=True)))
