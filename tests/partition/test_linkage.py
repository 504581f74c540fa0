"""The linkage and the logistic model, each beside a plain reference."""

from itertools import combinations

import numpy as np
import pytest

from lexidb.lexicon.arrays import APART, CERTAIN, UNKNOWN, chained
from lexidb.numeric.logistic import Cells, fit_logistic
from lexidb.partition import linkage
from lexidb.partition.connected import connected
from lexidb.partition.constraints import consistent, implied
from lexidb.partition.exact import partition_exact
from lexidb.partition.linkage import Linkage
from lexidb.partition.questions import doubts_in

NONE_PASSED = np.empty(0, np.int64)


def drawn(seed):
    """Probabilities, and answers that may contradict each other."""
    random = np.random.default_rng(seed)
    size = random.integers(1, 13)
    sets = random.integers(0, 4, size)
    logits = np.triu(random.normal(np.where(sets[:, None] == sets, 1.5, -2), 1.5), 1)
    said = np.triu(random.choice([UNKNOWN] * 14 + [APART, CERTAIN], (size, size)), 1)
    return 1 / (1 + np.exp(-logits - logits.T)), consistent((said + said.T).astype(np.int8))


def plain_sets(scores, known):
    def logit(p):
        return np.log(p / (1 - p))

    def odds(pair):
        block, (small, large) = scores[np.ix_(*pair)], sorted(map(len, pair))
        mean = logit(block.mean())
        mean += linkage.BY_CLOSEST * (logit(block.max()) - mean)
        return mean + linkage.BY_SMALLER * np.log(small) + linkage.BY_LARGER * np.log(large)

    def can_join(pair):
        together = known == CERTAIN
        for group in (*groups, pair[0] + pair[1]):
            together[np.ix_(group, group)] = True
        labels = connected(together)
        return not (known[labels[:, None] == labels] == APART).any()

    groups, told = [[word] for word in range(len(scores))], implied(known)
    while True:
        pairs = list(filter(can_join, combinations(groups, 2)))
        likely = [pair for pair in pairs if odds(pair) >= 0]
        bound = [pair for pair in pairs if (told[np.ix_(*pair)] == CERTAIN).any()]
        if not (likely or bound):
            return sorted(map(sorted, groups))
        a, b = max(likely or bound, key=odds)
        groups = [own for own in groups if own not in (a, b)] + [a + b]


def test_the_linkage_is_the_plain_one_and_the_solver_finds_its_sets():
    for seed in range(150):
        scores, known = drawn(seed)
        found = Linkage.of(scores, 0.4, known)
        sets = [np.flatnonzero(found.labels == x).tolist() for x in range(found.labels.max() + 1)]
        assert sorted(sets) == plain_sets(scores, known), seed
        together = found.labels[:, None] == found.labels
        assert together[known == CERTAIN].all() and not together[known == APART].any()
        assert (partition_exact(found.scores(), 0.4, known).labels == found.labels).all()


def test_no_question_is_implied_and_each_is_on_two_groups():
    asked = 0
    for seed in range(150):
        scores, known = drawn(seed)
        found = Linkage.of(scores, 0.4, known)
        for step in doubts_in(found, NONE_PASSED).steps:
            a, b, asked = found.word_a[step], found.word_b[step], asked + 1
            one, other = found.group(step, a), found.group(step, b)
            assert a in one and b in other
            assert (implied(known)[np.ix_(one, other)] == UNKNOWN).all(), seed
    assert asked > 300


def test_one_answer_on_two_typical_words_settles_their_groups():
    group = np.repeat([0, 1, 2], [4, 4, 1])
    scores, known = np.where(group[:, None] == group, 0.99, 0.3), np.zeros((9, 9), np.int8)
    scores[8, :8] = scores[:8, 8] = 0.2
    scores[0, 1:4] = scores[1:4, 0] = 0.9
    before = Linkage.of(scores, 0.4, known)
    doubts = doubts_in(before, NONE_PASSED)
    a, b = before.word_a[doubts.steps[0]], before.word_b[doubts.steps[0]]
    assert (a, b) == (1, 4) and before.labels.tolist() == group.tolist()
    assert doubts.steps[0] not in doubts_in(before, before.step[[0], [7]]).steps
    known[a, b] = known[b, a] = CERTAIN
    after = Linkage.of(scores, 0.4, known)
    assert after.labels.tolist() == [0] * 8 + [1]
    assert doubts_in(after, NONE_PASSED).errors < doubts.errors


def test_chains_are_the_connected_components():
    for seed in range(50):
        links = np.triu(np.random.default_rng(seed).random((seed, seed)) < 0.06)
        assert chained(links | links.T).tolist() == connected(links | links.T).tolist()


@pytest.mark.parametrize("seed", range(3))
def test_the_logistic_weights_are_those_of_plain_newton_steps(seed):
    random = np.random.default_rng(seed)
    matrix = random.normal(0, 2, (200, 12)) * (random.random((200, 12)) < 0.4)
    offset, worth = random.normal(0, 4, 200), random.random(200) * 2
    truth, weights = matrix[:, 0] + random.normal(0, 1, 200) > 0, np.zeros(12)
    for _ in range(300):
        chance = 1 / (1 + np.exp(-offset - matrix @ weights))
        curvature = (matrix.T * worth * chance * (1 - chance)) @ matrix + np.eye(12)
        weights += np.linalg.solve(curvature, matrix.T @ (worth * (truth - chance)) - weights) / 10
    cells = Cells.side_by_side(map(Cells.of_matrix, np.hsplit(matrix, 2)))
    assert fit_logistic(cells, truth, offset, worth) == pytest.approx(weights, abs=0.01)
