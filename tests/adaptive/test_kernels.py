"""The kernels against plain references."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from adaptive.invented import family, lexicon_of

from lexidb.align.traceback import NONE, Rules, trace
from lexidb.numeric.network import Network, probability, product
from lexidb.scorers import adaptive
from lexidb.scorers.adaptive.features import aligners, correspondences, graph, recurrences
from lexidb.scorers.adaptive.features.counterparts import NO_RIVAL, rivals
from lexidb.scorers.adaptive.features.encoding import BASICS, CONTEXTS, encode
from lexidb.scorers.adaptive.features.likeness import align, for_aligning
from lexidb.scorers.adaptive.features.pairs import Pairs, triangle
from lexidb.scorers.adaptive.features.summaries import summarised
from lexidb.scorers.adaptive.method import verdict_on
from lexidb.scorers.protocol import ScorerOptions
from lexidb.sounds.features import SOUNDS, basic_sound


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def words():
    rows = [(*row[:2], row[2][: 1 + i % 4], 0) for i, row in enumerate(family(3, 5))]
    return encode(lexicon_of(rows).segmented)


def all_alignments(m, n):
    """Each column is its two positions, None for a gap, and how far both words have come."""
    if not m and not n:
        yield []
    for down, across in ((1, 1), (1, 0), (0, 1)):
        if m >= down and n >= across:
            column = (m - 1 if down else None, n - 1 if across else None, m, n)
            yield from ([*before, column] for before in all_alignments(m - down, n - across))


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
    a, b = (random.normal(size=own).astype(np.float32) for own in (shape[:2], shape[1:]))
    assert product(a, b) == pytest.approx(a @ b, abs=1e-4)


def test_a_logit_does_not_depend_on_the_other_examples(random):
    network = Network.random([9, 8, 5], random)
    features = random.normal(size=(700, 9)).astype(np.float32)
    assert (network.logits(features)[600:603] == network.logits(features[600:603])).all()


def test_network_gradients(random):
    network = Network.random([5, 6, 4], random)
    features = random.normal(size=(3, 5)).astype(np.float32)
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
    scores = aligners.log_sums(table, words.tokens, a, b)
    for one, other, found in zip(a, b, scores, strict=True):
        x, y = (range(words.start[word], words.start[word + 1]) for word in (one, other))
        paths = all_alignments(len(x), len(y))
        total = sum(np.prod([factor(x, y, column) for column in path], axis=0) for path in paths)
        assert found == pytest.approx(np.log(total), abs=1e-3)


def test_aligner_gradient(random, words):
    weights, (a, b) = aligners.first_weights(random), triangle(10)
    slopes = random.normal(size=(len(a), 8)).astype(np.float32)
    step = random.normal(0, 1e-3, weights.shape).astype(np.float32)
    step[0] = 0

    def scores(weights):
        return aligners.log_sums(aligners.factors(weights), words.tokens, a, b)

    table = aligners.factors(weights)
    gradient = aligners.gradient(table, words.tokens, a, b, scores(weights), slopes)
    change = ((scores(weights + step) - scores(weights - step)) * slopes).sum() / 2
    assert (gradient * step).sum() == pytest.approx(change, rel=0.02)


def test_pairs_in_lanes_are_aligned_as_they_are_one_by_one(random):
    """The scores are small whole numbers, so that there are ties to break."""
    starts = np.append(0, np.cumsum(random.integers(1, 12, 40)))
    letters, scores = random.integers(0, 4, starts[-1]), random.integers(-2, 3, (5, 5))
    a, b = random.integers(0, 40, (2, 203))
    lanes, single = (trace(letters, starts, a, b, scores.astype(x), Rules()) for x in ("f4", "f8"))
    assert list(map(list, lanes)) == list(map(list, single))


def test_the_best_alignment_is_found_and_summarised(random, words):
    scores = random.normal(size=(len(words.symbols),) * 2).astype(np.float32)
    a, b = triangle(10)
    columns, scores = align(words, scores, a, b), for_aligning(scores)
    values = scores[words.symbol[columns.upper], words.symbol[columns.lower]]
    features = summarised(words, columns, "abcdefgh", np.repeat(values[:, None], 8, axis=1))
    names, summaries = features.names, features.values
    for pair, (one, other) in enumerate(zip(a, b, strict=True)):
        x, y = (words.symbol[words.start[word] : words.start[word + 1]] for word in (one, other))
        best = max(
            sum(scores[-1 if i is None else x[i], -1 if j is None else y[j]] for i, j, *_ in path)
            for path in all_alignments(len(x), len(y))
        )
        own = values[columns.start[pair] : columns.start[pair + 1]]
        assert own.sum() == pytest.approx(best, abs=1e-4)
        expected = {
            "mean": own.mean(),
            "best beginning": max(0, *own.cumsum()),
            "best ending": max(0, *own[::-1].cumsum()),
            "worst": min(0, *own),
            "sum that favours the start": own @ 0.6 ** np.arange(len(own)),
        }
        found = {name: summaries[pair, names.index(f"c: {name}")] for name in expected}
        assert found == pytest.approx(expected, abs=1e-4)


def test_profiles_leave_out_the_meaning_that_asks():
    parameters = adaptive.build(ScorerOptions(), None).parameters
    verdict = verdict_on(parameters, lexicon_of(family(4, 12)).segmented, None, map)
    own, (comparison,) = verdict.family, verdict.comparisons
    words, inventory, comparison = own.words, own.inventory, comparison.before_last_round()
    (a, b, columns, _), partners = own.aligned(comparison), np.zeros((len(words.symbol), 64))
    weights = own.weights(comparison, own.aligned(comparison))[0]
    cognates = 1 + np.bincount(a, weights, len(words.meaning)) + np.bincount(b, weights)
    for x, y, weight in zip(columns.upper, columns.lower, columns.spread(weights), strict=True):
        for token, other in ((x, y), (y, x)):
            damped = cognates[words.word_of_token[token]] ** correspondences.DAMPING
            partners[token, inventory.partner[other]] += weight / damped * (token != NONE)
    found = own.profiles(comparison, own.aligned(comparison), verdict.evidence.correspondences)[
        1
    ].shares
    meaning = words.meaning[words.word_of_token]
    for token, profiles in enumerate(inventory.profiles):
        expected = inventory.general[words.symbol[token]]
        for level, strength in enumerate(correspondences.STRENGTHS):
            others = (inventory.profiles[:, level] == profiles[level]) & (meaning != meaning[token])
            expected = partners[:-1][others].sum(axis=0) + strength * expected
            expected /= expected.sum()
            assert found[token, level] == pytest.approx(expected, abs=1e-4)


def test_recurrences_are_counted_in_the_other_pairs_of_a_neighbourhood(random):
    words = encode(lexicon_of(family(5, 15)).segmented)
    tables = recurrences.Tables.of(words, np.array([0, 1, 0, 0, 1]))
    a, b = Pairs(np.array(words.meaning_bounds)).words()
    columns = align(words, np.eye(len(words.symbols), dtype=np.float32), a, b)
    weights = random.integers(5, size=len(a)).astype("f4") / 4
    counted = recurrences.Recurrences.none(tables)
    counted.add(recurrences.sightings(tables, a, b, columns, weights))
    found = counted.elsewhere(tables, a, b, columns, weights)[:, 0]
    pair, weight = columns.spread(np.arange(len(a))), columns.spread(weights)
    one, other = words.language[a][pair], words.language[b][pair]
    keys = np.stack([one, other, words.symbol[columns.upper], words.symbol[columns.lower]], axis=1)
    near = np.isin(one, (1, 4)) == np.isin(other, (1, 4))
    expected = [
        weight[(keys == k).all(axis=1) & (pair != p)].sum() for k, p in zip(keys, pair, strict=True)
    ]
    assert found.tolist() == (expected * near).tolist() and found.max() > 1


def test_the_shipped_networks_get_the_features_that_they_name():
    parameters = adaptive.build(ScorerOptions(), None).parameters
    own, (last,), evidence = verdict_on(parameters, lexicon_of(family(4, 12)).segmented, None, map)
    for number, names in enumerate(parameters.features):
        comparison = replace(last, rounds=last.rounds[:number])
        assert list(next(own.features(comparison, evidence if number else None)).names) == names


def test_rivals_are_the_best_pairs_that_synonyms_give(random):
    pairs = Pairs(np.array([0, 9, 10, 14]))
    language = np.array([*[0] * 5, 1, 2, 2, 2, 0, 1, 1, 3, 4])
    chance, (a, b) = random.random(len(pairs), np.float32), pairs.words()
    assert list(zip(a, b, strict=True)) == [p for m in pairs.meanings for p in combinations(m, 2)]
    found, meaning = rivals(pairs, language, chance), np.searchsorted(pairs.bounds, a, "right")
    for i in np.flatnonzero(language[a] != language[b]):
        alike = (meaning == meaning[i]) & (language[a] == language[a[i]])
        alike &= (language[b] == language[b[i]]) & (np.arange(len(a)) != i)
        others = (alike & (a == a[i]), alike & (b == b[i]), alike)
        assert [row[i] for row in found] == [chance[own].max(initial=NO_RIVAL) for own in others]


def joining_heights(chance):
    clusters, heights = [[i] for i in range(len(chance))], np.zeros_like(chance)
    while len(clusters) > 1:
        x, y = max(combinations(clusters, 2), key=lambda two: chance[np.ix_(*two)].mean())
        heights[np.ix_(x, y)] = heights[np.ix_(y, x)] = chance[np.ix_(x, y)].mean()
        clusters = [cluster for cluster in clusters if cluster not in (x, y)] + [x + y]
    return heights


def test_what_the_other_words_say(random):
    pairs, rate = Pairs(np.array([0, 19, 21, 22, 28])), np.full((28, 28), 0.5, np.float32)
    logits = random.uniform(-1, 3, len(pairs)).astype(np.float32)
    features = graph.among_other_words(pairs, np.arange(28), logits, logits, rate)
    names, found = features.names, features.values
    for group, first, end in zip(pairs.meanings, pairs.start, pairs.start[1:], strict=False):
        above, square = triangle(len(group)), np.full((len(group),) * 2, 6.0)
        square[above] = square.T[above] = logits[first:end]
        chance = np.maximum(probability(square), np.eye(len(group)))
        friends = chance**2 / (chance**2).sum(axis=1, keepdims=True)
        for name, expected in (
            ("likeness of friends", friends @ square @ friends.T),
            ("sets' mean chance", joining_heights(chance)),
        ):
            assert found[first:end, names.index(name)] == pytest.approx(expected[above], abs=1e-4)
