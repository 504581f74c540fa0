"""Sound correspondences, counted in the list itself.

A token's partners are the sounds that it is aligned with in its word's likely cognates. Summed over
tokens they give profiles: what a sound corresponds to in the family, in one language, and at one
place in that language's words. Each profile is shrunk towards the one before. What is learned is
thus shared along the family's structure, in room that grows with the languages and not with their
pairs. A pair is judged by the profiles of the other meanings, so that it never vouches for itself.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexidb.align.traceback import NONE, PairColumns
from lexidb.lexicon.arrays import Codes, Floats, Indices, compacted, sums
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import (
    FLOAT_LANES,
    aligned_floats,
    borrowed,
    lane_sum,
    load,
    maximum,
    plus_product,
    splat,
    store,
)
from lexidb.scorers.adaptive.features.encoding import POSITIONS, Encoded
from lexidb.scorers.adaptive.features.recurrences import GAP_SHARE

PARTNERS = 64
"""The commonest symbols and the gap are partners. Any other counts as the likest of them."""
STRENGTHS = np.array([15.0, 3.0, 4.0], np.float32)
"""How many tokens the profile before is worth: to the family's, a language's and a place's."""
DAMPING = 0.75
"""A word's partners are divided by its number of likely cognates to this power."""
NAMES = (
    "odds in the family",
    "odds in these languages",
    "odds at these places",
    "odds by the whole pattern",
    "recurrence against chance",
    "recurrence against the profiles",
    "same segment",
    "matched",
)
_FAMILY, _LANGUAGE, AT_PLACE, _PATTERN, _RECURRENT, _SPECIAL, _SAME, _MATCHED = range(8)
_GAP = PARTNERS - 1
_SLIGHT = np.float32(0.4)
"""Added to a count of recurrences and to what it is set against."""


def frequencies(counts: np.ndarray) -> Floats:
    """Counts of symbols, with the gap last, as smoothed shares."""
    shares = (counts + 0.5) / (counts + 0.5).sum() * (1 - GAP_SHARE)
    shares[-1] = GAP_SHARE
    return shares.astype(np.float32)


def shrunk(count: Floats, expected: Floats, prior: Floats, strength: float) -> Floats:
    """Odds against chance, with a gamma prior of some strength around the odds `prior`."""
    return (count + strength) / (expected + strength / prior)


@dataclass(frozen=True)
class Inventory:
    """Where the tokens of a family are counted."""

    partner_of_symbol: Codes
    partner: Codes
    """What each token is as a partner."""
    share: Floats
    """Each partner's frequency."""
    general: Floats
    """Each symbol's profile by the general matrix."""
    profiles: Indices
    """The numbers of each token's three profiles. The first is its symbol's."""
    in_meaning: Indices
    """The same, numbered anew within each meaning, and ascending with the meanings."""

    @classmethod
    def of(cls, words: Encoded, scores: Floats) -> "Inventory":
        symbol, count = words.symbol[:-1].astype(np.int64), len(words.symbols)
        frequency = np.bincount(symbol, minlength=count)
        common = np.argsort(-frequency[:-1], kind="stable")[:_GAP]
        same_basic = words.symbol_basic[:, None] == words.symbol_basic[common]
        partner = np.argmax(scores[:, common] + 100 * same_basic, axis=1).astype(np.int32)
        partner[common], partner[-1] = np.arange(len(common)), _GAP
        share = frequencies(np.bincount(partner[symbol], minlength=PARTNERS))
        general = np.tile(np.float32(1e-3) * share, (count, 1))
        np.add.at(general.T, partner, (np.exp(scores) * frequencies(frequency)).T)
        general /= general.sum(axis=1, keepdims=True)
        sound = compacted(words.language[words.word_of_token] * count + symbol)
        placed = compacted(sound * POSITIONS + words.context[:-1] % POSITIONS)
        profiles = np.stack([symbol, count + sound, count + sound.max() + 1 + placed], axis=1)
        meaning = words.meaning[words.word_of_token, None]
        in_meaning = compacted(meaning * (profiles.max() + 1) + profiles)
        return cls(partner, partner[words.symbol], share, general, profiles, in_meaning)

    def no_counts(self) -> Floats:
        return np.zeros((self.profiles.max() + 1, PARTNERS), np.float32)


class Partners(NamedTuple):
    """The weights of the partners of some meanings' tokens, a row a token."""

    first_token: int
    weights: Floats

    @property
    def tokens(self) -> slice:
        return slice(self.first_token, self.first_token + len(self.weights))


def partners_in(
    words: Encoded,
    inventory: Inventory,
    a: Indices,
    b: Indices,
    columns: PairColumns,
    weights: Floats,
) -> Partners:
    """From all the pairs of some meanings, each with its alignment and its weight."""
    first, end = int(words.start[a[0]]), int(words.start[b[-1] + 1])
    likely, count = np.flatnonzero(weights), b[-1] + 1 - a[0]
    a, b, weights = a[likely] - a[0], b[likely] - a[0], weights[likely]
    scale = ((1 + sums(a, weights, count) + sums(b, weights, count)) ** -DAMPING).astype(np.float32)
    found, shares = np.zeros((end - first + 1, PARTNERS), np.float32), weights * scale.take([a, b])
    _count(columns, likely, inventory.partner, shares, first, found)
    return Partners(first, found[:-1])


@kernel
def _count(
    columns: PairColumns, pairs: Indices, partner: Codes, shares: Floats, first: int, out: Floats
) -> None:
    """`out` has a row for each token from the first, and a last one that takes the gaps'."""
    for i, pair in enumerate(pairs):
        for column in range(columns.start[pair], columns.start[pair + 1]):
            x, y = columns.upper[column], columns.lower[column]
            out[max(x - first, NONE), np.uint32(partner[y])] += shares[0, i]
            out[max(y - first, NONE), np.uint32(partner[x])] += shares[1, i]


@kernel
def add_partners(counts: Floats, profiles: Indices, partners: Floats) -> None:
    """Add each token's partners to the counts of its profiles."""
    for token in range(len(profiles)):
        for profile in profiles[token]:
            for z in range(0, PARTNERS, FLOAT_LANES):
                at = profile * PARTNERS + z
                store(counts, at, load(counts, at) + load(partners, token * PARTNERS + z))


class Profiles(NamedTuple):
    """For each token of some meanings, its three profiles as the other meanings give them."""

    first_token: int
    shares: Floats

    @classmethod
    def of(cls, inventory: Inventory, counts: Floats, partners: Partners) -> "Profiles":
        """`counts` has the whole family's partners, those of these meanings too."""
        tokens = partners.tokens
        in_meaning = inventory.in_meaning[tokens] - inventory.in_meaning[tokens].min()
        own = np.zeros((in_meaning.max() + 1, PARTNERS), np.float32)
        add_partners(own, in_meaning, partners.weights)
        out = aligned_floats(len(in_meaning), len(STRENGTHS), PARTNERS)
        _shrink(counts, inventory.profiles[tokens], own, in_meaning, inventory.general, out)
        return cls(tokens.start, out)

    def log_odds(
        self, words: Encoded, inventory: Inventory, columns: PairColumns, recurrences: Floats
    ) -> Floats:
        """For each column, the scores in NAMES. `recurrences` has its count and that by chance."""
        odds = np.empty((len(columns.upper), FLOAT_LANES), np.float32)
        tokens, rarity = (words.symbol, inventory.partner), np.reciprocal(inventory.share)
        _judge(columns, tokens, self, rarity, recurrences, odds)
        return np.log(odds, out=odds)


@kernel
def _shrink(
    counts: Floats,
    profiles: Indices,
    own: Floats,
    in_meaning: Indices,
    general: Floats,
    out: Floats,
) -> None:
    counts, own, general, out = borrowed((counts, own, general, out))
    zero = splat(out, 0)
    for token in range(len(out)):
        prior = general[profiles[token, 0]]
        for level in range(len(STRENGTHS)):
            everywhere, here = counts[profiles[token, level]], own[in_meaning[token, level]]
            profile, strength, size = out[token, level], splat(out, STRENGTHS[level]), zero
            for z in range(0, PARTNERS, FLOAT_LANES):
                elsewhere = maximum(load(everywhere, z) - load(here, z), zero)
                store(profile, z, plus_product(elsewhere, strength, load(prior, z)))
                size = size + load(profile, z)
            scale, prior = splat(out, np.float32(1) / lane_sum(size)), profile
            for z in range(0, PARTNERS, FLOAT_LANES):
                store(profile, z, load(profile, z) * scale)


@kernel
def _judge(
    columns: PairColumns,
    tokens: tuple[Codes, Codes],
    profiles: Profiles,
    rarity: Floats,
    recurrences: Floats,
    out: Floats,
) -> None:
    (symbol, partner), (profiles, out) = tokens, borrowed((profiles, out))
    for column in range(len(out)):
        upper, lower = columns.upper[column], columns.lower[column]
        x, y, odds = max(upper, lower), min(upper, lower), out[column]
        one = profiles.shares[np.uint64(x - profiles.first_token)]
        if y == NONE:
            for level in range(len(STRENGTHS)):
                odds[level] = one[level, _GAP] * rarity[_GAP]
            odds[_PATTERN], odds[_SAME], odds[_MATCHED] = odds[_LANGUAGE], 1 / np.e, 1 / np.e
        else:
            other, pattern = profiles.shares[np.uint64(y - profiles.first_token)], splat(out, 0)
            u, v = np.uint32(partner[x]), np.uint32(partner[y])
            for level in range(len(STRENGTHS)):
                odds[level] = np.sqrt(one[level, v] * other[level, u] * rarity[u] * rarity[v])
            for z in range(0, PARTNERS, FLOAT_LANES):
                both = load(one[AT_PLACE], z) * load(other[AT_PLACE], z)
                pattern = plus_product(pattern, both, load(rarity, z))
            odds[_PATTERN], odds[_MATCHED] = lane_sum(pattern), np.e
            odds[_SAME] = np.e if symbol[x] == symbol[y] else 1 / np.e
        count, chance = max(recurrences[column, 0], 0) + _SLIGHT, recurrences[column, 1]
        odds[_RECURRENT] = count / (chance + _SLIGHT)
        odds[_SPECIAL] = count / (chance * odds[_LANGUAGE] + _SLIGHT)
