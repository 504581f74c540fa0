"""Train a general model on judged lists: the matrices, the aligners, then each round's network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lexidb.errors import LexidbError
from lexidb.models import Model
from lexidb.scorers.adaptive import aligners
from lexidb.scorers.adaptive.batches import Batch, batches
from lexidb.scorers.adaptive.encoding import Encoded, encode
from lexidb.scorers.adaptive.fitting import Examples, fit_aligners, fit_network
from lexidb.scorers.adaptive.general import Cognates, learn_general, phonetic_scores
from lexidb.scorers.adaptive.lanes import Floats
from lexidb.scorers.adaptive.network import Network, probability
from lexidb.scorers.adaptive.parameters import Parameters
from lexidb.scorers.adaptive.rounds import LEARNING_ROUNDS, Study, pair_facts, per_word, word_facts
from lexidb.scorers.adaptive.sample import take_sample
from lexidb.scorers.adaptive.variants import Family, Variant, variants
from lexidb.scorers.protocol import Pool
from lexidb.words import APART, CERTAIN, Corpus, Indices, Levels

EXAMPLES = 200_000
"""About so many pairs are drawn for each fit."""
_FEWEST_PAIRS = 20


@dataclass
class _List:
    """A variant, encoded, with its pairs and their judgements."""

    variant: Variant
    words: Encoded
    batches: list[Batch]
    levels: Levels
    weight: float
    """The weight of each of its words."""
    family: int

    @property
    def pairs(self) -> Indices:
        return np.concatenate([(batch.a, batch.b) for batch in self.batches], axis=1)

    def importance(self, chance: Floats) -> Floats:
        """Each pair's weight in the loss. As in B-cubed, a word counts the same in any set."""
        ends = np.cumsum([len(batch.a) for batch in self.batches])[:-1]
        shares = map(per_word, self.batches, np.split(chance, ends))
        judged = (self.levels == CERTAIN) | (self.levels == APART)
        return np.concatenate(list(shares)) * judged * np.float32(self.weight)


def train(corpora: Sequence[Corpus], pool: Pool, seed: int = 0) -> Model:
    random = np.random.default_rng(seed)
    corpora = sorted(corpora, key=lambda corpus: corpus.name)
    lists = [one for i, corpus in enumerate(corpora) for one in _lists(corpus, random, i)]
    _check(lists)
    general = _general(lists)
    weights = _aligner_weights(lists, random)
    networks = _networks(lists, general, aligners.factors(weights), pool, random)
    trained_on = {corpus.name: sorted(corpus.words.languages) for corpus in corpora}
    return Parameters(general, weights, networks).to_model(trained_on)


def _lists(corpus: Corpus, random: np.random.Generator, family: int) -> list[_List]:
    lists = []
    for variant in variants(Family(corpus), random):
        words = encode(variant.words)
        if found := list(batches(take_sample(words).groups)):
            levels = np.concatenate([variant.levels(batch, words.position) for batch in found])
            # A very short list weighs less than its recipe says.
            weight = variant.weight / (len(variant.words) + 10)
            lists.append(_List(variant, words, found, levels, weight, family))
    return lists


def _check(lists: Sequence[_List]) -> None:
    for level, name in ((CERTAIN, "cognate"), (APART, "not cognate")):
        if max((np.sum(one.levels == level) for one in lists), default=0) < _FEWEST_PAIRS:
            raise LexidbError(
                f"Training needs a dataset with at least {_FEWEST_PAIRS} pairs of words that share "
                f"a meaning and are judged {name}."
            )


def _general(lists: Sequence[_List]) -> list[Floats]:
    cognates: list[list[Cognates]] = [[], []]
    for one in lists:
        cognate = one.levels == CERTAIN
        weights = one.importance(cognate.astype(np.float32))[cognate] * 200
        a, b = np.ascontiguousarray(one.pairs[:, cognate])
        cognates[one.words.spelled].append((one.words, a, b, weights))
    sounds = learn_general(cognates[False], phonetic_scores())
    return [sounds, learn_general(cognates[True], sounds)]


def _draw(
    lists: Sequence[_List], chances: Sequence[Floats] | None, random: np.random.Generator
) -> list[tuple[Indices, Floats]]:
    """Pairs of each list, with their weights. Important and uncertain ones are drawn most."""
    if chances is None:
        importances = [one.importance(np.full(len(one.levels), 0.1, np.float32)) for one in lists]
        needs = importances
    else:
        importances = [one.importance(p) for one, p in zip(lists, chances, strict=True)]
        needs = [
            w * np.sqrt(p * (1 - p) + 0.002) for w, p in zip(importances, chances, strict=True)
        ]
    scale = EXAMPLES / sum(need.sum() for need in needs)
    drawn = []
    for importance, need in zip(importances, needs, strict=True):
        copies = (need * scale + random.random(len(need))).astype(np.int64)
        chosen = np.repeat(np.arange(len(need)), np.minimum(copies, 4))
        drawn.append((chosen, importance[chosen] / np.minimum(need[chosen] * scale, 4)))
    return drawn


def _examples(one: _List, features: Floats, chosen: Indices, weights: Floats) -> Examples:
    cognate = (one.levels[chosen] == CERTAIN).astype(np.float32)
    return Examples(features.T, cognate, weights, np.full(len(chosen), one.family))


def _aligner_weights(lists: Sequence[_List], random: np.random.Generator) -> Floats:
    """The words of all lists are laid end to end, each list followed by its gap as a word."""
    parts, pairs, starts = [], [], []
    words = tokens = 0
    for one, (chosen, weights) in zip(lists, _draw(lists, None, random), strict=True):
        a, b = one.pairs[:, chosen]
        parts.append(_examples(one, pair_facts(word_facts(one.words), a, b), chosen, weights))
        pairs.append((a + words, b + words))
        starts.append(one.words.start + tokens)
        words, tokens = words + len(one.words.start), tokens + len(one.words.symbol)
    basic, context, symbol = (
        np.concatenate([getattr(one.words, name) for one in lists])
        for name in ("basic", "context", "symbol")
    )
    every = np.concatenate(starts), basic, context, symbol
    return fit_aligners(every, np.concatenate(pairs, axis=1), Examples.join(parts), random)


class _Rehearsal:
    """A training list on its way through the rounds."""

    def __init__(self, general: Sequence[Floats], table: Floats, one: _List) -> None:
        self._study = Study(one.words, general[one.words.spelled], table)
        self._sample = [self._study.begin(batch) for batch in one.batches]
        self.features = np.concatenate([progress.alone for progress in self._sample], axis=1)

    def score(self, network: Network) -> Floats:
        logits = network.logits(self.features)
        ends = np.cumsum([len(progress.batch.a) for progress in self._sample])[:-1]
        for progress, part in zip(self._sample, np.split(logits, ends), strict=True):
            progress.logits.append(part)
        return probability(logits)

    def describe(self) -> None:
        lesson = self._study.learn(self._sample)
        parts = [self._study.describe(progress, lesson) for progress in self._sample]
        self.features = np.concatenate(parts, axis=1)


def _networks(
    lists: Sequence[_List],
    general: Sequence[Floats],
    table: Floats,
    pool: Pool,
    random: np.random.Generator,
) -> list[Network]:
    rehearsals = list(pool(partial(_Rehearsal, general, table), lists))

    def fit(chances: Sequence[Floats] | None) -> Network:
        parts = [
            _examples(one, rehearsal.features[:, chosen], chosen, weights)
            for one, rehearsal, (chosen, weights) in zip(
                lists, rehearsals, _draw(lists, chances, random), strict=True
            )
        ]
        return fit_network(Examples.join(parts), random)

    networks = [fit(None)]
    for _ in range(LEARNING_ROUNDS):
        chances = list(pool(partial(_Rehearsal.score, network=networks[-1]), rehearsals))
        list(pool(_Rehearsal.describe, rehearsals))
        networks.append(fit(chances))
    return networks
