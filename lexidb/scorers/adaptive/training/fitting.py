"""Fit the networks and the aligners to weighted examples, by logistic loss."""

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices
from lexidb.numeric.network import Network, product
from lexidb.numeric.vectors import FLOAT_LANES as LANES
from lexidb.scorers.adaptive.features import aligners
from lexidb.scorers.adaptive.training.adam import Adam
from lexidb.scorers.adaptive.training.examples import BATCH, Examples

HIDDEN = (32, 16)
EPOCHS = 2.5
DECAY, LAST_DECAY = 0.2, 1.2
NOISE, LAST_NOISE = 0.05, 0.2
"""Added to each feature, in standard deviations."""
RATE = 0.007
ALIGNER_EPOCHS = 0.6
ALIGNER_DECAY = 2.0
"""Trained longer or more freely, the aligners learn the training words by heart."""


class _Leniency:
    """How readily each dataset's linguists call words cognate, as an offset to the logits.

    It is fitted beside a network and then dropped. Without it the network would learn to recognise
    the training families, which is of no use in a new one.
    """

    def __init__(self, examples: Examples) -> None:
        self._examples = examples
        self._present = np.bincount(examples.dataset) > 0
        self._offset = np.zeros(len(self._present), np.float32)

    def slope(self, chosen: Indices, logits: Floats) -> Floats:
        """The loss's slope at the logits. The offsets take a step too."""
        dataset = self._examples.dataset[chosen]
        slope = self._examples.slope(chosen, logits + self._offset[dataset])
        self._offset -= np.bincount(dataset, slope, len(self._offset))
        self._offset -= self._offset[self._present].mean()
        return slope


def _decays(network: Network, decay: float = DECAY) -> list[float]:
    return [decay] * len(network.weights) + [0.0] * len(network.biases)


def fit_network(examples: Examples, random: np.random.Generator, last: bool) -> Network:
    """The last round is held in most, since what it learns by heart nothing corrects."""
    some = examples.features[:: len(examples.weight) // 20_000 + 1].astype(np.float64)
    mean = some.mean(axis=0).astype(np.float32)
    # A feature that never varied in training must have no say later.
    scale = np.where(some.std(axis=0) > 1e-6, 1 / (some.std(axis=0) + 0.05), 0).astype(np.float32)
    network = Network.random([len(mean), *HIDDEN], random)
    steps = examples.steps(EPOCHS)
    adam = Adam(network.arrays, _decays(network, LAST_DECAY if last else DECAY), RATE, steps)
    leniency, standard = _Leniency(examples), (examples.features - mean) * scale
    noise = random.normal(0, LAST_NOISE if last else NOISE, (8 * BATCH, len(mean))).astype(
        np.float32
    )
    for chosen in examples.draws(steps, random):
        features = standard.take(chosen, axis=0)
        features += noise[random.integers(len(noise) - BATCH) :][:BATCH]
        layers = network.layers(features)
        adam.step(network.gradients(layers, leniency.slope(chosen, layers[-1][:, 0]))[0])
    return network.preceded_by(scale, -mean * scale)


def fit_aligners(
    tokens: aligners.Tokens, pairs: Indices, examples: Examples, random: np.random.Generator
) -> Floats:
    """Train the aligners through a network that sees their scores beside the examples' features."""
    start = aligners.first_weights(random)
    change = np.zeros_like(start)
    mean = examples.features.mean(axis=0)
    network = Network.random([LANES + len(mean), *HIDDEN], random)
    reading = network.weights[0][:LANES]  # At first each unit reads all aligners the same way.
    reading[:] = np.copysign(reading, reading[:1])
    steps = examples.steps(ALIGNER_EPOCHS)
    adam = Adam([change, *network.arrays], [ALIGNER_DECAY, *_decays(network)], 2 * RATE, steps)
    leniency = _Leniency(examples)
    for chosen in examples.draws(steps, random):
        table, (a, b) = aligners.factors(start + change), pairs.take(chosen, axis=1)
        scores = aligners.log_sums(table, tokens, a, b)
        layers = network.layers(np.hstack([scores / 4, examples.features[chosen] - mean]))
        gradients, slope = network.gradients(layers, leniency.slope(chosen, layers[-1][:, 0]))
        slopes = product(slope, network.weights[0][:LANES].T) / np.float32(4)
        adam.step([aligners.gradient(table, tokens, a, b, scores, slopes), *gradients])
    return start + change
