from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
from partition.brute_force import all_partitions, random_scores, together, totals

from lexidb.errors import LexidbError
from lexidb.partition import candidates, transitive
from lexidb.partition.induction import attach, induce
from lexidb.partition.pricing import Pricer


def problem(seed, size, languages=None):
    scores = random_scores(seed, size)
    language = np.random.default_rng(seed).integers(languages or 2 + seed % 3, size=size) * 2
    return scores, lambda rows, columns: scores[np.ix_(rows, columns)], language


def fits(shared, same_language, k):
    return ((shared & same_language).sum(axis=-1) <= k).all(axis=-1)


def best_sets(scores, language, k):
    shared, same = all_partitions(len(scores)), together(language)
    return totals(shared[fits(shared, same, k)], (scores - 0.5) * ~same).max()


def best_links(pairs, scores, language, k, taken=()):
    if not pairs:
        return 0.0
    (a, b), rest = pairs[0], pairs[1:]
    ends = (a, language[b]), (b, language[a])
    best = best_links(rest, scores, language, k, taken)
    if all(taken.count(end) < k for end in ends):
        best = max(best, scores[a, b] - 0.5 + best_links(rest, scores, language, k, taken + ends))
    return best


def pairs_in(matrix):
    return [tuple(pair) for pair in np.argwhere(np.triu(matrix, 1)).tolist()]


def links(result):
    return list(zip(result.a.tolist(), result.b.tolist(), strict=True))


def check(result, scores, best):
    assert result.status == "optimal"
    assert result.scores.tolist() == scores[result.a, result.b].tolist()
    assert result.objective == pytest.approx(best, abs=1e-6)
    assert best - 1e-12 <= result.bound < best + 1e-5


@pytest.mark.parametrize("k", [1, 2])
@pytest.mark.parametrize("route", ["packing", "stars", "no search"])
def test_transitive_equals_brute_force(k, route, monkeypatch):
    if route == "stars":
        monkeypatch.setattr(transitive, "FEW_LANGUAGES", 0)
    if route == "no search":
        monkeypatch.setattr(transitive, "improve", lambda gains, labels, *_: (labels, 0))
        monkeypatch.setattr(transitive, "reattached", lambda lexicon, labels, _: labels)
    for seed in range(90):
        scores, between, language = problem(seed, max(seed % 18 - 9, 0) or 8)
        result = induce(between, language, 0.5, k=k)
        check(result, scores, best_sets(scores, language, k))
        assert fits(together(result.labels), together(language), k)
        assert links(result) == pairs_in(together(result.labels) & ~together(language))


@pytest.mark.parametrize("k", [1, 2])
def test_one_to_k_equals_brute_force(k):
    for seed in range(60):
        scores, between, language = problem(seed, 7)
        above = pairs_in((scores > 0.5) & ~together(language))
        result = induce(between, language, 0.5, constraints="one-to-one", k=k)
        check(result, scores, best_links(above, scores, language, k))
        ends = [end for a, b in links(result) for end in ((a, language[b]), (b, language[a]))]
        assert all(ends.count(end) <= k for end in ends)
        assert set(links(result)) <= set(above)


@pytest.mark.parametrize("block", [2, 3, 1024])
def test_without_constraints_every_pair_above_the_threshold_links(block, monkeypatch):
    monkeypatch.setattr(candidates, "BLOCK", block)
    for seed in range(12):
        scores, between, language = problem(seed, 25)
        result = induce(between, language, 0.9, constraints="none")
        above = (scores > 0.9) & ~together(language)
        assert links(result) == pairs_in(above)
        assert (result.status, result.bound) == ("optimal", result.objective)
        reachable = np.linalg.matrix_power(above | np.eye(25, dtype=bool), 25)
        assert (together(result.labels) == reachable).all()


@pytest.mark.parametrize("k", [1, 2])
def test_attach_equals_brute_force(k):
    for seed in range(90):
        scores, between, language = problem(seed, 8, languages=4)
        new = language < 2 * (1 + seed % 3)
        sets = np.where(new, -1, np.random.default_rng(seed + 1).integers(3, size=8) * 7)
        old, shared = np.outer(~new, ~new), all_partitions(8)
        allowed = fits(shared, together(language) & new, k)
        allowed &= (shared[:, old] == together(sets)[old]).all(axis=-1)
        counted = ~old & ~together(language)
        result = attach(between, language, sets, np.flatnonzero(new), 0.5, k=k)
        check(result, scores, totals(shared[allowed], (scores - 0.5) * counted).max())
        assert (shared[allowed] == together(result.labels)).all(axis=(1, 2)).any()
        assert links(result) == pairs_in(together(result.labels) & counted)


@pytest.mark.parametrize("room", [[1, 1, 1, 1], [1, 2, 3, 2]])
def test_the_pricer_misses_no_set(room):
    language, room = np.arange(12) // 3, np.array(room)
    for seed in range(0, 20, 2):
        gains = (random_scores(seed, 12) - 0.4) * ~together(language)
        prices = np.random.default_rng(seed).random(12) * 0.4
        profits = {
            words: block.sum() / 2 - prices[list(words)].sum()
            for size in range(2, room.sum() + 1)
            for words in combinations(range(12), size)
            if (np.bincount(language[list(words)], minlength=4) <= room).all()
            and ((block := gains[np.ix_(words, words)]).sum(axis=1) > 0).all()
        }
        found = Pricer(gains, language, room).above(prices, -0.1, 1e9)
        assert found.complete
        assert set(found.sets) == {words for words in profits if profits[words] > -0.1}
        assert not Pricer(gains, language, room).above(prices, -0.1, 20).complete


@pytest.mark.parametrize("k", [1, 2])
def test_a_component_too_large_gets_good_sets_and_a_true_bound(k, monkeypatch):
    _, between, language = problem(2, 40, languages=3)
    best = induce(between, language, 0.9, k=k)
    monkeypatch.setattr(transitive, "MOST_WORDS", 10)
    monkeypatch.setattr(transitive, "WINDOW", 20)
    result = induce(between, language, 0.9, k=k)
    assert (best.status, result.status) == ("optimal", "feasible")
    assert 0.9 * best.objective < result.objective <= best.bound < result.bound
    assert fits(together(result.labels), together(language), k)
    with ThreadPoolExecutor(3) as threads:
        assert links(induce(between, language, 0.9, k=k, pool=threads.map)) == links(result)


def test_no_effort_still_gives_a_true_bound():
    for seed in range(20):
        scores, between, language = problem(seed, 8, languages=4)
        result, best = induce(between, language, 0.5, effort=0), best_sets(scores, language, 1)
        assert result.objective - 1e-9 <= best <= result.bound + 1e-9 < np.inf


@pytest.mark.parametrize("constraints", ["transitive", "one-to-one", "none"])
@pytest.mark.parametrize("size", [0, 1, 4])
def test_one_language_has_no_links(constraints, size):
    _, between, language = problem(0, size, languages=1)
    result = induce(between, language, 0.0, constraints=constraints)
    assert (links(result), result.status, result.bound) == ([], "optimal", 0.0)
    assert result.labels.tolist() == list(range(size))


def test_progress_reaches_the_end_of_each_stage():
    _, between, language = problem(0, 12, languages=3)
    last = {}
    induce(between, language, 0.5, progress=lambda stage, *count: last.update({stage: count}))
    assert "Scoring" in last
    assert all(done == total for done, total in last.values())


def test_refusals(monkeypatch):
    _, between, language = problem(0, 12, languages=2)
    with pytest.raises(LexidbError, match="at least 1"):
        induce(between, language, 0.5, k=0)
    with pytest.raises(LexidbError, match="Choose from transitive"):
        induce(between, language, 0.5, constraints="all")
    with pytest.raises(LexidbError, match="both words in known sets"):
        attach(between, language, np.arange(12), np.array([0]), 0.5)
    monkeypatch.setattr(candidates, "MOST_CANDIDATES", 5)
    with pytest.raises(LexidbError, match="More than 5 pairs"):
        induce(between, language, 0.0)
