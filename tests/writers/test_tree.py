"""Neighbour joining."""

import dendropy
import numpy as np
import pytest
from exports import export

from lexidb.writers.tree import TooFewDistances, comparable, neighbour_joining

BRANCHES = {
    "Romance": "Rumanian Vlach Italian Ladin Provencal French Walloon Sardinian Spanish Portuguese "
    "Brazilian Catalan",
    "Germanic": "German Penn Dutch Afrikaans Flemish Frisian Swedish Danish Riksmal Icelandic "
    "Faroese English Takitaki",
    "Slavic": "Slovenian Lusatian Czech Slovak Ukrainian Byelorussian Polish Russian Macedonian "
    "Bulgarian Serbocroatian",
    "Celtic": "Irish Welsh Breton",
}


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


@pytest.mark.parametrize("size", [2, 3, 4, 9, 40])
def test_distances_along_a_tree_give_that_tree_rooted_in_the_middle(size):
    distances = along_some_tree(size, np.random.default_rng(size))
    along, depths = path_lengths(neighbour_joining(distances), size)
    assert np.allclose(along, distances)
    assert depths.max() == pytest.approx(distances.max() / 2)


def test_a_few_undefined_distances_hardly_change_the_tree():
    errors = []
    for random in map(np.random.default_rng, range(20)):
        distances = along_some_tree(40, random)
        lacking = np.triu(random.random(distances.shape) < 0.02, 1)
        nodes = neighbour_joining(np.where(lacking | lacking.T, np.nan, distances))
        errors.append(np.abs(path_lengths(nodes, 40)[0] - distances).mean() / distances.mean())
    assert np.median(errors) < 0.001 and max(errors) < 0.02, errors


@pytest.mark.parametrize("groups", [[0, 1], [0, 0, 1], [0, 0, 0, 1, 1, 1]])
def test_groups_with_no_distance_between_them_have_no_tree(groups):
    with pytest.raises(TooFewDistances):
        neighbour_joining(np.where(np.equal.outer(groups, groups), 0.5, np.nan))


@pytest.mark.parametrize("scale", [0, 1])
def test_any_distances_give_every_language_once_and_no_negative_branch(scale):
    distances = np.triu(np.random.default_rng(0).random((30, 30)), 1) * scale
    nodes = neighbour_joining(distances + distances.T)
    assert sorted(n.language for n in nodes if n.language is not None) == list(range(30))
    assert min(node.length for node in nodes) >= 0


def test_the_language_that_lacks_most_distances_is_left_out():
    distances = np.zeros((4, 4))
    distances[1, [0, 2]] = distances[[0, 2], 1] = np.nan
    assert comparable(distances) == [0, 2, 3]


def test_a_default_run_on_dyen_finds_the_branches_of_indo_european(lite, data, tmp_path):
    lite("run", data / "dyen" / "iedata-with-intro.txt")
    tree = dendropy.Tree.get(path=export(lite, tmp_path, "latest", "newick")[0], schema="newick")
    groups = [{leaf.taxon.label for leaf in node.leaf_iter()} for node in tree]
    found = {}
    for branch, names in BRANCHES.items():
        members = {label for label in groups[0] if label.split()[0].title() in names.split()}
        found[branch] = len(members), members in groups
    assert found == {
        "Romance": (16, True),
        "Germanic": (15, True),
        "Slavic": (23, True),
        "Celtic": (7, True),
    }
