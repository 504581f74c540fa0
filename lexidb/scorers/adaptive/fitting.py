"""Fit the networks and the aligners to weighted examples, by logistic loss."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexidb.scorers.adaptive import aligners
from lexidb.scorers.adaptive.lanes import LANES, Floats
from lexidb.scorers.adaptive.network import Adam, Network, probability, product
from lexidb.words import Indices

HIDDEN = (32, 16)
BATCH = 512
EPOCHS = 4
DECAY = 0.1
RATE = 0.007
ALIGNER_EPOCHS = 0.6
ALIGNER_DECAY = 2.0
"""Trained longer or more freely, the aligners learn the training words by heart."""
_FEWEST_STEPS = 200


@dataclass(frozen=True)
class Examples:
    features: Floats
    """A row for each example."""
    cognate: Floats
    weight: Floats
    family: Indices

    @classmethod
    def join(cls, parts: "list[Examples]") -> "Examples":
        weight = np.concatenate([part.weight for part in parts])
        return cls(
            np.concatenate([part.features for part in parts]),
            np.concatenate([part.cognate for part in parts]),
            (weight / weight.mean()).astype(np.float32),
            np.concatenate([part.family for part in parts]),
        )

    def steps(self, epochs: float) -> int:
        return max(int(epochs * len(self.weight) / BATCH), _FEWEST_STEPS)

    def draws(self, steps: int, random: np.random.Generator) -> Iterator[Indices]:
        """A batch of examples for each step, going through all before any comes again."""
        count = len(self.weight)
        order = np.concatenate(
            [random.permutation(count) for _ in range(steps * BATCH // count + 1)]
        )
        return iter(order[: steps * BATCH].reshape(steps, BATCH))

    def slope(self, chosen: Indices, logits: Floats) -> Floats:
        error = probability(logits) - self.cognate[chosen]
        return (error * self.weight[chosen] / BATCH).astype(np.float32)


class _Leniency:
    """How readily each family's linguists call words cognate, as an offset to the logits.

    It is fitted beside a network and then dropped. Without it the network would learn to recognise
    the training families, which is of no use in a new one.
    """

    def __init__(self, examples: Examples) -> None:
        self._examples = examples
        self._present = np.bincount(examples.family) > 0
        self._offset = np.zeros(len(self._present), np.float32)

    def slope(self, chosen: Indices, logits: Floats) -> Floats:
        """The loss's slope at the logits. The offsets take a step too."""
        family = self._examples.family[chosen]
        slope = self._examples.slope(chosen, logits + self._offset[family])
        self._offset -= np.bincount(family, slope, len(self._offset))
        self._offset -= self._offset[self._present].mean()
        return slope


def _decays(network: Network) -> list[float]:
    return [DECAY] * len(network.weights) + [0.0] * len(network.biases)


def fit_network(examples: Examples, random: np.random.Generator) -> Network:
    some = examples.features[:: len(examples.weight) // 20_000 + 1].astype(np.float64)
    mean = some.mean(axis=0).astype(np.float32)
    # A feature that never varied in training must have no say later.
    scale = np.where(some.std(axis=0) > 1e-6, 1 / (some.std(axis=0) + 0.05), 0).astype(np.float32)
    network = Network.random([len(mean), *HIDDEN], random)
    steps = examples.steps(EPOCHS)
    adam = Adam(network.arrays, _decays(network), RATE, steps)
    leniency = _Leniency(examples)
    for chosen in examples.draws(steps, random):
        features = (examples.features[chosen] - mean) * scale
        layers = network.layers(features.T)
        adam.step(network.gradients(layers, leniency.slope(chosen, layers[-1][0]))[0])
    return network.preceded_by(scale, -mean * scale)


def fit_aligners(
    tokens: aligners.Tokens, pairs: Indices, examples: Examples, random: np.random.Generator
) -> Floats:
    """Train the aligners through a network that sees their scores beside the examples' features."""
    start = aligners.first_weights(random)
    change = np.zeros_like(start)
    mean = examples.features.mean(axis=0)
    network = Network.random([LANES + len(mean), *HIDDEN], random)
    reading = network.weights[0][:, :LANES]  # At first each unit reads all aligners the same way.
    reading[:] = np.copysign(reading, reading[:, :1])
    steps = examples.steps(ALIGNER_EPOCHS)
    adam = Adam([change, *network.arrays], [ALIGNER_DECAY, *_decays(network)], 2 * RATE, steps)
    leniency = _Leniency(examples)
    for chosen in examples.draws(steps, random):
        table, (a, b) = aligners.factors(start + change), pairs[:, chosen]
        scores = aligners.log_sums(table, tokens, a, b)
        layers = network.layers(np.concatenate([scores / 4, (examples.features[chosen] - mean).T]))
        gradients, slope = network.gradients(layers, leniency.slope(chosen, layers[-1][0]))
        slopes = product(network.weights[0].T[:LANES], slope) / np.float32(4)
        adam.step([aligners.gradient(table, tokens, a, b, scores, slopes), *gradients])
    return start + change
