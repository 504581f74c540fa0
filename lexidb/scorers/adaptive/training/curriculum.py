"""Train a general model on judged lists: the matrices, the aligners, then each round's network."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lexidb.errors import Unsuitable
from lexidb.lexicon.arrays import APART, CERTAIN, Floats, Indices, Levels
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.trained import Model
from lexidb.numeric.network import Network
from lexidb.scorers.adaptive.features.encoding import Encoded, encode
from lexidb.scorers.adaptive.features.family import Family, FamilyEvidence, ScoredPairs
from lexidb.scorers.adaptive.features.likeness import word_shapes
from lexidb.scorers.adaptive.features.pairs import Pairs, from_squares
from lexidb.scorers.adaptive.model.general import Cognates, learn_general, phonetic_scores
from lexidb.scorers.adaptive.model.parameters import Parameters
from lexidb.scorers.adaptive.training.examples import Examples, chosen_rows, cost_in_the_sets
from lexidb.scorers.adaptive.training.fitting import fit_aligners, fit_network
from lexidb.scorers.adaptive.training.variants import MADE_UP, Judged, Variant, variants
from lexidb.system.parallel import Pool

ROUNDS = 3
EXAMPLES = 300_000
"""About so many pairs are drawn for each fit."""
MADE_UP_WEIGHT = 0.06
"""Of a made-up synonym. At more, the networks doubt every word that has synonyms."""
_FEWEST_PAIRS = 20
_MOST_COPIES = 4


@dataclass(frozen=True)
class TrainingList:
    """A variant of a dataset, with what gold says of each of its pairs and how much that weighs."""

    words: Encoded
    pairs: Pairs
    levels: Levels
    share: Floats
    """For each word. A pair weighs by the product of its two."""
    dataset: int

    @classmethod
    def of(cls, variant: Variant, dataset: int) -> "TrainingList | None":
        words = encode(variant.words)
        pairs = Pairs(np.array(words.meaning_bounds))
        if not len(pairs):
            return None
        levels = from_squares(variant.levels(words.position[own]) for own in pairs.meanings)
        real = variant.source[words.position] != MADE_UP
        # A very short list weighs less than its recipe says.
        share = np.where(real, 1, MADE_UP_WEIGHT) * (variant.weight / (real.sum() + 10)) ** 0.5
        return cls(words, pairs, levels, share.astype(np.float32), dataset)

    def weights(self, chance: Floats | None, last: bool = False) -> Floats:
        """How much each pair weighs in the loss, given the chances of the round before.

        The last round's scores go to the partitioner, and weigh what its mistakes would cost.
        Before that they are evidence, and a word weighs the same in a set of any size.
        """
        (a, b), share, count = self.pairs.words(), self.share, len(self.share)
        if last:
            return cost_in_the_sets(a, b, self.levels) * share[a] * share[b]
        likely = np.full(len(a), 0.1) if chance is None else chance
        each = 1 / (1 + np.bincount(a, likely, count) + np.bincount(b, likely, count))
        judged = (self.levels == CERTAIN) | (self.levels == APART)
        return ((each[a] + each[b]) * share[a] * share[b] * judged).astype(np.float32)

    def examples(self, features: Floats, chosen: Indices, weights: Floats) -> Examples:
        cognate = (self.levels[chosen] == CERTAIN).astype(np.float32)
        return Examples(features, cognate, weights, np.full(len(chosen), self.dataset))


def train(lexicons: Sequence[Lexicon], pool: Pool, seed: int = 0) -> Model:
    random = np.random.default_rng(seed)
    lexicons = sorted(lexicons, key=lambda lexicon: lexicon.name)
    lists = [
        one
        for number, lexicon in enumerate(lexicons)
        for variant in variants(Judged(lexicon), random)
        if (one := TrainingList.of(variant, number))
    ]
    trained_on = {lexicon.name: sorted(lexicon.segmented.languages) for lexicon in lexicons}
    return fit(lists, pool, random).to_model(trained_on)


def fit(lists: Sequence[TrainingList], pool: Pool, random: np.random.Generator) -> Parameters:
    _check(lists)
    parameters = Parameters(_general(lists), _aligner_weights(lists, random), [], [])
    rehearsals = list(pool(partial(_Rehearsal, parameters), lists))
    chances = None
    for number in range(ROUNDS):
        last = number == ROUNDS - 1
        drawn = zip(rehearsals, _draw(lists, chances, random, last), strict=True)
        parts = list(pool(lambda task: task[0].examples(*task[1]), drawn))
        parameters.networks.append(fit_network(Examples.join(parts), random, last))
        parameters.features.append(list(rehearsals[0].names))
        if not last:
            judge = partial(_Rehearsal.judge, network=parameters.networks[-1])
            chances = list(pool(judge, rehearsals))
    return parameters


def _check(lists: Sequence[TrainingList]) -> None:
    for level, name in ((CERTAIN, "cognate"), (APART, "not cognate")):
        if max((np.sum(one.levels == level) for one in lists), default=0) < _FEWEST_PAIRS:
            raise Unsuitable(
                f"Training needs a dataset with at least {_FEWEST_PAIRS} pairs of words that share "
                f"a meaning and are judged {name}."
            )


def _general(lists: Sequence[TrainingList]) -> list[Floats]:
    cognates: list[list[Cognates]] = [[], []]
    for one in lists:
        cognate = np.flatnonzero(one.levels == CERTAIN)
        stride = len(cognate) // 5000 + 1
        a, b = (side[cognate[::stride]] for side in one.pairs.words())
        weights = one.weights((one.levels == CERTAIN).astype(np.float32))[
            cognate[::stride]
        ] * np.float32(200 * stride)
        cognates[one.words.spelled].append((one.words, a, b, weights))
    sounds = learn_general(cognates[False], phonetic_scores())
    return [sounds, learn_general(cognates[True], sounds)]


def _draw(
    lists: Sequence[TrainingList],
    chances: Sequence[Floats] | None,
    random: np.random.Generator,
    last: bool = False,
) -> list[tuple[Indices, Floats]]:
    """Pairs of each list, with their weights. Weighty and uncertain ones are drawn most."""
    before: Sequence[Floats | None] = chances or [None] * len(lists)
    needs = weights = [one.weights(p, last) for one, p in zip(lists, before, strict=True)]
    if chances is not None:
        needs = [w * np.sqrt(p * (1 - p) + 0.002) for w, p in zip(needs, chances, strict=True)]
    scale = EXAMPLES / sum(need.sum() for need in needs)
    drawn = []
    for weight, need in zip(weights, needs, strict=True):
        expected = np.minimum(need * scale, _MOST_COPIES)
        copies = (expected + random.random(len(need))).astype(np.int64)
        chosen = np.repeat(np.arange(len(need)), copies)
        drawn.append((chosen, weight[chosen] / expected[chosen]))
    return drawn


def _aligner_weights(lists: Sequence[TrainingList], random: np.random.Generator) -> Floats:
    """The words of all lists are laid end to end, each list followed by its gap as a word."""
    parts, pairs, starts = [], [], []
    words = tokens = 0
    for one, (chosen, weights) in zip(lists, _draw(lists, None, random), strict=True):
        a, b = (side[chosen] for side in one.pairs.words())
        parts.append(one.examples(word_shapes(one.words, a, b).values, chosen, weights))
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

    def __init__(self, parameters: Parameters, one: TrainingList) -> None:
        self._family = family = Family(
            parameters.likeness(one.words), np.zeros(len(one.words.languages), np.int64)
        )
        self._comparisons = [family.with_alignments(ScoredPairs(own)) for own in family.batches]
        self._list, self.names = one, list[str]()
        self._evidence: FamilyEvidence | None = None

    def _features(self, comparison: ScoredPairs) -> Iterator[Floats]:
        for part in self._family.features(comparison, self._evidence):
            names, values = part.names, part.values
            self.names = list(names)
            yield values

    def examples(self, chosen: Indices, weights: Floats) -> Examples:
        parts = (part for own in self._comparisons for part in self._features(own))
        return self._list.examples(chosen_rows(parts, chosen), chosen, weights)

    def judge(self, network: Network) -> Floats:
        """Go through a round, and give its chances."""
        self._comparisons = [
            own.followed_by(list(map(network.logits, self._features(own))))
            for own in self._comparisons
        ]
        self._evidence = FamilyEvidence(self._family)
        for comparison in self._comparisons:
            self._evidence.add(self._family.observe(comparison))
        return np.concatenate([comparison.chance() for comparison in self._comparisons])
