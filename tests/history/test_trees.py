"""The parts that a tree is built with, against plain references and brute force."""

from itertools import combinations, product

import numpy as np
import pytest

from lexidb.evaluate.trees import TreeShape, agreement
from lexidb.history.trees.consensus import consensus
from lexidb.history.trees.joining import join
from lexidb.history.trees.likelihood import LANES, Classes, best_length, gain, meet
from lexidb.history.trees.likeness import completed
from lexidb.history.trees.rooting import rooted, splits
from lexidb.history.trees.search import climb

USUAL = 0.2


def path_lengths(nodes, size):
    """The distances along a tree, and from its root."""
    above = np.zeros((len(nodes), len(nodes)))
    for i, node in enumerate(nodes[1:], 1):
        above[i] = above[node.parent]
        above[i, i] = node.length
    tips = above[[next(i for i, n in enumerate(nodes) if n.language == x) for x in range(size)]]
    return np.abs(tips[:, None] - tips).sum(axis=2), tips.sum(axis=1)


def along_some_tree(size, random):
    groups, distances = [{i} for i in range(size)], np.zeros((size, size))
    while len(groups) > 1:
        random.shuffle(groups)
        for group in groups[-2:]:
            inside = np.isin(np.arange(size), list(group))
            distances += (inside[:, None] != inside) * random.uniform(0.01, 1)
        groups[-2:] = [groups[-2] | groups[-1]]
    return distances


def joined(distances):
    return join(distances, distances, np.arange(len(distances)))


def some_tree(size, random):
    return joined(along_some_tree(size, random))


def groups_of(nodes):
    groups = [0 if node.language is None else 1 << node.language for node in nodes]
    for number in range(len(nodes) - 1, 0, -1):
        groups[nodes[number].parent] |= groups[number]
    return groups


@pytest.mark.parametrize("size", [2, 3, 4, 9, 40])
def test_distances_along_a_tree_give_that_tree_rooted_in_the_middle(size):
    random = np.random.default_rng(size)
    distances = along_some_tree(size, random)
    tree = join(distances, distances, random.permutation(size))
    along, depths = path_lengths(rooted(tree, 0, float), size)
    assert np.allclose(along, distances)
    assert depths.max() == pytest.approx(distances.max() / 2)


@pytest.mark.parametrize("scale", [0, 1])
def test_any_distances_give_every_language_once_and_no_negative_branch(scale):
    distances = np.triu(np.random.default_rng(0).random((30, 30)), 1) * scale
    nodes = rooted(joined(distances + distances.T), 0, float)
    assert sorted(n.language for n in nodes if n.language is not None) == list(range(30))
    assert min(node.length for node in nodes) >= 0


def test_a_lacking_distance_is_taken_from_a_go_between():
    distances = np.array([[0, 1, 4, np.nan], [1, 0, 4, 4], [4, 4, 0, 2], [np.nan, 4, 2, 0]])
    assert completed(distances)[[0, 3], [3, 0]].tolist() == [4, 4]


@pytest.mark.parametrize("seed", range(10))
def test_the_consensus_has_every_majority_with_its_share_and_any_outgroup(seed):
    random = np.random.default_rng(seed)
    distances = along_some_tree(14, random)
    noises = random.normal(0, 0.4, (21, 14, 14))
    trees = [joined(distances + noise + noise.T) for noise in noises]
    votes = [split for tree in trees for split in splits(tree)]
    nodes = consensus(trees, distances)
    found = {
        group ^ (group & 1) * (2**14 - 1): node.support
        for group, node in zip(groups_of(nodes), nodes, strict=True)
        if node.support is not None
    }
    assert {split for split in votes if votes.count(split) > 10} <= found.keys()
    assert found == {split: votes.count(split) / 21 for split in found} and len(found) == 11
    outgroup = int(random.integers(1, 2**14 - 1))
    nodes = consensus(trees, distances, outgroup)
    assert outgroup in [
        g for g, node in zip(groups_of(nodes), nodes, strict=True) if not node.parent
    ]


def change(length):
    kept = np.exp(-length)
    return kept * np.eye(2) + (1 - kept) * np.array([1 - USUAL, USUAL])


def as_leads(states):
    """-1 is unknown."""
    leads = np.array([-1 + 1e-4, 1 / USUAL - 1, 0], np.float32)[states]
    odds = np.array([USUAL / (1 - USUAL)])
    return leads, Classes(np.array([0, states.shape[1]]), np.ones(1), odds, np.ones(1))


def test_the_likelihood_is_the_sum_over_all_states_of_the_ancestors():
    random = np.random.default_rng(0)
    states, lengths = random.integers(-1, 2, (4, 20 * LANES)), random.uniform(0.1, 1, 5)
    usual, seen = np.array([1 - USUAL, USUAL]), np.array([[1, 0], [0, 1], [1, 1]])[states]
    tips = [own @ change(length).T for own, length in zip(seen, lengths, strict=False)]
    plain = sum(
        usual[x]
        * change(lengths[4])[x, y]
        * tips[0][:, x]
        * tips[1][:, x]
        * tips[2][:, y]
        * tips[3][:, y]
        for x, y in product((0, 1), repeat=2)
    )
    leads, classes = as_leads(states)
    ends, total = np.empty((2, states.shape[1]), np.float32), np.log(seen @ usual).sum()
    for a, b, out in ((0, 1, ends[0]), (2, 3, ends[1])):
        meet(leads[a], lengths[a], leads[b], lengths[b], classes, out)
        total += gain(leads[a], leads[b], lengths[a] + lengths[b], classes)
    assert total + gain(*ends, lengths[4], classes) == pytest.approx(np.log(plain).sum(), rel=1e-4)


def evolved_states(tree, count, random):
    states = {0: (random.random(count) < USUAL).astype(int)}
    waiting = [0]
    for node in waiting:
        for other, length in zip(tree.neighbours[node], tree.lengths[node], strict=True):
            if other >= 0 and other not in states:
                states[other] = (random.random(count) < change(length)[states[node], 1]).astype(int)
                waiting.append(other)
    return np.array([states[language] for language in range(len(states) // 2 + 1)])


def test_the_best_length_is_the_likeliest():
    random = np.random.default_rng(0)
    leads, classes = as_leads(evolved_states(joined(0.3 - 0.3 * np.eye(2)), 50 * LANES, random))
    grid = max(np.arange(0.01, 2, 0.002).tolist(), key=lambda x: gain(*leads, x, classes))
    for start in (0.001, 0.3, 2.0):
        assert best_length(*leads, start, classes, 20) == pytest.approx(grid, abs=0.005)


@pytest.mark.parametrize("size", [4, 7, 20])
def test_climbing_from_any_tree_finds_the_one_that_characters_evolved_on(size):
    random = np.random.default_rng(size)
    true = some_tree(size, random)
    true = true._replace(lengths=0.05 + true.lengths / 10)
    states = evolved_states(true, 100 * LANES, random)
    states[random.random(states.shape) < 0.1] = -1
    for _ in range(3):
        found = climb(some_tree(size, random), *as_leads(states))
        assert set(splits(found)) == set(splits(true))


def some_shape(size, random):
    """With forks of any number of ways, languages at inner nodes, and some left out."""
    parents = [-1, *(int(random.integers(node)) for node in range(1, size))]
    places = random.integers(-1, size, size)
    return TreeShape(parents, [np.flatnonzero(places == node).tolist() for node in range(size)])


@pytest.mark.parametrize("seed", range(25))
def test_the_quartet_distance_is_that_of_looking_at_every_quartet(seed):
    random = np.random.default_rng(seed)
    shapes = some_shape(12, random), some_shape(12, random)
    ours, theirs = ([set(np.flatnonzero(own)) for own in x.groups(12)] for x in shapes)

    def pairs(groups, four):
        return {
            frozenset(x) for own in groups if len(own & four) == 2 for x in (own & four, four - own)
        }

    quartets = map(set, combinations(ours[0] & theirs[0], 4))
    differ = [pairs(ours, x) != pairs(theirs, x) for x in quartets if pairs(theirs, x)]
    found = agreement(*shapes, 12)
    assert (found.quartets, round(found.distance * found.quartets)) == (len(differ), sum(differ))
    itself = agreement(shapes[0], shapes[0], 12)
    assert (itself.distance, itself.found, any(itself.contradicted)) == (0, itself.groups, False)
