"""Family trees: the consensus of many trees, each from meanings that are drawn anew.

Half are by neighbour joining, which is sturdy where sets are doubtful. The other half go on from
there to the highest likelihood, which weighs shared innovations. Each makes up for the other.
"""

import numpy as np

from lexidb.evaluate.ranking import Flags
from lexidb.history.trees.characters import Characters
from lexidb.history.trees.consensus import consensus
from lexidb.history.trees.evidence import Evidence
from lexidb.history.trees.joining import Unrooted, join
from lexidb.history.trees.likeness import Likeness, completed
from lexidb.history.trees.search import climb
from lexidb.lexicon.arrays import Indices
from lexidb.lexicon.trees import FamilyTree
from lexidb.partition.result import members, numbered
from lexidb.system.parallel.order import Pool

RESAMPLINGS = 100
_FEWEST_RESAMPLINGS = 20
_JOINING_WORK = 5e10
"""Resamplings times languages cubed."""
_CLIMBING_WORK = 6e7
"""Resamplings times languages times characters."""
_MOST_LANGUAGES_TO_CLIMB, _MOST_CELLS_TO_CLIMB = 250, 1.2e7
"""A climb takes 10 bytes for each character of each language."""


def family_trees(
    evidence: Evidence, family: Indices, outgroup: Flags, pool: Pool = map
) -> list[FamilyTree]:
    """One for each family, the largest first. `outgroup` flags some languages, or none."""
    found, groups = [], sorted(members(numbered(family)), key=lambda own: -len(own))
    for languages in groups:
        words = np.flatnonzero(np.isin(evidence.words.language, languages))
        own = _family(evidence.at(words) if groups[1:] else evidence, outgroup[languages], pool)
        found.append(own.numbered(languages.tolist()))
    return found


def _family(evidence: Evidence, outgroup: Flags, pool: Pool) -> FamilyTree:
    count = len(outgroup)
    if count == 1:
        return FamilyTree.of_one(0)
    trees, climbed = _resampled(evidence, pool) if count > 3 else ([], 0)
    counts = evidence.distances(np.ones(len(evidence.words), np.bool_))
    meanings = np.where(counts.meanings > 0, counts.meanings, np.nan)
    replaced = completed(np.log((meanings + 0.5) / (counts.cognate + 0.5)))
    outside = sum(1 << int(x) for x in np.flatnonzero(outgroup & ~outgroup.all()))
    return FamilyTree(consensus(trees, replaced, outside), len(trees), climbed)


def _resampled(evidence: Evidence, pool: Pool) -> tuple[list[Unrooted], int]:
    """The trees, and how many are by likelihood. Large families get fewer, by a rule of work."""
    count, meanings = len(evidence.words.languages), len(evidence.words.meanings)
    resamplings = int(np.clip(_JOINING_WORK // count**3, _FEWEST_RESAMPLINGS, RESAMPLINGS))
    likeness, climbed = Likeness(evidence), 0
    characters = Characters(evidence) if count <= _MOST_LANGUAGES_TO_CLIMB else None
    if characters and 0 < characters.cells <= _MOST_CELLS_TO_CLIMB:
        climbed = int(min(_CLIMBING_WORK // characters.cells, resamplings // 2))

    def tree(number: int) -> Unrooted:
        random = np.random.default_rng(number)
        times = np.bincount(random.integers(meanings, size=meanings), minlength=meanings)
        distances = likeness.distances(times)
        found = join(distances, distances, random.permutation(count))
        return climb(found, *characters.leads(times)) if characters and number < climbed else found

    return list(pool(tree, range(resamplings))), climbed
