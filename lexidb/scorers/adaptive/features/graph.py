"""What the other words of a meaning say about a pair.

A word's friends are its likely cognates, at most one from each language. Its kin are its friends
in closely related languages. A pair's sets are the two that average linkage joins when it first
brings the words together. Of the two words, the rarer is the one with fewer friends.
"""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices
from lexidb.numeric.compiled import kernel
from lexidb.numeric.network import add_product, probability
from lexidb.numeric.vectors import (
    WIDE,
    aligned_floats,
    borrowed,
)
from lexidb.scorers.adaptive.features import Features
from lexidb.scorers.adaptive.features.counterparts import rivals
from lexidb.scorers.adaptive.features.pairs import Pairs

_OF_PAIR = (
    "stability of the meaning",
    "likeness of friends",
    "share of friends in common",
    "sets' mean chance",
    "sets' best chance",
    "sets' mean logit",
    "sets' mean logit alone",
    "sets' logit in close languages",
)
_OF_EACH_WORD = (
    "likeness of its friends to the other",
    "likeness of its kin to the other",
    "share of its friends that the other has",
    "presence of the other among its relatives",
    "its presence among its relatives",
    "rival",
    "its best other chance",
    "its share of the languages",
    "size of its set",
    "its friends",
    "its synonyms",
)
NAMES = (
    *_OF_PAIR,
    *(f"{n} ({word} word)" for n in _OF_EACH_WORD for word in ("rarer", "commoner")),
)
_COUNTS = 6
"""So many features, at the end, are counts."""
_SURE = 6.0
"""Logits are cut off here, so that no pair outweighs all others."""
_SLIGHT = 0.03
"""Weights below about this share of an even one are left out of products."""
_ROWS_IN_CACHE = 64


class Graph(NamedTuple):
    """Planes for one meaning. Row i of a plane of weights says how word i weighs each word."""

    logit: Floats
    alone: Floats
    chance: Floats
    rate: Floats
    rival: Floats
    counterpart: Floats
    """The chance, if that word is word i's best in its language."""
    weights: Floats
    spare: Floats
    via_friends: Floats
    both_friends: Floats
    via_kin: Floats
    common: Floats
    presence: Floats
    join: Floats
    """For each two words, twice the number of the join that unites them, plus the first's side."""


# What is noted of each word, and of each join of two sets.
_FRIENDS, _BEST, _SECOND, _SYNONYMS, _RELATIVES = range(5)
_MEAN, _MOST, _LOGIT, _ALONE, _CLOSE, _SIZES = range(6)


def among_other_words(
    pairs: Pairs, language: Indices, alone: Floats, latest: Floats, rate: Floats
) -> Features:
    """From the logits of the first and the latest round, and the languages' shares of cognates."""
    side = -(-int(np.diff(pairs.bounds).max()) // WIDE) * WIDE
    graph = Graph(*aligned_floats(len(Graph._fields), side, side))
    chance = probability(latest)
    rival = rivals(pairs, language, chance)
    out = np.empty((len(pairs), len(NAMES)), np.float32)
    given = (*np.clip([latest, alone], -_SURE, _SURE), chance, rival.of_b, rival.of_a)
    _describe_all(pairs.bounds, language, given, rate, graph, out)
    out[:, -_COUNTS:] = np.log(np.ascontiguousarray(out[:, -_COUNTS:]))
    return Features(NAMES, out)


@kernel
def _describe_all(
    bounds: Indices,
    languages: Indices,
    given: tuple[Floats, ...],
    rate: Floats,
    graph: Graph,
    out: Floats,
) -> None:
    pair, (given, graph, out) = 0, borrowed((given, graph, out))
    for meaning in range(len(bounds) - 1):
        language = languages[bounds[meaning] : bounds[meaning + 1]]
        n = len(language)
        words, joins = np.zeros((n, 5), np.float32), np.zeros((n, _SIZES + 2), np.float32)
        _lay_out(graph, language, given, pair, rate, words)
        _consult_others(graph, language, words)
        _cluster(graph, joins)
        _describe(graph, words, joins, out[pair:])
        pair += n * (n - 1) // 2


@kernel
def _lay_out(
    g: Graph, language: Indices, given: tuple[Floats, ...], pair: int, rate: Floats, words: Floats
) -> None:
    logit, alone, chance, rival_of_b, rival_of_a = given
    for i in range(len(language)):
        g.logit[i, i], g.chance[i, i], g.rival[i, i] = _SURE, 1, 0
        for j in range(i + 1, len(language)):
            g.logit[i, j] = g.logit[j, i] = logit[pair]
            g.alone[i, j] = g.alone[j, i] = alone[pair]
            g.chance[i, j] = g.chance[j, i] = chance[pair]
            g.rival[i, j], g.rival[j, i] = rival_of_b[pair], rival_of_a[pair]
            pair += 1
        word = words[i]
        for k in range(len(language)):
            p, foreign = g.chance[i, k], language[k] != language[i]
            g.rate[i, k] = rate[language[i], language[k]] * foreign
            g.counterpart[i, k] = p * ((p >= g.rival[i, k] and foreign) or k == i)
            word[_FRIENDS] += g.counterpart[i, k]
            word[_SYNONYMS] += not foreign
            if k != i:
                word[_SECOND] = max(word[_SECOND], min(word[_BEST], p))
                word[_BEST] = max(word[_BEST], p)


@kernel
def _consult_others(g: Graph, language: Indices, words: Floats) -> None:
    n = len(language)
    for i in range(n):
        for k in range(n):
            g.weights[i, k] = g.counterpart[i, k] ** 2
    _mean(g.weights, g.logit, n, g.via_friends)
    _turn(g.via_friends, n, g.spare)
    _mean(g.weights, g.spare, n, g.both_friends)
    for i in range(n):
        for k in range(n):
            g.weights[i, k] *= g.rate[i, k] ** 4 + np.float32(0.05) * (i == k)
    _mean(g.weights, g.logit, n, g.via_kin)
    _turn(g.counterpart, n, g.spare)
    _product(g.counterpart, g.spare, n, g.common)
    for i in range(n):
        for k in range(n):
            g.weights[i, k] = g.rate[i, k] ** 4
            words[i, _RELATIVES] += g.weights[i, k] / words[k, _SYNONYMS]
        words[i, _RELATIVES] += 0.01
        for k in range(n):
            g.weights[i, k] /= words[i, _RELATIVES]
    _product(g.weights, g.spare, n, g.presence)


@kernel
def _turn(plane: Floats, n: int, out: Floats) -> None:
    for i in range(n):
        for j in range(n):
            out[i, j] = plane[j, i]


@kernel
def _mean(weights: Floats, values: Floats, n: int, out: Floats) -> None:
    """For each word, the mean of the rows of `values`. Its weights are scaled to add up to 1."""
    for i in range(n):
        total = np.float32(0)
        for k in range(n):
            total += weights[i, k]
        for k in range(n):
            weights[i, k] /= total
    _product(weights, values, n, out)


@kernel
def _product(weights: Floats, values: Floats, n: int, out: Floats) -> None:
    """The matrix product. Slight weights count as 0."""
    for i in range(n):
        for k in range(len(out)):
            out[i, k] = 0
    for first in range(0, n, _ROWS_IN_CACHE):
        rows = values[first : min(first + _ROWS_IN_CACHE, n)]
        kept = np.zeros((n, len(rows)), np.float32)
        for i in range(n):
            own = weights[i, first:]
            for k in range(len(rows)):
                kept[i, k] = own[k] if own[k] * (n + 10) > _SLIGHT else np.float32(0)
        add_product(kept, rows, out)


@kernel
def _cluster(g: Graph, joins: Floats) -> None:
    """Average linkage, by chains of nearest neighbours. Describes the two sets of each join."""
    n, linkage, lists = len(joins), g.weights, np.zeros((3, len(joins)), np.int64)
    size, following, chain = lists[0], lists[1], lists[2]
    for i in range(n):
        size[i], following[i] = 1, -1
        for k in range(n):
            linkage[i, k] = g.chance[i, k] if i != k else -1
    depth = number = 0
    while size[0] < n:
        i = chain[depth]
        nearest = chain[depth - 1] if depth else -1
        link = linkage[i, nearest] if depth else np.float32(-1)
        for k in range(n):
            if linkage[i, k] > link:
                nearest, link = k, linkage[i, k]
        if not depth or nearest != chain[depth - 1]:
            depth += 1
            chain[depth] = nearest
            continue
        i, j = min(i, nearest), max(i, nearest)
        last = _describe_join(g, following, i, j, number, joins[number])
        joins[number, _SIZES], joins[number, _SIZES + 1] = size[i], size[j]
        share = np.float32(size[j] / (size[i] + size[j]))
        for k in range(n):
            linkage[i, k] = linkage[k, i] = linkage[i, k] + share * (linkage[j, k] - linkage[i, k])
            linkage[k, j] = -1
        linkage[i, i] = linkage[i, j] = -1
        following[last], size[i], depth, number = (
            j,
            size[i] + size[j],
            max(depth - 2, 0),
            number + 1,
        )


@kernel
def _describe_join(g: Graph, following: Indices, i: int, j: int, number: int, join: Floats) -> int:
    """The sets are the chains in `following` from i and from j. Gives the end of the first."""
    mean = most = logit = alone = close = 0.0
    pairs, weights, x, last = 0, 0.0, i, i
    while x >= 0:
        y = j
        while y >= 0:
            g.join[x, y], g.join[y, x] = 2 * number, 2 * number + 1
            weight = g.rate[x, y] ** 4 + 1e-4
            mean, most = mean + g.chance[x, y], max(most, g.chance[x, y])
            logit, alone = logit + g.logit[x, y], alone + g.alone[x, y]
            close, weights = close + weight * g.logit[x, y], weights + weight
            pairs, y = pairs + 1, following[y]
        last, x = x, following[x]
    join[_MEAN], join[_MOST], join[_LOGIT] = mean / pairs, most, logit / pairs
    join[_ALONE], join[_CLOSE] = alone / pairs, close / weights
    return last


@kernel
def _describe(g: Graph, words: Floats, joins: Floats, out: Floats) -> None:
    n, languages, friends = len(words), 0.0, 0.0
    for word in words:
        languages, friends = languages + 1 / word[_SYNONYMS], friends + word[_FRIENDS] - 1
    others, pair = np.float32(max(languages - 1, 1)), 0
    stability = friends / (languages * others)
    words, joins = borrowed((words, joins))
    for first in range(n):
        for second in range(first + 1, n):
            rarer = words[first, _FRIENDS] <= words[second, _FRIENDS]
            i, j = (first, second) if rarer else (second, first)
            row, common, join = out[pair], g.common[i, j], joins[int(g.join[i, j]) // 2]
            row[0], row[1] = min(stability, 1.0), g.both_friends[i, j]
            row[2] = common / (g.common[i, i] + g.common[j, j] - common)
            for place in range(_SIZES):
                row[3 + place] = join[place]
            for at in (len(_OF_PAIR), len(_OF_PAIR) + 1):
                word = words[i]
                row[at] = g.via_friends[i, j]
                row[at + 2] = g.via_kin[i, j]
                row[at + 4] = common / word[_FRIENDS]
                row[at + 6] = g.presence[i, j]
                row[at + 8] = g.presence[i, i]
                row[at + 10] = g.rival[i, j]
                row[at + 12] = word[_BEST + (g.chance[i, j] >= word[_BEST])]
                row[at + 14] = (word[_FRIENDS] - 1) / others
                row[at + 16] = join[_SIZES + int(g.join[i, j]) % 2]
                row[at + 18] = word[_FRIENDS]
                row[at + 20] = word[_SYNONYMS]
                i, j = j, i
            pair += 1
