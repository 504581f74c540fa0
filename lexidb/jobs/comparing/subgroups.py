"""The tree of the daughters, on which innovations are placed and whose order tables follow."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from lexidb.errors import Unsuitable, option
from lexidb.history.ancestors.columns import sound_likeness
from lexidb.history.trees.branches import Branches
from lexidb.history.trees.joining import join
from lexidb.history.trees.rooting import rooted
from lexidb.jobs.comparing.sources import Basis
from lexidb.jobs.comparing.trees import SetSource, phylogeny, with_outgroup
from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.jobs.publications import limited, load_run_sets, of_judgements, of_run, with_loans
from lexidb.lexicon.arrays import sums
from lexidb.lexicon.names import listed
from lexidb.lexicon.trees import FamilyTree
from lexidb.partition.result import members, numbered

_FEWEST_MEANINGS, _MOST_LANGUAGES = 20, 1000
"""A tree goes by sounds if fewer meanings have two shared sets, or if there are more languages."""


class DaughterTrees(NamedTuple):
    families: list[FamilyTree]
    languages: Sequence[str]
    """The names of the tips."""
    by_sounds: bool

    @property
    def order(self) -> list[str]:
        return [self.languages[tip] for own in self.families for tip in own.languages]


def daughter_trees(
    basis: Basis,
    comparison: ComparedSets,
    ancestors: Collection[str] = (),
    outgroup: Sequence[str] = (),
) -> DaughterTrees:
    """The same that an export writes, unless the sets say too little for one."""
    cells, run, own = comparison.cells, basis.run, basis.selection
    is_tip = cells.speaks & ~np.isin(cells.languages, list(ancestors))
    shared = (
        cells.counts & (sums(cells.sets, cells.counts & is_tip[cells.language]) > 1)[cells.sets]
    )
    meaning = comparison.selection.words.meaning[cells.words]
    meanings = np.unique([meaning[shared], cells.sets[shared]], axis=1)[0]
    says_enough = np.count_nonzero(np.bincount(meanings) > 1) >= _FEWEST_MEANINGS
    is_of_lists = not (run and run.settings.of_dictionaries)
    if not (says_enough and is_of_lists and is_tip.sum() <= _MOST_LANGUAGES):
        return DaughterTrees(_by_sounds(comparison, is_tip, outgroup), cells.languages, True)
    with basis.db.read() as connection:
        sets = run and load_run_sets(connection, run, morphemes=False, patterns=False)
    whole = of_run(own.dataset, sets) if sets else of_judgements(own.revision, own.lexicon)
    tips = set(own.words.languages) - {*ancestors, *comparison.roles.protos}
    some = limited(with_loans(whole), tips, own.words.meanings)
    found = phylogeny(SetSource.of(basis.db, run, whole), with_outgroup(some, outgroup or None))
    return DaughterTrees(found.families, some.lexicon.languages.name.tolist(), False)


def _by_sounds(
    comparison: ComparedSets, is_tip: np.ndarray, outgroup: Sequence[str]
) -> list[FamilyTree]:
    """Names only put the branches in order. Ties in joining go by the languages' numbers."""
    cells, found = comparison.cells, []
    tips = (by_name := np.argsort(cells.languages))[is_tip[by_name]]
    distances = -np.log(0.01 + sound_likeness(cells))
    for rows in sorted(members(numbered(cells.kin[tips])), key=lambda own: -len(own)):
        if len(own := tips[rows]) == 1:
            found.append(FamilyTree.of_one(int(own[0])))
            continue
        outside = np.isin(np.take(cells.languages, own), outgroup)
        square = distances[np.ix_(own, own)]
        guide = square + 100 * (outside[:, None] != outside)
        group = sum(1 << int(x) for x in np.flatnonzero(outside & ~outside.all()))
        nodes = rooted(join(guide, square, np.argsort(own)), group, lambda _: None)
        found.append(FamilyTree(nodes).numbered(own.tolist()))
    return found


def branch_with(basis: Basis, comparison: ComparedSets, names: Sequence[str]) -> list[str]:
    """The fewest languages that one branch parts from the rest, and that include the named ones."""
    trees = daughter_trees(basis, comparison)
    for family in trees.families:
        tips = np.take(trees.languages, family.languages)
        if (wanted := np.isin(tips, names)).sum() == len(set(names)):
            return sorted(tips[Branches(family.nodes).smallest_side(wanted)].tolist())
    raise Unsuitable(
        f"The tree does not join {listed(names)}. If you know them to be one group, name all its "
        f"languages with {option('subgroup')}."
    )
