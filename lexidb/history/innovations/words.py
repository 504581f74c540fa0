"""The words that several daughters have in place of an older one."""

from collections.abc import Iterator

import numpy as np

from lexidb.history.innovations.sounds import Shared
from lexidb.history.sites import AlignedCells
from lexidb.history.trees.branches import Branches
from lexidb.lexicon.arrays import Indices, Words
from lexidb.partition.result import members, numbered


def replaced_words(
    cells: AlignedCells, words: Words, inherited: np.ndarray, tree: Branches, tips: Indices
) -> Iterator[Shared]:
    """`inherited` flags the rows of the ancestor's own words, and `tips` has the tree's languages.

    Without such a word, a set is new if another is found both beside its branch and farther off.
    """
    place = np.full(len(cells.languages), -1)
    place[tips[tips >= 0]] = np.flatnonzero(tips >= 0)
    meaning, tip = words.meaning[cells.words], place[cells.language]
    heard = np.flatnonzero((cells.counts & (tip >= 0)) | inherited)
    for some in members(numbered(meaning[heard])):
        own = heard[some]
        old, own = set(cells.sets[own[inherited[own]]].tolist()), own[~inherited[own]]
        sets, which = np.unique(cells.sets[own], return_inverse=True)
        has = np.zeros((len(sets), len(tips)), np.bool_)
        has[which, tip[own]] = True
        for at in np.flatnonzero(has.sum(axis=1) > 1).tolist():
            if sets[at] not in old if old else _is_newer(tree, has[at], has):
                rows = own[which == at]
                having, known = (
                    np.bincount(cells.language[x], minlength=len(place)) > 0 for x in (rows, own)
                )
                text = f"a new word for ‘{words.meanings[meaning[rows[0]]]}’"
                rarity = (len(sets) + bool(old)) ** -0.5
                yield Shared("replacement", text, having, known, rows, rarity)


def _is_newer(tree: Branches, own: np.ndarray, has: np.ndarray) -> bool:
    if not (node := tree.lowest_above(own)):
        return False
    inside, near = tree.below(node), tree.below(int(tree.parent[node]))
    sides = (has[:, side].any(axis=1) for side in (inside, near & ~inside, ~near))
    return bool((np.sum(list(sides), axis=0) > 1).any())
