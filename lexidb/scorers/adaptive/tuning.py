"""Tune the last network to the judgements that the user has asked us to keep.

Linguists differ in what they call cognate, and families in what tells cognates apart.
"""

from collections.abc import Callable, Sequence

import numpy as np

from lexidb.scorers.adaptive.fitting import Examples
from lexidb.scorers.adaptive.lanes import Floats
from lexidb.scorers.adaptive.network import Adam, Network, probability
from lexidb.scorers.adaptive.rounds import Progress, per_word
from lexidb.scorers.protocol import Pool
from lexidb.words import APART, CERTAIN, Indices

_STEPS = 200
_RATE = 0.002
_PULL = 20.0
"""The precision of a normal prior around the general weights. Few judgements move them little."""
_MOST_EXAMPLES = 100_000


def tuned(
    network: Network, sample: Sequence[Progress], describe: Callable[[Progress], Floats], pool: Pool
) -> Network:
    judged = [(progress, pairs) for progress in sample if len(pairs := _judged(progress))]
    if not judged:
        return network
    stride = -(-sum(len(pairs) for _, pairs in judged) // _MOST_EXAMPLES)

    def examples(task: tuple[Progress, Indices]) -> Examples:
        progress, pairs = task[0], task[1][::stride]
        assert progress.known is not None
        features = describe(progress)
        weights = per_word(progress.batch, probability(network.logits(features)))
        cognate = (progress.known[pairs] == CERTAIN).astype(np.float32)
        return Examples(features[:, pairs].T, cognate, weights[pairs], np.zeros_like(pairs))

    parts = list(pool(examples, judged))
    evidence = stride * sum(float(part.weight.sum()) for part in parts)
    return _descend(network, Examples.join(parts), np.float32(_PULL / evidence))


def _judged(progress: Progress) -> Indices:
    if progress.known is None:
        return np.empty(0, np.int64)
    return np.flatnonzero((progress.known == CERTAIN) | (progress.known == APART))


def _descend(general: Network, examples: Examples, pull: np.float32) -> Network:
    mean, spread = examples.features.mean(axis=0), examples.features.std(axis=0) + np.float32(0.3)
    start, network = general.preceded_by(spread, mean), general.preceded_by(spread, mean)
    adam = Adam(network.arrays, [0.0] * len(network.arrays), _RATE, _STEPS)
    for chosen in examples.draws(_STEPS, np.random.default_rng(0)):
        layers = network.layers(((examples.features[chosen] - mean) / spread).T)
        gradients = network.gradients(layers, examples.slope(chosen, layers[-1][0]))[0]
        moves = zip(gradients, network.arrays, start.arrays, strict=True)
        adam.step([gradient + pull * (now - then) for gradient, now, then in moves])
    return network.preceded_by(1 / spread, -mean / spread)
