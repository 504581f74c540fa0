"""Neighbour joining (Saitou and Nei 1987), with the weights of BIONJ (Gascuel 1997)."""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import NOWHERE, Indices, Scores
from lexidb.numeric.compiled import kernel


class Unrooted(NamedTuple):
    """Its first nodes are the languages, of which there are at least two."""

    neighbours: Indices
    """Three for each node. A language has only the first."""
    lengths: Scores


def join(guide: Scores, distances: Scores, order: Indices) -> Unrooted:
    """The tree of the distances in `guide`, with branches that are as long as `distances` say.

    Ties go by an `order` of the languages. A branch that would be negative is 0.
    """
    nodes = 2 * len(order) - 2
    tree = Unrooted(np.full((nodes, 3), NOWHERE), np.zeros((nodes, 3)))
    squares = np.stack([own[np.ix_(order, order)] for own in (guide, distances, guide)])
    squares[:, range(len(order)), range(len(order))] = 0
    _join(squares, order.copy(), tree)
    return tree


@kernel
def _join(squares: Scores, nodes: Indices, tree: Unrooted) -> None:
    """The first `size` rows and columns are for the nodes that have yet to be joined."""
    guide, distances, variances = squares[0], squares[1], squares[2]
    totals = np.zeros(len(nodes))
    for size in range(len(nodes), 2, -1):
        i, j = _neighbours(guide, size, totals)
        share = 0.5
        if variances[i, j] > 0:
            share += _excess(variances, j, i, size) / (2 * variances[i, j])
        share, new = min(max(share, 0.0), 1.0), 2 * len(nodes) - size
        between = max(distances[i, j], 0.0)
        to_i = min(max((between + _excess(distances, i, j, size)) / 2, 0.0), between)
        _add_branch(tree, nodes[i], new, to_i)
        _add_branch(tree, nodes[j], new, between - to_i)
        for square in (guide, distances):
            to_i = (square[i, j] + _excess(square, i, j, size)) / 2
            _merge(square, i, j, size, share, share * to_i + (1 - share) * (square[i, j] - to_i))
        _merge(variances, i, j, size, share, share * (1 - share) * variances[i, j])
        nodes[i] = new
        nodes[j] = nodes[size - 1]
    _add_branch(tree, nodes[0], nodes[1], max(distances[0, 1], 0.0))


@kernel
def _neighbours(guide: Scores, size: int, totals: Scores) -> tuple[int, int]:
    for j in range(size):
        totals[j] = 0.0
    for i in range(size):
        row = guide[i, :size]
        for j in range(len(row)):
            totals[j] += row[j]
    lowest, best_i, best_j = np.inf, 0, 1
    for j in range(size):
        row = guide[j, :j]
        for i in range(len(row)):
            criterion = (size - 2) * row[i] - totals[i] - totals[j]
            if criterion < lowest:
                lowest, best_i, best_j = criterion, i, j
    return best_i, best_j


@kernel
def _excess(square: Scores, i: int, j: int, size: int) -> float:
    """How much farther one node is from the rest than another is, on average."""
    total = 0.0
    for k in range(size):
        total += square[i, k] - square[j, k]
    return total / (size - 2)


@kernel
def _merge(square: Scores, i: int, j: int, size: int, share: float, less: float) -> None:
    """Row i becomes the mean of two rows, and the last row takes the place of row j."""
    for k in range(size):
        square[i, k] = square[k, i] = share * square[i, k] + (1 - share) * square[j, k] - less
    square[i, i] = 0.0
    for k in range(size):
        if k != j:
            square[j, k] = square[k, j] = square[size - 1, k]
    square[j, j] = 0.0


@kernel
def _add_branch(tree: Unrooted, a: int, b: int, length: float) -> None:
    for node, other in ((a, b), (b, a)):
        side = 0
        while tree.neighbours[node, side] != NOWHERE:
            side += 1
        tree.neighbours[node, side], tree.lengths[node, side] = other, length
