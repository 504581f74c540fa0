"""The partition with the greatest sum of (score - threshold) over the pairs that share a set."""

import numpy as np

from lexidb.partition.gains import Problem, connected, objective_of, penalised, twins
from lexidb.partition.result import Partition, members
from lexidb.partition.search import improve
from lexidb.words import Levels, Scores


def partition_exact(
    scores: Scores, threshold: float, known: Levels | None = None, effort: float = 1.0
) -> Partition:
    problem = Problem.of(scores, threshold, known)
    problem = problem.merged(twins(problem.gains))
    labels = np.arange(len(problem.gains))
    gap = 0.0
    for part in members(connected(problem.gains > 0), at_least=2):
        gains = penalised(problem.gains[np.ix_(part, part)])
        found = improve(gains, np.arange(len(part)), 5 * len(part), 1e8 * effort)
        gap += np.maximum(gains, 0).sum() / 2 - objective_of(gains, found)
        labels[part] = part[found]
    return problem.partition(labels, gap)
