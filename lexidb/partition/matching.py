"""The best links when a word may have only so many in each other language.

Each pair of languages is then a matching problem of its own, solved as a minimum-cost flow.
"""

from functools import partial

import numpy as np

from lexidb.lexicon.arrays import Indices
from lexidb.partition.candidates import Candidates, StagedPool
from lexidb.partition.result import members

UNITS = 2.0**30
"""The largest gain of a language pair, in the whole numbers that the flow solver needs."""


def match(
    pairs: Candidates, language: Indices, room: Indices, threshold: float, workers: StagedPool
) -> tuple[Candidates, float]:
    """The chosen pairs and a bound on their total gain, which allows for rounding."""
    count = len(room)
    if count == 2:
        tasks = [pairs] if len(pairs.a) else []
    else:
        both = language[pairs.a] * count + language[pairs.b]
        tasks = [pairs.where(which) for which in members(both)]
    solve = partial(_match_two, room[language], threshold)
    results = list(workers.map("Matching", solve, tasks))
    return Candidates.joined(links for links, _ in results), sum(bound for _, bound in results)


def _match_two(room: Indices, threshold: float, pairs: Candidates) -> tuple[Candidates, float]:
    """Each word `a` sends its links to a sink: through a word `b`, or directly if it has none."""
    from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

    left, a = _compact(pairs.a)
    right, b = _compact(pairs.b)
    sink = left + right
    per_left, per_right = int(room[pairs.b[0]]), int(room[pairs.a[0]])
    scale = UNITS / (pairs.score.max() - threshold)
    costs = -np.ceil((pairs.score - threshold) * scale).astype(np.int64)
    flow = SimpleMinCostFlow()
    arcs = flow.add_arcs_with_capacity_and_unit_cost(a, b + left, np.ones_like(costs), costs)
    del a, b, costs  # The solver has copies, and is about to need the memory.
    flow.add_arcs_with_capacity_and_unit_cost(
        np.arange(sink),
        np.full(sink, sink),
        np.repeat([per_left, per_right], [left, right]),
        np.zeros(sink, dtype=np.int64),
    )
    flow.set_nodes_supplies(np.arange(left), np.full(left, per_left))
    flow.set_node_supply(sink, -left * per_left)
    status = flow.solve()
    if status != flow.OPTIMAL:
        raise RuntimeError(f"The flow solver ended with {status}.")
    return pairs.where(flow.flows(arcs) > 0), -flow.optimal_cost() / scale


def _compact(words: np.ndarray) -> tuple[int, np.ndarray]:
    """How many different words there are, and each one's number among them."""
    ranks = np.cumsum(np.bincount(words) > 0, dtype=np.int32)
    return int(ranks[-1]), ranks[words] - 1
