"""Tune a network to the judgements that the user has asked us to keep.

Linguists differ in what they call cognate, and families in what tells cognates apart.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from lexidb.lexicon.arrays import APART, CERTAIN, Indices
from lexidb.numeric.network import Network
from lexidb.scorers.adaptive.features.family import Family, FamilyEvidence, ScoredPairs
from lexidb.scorers.adaptive.training.adam import Adam
from lexidb.scorers.adaptive.training.examples import Examples, chosen_rows, cost_in_the_sets
from lexidb.system.parallel import Pool

STEPS = 100
RATE = 0.002
PULL = 60.0
"""The precision of a normal prior around the general weights. Few judgements move them little."""
_MOST_EXAMPLES = 100_000


def tuned(
    network: Network,
    family: Family,
    comparisons: Sequence[ScoredPairs],
    evidence: FamilyEvidence | None,
    pool: Pool,
) -> Network:
    counts = [len(_judged(comparison)) for comparison in comparisons]
    if not any(counts):
        return network
    stride = -(-sum(counts) // _MOST_EXAMPLES)
    judged = [comparison for comparison, count in zip(comparisons, counts, strict=True) if count]
    parts = list(pool(partial(_examples, family, evidence, stride), judged))
    worth = stride * sum(float(part.weight.sum()) for part in parts)
    return _descend(network, Examples.join(parts), np.float32(PULL / worth))


def _judged(comparison: ScoredPairs) -> Indices:
    if comparison.known is None:
        return np.empty(0, np.int64)
    return np.flatnonzero((comparison.known == CERTAIN) | (comparison.known == APART))


def _examples(
    family: Family, evidence: FamilyEvidence | None, stride: int, comparison: ScoredPairs
) -> Examples:
    pairs, comparison = _judged(comparison)[::stride], family.with_alignments(comparison)
    rows = chosen_rows((part.values for part in family.features(comparison, evidence)), pairs)
    assert comparison.known is not None
    weights = cost_in_the_sets(*comparison.pairs.words(), comparison.known)[pairs]
    cognate = (comparison.known[pairs] == CERTAIN).astype(np.float32)
    return Examples(rows, cognate, weights, np.zeros_like(pairs))


def _descend(general: Network, examples: Examples, pull: np.float32) -> Network:
    mean, spread = examples.features.mean(axis=0), examples.features.std(axis=0) + np.float32(0.3)
    start, network = general.preceded_by(spread, mean), general.preceded_by(spread, mean)
    adam = Adam(network.arrays, [0.0] * len(network.arrays), RATE, STEPS)
    features = (examples.features - mean) / spread
    for chosen in examples.draws(STEPS, np.random.default_rng(0)):
        layers = network.layers(features.take(chosen, axis=0))
        gradients = network.gradients(layers, examples.slope(chosen, layers[-1][:, 0]))[0]
        moves = zip(gradients, network.arrays, start.arrays, strict=True)
        adam.step([gradient + pull * (now - then) for gradient, now, then in moves])
    return network.preceded_by(1 / spread, -mean / spread)
