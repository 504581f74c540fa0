"""One family's words, ready to have their pairs described in any round."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from lexidb.align.traceback import PairColumns
from lexidb.lexicon.arrays import CERTAIN, UNKNOWN, Floats, Indices, Levels
from lexidb.lexicon.judgements import Judgements
from lexidb.numeric.network import probability
from lexidb.scorers.adaptive.features import Features, joined, named
from lexidb.scorers.adaptive.features.closeness import BestPairs, Closeness, add_best_pairs
from lexidb.scorers.adaptive.features.correspondences import (
    NAMES,
    Inventory,
    Partners,
    Profiles,
    add_partners,
    partners_in,
)
from lexidb.scorers.adaptive.features.counterparts import rivals
from lexidb.scorers.adaptive.features.encoding import Encoded
from lexidb.scorers.adaptive.features.graph import among_other_words
from lexidb.scorers.adaptive.features.likeness import WordLikeness, align, word_shapes
from lexidb.scorers.adaptive.features.pairs import Pairs, batches, from_squares
from lexidb.scorers.adaptive.features.recurrences import Recurrences, Sightings, Tables, sightings
from lexidb.scorers.adaptive.features.summaries import summarised

STEPS_IN_A_LOGIT = 1024
"""Logits are kept as 16-bit integers, since a large family has hundreds of millions."""
_LEAST_CHANCE = 0.03
"""Less likely pairs are not counted."""
_MOST_KEPT = 3_000_000
"""The pairs whose alignments may be kept between rounds. A token's partners count as four."""
_PAIRS_AT_ONCE = 8192
"""More pairs' features would leave the processor's cache, and with fewer, threads take turns."""


def in_steps(logits: Floats) -> np.ndarray:
    return np.rint(np.clip(logits, -30, 30) * STEPS_IN_A_LOGIT).astype(np.int16)


class AlignedPairs(NamedTuple):
    a: Indices
    b: Indices
    columns: PairColumns
    sums: Floats
    """By the aligners. Only the first two rounds need them."""

    def parts(self) -> Iterator[tuple[slice, "AlignedPairs"]]:
        count = -(-len(self.a) // _PAIRS_AT_ONCE)
        for part in range(count):
            first, end = len(self.a) * part // count, len(self.a) * (part + 1) // count
            pairs, start = slice(first, end), self.columns.start[first : end + 1]
            upper, lower = (side[start[0] : start[-1]] for side in self.columns[1:])
            columns = PairColumns(start - start[0], upper, lower)
            yield pairs, AlignedPairs(self.a[pairs], self.b[pairs], columns, self.sums[pairs])


@dataclass(frozen=True)
class ScoredPairs:
    """The pairs of some meanings, with their logits from each round so far."""

    pairs: Pairs
    known: Levels | None = None
    """What the sets that the user has given say of each pair."""
    rounds: tuple[np.ndarray, ...] = ()
    aligned: AlignedPairs | None = field(default=None, repr=False)
    counted: tuple[Floats, Partners] | None = field(default=None, repr=False)
    """The pairs' weights and the tokens' partners by the latest round. These two are kept to save
    time, unless the family is large or the comparison goes to another machine."""

    @classmethod
    def of(cls, words: Encoded, pairs: Pairs, known: Judgements | None) -> "ScoredPairs":
        if known is None:
            return cls(pairs)
        return cls(pairs, from_squares(known.levels(words.position[own]) for own in pairs.meanings))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"aligned": None, "counted": None}

    @property
    def needs_likeness(self) -> bool:
        """For the next round. After the second, the words' likeness adds nothing."""
        return len(self.rounds) < 2

    def logits(self, number: int = -1) -> Floats:
        return self.rounds[number] * np.float32(1 / STEPS_IN_A_LOGIT)

    def followed_by(self, logits: list[Floats]) -> "ScoredPairs":
        return replace(self, rounds=(*self.rounds, in_steps(np.concatenate(logits))), counted=None)

    def before_last_round(self) -> "ScoredPairs":
        return replace(self, rounds=self.rounds[:-1], counted=None)

    def chance(self) -> Floats:
        """That each pair is cognate: by the judgements, or else by the latest round."""
        chance = probability(self.logits())
        if self.known is None:
            return chance
        return np.where(self.known == UNKNOWN, chance, self.known >= CERTAIN)


class Observation(NamedTuple):
    """What the likely cognates of one comparison show."""

    weights: Floats
    partners: Partners
    sightings: Sightings
    best_pairs: BestPairs


class FamilyEvidence:
    """What the likely cognates of a whole family show."""

    def __init__(self, family: "Family") -> None:
        self._profiles = family.inventory.profiles
        self.correspondences = family.inventory.no_counts()
        self.recurrences = Recurrences.none(family.tables)
        self.closeness = Closeness(len(family.words.languages))

    def add(self, observation: Observation) -> None:
        partners = observation.partners
        add_partners(self.correspondences, self._profiles[partners.tokens], partners.weights)
        self.recurrences.add(observation.sightings)
        add_best_pairs(self.closeness.sums, observation.best_pairs)


class Family:
    def __init__(self, likeness: WordLikeness, neighbourhood: Indices) -> None:
        """`neighbourhood` has each language's, in the order of the encoded words' languages."""
        self.likeness, self.words = likeness, likeness.words
        self.inventory = Inventory.of(self.words, likeness.scores)
        self.tables = Tables.of(self.words, neighbourhood)
        self.batches = list(batches(self.words.meaning_bounds))
        self.is_large = sum(map(len, self.batches)) + 4 * len(self.words.symbol) > _MOST_KEPT

    def with_alignments(self, comparison: ScoredPairs) -> ScoredPairs:
        return replace(comparison, aligned=self.aligned(comparison))

    def aligned(self, comparison: ScoredPairs) -> AlignedPairs:
        if comparison.aligned is not None:
            return comparison.aligned
        a, b = comparison.pairs.words()
        sums = self.likeness.sums(a, b) if comparison.needs_likeness else np.zeros(0, np.float32)
        return AlignedPairs(a, b, align(self.words, self.likeness.scores, a, b), sums)

    def features(
        self, comparison: ScoredPairs, evidence: FamilyEvidence | None
    ) -> Iterator[Features]:
        """For the next round, some pairs at a time. The first round has no evidence."""
        words, aligned = self.words, self.aligned(comparison)
        if evidence is None:
            yield from (self.likeness.features(*part) for _, part in aligned.parts())
            return
        weights, profiles = self.profiles(comparison, aligned, evidence.correspondences)
        alone, latest = comparison.logits(0), comparison.logits()
        closeness = evidence.closeness
        graph = among_other_words(comparison.pairs, words.language, alone, latest, closeness.rate)
        second = comparison.needs_likeness
        for pairs, part in aligned.parts():
            a, b, columns, _ = part
            recurrences = evidence.recurrences.elsewhere(self.tables, a, b, columns, weights[pairs])
            scores = profiles.log_odds(words, self.inventory, columns, recurrences)
            logits = {"logit of the words alone": alone[pairs], "latest logit": latest[pairs]}
            yield joined(
                named({name: np.clip(values, -8, 8) for name, values in logits.items()}),
                self.likeness.features(*part) if second else word_shapes(words, a, b),
                closeness.of_pairs(words.language.take(a), words.language.take(b)),
                summarised(words, columns, NAMES, scores),
                Features(graph.names, graph.values[pairs]),
            )

    def profiles(
        self, comparison: ScoredPairs, aligned: AlignedPairs, counts: Floats
    ) -> tuple[Floats, Profiles]:
        """And first the pairs' weights."""
        if comparison.counted:
            weights, partners = comparison.counted
        else:
            weights = self.weights(comparison, aligned)[0]
            partners = partners_in(self.words, self.inventory, *aligned[:3], weights)
        return weights, Profiles.of(self.inventory, counts, partners)

    def observe(self, comparison: ScoredPairs) -> Observation:
        words, aligned = self.words, self.aligned(comparison)
        weights, chance, best = self.weights(comparison, aligned)
        return Observation(
            weights,
            partners_in(words, self.inventory, *aligned[:3], weights),
            sightings(self.tables, *aligned[:3], weights),
            BestPairs.among(words, *aligned[:3], chance, np.flatnonzero(best)),
        )

    def weights(self, comparison: ScoredPairs, aligned: AlignedPairs) -> tuple[np.ndarray, ...]:
        """How much each pair counts, its chance, and whether it is its two languages' best.

        Only pairs count in which each word is the other's best counterpart in its language.
        """
        language, chance = self.words.language, comparison.chance()
        rival = rivals(comparison.pairs, language, chance)
        across = language.take(aligned.a) != language.take(aligned.b)
        counterparts = across & (chance >= rival.of_a) & (chance >= rival.of_b)
        weights = chance**2 * (counterparts & (chance > _LEAST_CHANCE))
        return weights, chance, across & (chance >= rival.of_both)
