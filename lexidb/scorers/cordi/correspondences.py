"""Which consonants of two languages recur together in words of one meaning."""

from collections.abc import Sequence

import numpy as np

from lexidb.align.encoding import MAX_SYMBOLS, EncodedForms, encode
from lexidb.align.traceback import NONE, Rules, trace
from lexidb.errors import OverLimit, option
from lexidb.lexicon.arrays import Indices, Scores, sums
from lexidb.scorers.aline import Aline

SKIP, MISMATCH = -1.0, -9.0
"""The scores of a sound alone, and of a consonant against a vowel. Two vowels score 0."""
DISCOUNT, PRIOR = 1.0, 0.1
"""A link that is seen once is no correspondence: a pair should not vouch for itself."""
_VOWEL = ""


class Consonants:
    """Words in which each language's consonants are its own, and all vowels and tones are one."""

    def __init__(self, aline: Aline, language: Indices) -> None:
        self._aline, self._language_of_word = aline, language
        sounds = aline.words.words()
        tagged = [
            tuple(_VOWEL if aline.is_vowel[s] else f"{own:06} {s}" for s in word)
            for word, own in zip(sounds, language.tolist(), strict=True)
        ]
        if (count := len({tag for word in tagged for tag in word})) > MAX_SYMBOLS:
            raise OverLimit(
                f"The languages have {count:,} consonants between them, and the cordi scorer takes "
                f"at most {MAX_SYMBOLS:,}. Choose fewer {option('languages')}."
            )
        self.words: EncodedForms = encode(tagged)
        tags = [tag.split() or (NONE, NONE) for tag in self.words.symbols]
        self.language, self.sound = np.array(tags, dtype=np.int64).T
        """Of each symbol. Both are NONE for the vowel."""
        self.lengths = self.words.sums(1 * (self.sound != NONE))[self.words.distinct]
        self._starts = np.cumsum([0, *map(len, sounds)])
        self._sounds = np.array([sound for word in sounds for sound in word])
        self._tags = np.array([tag for word in self.words.words() for tag in word])

    def log_odds(self, meanings: Sequence[Indices], elsewhere: Scores) -> Scores:
        """The table for aligning `words`. Two languages that have no link take their scores from
        `elsewhere`, which is for the sounds of ALINE's words.
        """
        links = self._links(meanings)
        own = np.flatnonzero(self.sound != NONE)
        language, sound = self.language[own], self.sound[own]
        frequency = np.bincount(self._tags)[own]
        share = frequency / sums(language, frequency)[language]
        scores = np.zeros(links.shape)
        for one in np.unique(language):
            rows = language == one
            seen = links[np.ix_(own[rows], own)]
            total = sums(language, seen.sum(axis=0))[language]
            expected = total * np.outer(share[rows], share)
            odds = np.log((np.maximum(seen - DISCOUNT, 0) + PRIOR) / (expected + PRIOR))
            usual = elsewhere[np.ix_(sound[rows], sound)]
            scores[np.ix_(own[rows], own)] = np.where(total > 0, odds, usual)
        scores = np.triu(scores)  # The two halves may differ in their last digits.
        return with_vowels(scores + np.triu(scores, 1).T, self.sound == NONE)

    def averaged(self, scores: Scores) -> Scores:
        """A table of `log_odds` as one for ALINE's sounds: the mean over all pairs of languages."""
        is_vowel = self._aline.is_vowel
        sound_of = 1.0 * (self.sound[:, None] == np.arange(len(is_vowel)))
        across = self.language[:, None] != self.language
        total, count = (sound_of.T @ x @ sound_of for x in (scores[:-1, :-1] * across, across))
        return with_vowels(np.round(total, 6) / np.maximum(count, 1), is_vowel)

    def _links(self, meanings: Sequence[Indices]) -> Scores:
        """How often ALINE's features align each two consonants. Words count for more the more
        alike they are: a link has 1 on average.
        """
        aline, size = self._aline, len(self.sound)
        table = with_vowels(aline.symbol_scores()[:-1, :-1] / 10, aline.is_vowel)
        links = np.zeros((size, size))
        total = squares = 0.0
        for words in meanings:
            a, b = np.nonzero(np.less.outer(*[self._language_of_word[words]] * 2))
            if not len(a):
                continue
            weight = aline.within(words)[a, b] ** 2
            total, squares = total + weight.sum(), squares + (weight**2).sum()
            found = trace(self._sounds, self._starts, words[a], words[b], table, Rules(local=True))
            both = (found.upper != NONE) & (found.lower != NONE)
            cells = self._tags[found.upper[both]], self._tags[found.lower[both]]
            np.add.at(links, cells, found.spread(weight)[both])
        return (links + links.T) * (total / squares if squares else 0)


def with_vowels(scores: Scores, is_vowel: np.ndarray) -> Scores:
    """A table for aligning, in which only consonants earn anything. The gap is last."""
    scores = np.where(is_vowel[:, None] | is_vowel, 0.0, scores)
    scores[is_vowel[:, None] != is_vowel] = MISMATCH
    return np.pad(scores, (0, 1), constant_values=SKIP)
