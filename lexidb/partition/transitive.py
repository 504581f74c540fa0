"""Cognate sets with the meanings hidden, and with only so many words of a language in each.

No set need span two components of the candidate pairs, so each component is scored again and solved
by itself. One too large for a full matrix is improved in windows, and bounded by matching alone.
"""

from functools import partial

import numpy as np

from lexidb.lexicon.arrays import Indices, Scores
from lexidb.partition.attachment import reattached
from lexidb.partition.candidates import Candidates, StagedPool, Vocabularies, batches, candidates
from lexidb.partition.connected import linked
from lexidb.partition.exact import Budget, solve
from lexidb.partition.gains import objective_of, penalised
from lexidb.partition.matching import match
from lexidb.partition.packing import Packing
from lexidb.partition.result import TOLERANCE, members
from lexidb.partition.search import improve

MOST_WORDS = 3000
"""The largest component that is solved whole."""
FEW_LANGUAGES = 7
"""With more, searching all sets seldom ends, and star cuts give the better bound."""
WORK_PER_WORD = 6e6
LOT = 200
"""Small components are scored and solved together, up to this many words."""
WINDOW = 1000
SEARCH_WORK_PER_WORD = 4e3
ROUNDS = 16
MOST_PAIRS_SCORED_AGAIN = 5e9


def cognate_sets(
    lexicon: Vocabularies, pairs: Candidates, workers: StagedPool, effort: float
) -> tuple[Indices, float]:
    """Each word's set, as the position of one of its words, and a bound on the objective."""
    labels = np.arange(len(lexicon.language))
    components = members(linked(pairs.a, pairs.b, np.ones_like(labels)), at_least=2)
    lots = batches([words for words in components if len(words) <= MOST_WORDS], LOT)
    results = workers.map("Forming sets", partial(_solve_whole, lexicon, effort), lots)
    bound = 0.0
    for words, (found, most) in zip(lots, results, strict=True):
        labels[words] = found
        bound += most
    large = np.zeros(len(labels), dtype=np.bool_)
    for words in components:
        large[words] = len(words) > MOST_WORDS
    if large.any():
        pairs = pairs.where(large[pairs.a])
        bound += match(pairs, lexicon.language, lexicon.room, lexicon.threshold, workers)[1]
        labels = _improve_large(lexicon, pairs, labels, workers, effort)
    return labels, bound


def _solve_whole(lexicon: Vocabularies, effort: float, given: Indices) -> tuple[Indices, float]:
    order = np.argsort(lexicon.language[given], kind="stable")
    words = given[order]
    gains = lexicon.gains(words)
    present, language = np.unique(lexicon.language[words], return_inverse=True)
    room = np.minimum(lexicon.room[present], np.bincount(language))
    budget = Budget(effort * WORK_PER_WORD * len(words))
    allowed = TOLERANCE * gains.max() / 2
    whole, alone = Vocabularies(partial(_block, gains), language, 0.0, room), StagedPool(map, None)
    labels = np.arange(len(words))
    for seed in range(3):
        labels = reattached(whole, labels, alone)
        labels = _search(gains, language, room, labels, SEARCH_WORK_PER_WORD * len(words), seed)
    bound = match(candidates(whole, alone), language, room, 0.0, alone)[1]
    if bound - objective_of(gains, labels) > allowed:
        labels, proven = _prove(gains, language, room, labels, allowed, budget)
        labels, bound = _search(gains, language, room, labels, 0, 0), min(bound, proven)
    return _named(words, labels)[np.argsort(order)], bound


def _prove(
    gains: Scores, language: Indices, room: Indices, labels: Indices, allowed: float, budget: Budget
) -> tuple[Indices, float]:
    if room.max() == 1 and len(room) > FEW_LANGUAGES:
        budget.work /= 3
        apart, weight = _kept_apart(gains, language), np.ones_like(labels)
        labels, gap = solve(apart, weight, labels, allowed, budget)
        return labels, objective_of(gains, labels) + gap
    if len(room) > FEW_LANGUAGES:
        budget.work /= 10
    packing = Packing(gains, language, room, labels)
    packing.solve(allowed, budget)
    return packing.labels, packing.bound


def _block(gains: Scores, rows: Indices, columns: Indices) -> Scores:
    return gains[rows[:, None], columns]


def _kept_apart(gains: Scores, seat: Indices) -> Scores:
    gains = np.where(seat[:, None] == seat, -np.inf, gains)
    np.fill_diagonal(gains, 0.0)
    return gains


def _search(
    gains: Scores, language: Indices, room: Indices, labels: Indices, work: float, seed: int
) -> Indices:
    """Local search that keeps within each language's room.

    A set has that many seats for the language. Each word is dealt one seat number, different from
    those of its present set, and words with the same number are kept apart.
    """
    if gains.max() <= 0:
        return np.arange(len(labels))
    random = np.random.PCG64(seed).random_raw(2 * len(labels)).astype(np.int64) >> 8
    _, bench = np.unique(labels * len(room) + language, return_inverse=True)
    place = np.argsort(np.lexsort((random[: len(labels)], bench)))
    seat = (place + random[len(labels) + bench]) % room[language]
    weights = penalised(_kept_apart(gains, seat * len(room) + language))
    return improve(weights, labels, 10 * len(labels), work, seed)[0]


def _named(words: Indices, labels: Indices) -> Indices:
    """The same sets, each labelled with its first word."""
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return words[first][inverse]


def _improve_large(
    lexicon: Vocabularies, pairs: Candidates, labels: Indices, workers: StagedPool, effort: float
) -> Indices:
    """Search in windows, and every few rounds attach each language anew, which scores all pairs."""
    rounds, size = max(round(ROUNDS * effort), 1), len(labels)
    passes = effort * MOST_PAIRS_SCORED_AGAIN // size**2
    for done in range(rounds):
        if done % 4 == 0 and done // 4 < passes:
            labels = reattached(lexicon, labels, StagedPool(workers.pool, None))
        labels = _named(np.arange(size), labels)
        windows = _windows(pairs, lexicon.threshold, labels, done)
        tasks = [(words, labels[words]) for words in windows]
        results = workers.pool(partial(_improve_window, lexicon, done), tasks)
        for words, found in zip(windows, results, strict=True):
            labels[words] = found
        if workers.progress:
            workers.progress("Improving sets", done + 1, rounds)
    return labels


def _windows(pairs: Candidates, threshold: float, labels: Indices, seed: int) -> list[Indices]:
    """Whole sets, gathered along candidate pairs that are drawn by lot, the better ones sooner."""
    loose = pairs.where(labels[pairs.a] != labels[pairs.b])
    urgency = (loose.score - threshold) * (np.random.PCG64(seed).random_raw(len(loose.a)) >> 11)
    skipped = len(urgency) - 20 * len(labels)
    if skipped > 0:
        urgent = urgency >= np.partition(urgency, skipped)[skipped]
        loose, urgency = loose.where(urgent), urgency[urgent]
    loose = loose.where(np.argsort(-urgency, kind="stable"))
    sizes = np.bincount(labels, minlength=len(labels))
    cluster = linked(labels[loose.a], labels[loose.b], sizes, WINDOW)[labels]
    return batches(members(cluster, at_least=2), WINDOW)


def _improve_window(lexicon: Vocabularies, seed: int, task: tuple[Indices, Indices]) -> Indices:
    words, labels = task
    gains, work = lexicon.gains(words), SEARCH_WORK_PER_WORD * len(words)
    return _named(words, _search(gains, lexicon.language[words], lexicon.room, labels, work, seed))
