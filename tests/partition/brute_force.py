"""Plain references, and random problems for them."""

from functools import cache

import numpy as np


@cache
def all_partitions(size):
    """For every partition of `size` words, the matrix of which two share a set."""
    rows = [[]]
    for _ in range(size):
        rows = [[*row, label] for row in rows for label in range(max(row, default=-1) + 2)]
    return together(np.array(rows, dtype=int).reshape(len(rows), size))


def together(labels):
    return labels[..., :, None] == labels[..., None, :]


def totals(shared, gains):
    return (shared * np.triu(gains, 1)).sum(axis=(-2, -1))


def random_scores(seed, size):
    """By turns: any scores, many ties, near-certain scores, and repeated words."""
    random = np.random.default_rng(seed)
    scores = random.random((size, size))
    if seed % 4 == 1:
        scores = np.round(scores * 4) / 4
    if seed % 4 == 2:
        scores = 1 / (1 + np.exp(10 - 20 * scores))
    scores = np.triu(scores, 1) + np.triu(scores, 1).T + np.eye(size)
    if seed % 4 == 3:
        forms = random.integers(max(size, 1), size=size)
        scores = scores[np.ix_(forms, forms)]
    return scores
