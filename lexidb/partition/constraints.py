"""From the linguist's judgements to constraints that some partition can meet."""

import numpy as np

from lexidb.partition.exact import partition_exact
from lexidb.partition.gains import connected
from lexidb.partition.result import members
from lexidb.words import APART, CERTAIN, Levels


def consistent(levels: Levels) -> tuple[Levels, list[tuple[int, int]]]:
    """The constraints, and one pair for each contradiction that had to be settled to get them.

    Judgements contradict each other when a chain of cognates leads from one word to another that
    is judged apart from it. The sets that keep the most of those judgements are then imposed.
    """
    settled, contradictions = levels.copy(), []
    for chain in members(connected(levels == CERTAIN), at_least=3):
        block = np.ix_(chain, chain)
        together, apart = levels[block] == CERTAIN, levels[block] == APART
        if apart.any():
            labels = partition_exact(1.0 * together - apart, 0.0).labels
            settled[block] = np.where(labels[:, None] == labels, CERTAIN, APART)
            a, b = np.argwhere(apart)[0]
            contradictions.append((int(chain[a]), int(chain[b])))
    return settled, contradictions


def chain_between(levels: Levels, start: int, end: int) -> list[int]:
    """The shortest chain of certain cognates from one word to another. There must be one."""
    chains = {start: [start]}
    waiting = [start]
    for word in waiting:
        for other in np.flatnonzero(levels[word] == CERTAIN).tolist():
            if other not in chains:
                chains[other] = [*chains[word], other]
                waiting.append(other)
    return chains[end]
