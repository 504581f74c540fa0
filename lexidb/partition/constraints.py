"""From the linguist's judgements to constraints that some partition can meet.

Judgements contradict each other when a chain of certain cognates leads from one word to another
that is judged apart from it.
"""

from collections.abc import Iterator

import numpy as np

from lexidb.lexicon.arrays import APART, CERTAIN, Indices, Levels, chained
from lexidb.partition.exact import partition_exact
from lexidb.partition.result import members


def consistent(levels: Levels) -> Levels:
    """Where judgements contradict each other, the sets that keep the most of them are imposed."""
    settled = levels.copy()
    for group, block in _contradictory_groups(levels):
        labels = partition_exact(1.0 * (block == CERTAIN) - (block == APART), 0.0).labels
        settled[np.ix_(group, group)] = np.where(labels[:, None] == labels, CERTAIN, APART)
    return settled


def implied(levels: Levels) -> Levels:
    """All that follows from consistent judgements, since being cognate is transitive."""
    group = chained(levels == CERTAIN)
    found, (a, b) = np.eye(len(group), dtype=np.int8) * CERTAIN, np.nonzero(levels == APART)
    found[group[a], group[b]] = APART
    return found[np.ix_(group, group)]


def contradictory_chains(levels: Levels) -> Iterator[list[int]]:
    """For each group of words that hang together, one chain whose ends are judged apart."""
    for group, block in _contradictory_groups(levels):
        start = int(np.argwhere(block == APART)[0, 0])
        chains, waiting = {start: [start]}, [start]
        for word in waiting:
            if block[start, word] == APART:
                yield group[chains[word]].tolist()
                break
            for other in np.flatnonzero(block[word] == CERTAIN).tolist():
                if other not in chains:
                    chains[other] = [*chains[word], other]
                    waiting.append(other)


def _contradictory_groups(levels: Levels) -> Iterator[tuple[Indices, Levels]]:
    for group in members(chained(levels == CERTAIN), at_least=3):
        block = levels[np.ix_(group, group)]
        if (block == APART).any():
            yield group, block
