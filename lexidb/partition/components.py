"""The baseline: a cognate set is whatever hangs together by pairs above the threshold."""

import numpy as np

from lexidb.lexicon.arrays import CERTAIN, Indices, Levels, Scores
from lexidb.partition.connected import connected
from lexidb.partition.gains import Problem
from lexidb.partition.result import Partition


def partition_components(
    scores: Scores, threshold: float, known: Levels | None = None
) -> Partition:
    """Link the pairs above the threshold, best first, unless that joins words judged apart.

    The bound is the sum of the positive gains, so "optimal" says that no set holds a losing pair.
    """
    problem = Problem.of(scores, threshold, known)
    if known is None:
        labels = connected(problem.gains > 0)
    else:
        labels = _link_best_first(problem, scores, (scores > threshold) & (known != CERTAIN))
    together = labels[:, None] == labels
    missed = np.where(together, -problem.gains, problem.gains)
    return problem.partition(labels, np.maximum(missed, 0.0).sum() / 2)


def _link_best_first(problem: Problem, scores: Scores, above: np.ndarray) -> Indices:
    apart = np.isneginf(problem.gains)
    labels = np.arange(len(apart))
    a, b = np.nonzero(np.triu(above, 1))
    order = np.argsort(-scores[a, b], kind="stable")
    for one, other in zip(problem.group[a[order]], problem.group[b[order]], strict=True):
        kept, dropped = labels[one], labels[other]
        if kept != dropped and not apart[kept, dropped]:
            labels[labels == dropped] = kept
            apart[kept] = apart[:, kept] = apart[kept] | apart[dropped]
    return labels
