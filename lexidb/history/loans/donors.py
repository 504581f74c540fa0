"""Loans from languages that the user has named. Nothing here is trained: it learns from the list.

A word is native, or adapted from a donor's word of its meaning, or from one of another meaning, or
from one that the list lacks. How each language adapts sounds, how much it borrows, and which
meanings invite loans are estimated in turn with each word's chances.
"""

from typing import NamedTuple

import numpy as np

from lexidb.history.loans.adaptation import PRIOR, SHARPNESS, Adaptations
from lexidb.history.loans.claims import Loans, Reason
from lexidb.history.loans.phonotactics import Expectation, Steps, once_each
from lexidb.history.skeletons import BASE
from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, best_of_each, matches, sums

KINDS = np.array([1.0, 0.05, 0.3])
"""How common the three kinds of loan are, beside each other."""
WORDS_FOR_HALF = 200
"""Phonotactics learned from few words mislead. With so many, their log-odds count half."""
BUILT_ON_A_LOAN = 0.3
"""Such a word has this share of the chance that its part has."""
_REASONS = np.array([Reason.DONORS_WORD, Reason.DONORS_OTHER_WORD, Reason.DONORS_SOUNDS])
_ROUNDS = 4
_HOPELESS = -4.0


class _Odds(NamedTuple):
    """For each kind of loan and each word."""

    odds: Scores
    """Against its being native."""
    source: Indices
    donor: Indices
    is_compound: np.ndarray

    @classmethod
    def of(cls, odds: Scores) -> "_Odds":
        """With no sources yet."""
        source, donor = np.full((2, *odds.shape), NOWHERE)
        return cls(odds, source, donor, np.zeros(odds.shape, np.bool_))


def from_donors(tokens: Tokens, donors: Indices) -> Loans:
    language = tokens.words.language
    meaning = tokens.words.meaning
    shape = (len(KINDS), len(tokens))
    native, rate = Expectation.of(tokens, np.ones(len(tokens))), np.zeros(len(tokens))
    found = _Odds.of(np.zeros(shape))
    for own, words in enumerate(tokens.words.by_language):
        if own not in donors:
            odds, rate[words] = _Borrower(tokens, native, words, donors).learn()
            for whole, part in zip(found, odds, strict=True):
                whole[:, words] = part
    chance = _chances(found.odds, rate).sum(axis=0)
    place = language * len(tokens.words.meanings) + meaning
    _, place, synonyms = np.unique(place, return_inverse=True, return_counts=True)

    def in_other_languages(values: Scores) -> Scores:
        values = values / synonyms[place]
        return sums(meaning, values)[meaning] - sums(place, values)[place]

    invites = (in_other_languages(chance) + 0.5) / (in_other_languages(rate * KINDS.sum()) + 0.5)
    chances = _chances(found.odds, np.minimum(rate * invites, 0.5))
    best = chances.argmax(axis=0), np.arange(len(tokens))
    chance = chances.sum(axis=0) * np.where(found.is_compound[best], BUILT_ON_A_LOAN, 1)
    return Loans(chance, found.source[best], found.donor[best], _REASONS[best[0]])


def _chances(odds: Scores, rate: Scores | float) -> Scores:
    """Of each kind of loan. `rate` is how common the first is."""
    weights = odds * KINDS[:, None] * rate
    return weights / (weights.sum(axis=0) + 1 - KINDS.sum() * rate)


class _Borrower:
    """One language."""

    def __init__(
        self, tokens: Tokens, native: Expectation, words: Indices, donors: Indices
    ) -> None:
        self._tokens, self._native, self._words, self._donors = tokens, native, words, donors
        self._language = int(tokens.words.language[words[0]])
        meaning, onset = tokens.words.meaning, tokens.skeleton // BASE
        theirs = np.flatnonzero(np.isin(tokens.words.language, donors))
        same, other = matches(meaning[words], meaning[theirs]), matches(onset[words], onset[theirs])
        row, source = np.hstack([same, other])
        source, kind = theirs[source], np.repeat([0, 1], [len(same[0]), len(other[0])])
        share = np.where(
            kind,
            1 / len(theirs),
            1 / np.maximum(np.bincount(same[0], minlength=len(words)), 1)[row],
        )
        first = Adaptations(tokens, words[row], source, native.frequency).log_odds(native)
        is_new = (kind == 0) | (meaning[words[row]] != meaning[source])
        kept = np.flatnonzero(is_new & ((kind == 0) | (first + np.log(share) > _HOPELESS)))
        self._row, self._source, self._share = row[kept], source[kept], share[kept]
        self._cell = kind[kept] * len(words) + self._row
        self._pairs = Adaptations(tokens, words[self._row], self._source, native.frequency)
        self._steps, self._once = Steps.of(tokens, words), once_each(tokens, words)

    def learn(self) -> tuple[_Odds, float]:
        """Also gives how common loans of the first kind are."""
        size, rate, weight = len(self._words), 0.03, np.zeros(len(self._row))
        chances = np.zeros((len(KINDS), size))
        for _ in range(_ROUNDS):
            self._native.learn(self._tokens, self._language, self._words, 1 - chances.sum(axis=0))
            of_pairs = (
                np.exp(np.minimum(self._pairs.log_odds(self._native, weight), 60)) * self._share
            )
            odds = sums(self._cell, of_pairs, chances.size).reshape(chances.shape)
            unlisted = self._unlisted(weight)
            odds[2] = unlisted.mean(axis=0)
            chances = _chances(odds, rate)
            weight = chances.take(self._cell) * of_pairs / np.maximum(odds.take(self._cell), 1e-300)
            rate = min((chances[0].sum() + 0.1) / (size + 10), 0.5)
        found = _Odds.of(odds)
        best = best_of_each(self._cell, of_pairs)
        found.source.flat[self._cell[best]] = self._source[best]
        found.donor.flat[self._cell[best]] = self._tokens.words.language[self._source[best]]
        found.is_compound.flat[self._cell[best]] = self._pairs.is_compound[best]
        found.donor[2] = self._donors[unlisted.argmax(axis=0)]
        return found, rate

    def _unlisted(self, weight: Scores) -> Scores:
        """For each donor, each word's odds by the phonotactics of that donor's adapted words."""
        tokens, native, words, steps = self._tokens, self._native, self._words, self._steps
        general = native.frequency[self._language] * np.exp(SHARPNESS * tokens.scores[:-1, :-1])
        becomes = (
            self._pairs.counts(weight)[:-1, :-1] + PRIOR * general / general.sum(axis=1)[:, None]
        )
        becomes = np.pad(becomes / becomes.sum(axis=1)[:, None], (0, 1))
        becomes[-1, -1] = 1
        loan = sums(self._row, weight, len(words))
        sounds = np.add.reduceat(
            native.sound[tokens.of_words(words)],
            np.cumsum(tokens.length[words]) - tokens.length[words],
        )
        odds, trust = [], len(words) / (len(words) + WORDS_FOR_HALF)
        for theirs in (tokens.words.by_language[donor] for donor in self._donors.tolist()):
            counts = Steps.of(tokens, theirs).counts(once_each(tokens, theirs))
            counts = np.einsum("xy,xz->yz", becomes, np.einsum("xw,wz->xz", counts, becomes))
            counts = counts * min(1, 200 / len(theirs)) + steps.counts(loan * self._once)
            foreign = steps.by_word(steps.log_chances(counts, loan * self._once))
            odds.append(np.exp(np.minimum(trust * (foreign - sounds - native.end[words]), 60)))
        return np.array(odds)
