"""The partition with the greatest sum of (score - threshold) over the pairs that share a set.

Local search finds the sets and the relaxation nearly always proves them. Where its bound stalls,
the pairs that it has decided are fixed, and CP-SAT takes the small problem that remains.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.arrays import Indices, Levels, Scores
from lexidb.partition.connected import connected
from lexidb.partition.gains import Problem, merge, objective_of, penalised, twins
from lexidb.partition.relaxation import Relaxation
from lexidb.partition.result import TOLERANCE, Partition, members
from lexidb.partition.search import improve
from lexidb.partition.solver import Row, maximise

WORK = 3e8
WORK_PER_PAIR = 400
"""A meaning may take WORK steps, or this many for each pair of its words if that is more."""
MOST_SOLVER_ROWS = 60_000


@dataclass
class Budget:
    """The steps left. They are counted, never timed, so that every run stops at the same point."""

    work: float


def partition_exact(
    scores: Scores, threshold: float, known: Levels | None = None, effort: float = 1.0
) -> Partition:
    """The best cognate sets for the symmetric `scores` of one meaning.

    Pairs that `known` calls CERTAIN share a set and those it calls APART do not. `effort` scales
    the work limit; when that is reached, the best sets found come back with a true bound.
    """
    problem = Problem.of(scores, threshold, known)
    problem = problem.merged(twins(problem.gains))
    budget = Budget(effort * max(WORK, WORK_PER_PAIR * scores.size / 2))
    alone = np.arange(len(problem.gains))
    allowed = TOLERANCE * problem.largest_gain / 2
    labels, gap = solve(problem.gains, np.bincount(problem.group), alone, allowed, budget)
    return problem.partition(labels, gap)


def solve(
    gains: Scores, weight: Indices, start: Indices, allowed: float, budget: Budget
) -> tuple[Indices, float]:
    """Sets no worse than `start`, and the most by which they can be beaten: `allowed`, if proven.

    No set need span two components of the positive gains. The smallest components go first.
    """
    labels, gap = np.arange(len(gains)), 0.0
    parts = sorted(members(connected(gains > 0), at_least=2), key=len)
    for done, part in enumerate(parts):
        inner = gains[part[:, None], part]
        if np.count_nonzero(inner > allowed) == len(part) * (len(part) - 1):
            labels[part] = part[0]
            continue
        share = Budget(budget.work / min(len(parts) - done, 2))
        budget.work -= share.work
        inner = penalised(inner)
        component = _Component(inner, weight[part], allowed * len(part) / len(gains), share)
        component.solve(start[part])
        budget.work += share.work
        labels[part] = part[component.labels]
        gap += max(component.gap, 0.0)
    return labels, gap


class _Component:
    """The best sets and the least bound so far, for words that hang together."""

    def __init__(self, gains: Scores, weight: Indices, allowed: float, budget: Budget) -> None:
        self.gains, self.weight, self.allowed, self.budget = gains, weight, allowed, budget
        self.labels = np.arange(len(gains))
        self.objective = 0.0
        self.bound = float(np.maximum(gains, 0.0).sum()) / 2

    @property
    def gap(self) -> float:
        return self.bound - self.objective

    @property
    def finished(self) -> bool:
        return self.gap <= self.allowed or self.budget.work <= 0

    def solve(self, start: Indices) -> None:
        size = len(self.gains)
        self._search(start, kicks=size, share=0.3)
        if self.finished:
            return
        relaxation = Relaxation(self.gains, self.weight, self.labels)
        for stage in range(1, 1000):
            before, goal = self.gap, self.objective + self.allowed
            latest, work = relaxation.tighten(self.labels, goal, 20, self.budget.work)
            self.budget.work -= work
            self.bound = min(self.bound, latest)
            if self.gap <= self.allowed:
                return
            if stage == 1 or self.gap > before / 2 or self.finished:
                self._round(relaxation.fractions(), stage)
            if self.finished:
                return
            if self.gap > 0.8 * before and self._close(relaxation, latest):
                return

    def _search(self, start: Indices, kicks: int, share: float = 0.1, seed: int = 0) -> None:
        labels, work = improve(self.gains, start, kicks, share * self.budget.work, seed)
        self.budget.work -= work
        objective = objective_of(self.gains, labels)
        if objective > self.objective:
            self.labels, self.objective = labels, objective

    def _round(self, fractions: Scores, seed: int) -> None:
        """Search again, from the partition that is nearest to the relaxed solution."""
        fractions -= 0.5
        nearest, work = improve(fractions, self.labels, len(fractions), self.budget.work / 20, seed)
        self.budget.work -= work
        self._search(nearest, min(seed, 8) * len(fractions), seed=seed)

    def _close(self, relaxation: Relaxation, latest: float) -> bool:
        """Go on with a smaller problem or with CP-SAT. False if the problem is fit for neither."""
        reduced = relaxation.reduced_gains()
        decisive = latest - self.objective + self.allowed
        group = connected(reduced > decisive)
        if group.max() + 1 < 0.9 * len(group):
            self._shrink(group, reduced < -decisive)
            return True
        positive = np.count_nonzero(self.gains > 0)
        if positive * len(group) > MOST_SOLVER_ROWS:
            return False
        self._branch(relaxation.cuts())
        return True

    def _shrink(self, group: Indices, apart: NDArray[np.bool_]) -> None:
        """Any partition as good as ours keeps these groups together and these pairs apart."""
        gains, settled = merge(np.where(apart, -np.inf, self.gains), group)
        start = np.empty(len(gains), dtype=np.int64)
        start[group] = self.labels
        weight = np.bincount(group, self.weight).astype(np.int64)
        labels, gap = solve(gains, weight, start, self.allowed, self.budget)
        self.bound = min(self.bound, settled + objective_of(gains, labels) + gap)
        self._search(labels[group], kicks=0)

    def _branch(self, cuts: list[tuple[list[int], list[int]]]) -> None:
        """CP-SAT, with the priced cuts and each triangle that has a positive pair at its centre.

        The other triangles are needless: they can only fail on chosen pairs that gain nothing and
        that no path of chosen positive pairs joins.
        """
        size = len(self.gains)
        a, b = np.triu_indices(size, 1)
        variable = np.zeros((size, size), dtype=np.int64)
        variable[a, b] = variable[b, a] = np.arange(len(a))
        flat, number, positive = variable.ravel(), variable.tolist(), (self.gains > 0).tolist()
        rows: list[Row] = [(flat[plus].tolist(), flat[minus].tolist()) for plus, minus in cuts]
        rows += [
            ((number[c][u], number[c][v]), (number[u][v],))
            for c, u in np.argwhere(positive).tolist()
            for v in range(size)
            if v != c and v != u and (v > u or not positive[c][v])
        ]
        hint = self.labels[a] == self.labels[b]
        choice = maximise(self.gains[a, b], rows, hint, self.budget.work, lazily=True)
        self.budget.work /= 2  # CP-SAT does not say how much it used.
        self.bound = min(self.bound, choice.bound)
        self._search(connected(choice.chosen[variable] & (self.gains > 0)), kicks=0)
