"""How much likelier a word is as another word adapted to its language than as a word of its own.

The source's sounds are each replaced or dropped, sounds may be put between them, and native affixes
may stand before and after. The alternative is the language's phonotactics.
"""

import numpy as np

from lexidb.align.traceback import NONE
from lexidb.history.loans.phonotactics import Expectation
from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import Indices, Scores, sums

SHARPNESS = 1.7
"""Loans keep closer to their sources than cognates do. This multiplies the cognates' log-odds."""
DROPPED, INSERTED = 0.04, 0.03
"""The chances, at any sound, before anything is learned."""
PRIOR = 6.0
"""Those and the general odds count as so many sightings of each sound."""
ENDING_DROPPED, PREFIXED, SUFFIXED, ONE_MORE = 0.25, 0.05, 0.25, 0.6
"""ONE_MORE is the chance that such a stretch is longer by a sound."""
_GAP, _OPENING = -1.0, -1.5


class Adaptations:
    """Pairs of a word and a possible source, aligned."""

    def __init__(self, tokens: Tokens, words: Indices, sources: Indices, frequency: Scores) -> None:
        """`frequency` has the symbols' shares in each language."""
        scores = tokens.scores * np.float32(SHARPNESS)
        scores[-1] = scores[:, -1] = _GAP
        columns = tokens.align(words, sources, scores, _OPENING)
        self.words, self._token, self._size = words, columns.upper, len(scores)
        self._pair = pair = columns.spread(np.arange(len(words)))
        self._new, self._old = new, old = tokens.symbol[columns.upper], tokens.symbol[columns.lower]
        inserted, dropped = columns.lower == NONE, columns.upper == NONE
        matched = ~inserted & ~dropped
        passed = np.cumsum(matched)
        passed -= columns.spread((passed - matched)[columns.start[:-1]])
        is_sound = ~(tokens.is_tone[new] | tokens.is_tone[old])
        before = (passed == 0) & inserted
        after = (passed == columns.spread(passed[columns.start[1:] - 1])) & ~matched & ~before
        self._inner = matched | (~before & ~after & is_sound)
        self._prefix, self._suffix, self._cut = (
            sums(pair, own & is_sound, len(words))
            for own in (before, after & inserted, after & dropped)
        )
        self._sounds = sums(pair, ~dropped & is_sound, len(words))
        languages, language = np.unique(tokens.words.language[words], return_inverse=True)
        odds = np.exp(scores, dtype=np.float64)
        shares = frequency[languages]
        language = language[pair]
        totals = np.einsum("ly,xy->lx", shares, odds[:, :-1])
        share = np.pad(shares, ((0, 0), (0, 1)))[language, new]
        kept = (1 - DROPPED) * share * odds[old, new] / totals[language, old]
        self._general = np.select([dropped, inserted], [DROPPED, INSERTED * share], kept)

    @property
    def is_compound(self) -> np.ndarray:
        """Whether so much is native that the word is only built on a loan."""
        native = self._prefix + self._suffix
        return (native >= 4) & (native >= 0.4 * self._sounds)

    def log_odds(self, native: Expectation, weight: Scores | None = None) -> Scores:
        """With each pair's `weight` as a loan, all being of one language, they teach each other."""
        chance = self._general if weight is None else self._learned(weight)
        inner = (np.log(chance) - native.sound[self._token]) * self._inner
        return (
            sums(self._pair, inner, len(self.words))
            + _stretch(self._prefix, PREFIXED)
            + _stretch(self._suffix, SUFFIXED)
            + _stretch(self._cut, ENDING_DROPPED)
            - native.end[self.words] * (self._suffix == 0)
        )

    def counts(self, weight: Scores) -> Scores:
        """How often each symbol of the sources became each symbol."""
        cells, own = self._old * self._size + self._new, weight[self._pair] * self._inner
        return sums(cells, own, self._size**2).reshape(self._size, self._size)

    def _learned(self, weight: Scores) -> Scores:
        counts, own = self.counts(weight), weight[self._pair] * self._inner
        chances = counts.sum(axis=1)
        chances[-1] = chances.sum()  # A sound may be put in anywhere.
        prior = np.where(self._old == self._size - 1, PRIOR / INSERTED, PRIOR)
        seen = np.maximum(counts[self._old, self._new] - own, 0)
        return (seen + prior * self._general) / (chances[self._old] - own + prior)


def _stretch(length: Scores, chance: float) -> Scores:
    return np.where(length, np.log(chance) + (length - 1) * np.log(ONE_MORE), np.log1p(-chance))
