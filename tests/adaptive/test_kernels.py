"""The kernels against plain references."""

from itertools import combinations

import numpy as np
import pytest
from adaptive.invented import corpus_of, family

from lexidb.scorers.adaptive import aligners, graph
from lexidb.scorers.adaptive.batches import Batch, triangle
from lexidb.scorers.adaptive.columns import align, summarise
from lexidb.scorers.adaptive.correspondences import Tally
from lexidb.scorers.adaptive.encoding import BASICS, CONTEXTS, encode
from lexidb.scorers.adaptive.network import Network, probability, product
from lexidb.sounds.features import SOUNDS, basic_sound


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def words():
    rows = [(*row[:2], row[2][: 1 + i % 4], 0) for i, row in enumerate(family(3, 5))]
    return encode(corpus_of(rows).words)


def all_alignments(m, n):
    """Each column is its two positions, None for a gap, and how far both words have come."""
    if not m and not n:
        yield []
    for down, across in ((1, 1), (1, 0), (0, 1)):
        if m >= down and n >= across:
            column = (m - 1 if down else None, n - 1 if across else None, m, n)
            yield from ([*before, column] for before in all_alignments(m - down, n - across))


def tokens_of(words):
    return words.start, words.basic, words.context, words.symbol


@pytest.mark.parametrize(
    ("segments", "symbol"),
    [
        ("t tʰ tː ⁿt t̪ tʼ", "t"),
        ("tʃ t͡ʃʰ ʈʂ č C", "tʃ"),
        ("g ɡʷ ŋg ᵑg", "g"),
        ("a ã aː ai ua", "a"),
        ("⁵⁵ ²¹⁴", "tone"),
        ("ʔ 7", "ʔ"),
        ("§", "?"),
    ],
)
def test_segments_reduce_to_basic_sounds(segments, symbol):
    assert {basic_sound(segment).symbol for segment in segments.split()} == {symbol}


def test_the_basic_sounds_and_the_gap_fit_their_tables():
    assert len(SOUNDS) < BASICS


@pytest.mark.parametrize("shape", [(1, 1, 1), (3, 7, 15), (4, 5, 16), (33, 20, 50), (5, 3, 0)])
def test_product(random, shape):
    a, b = random.normal(size=shape[:2]), random.normal(size=shape[1:])
    assert product(a, b) == pytest.approx(a @ b, abs=1e-4)


def test_a_logit_does_not_depend_on_the_other_examples(random):
    network = Network.random([9, 8, 5], random)
    features = random.normal(size=(9, 700)).astype(np.float32)
    assert (network.logits(features)[600:603] == network.logits(features[:, 600:603])).all()


def test_network_gradients(random):
    network = Network.random([5, 6, 4], random)
    features = random.normal(size=(5, 3)).astype(np.float32)
    gradients, _ = network.gradients(network.layers(features), np.ones(3, np.float32))
    for array, gradient in zip(network.arrays, gradients, strict=True):
        for index in np.ndindex(array.shape):
            before = network.logits(features).sum()
            array[index] += 1e-3
            change = network.logits(features).sum() - before
            array[index] -= 1e-3
            assert change / 1e-3 == pytest.approx(gradient[index], abs=0.01)


def test_aligners_sum_over_all_alignments(random, words):
    table = aligners.factors(aligners.first_weights(random))

    def factor(x, y, column):
        i, j, done_x, done_y = column
        if i is None or j is None:
            token, done, other = (x[i], done_y, y) if j is None else (y[j], done_x, x)
            side = 0 if done == 0 else 2 if done == len(other) else 1
            context = aligners._GAP_CONTEXTS + words.context[token] * 3 + side
            return table[aligners._GAPS + words.basic[token]] * table[context]
        s, t = x[i], y[j]
        like = int(words.basic[s] == words.basic[t]) + int(words.symbol[s] == words.symbol[t])
        context = aligners._CONTEXT_PAIRS + (words.context[s] * CONTEXTS + words.context[t]) * 3
        return table[words.basic[s] * BASICS + words.basic[t] % BASICS] * table[context + like]

    a, b = triangle(8)
    scores = aligners.log_sums(table, tokens_of(words), a, b)
    for one, other, found in zip(a, b, scores.T, strict=True):
        x, y = (range(words.start[word], words.start[word + 1]) for word in (one, other))
        paths = all_alignments(len(x), len(y))
        total = sum(np.prod([factor(x, y, column) for column in path], axis=0) for path in paths)
        assert found == pytest.approx(np.log(total), abs=1e-3)


def test_aligner_gradient(random, words):
    weights, (a, b) = aligners.first_weights(random), triangle(10)
    slopes = random.normal(size=(8, len(a))).astype(np.float32)
    step = random.normal(0, 1e-3, weights.shape).astype(np.float32)
    step[0] = 0

    def scores(weights):
        return aligners.log_sums(aligners.factors(weights), tokens_of(words), a, b)

    table = aligners.factors(weights)
    gradient = aligners.gradient(table, tokens_of(words), a, b, scores(weights), slopes)
    change = ((scores(weights + step) - scores(weights - step)) * slopes).sum() / 2
    assert (gradient * step).sum() == pytest.approx(change, rel=0.02)


def test_the_best_alignment_is_found_and_summarised(random, words):
    scores = random.normal(size=(len(words.symbols),) * 2).astype(np.float32)
    scores += scores.T
    a, b = triangle(10)
    columns = align(words, scores, a, b)
    values = scores[words.symbol[columns.upper], words.symbol[columns.lower]]
    summaries = summarise(words, columns, values)
    for pair, (one, other) in enumerate(zip(a, b, strict=True)):
        x, y = (words.symbol[words.start[word] : words.start[word + 1]] for word in (one, other))
        best = max(
            sum(scores[-1 if i is None else x[i], -1 if j is None else y[j]] for i, j, *_ in path)
            for path in all_alignments(len(x), len(y))
        )
        own = values[columns.start[pair] : columns.start[pair + 1]]
        stretch = max(0, *(own[i:j].sum() for i, j in combinations(range(len(own) + 1), 2)))
        assert own.sum() == pytest.approx(best, abs=1e-4)
        assert summaries[[0, 3], pair] == pytest.approx([own.mean(), stretch], abs=1e-4)


def test_a_tally_leaves_out_the_meaning_that_asks(random):
    cells, weights = random.integers(40, size=90, dtype=np.int32), random.random(90, np.float32)
    start, meaning = np.array([0, 30, 35, 90]), np.repeat([7, 2, 5], [30, 5, 55])
    tally = Tally(40)
    tally.add([7, 2, 5], start, cells, weights)
    expected = [
        weights[(cells == c) & (meaning != m)].sum() for c, m in zip(cells, meaning, strict=True)
    ]
    assert tally.elsewhere([7, 2, 5], start, cells) == pytest.approx(expected, abs=1e-4)


def joining_heights(chance):
    clusters, heights = [[i] for i in range(len(chance))], np.zeros_like(chance)
    while len(clusters) > 1:
        x, y = max(combinations(clusters, 2), key=lambda two: chance[np.ix_(*two)].mean())
        heights[np.ix_(x, y)] = heights[np.ix_(y, x)] = chance[np.ix_(x, y)].mean()
        clusters = [cluster for cluster in clusters if cluster not in (x, y)] + [x + y]
    return heights


def test_neighbourhood(random):
    batch = Batch.of([np.arange(11), np.arange(11, 13), np.arange(13, 19)])
    logits = random.uniform(-1, 3, len(batch.a)).astype(np.float32)
    found = graph.neighbourhood(batch, np.arange(19), logits, np.ones_like(logits))
    for group, own, rows in zip(
        batch.groups, batch.split(logits), batch.split(found.T), strict=True
    ):
        above, square = triangle(len(group)), np.full((len(group),) * 2, 6.0)
        square[above] = square.T[above] = own
        chance = np.maximum(probability(square), np.eye(len(group)))
        friends = chance**2 / (chance**2).sum(axis=1, keepdims=True)
        assert rows[:, 0] == pytest.approx(chance[above].mean(), abs=1e-4)
        assert rows[:, 1] == pytest.approx((friends @ square @ friends.T)[above], abs=1e-4)
        assert rows[:, 3] == pytest.approx(joining_heights(chance)[above], abs=1e-4)
