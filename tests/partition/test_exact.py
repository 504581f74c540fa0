import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from partition.brute_force import all_partitions, random_scores, together, totals

from lexidb.errors import LexidbError
from lexidb.lexicon.arrays import APART, CERTAIN, DOUBTFUL, UNKNOWN
from lexidb.partition import exact
from lexidb.partition.components import partition_components
from lexidb.partition.exact import partition_exact
from lexidb.partition.gains import objective_of
from lexidb.partition.relaxation import Relaxation

both = pytest.mark.parametrize("partition", [partition_exact, partition_components])


def random_known(seed, size):
    random = np.random.default_rng(seed + 1000)
    known = np.where(together(random.integers(3, size=size)), CERTAIN, APART)
    hidden = np.triu(random.random((size, size)) < 0.8, 1)
    known[hidden | hidden.T] = DOUBTFUL if seed % 2 else UNKNOWN
    return known.astype(np.int8)


def obeys(shared, known):
    broken = (shared & (known == APART)) | (~shared & (known == CERTAIN))
    return ~broken.any(axis=(-2, -1))


def optimum(scores, known=None):
    shared = all_partitions(len(scores))
    return totals(shared if known is None else shared[obeys(shared, known)], scores - 0.5).max()


def check(result, scores, known, best):
    shared = together(result.labels)
    assert result.objective == pytest.approx(totals(shared, scores - 0.5), abs=1e-9)
    assert result.bound >= result.objective
    assert result.bound >= best - 1e-12
    assert known is None or obeys(shared, known)
    assert result.labels.dtype == np.int64
    assert list(dict.fromkeys(result.labels)) == list(range(len(set(result.labels))))
    if result.status == "optimal":
        assert result.objective == pytest.approx(best, abs=1e-6)
        assert result.bound == pytest.approx(best, abs=1e-6)


@pytest.mark.parametrize("constrained", [False, True])
def test_against_brute_force(constrained):
    for seed in range(300):
        size = seed % 9
        scores = random_scores(seed, size)
        known = random_known(seed, size) if constrained else None
        best = optimum(scores, known)
        result = partition_exact(scores, 0.5, known)
        assert result.status == "optimal"
        check(result, scores, known, best)
        check(partition_exact(scores, 0.5, known, effort=0), scores, known, best)
        check(partition_components(scores, 0.5, known), scores, known, best)


def test_the_solver_finds_the_optimum_without_local_search(monkeypatch):
    monkeypatch.setattr(exact, "improve", lambda gains, labels, *_: (labels, 0))
    for seed in range(40):
        scores = random_scores(seed, 8)
        result = partition_exact(scores, 0.5)
        assert result.status == "optimal"
        check(result, scores, None, optimum(scores))


def test_a_ring_of_five_is_proven_though_its_relaxation_is_fractional():
    ring = np.roll(np.eye(5), 1, axis=1)
    scores = np.where(ring + ring.T, 1.5, -9.0)
    result = partition_exact(scores, 0.5)
    assert (result.status, result.objective) == ("optimal", 2.0)


def test_the_relaxation_bounds_the_optimum_at_every_round():
    for seed in range(0, 120, 2):
        scores = random_scores(seed, 8)
        gains, labels = scores - 0.5 - np.eye(8) / 2, np.arange(8) % 3
        relaxation, best = Relaxation(gains, np.arange(8) % 2 + 1, labels), optimum(scores)
        assert objective_of(gains, labels) == pytest.approx(totals(together(labels), gains))
        for _ in range(15):
            assert relaxation.tighten(labels, -np.inf, 1, 1e9)[0] >= best - 1e-12


@both
def test_a_tie_joins_nothing(partition):
    assert partition(np.full((4, 4), 0.5), 0.5).labels.tolist() == [0, 1, 2, 3]


def test_a_word_whose_gains_cancel_stays_alone():
    scores = np.array([[1, 1, 2 / 3], [1, 1, 1 / 3], [2 / 3, 1 / 3, 1]])
    assert partition_exact(scores, 0.5).labels.tolist() == [0, 0, 1]
    assert partition_components(scores, 0.5).labels.tolist() == [0, 0, 0]
    assert partition_components(scores, 0.5).status == "feasible"


def test_a_hard_problem_stops_with_a_bound_and_keeps_identical_words_together():
    forms = np.arange(150) % 100
    scores = random_scores(0, 100)[np.ix_(forms, forms)]
    short, long = (partition_exact(scores, 0.5, effort=effort) for effort in (0.002, 0.1))
    assert short.status == long.status == "feasible"
    assert max(short.objective, long.objective) < long.bound < short.bound
    assert (short.labels[:50] == short.labels[100:]).all()


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_the_unit_of_the_scores_does_not_matter(scale):
    scores = random_scores(4, 14)
    result = partition_exact(scores * scale, 0.5 * scale)
    assert result.status == "optimal"
    assert result.labels.tolist() == partition_exact(scores, 0.5).labels.tolist()


def test_threads_give_the_same_results():
    def solve(seed):
        result = partition_exact(random_scores(seed, 22), 0.5, effort=0.05)
        return result.labels.tolist(), result.status, result.objective, result.bound

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(solve, range(12))) == list(map(solve, range(12)))


@both
def test_the_input_is_left_alone_and_its_diagonal_ignored(partition):
    scores = random_scores(0, 6)
    expected = partition(scores, 0.5).objective
    np.fill_diagonal(scores, np.nan)
    scores.flags.writeable = False
    assert partition(scores, 0.5).objective == expected


@both
def test_impossible_input_is_refused(partition):
    known = np.array([[1, 1, -1], [1, 1, 1], [-1, 1, 1]], dtype=np.int8)
    with pytest.raises(LexidbError, match="both in one set and apart"):
        partition(np.ones((3, 3)), 0.5, known)
    with pytest.raises(LexidbError, match="finite"):
        partition(np.ones((3, 3)), np.nan)


def test_importing_loads_no_solver():
    code = "import sys, lexidb.partition.induction; sys.exit('ortools' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
