"""Words that two families share. One has them from the other, or both from a third."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lexidb.history.loans.adaptation import Adaptations
from lexidb.history.loans.claims import TAKEN, Loans, Reason
from lexidb.history.loans.phonotactics import Expectation, Steps
from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import Indices, Scores, best_of_each, matches, sums
from lexidb.lexicon.weights import sigmoid
from lexidb.partition.connected import linked
from lexidb.partition.result import members, numbered

STRAY = 0.01
"""The chance of a loan between families that have too few in common to seem related."""
CONTACT = 0.08
"""Families that share words for this share of the meanings are plainly in contact."""
_FAINT = 0.1
_ROUNDS = 5


class Lineage(NamedTuple):
    family: Indices
    """Each word's."""
    unrelated: np.ndarray
    """For each two families, whether they are known to be unrelated."""


class Links(NamedTuple):
    """Words, each with a word of another family, and the chance that they have one origin."""

    word: Indices
    other: Indices
    chance: Scores


def across_families(
    tokens: Tokens,
    native: Expectation,
    sets: Indices,
    lineage: Lineage,
    found: Indices,
    scores: Callable[[Indices], Scores],
) -> Loans:
    """`found` has the group in which the scorer compared each word.

    A word's kin are the words of its own family in its set. Kin are borrowed, or lent, together.
    """
    family, unrelated = lineage
    kin, meaning = numbered(sets * (family.max() + 1) + family), tokens.words.meaning
    groups = (own for own in members(numbered(meaning * (found.max() + 1) + found), at_least=2))
    parts = [
        _scored(own, kin[own], family[own], unrelated, scores(own))
        for own in groups
        if unrelated[np.ix_(*[np.unique(family[own])] * 2)].any()
    ]
    parts += (_strays(tokens, native, own, kin, family, found) for own in tokens.words.by_meaning)
    word, other, chance = map(np.concatenate, zip(*parts, strict=True))
    chance = _by_contact(chance, meaning[word], family[word], family[other], meaning.max() + 1)
    sure = chance >= TAKEN
    origin = linked(kin[word[sure]], kin[other[sure]], np.ones(kin.max() + 1, np.int64))[kin]
    home = _at_home(tokens, origin, family)
    lends = home > 0.5
    lends[best_of_each(origin, home)] = True
    side = numbered(origin * (family.max() + 1) + family)
    lends = (sums(side, lends) > 0)[side]
    chance = chance * np.select([~sure, lends[word]], [0.5, np.minimum(1 - home[word], 0.49)], 1)
    loans = Loans.of_pairs(tokens.words.language, word, other, chance, Reason.OTHER_FAMILY)
    direct = np.flatnonzero(sure & lends[other])
    best = direct[best_of_each(word[direct], chance[direct])]
    loans.source[word[best]], loans.donor[word[best]] = (
        other[best],
        tokens.words.language[other[best]],
    )
    return loans


def _by_contact(chance: Scores, meaning: Indices, a: Indices, b: Indices, meanings: int) -> Scores:
    """Between two families that share little else, a likeness is more often chance."""
    route = numbered(np.minimum(a, b) << 32 | np.maximum(a, b))
    place = numbered(route * meanings + meaning)
    best = best_of_each(place, chance)
    others = sums(route[best], chance[best])[route] - chance[best][place]
    odds = chance * np.minimum((others + 1) / (CONTACT * meanings), 1)
    return odds / (odds + 1 - chance)


def _scored(
    words: Indices, kin: Indices, family: Indices, unrelated: np.ndarray, scores: Scores
) -> Links:
    """Half by a word's own best match among another's kin, and half by all of theirs."""
    order = np.argsort(kin, kind="stable")
    words = words[order]
    kin = numbered(kin[order])
    family = family[order]
    scores = scores[np.ix_(order, order)]
    first, size = np.flatnonzero(np.diff(kin, prepend=-1)), np.bincount(kin)
    best = np.maximum.reduceat(scores, first, axis=1)
    mean = np.add.reduceat(best, first) / size[:, None]
    chance = (best + ((mean + mean.T) / 2)[kin]) / 2 * unrelated[np.ix_(family, family[first])]
    row, column = np.nonzero(chance > _FAINT)
    pair, other = matches(column, kin)
    other = other[best_of_each(pair, scores[row[pair], other])]
    return Links(words[row], words[other], chance[row, column])


def _strays(
    tokens: Tokens,
    native: Expectation,
    words: Indices,
    kin: Indices,
    family: Indices,
    found: Indices,
) -> Links:
    """Between groups that the scorer kept apart, words too alike for chance among so many."""
    if not found.any():
        return Links(words[:0], words[:0], np.zeros(0))
    models = words[
        np.unique(tokens.form[words] * (found.max() + 1) + found[words], return_index=True)[1]
    ]
    a, b = matches(tokens.skeleton[words], tokens.skeleton[models])
    a, b = words[a], models[b]
    apart = (found[a] != found[b]) & (family[a] != family[b])
    a, b = a[apart], b[apart]
    odds = Adaptations(tokens, a, b, native.frequency).log_odds(native)
    chance = sigmoid(odds + np.log(STRAY / len(np.unique(kin[words]))))
    return Links(a[chance > _FAINT], b[chance > _FAINT], chance[chance > _FAINT])


def _at_home(tokens: Tokens, origin: Indices, family: Indices) -> Scores:
    """For each word, the chance that its family is the one that lent the words of its origin.

    They are likelier to be widespread there, and to fit its phonotactics; and a family that lends
    some words is likelier to have lent others.
    """
    language, meaning, families = tokens.words.language, tokens.words.meaning, family.max() + 1
    side = numbered(origin * families + family)
    first = np.unique(side, return_index=True)[1]
    origins, own = origin[first], family[first]

    def languages(group: Indices) -> Indices:
        count = len(tokens.words.languages)
        return np.bincount(np.unique(group * count + language) // count)

    having, attested = languages(side), languages(meaning * families + family)
    spread = np.log((having + 0.3) / (attested[meaning[first] * families + own] + 1))
    crossed = np.bincount(origins)[origins] > 1
    evidence = (
        2 * spread
        + np.log(having) / 2
        + _fit(tokens, origin, family, origins, own * crossed - ~crossed)
    )
    taking_part = sums(own, crossed, families)
    lent = taking_part / 2
    for _ in range(_ROUNDS):
        weight = np.exp(evidence) * ((lent + 1) / (taking_part + 2))[own] * (1 + taking_part[own])
        home = weight / sums(origins, weight)[origins]
        lent = sums(own, home * crossed, families)
    return home[side]


def _fit(
    tokens: Tokens, origin: Indices, family: Indices, origins: Indices, asked: Indices
) -> Scores:
    """For some origins, how well their words fit the family that is asked."""
    fit, crossed = np.zeros(len(origins)), np.isin(origin, origins[asked >= 0])
    abroad = np.flatnonzero(crossed)
    for own in np.unique(asked[asked >= 0]).tolist():
        home, sides = np.flatnonzero(family == own), np.flatnonzero(asked == own)
        counts = Steps.of(tokens, home, tokens.basic).counts(np.where(crossed[home], 0.3, 1.0))
        side, words = matches(origins[sides], origin[abroad])
        steps = Steps.of(tokens, abroad[words], tokens.basic)
        chances = steps.log_chances(counts * min(1, 300 / len(home)))
        fit[sides] = 3 * sums(side[steps.word], chances) / np.bincount(side[steps.word])
    return fit
