"""The best disjoint sets for a few languages, by column generation.

Give each word a price of 0 or more, and call a set's gain less its words' prices its profit. No
choice of sets beats the sum of the prices and, for each word, the best profit of a set that begins
with it. A linear program over the sets met so far supplies the prices; the search adds the sets
with a profit, until there are none. CP-SAT then chooses among all the sets that could still matter.
"""

from itertools import combinations

import numpy as np

from lexidb.lexicon.arrays import Indices, Scores
from lexidb.partition.exact import Budget
from lexidb.partition.gains import objective_of
from lexidb.partition.pricing import Pricer
from lexidb.partition.result import members
from lexidb.partition.solver import maximise

Set = tuple[int, ...]

SMOOTHING = 0.5
"""The share of the best prices so far in those that are tried next. It damps their swings."""


class _Master:
    """The linear program: a share of each set, with each word used at most once."""

    def __init__(self, size: int) -> None:
        import ortools.linear_solver.pywraplp as pywraplp

        self._solver = pywraplp.Solver.CreateSolver("GLOP")
        self._solver.SetSolverSpecificParametersAsString(
            "use_preprocessing:false use_scaling:false max_number_of_iterations:100000"
        )
        self._words = [self._solver.Constraint(-np.inf, 1) for _ in range(size)]
        self._solver.Objective().SetMaximization()
        self._shares: dict[Set, pywraplp.Variable] = {}

    def add(self, words: Set, gain: float) -> None:
        share = self._shares[words] = self._solver.NumVar(0, np.inf, "")
        self._solver.Objective().SetCoefficient(share, gain)
        for word in words:
            self._words[word].SetCoefficient(share, 1)

    def solve(self, budget: Budget) -> Scores | None:
        """The words' prices, unless the solver gave up."""
        solver = self._solver
        status = solver.Solve()
        budget.work -= (solver.iterations() + 50) * 5 * (len(self._words) + solver.NumVariables())
        if status != solver.OPTIMAL:
            return None
        return np.array([word.dual_value() for word in self._words]).clip(min=0)

    def shares(self) -> dict[Set, float]:
        """The sets in the last solution."""
        values = ((words, share.solution_value()) for words, share in self._shares.items())
        return {words: value for words, value in values if value > 1e-6}

    def insist(self, words: Set) -> None:
        self._shares[words].SetLb(1)


class Packing:
    """Words sorted by language, with the best sets and the least bound so far."""

    def __init__(self, gains: Scores, language: Indices, room: Indices, labels: Indices) -> None:
        self._gains = gains
        self._pricer = Pricer(gains, language, room)
        self._known: dict[Set, float] = {}
        self._prices = (gains * (labels[:, None] == labels)).sum(axis=1).clip(min=0) / 2
        self.labels, self.objective = labels, objective_of(gains, labels)
        self.bound = np.inf

    def solve(self, allowed: float, budget: Budget) -> None:
        """Improve the sets and the bound until they are within `allowed`, or the work runs out."""
        master = _Master(len(self._gains))
        self._add(master, self._sets())
        for quickly in (True, False):
            share = Budget(budget.work / 2)
            budget.work -= share.work
            relaxed = self._generate(master, allowed, share, quickly)
            budget.work += share.work
        self.bound = relaxed
        if self.bound - self.objective > allowed:
            self._dive(master, budget)
        if self.bound - self.objective > allowed:
            # A set with a greater loss than the gap is in no choice as good as ours.
            floor = self.objective - relaxed - allowed
            self._choose([s for s in self._known if self._profit(s, self._prices) > floor], budget)
        if allowed < self.bound - self.objective < np.inf:
            floor = self.objective - relaxed - allowed
            found = self._pricer.above(self._prices, floor, budget.work / 2)
            budget.work -= found.work
            if found.complete:
                self.bound = min(self.bound, self._choose(found.sets, budget))

    def _gain(self, words: Set) -> float:
        if words not in self._known:
            self._known[words] = sum(self._gains.item(pair) for pair in combinations(words, 2))
        return self._known[words]

    def _profit(self, words: Set, prices: Scores) -> float:
        return self._gain(words) - sum(map(prices.item, words))

    def _sets(self) -> list[Set]:
        return [tuple(words.tolist()) for words in members(self.labels, at_least=2)]

    def _generate(self, master: _Master, allowed: float, budget: Budget, quickly: bool) -> float:
        """Add sets until none has a profit. Returns a bound, which is true unless `quickly`."""
        least, trial, latest = np.inf, self._prices, None
        while least - self.objective > allowed:
            found = self._pricer.best(trial, budget.work, quickly)
            budget.work -= found.work
            if not found.complete:
                break
            bound = float(trial.sum() + found.profits.sum())
            if bound < least:
                least, self._prices = bound, trial
            new = self._add(master, found.sets)
            if latest is None or any(self._profit(s, latest) > allowed / len(trial) for s in new):
                latest = master.solve(budget)
                if latest is None:
                    break
                trial = SMOOTHING * self._prices + (1 - SMOOTHING) * latest
            elif trial is latest:
                break
            else:
                trial = latest
            if least - latest.sum() < allowed / 10:
                break
        return least

    def _dive(self, master: _Master, budget: Budget) -> None:
        """Round the linear program: insist on its largest shares, add sets, solve it again."""
        taken, sets = np.zeros(len(self.labels), dtype=np.bool_), []
        while (prices := master.solve(budget)) is not None:
            shares = {s: share for s, share in master.shares().items() if not taken[s[0]]}
            if not shares:
                break
            largest = sorted(shares, key=shares.__getitem__, reverse=True)
            whole = sum(share > 0.999 for share in shares.values())
            quota = whole + 1 + len(shares) // 30 if budget.work > 0 else len(shares)
            for words in largest[:quota]:
                if not taken[list(words)].any():
                    master.insist(words)
                    taken[list(words)] = True
                    sets.append(words)
            found = self._pricer.best(np.where(taken, np.inf, prices), budget.work, quickly=True)
            budget.work -= found.work
            self._add(master, found.sets)
        self._take(sets)

    def _add(self, master: _Master, sets: list[Set]) -> list[Set]:
        """Give the linear program the sets that are new, and return them."""
        new = [words for words in sets if words not in self._known]
        for words in new:
            master.add(words, self._gain(words))
        return new

    def _take(self, sets: list[Set]) -> None:
        """Make these disjoint sets ours, if they are better."""
        labels = np.arange(len(self.labels))
        for words in sets:
            labels[list(words)] = words[0]
        objective = objective_of(self._gains, labels)
        if objective > self.objective:
            self.labels, self.objective = labels, objective

    def _choose(self, sets: list[Set], budget: Budget) -> float:
        """Take the best choice among these sets and ours. Returns a bound on such choices."""
        ours = self._sets()
        sets = list(dict.fromkeys(ours + sets))
        if budget.work <= 0 or not sets:
            return np.inf
        holding: list[list[int]] = [[] for _ in self.labels]
        for number, words in enumerate(sets):
            for word in words:
                holding[word].append(number)
        gains = np.array([self._gain(words) for words in sets])
        rows = [(numbers, ()) for numbers in holding if len(numbers) > 1]
        budget.work /= 2  # CP-SAT does not say how much it used.
        choice = maximise(gains, rows, np.arange(len(sets)) < len(ours), budget.work)
        self._take([sets[number] for number in np.flatnonzero(choice.chosen)])
        return choice.bound
