"""The method: how the words of one family get their probabilities of being cognate."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from lexidb.parallel import Pool
from lexidb.scorers.adaptive.features.family import Comparison, Evidence, Family, Observation
from lexidb.scorers.adaptive.network import Network
from lexidb.scorers.adaptive.training.tuning import tuned


class Verdict(NamedTuple):
    family: Family
    comparisons: list[Comparison]
    evidence: Evidence
    """What the last round was shown."""


def compare_words(
    family: Family, comparisons: list[Comparison], networks: list[Network], pool: Pool
) -> Verdict:
    """Judge the pairs of each meaning by their sounds alone. Then, round by round, count the sound
    correspondences and the closeness of the languages in the likely cognates, and judge each pair
    again by those and by the meaning's other words.
    """
    evidence = None
    for network in networks:
        shown, evidence = evidence, None if network is networks[-1] else Evidence(family)
        network = tuned(network, family, comparisons, shown, pool)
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
    evidence: Evidence | None,
    observe: bool,
    comparison: Comparison,
) -> tuple[Comparison, Observation | None]:
    comparison = family.with_alignments(comparison)
    logits = [network.logits(part.values) for part in family.features(comparison, evidence)]
    comparison = comparison.followed_by(np.concatenate(logits))
    observation = family.observe(comparison) if observe else None
    return replace(comparison, aligned=None) if family.is_large else comparison, observation
