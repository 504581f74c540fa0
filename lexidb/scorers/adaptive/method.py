"""The method: how the words of one family get their probabilities of being cognate."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from lexidb.history.kinship.division import find_neighbourhoods
from lexidb.lexicon.arrays import Words
from lexidb.lexicon.judgements import Judgements
from lexidb.numeric.network import Network
from lexidb.scorers.adaptive.features.encoding import encode
from lexidb.scorers.adaptive.features.family import Family, FamilyEvidence, Observation, ScoredPairs
from lexidb.scorers.adaptive.model.parameters import Parameters
from lexidb.system.parallel import Pool

NEIGHBOURHOOD = 128
"""The most languages among which each two have a table of recurrences."""


class Verdict(NamedTuple):
    family: Family
    comparisons: list[ScoredPairs]
    evidence: FamilyEvidence
    """What the last round was shown."""

    def logits(self, number: int = -1) -> np.ndarray:
        """Of all the pairs after a round, as a `ScoredPairs` keeps them."""
        own = (comparison.rounds[number] for comparison in self.comparisons)
        return np.concatenate([np.empty(0, np.int16), *own])


def verdict_on(
    parameters: Parameters, words: Words, known: Judgements | None, pool: Pool
) -> Verdict:
    """The words are those of one family."""
    neighbourhood = find_neighbourhoods(words, NEIGHBOURHOOD)[np.argsort(words.language_rank)]
    family = Family(parameters.likeness(encode(words)), neighbourhood)
    comparisons = [ScoredPairs.of(family.words, pairs, known) for pairs in family.batches]
    return compare_words(family, comparisons, parameters.networks, pool)


def compare_words(
    family: Family, comparisons: list[ScoredPairs], networks: list[Network], pool: Pool
) -> Verdict:
    """Judge the pairs of each meaning by their sounds alone. Then, round by round, count the sound
    correspondences and the closeness of the languages in the likely cognates, and judge each pair
    again by those and by the meaning's other words.
    """
    evidence = None
    for network in networks:
        shown, evidence = evidence, None if network is networks[-1] else FamilyEvidence(family)
        judged = pool(partial(_judge, family, network, shown, evidence is not None), comparisons)
        comparisons = []
        for comparison, observation in judged:
            comparisons.append(comparison)
            if evidence is not None:
                evidence.add(observation)
    assert shown is not None
    return Verdict(family, comparisons, shown)


def _judge(
    family: Family,
    network: Network,
    evidence: FamilyEvidence | None,
    observe: bool,
    comparison: ScoredPairs,
) -> tuple[ScoredPairs, Observation | None]:
    comparison = family.with_alignments(comparison)
    logits = [network.logits(*part.parts) for part in family.features(comparison, evidence)]
    comparison = comparison.followed_by(logits)
    observation = family.observe(comparison) if observe else None
    if family.is_large or observation is None:
        return replace(comparison, aligned=None), observation
    return replace(comparison, counted=(observation.weights, observation.partners)), observation
