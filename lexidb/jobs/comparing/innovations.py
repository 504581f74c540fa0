"""The innovations of a reconstruction's daughters, as they are stored."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.db.laws import RunGroup, RunInnovation
from lexidb.history.innovations.placing import Placed, likeliest_root, placed
from lexidb.history.innovations.sounds import shared_changes
from lexidb.history.innovations.words import replaced_words
from lexidb.history.trees.branches import Branches
from lexidb.jobs.comparing.reconstruction import Reconstruction
from lexidb.jobs.comparing.sources import Basis
from lexidb.jobs.comparing.subgroups import DaughterTrees, daughter_trees
from lexidb.lexicon.arrays import Indices
from lexidb.lexicon.names import listed
from lexidb.lexicon.trees import FamilyTree

_EXAMPLES = 3


class Innovations(NamedTuple):
    trees: DaughterTrees
    rows: list[RunInnovation]
    groups: list[RunGroup]
    notes: list[str]


def find_innovations(basis: Basis, found: Reconstruction, outgroup: Sequence[str]) -> Innovations:
    """Unless there is an outgroup, each tree is rooted where the sound changes fit it best."""
    cells, words = found.comparison.cells, found.comparison.selection.words
    ancestors = [cells.languages[own] for own in found.ancestors]
    trees = daughter_trees(basis, found.comparison, ancestors, outgroup)
    number = {name: at for at, name in enumerate(cells.languages)}

    def tips_of(family: FamilyTree) -> Indices:
        return np.array([number.get(trees.languages[tip], -1) for tip in family.languages])

    notes, first, innovations = [_BY_SOUNDS] * trees.by_sounds, 1, list[Placed]()
    for at, family in enumerate(trees.families):
        is_daughter = np.isin(np.arange(len(number)), tips_of(family))
        changes = shared_changes(cells, found.sounds, is_daughter) if family.nodes[1:] else []
        if not outgroup and (
            root := likeliest_root(Branches(family.nodes), tips_of(family), changes)
        ):
            nodes = Branches(family.nodes).rooted_above(root)
            family = trees.families[at] = family._replace(nodes=nodes)
            notes += [_ROOTED] * (_ROOTED not in notes)
        tree, tips = Branches(family.nodes), tips_of(family)
        if not trees.by_sounds and family.nodes[1:]:
            inherited = np.isin(np.arange(len(cells.words)), found.given)
            changes += replaced_words(cells, words, inherited, tree, tips)
        innovations += [
            own._replace(node=None if own.node is None else first + own.node)
            for own in placed(tree, tips, changes)
        ]
        first += len(family.nodes)
    return Innovations(trees, *_rows(found, innovations), notes)


_BY_SOUNDS = (
    "The tree goes by how alike the cognates sound, and not by the sets that languages share."
)
_ROOTED = "The tree's root was moved to where the most sound changes need to happen only once."


def _rows(
    found: Reconstruction, innovations: list[Placed]
) -> tuple[list[RunInnovation], list[RunGroup]]:
    """Branch by branch, and then the conflicts. The weightiest come first."""
    cells = found.comparison.cells
    innovations.sort(key=lambda x: (x.node is None, x.node, -x.weight, x.shared.change))
    rows, groups = [], dict[tuple[str, ...], int]()
    for number, own in enumerate(innovations, 1):
        shown = own.shared.rows[np.isin(cells.language[own.shared.rows], own.languages)]
        _, first, sizes = np.unique(cells.sets[shown], return_index=True, return_counts=True)
        examples = cells.words[shown[first[np.argsort(-sizes, kind="stable")[:_EXAMPLES]]]]
        texts = [
            f"{word.language} {word.form} ‘{word.meaning}’"
            for word in map(found.comparison.selection.word, examples.tolist())
        ]
        names = tuple(sorted(cells.languages[language] for language in own.languages))
        group, (kind, change) = groups.setdefault(names, len(groups) + 1), own.shared[:2]
        about = len(first), listed(texts), own.weight, own.origins, own.node
        rows.append(RunInnovation(number, group, kind, change, *about))
    return rows, [RunGroup(group, name) for names, group in groups.items() for name in names]
