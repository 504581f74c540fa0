import math
from itertools import pairwise

import numpy as np
import plain_alignment as plain
import pytest

from lexidb.align.aligners import Affine, CommonSubsequence, Global, Local
from lexidb.align.encoding import encode
from lexidb.align.measures import MEANS, normalise
from lexidb.align.traceback import align_pairs


def problem(seed, size=1000):
    """Words with shared prefixes, duplicates and a few long ones, and a symmetric matrix."""
    random = np.random.default_rng(seed)
    lengths = [*random.integers(1, 8, 70), 15, 16, 17, 30]
    words = [tuple(random.choice(list("abcde"), n)) for n in lengths]
    words += [words[0], words[1] + words[2], ("a",) * 16]
    encoded = encode(words)
    scores = np.triu(random.integers(-size, size, (5, 5)))
    scores += np.triu(scores, 1).T
    gaps = random.integers(-size, size // 4, 5)
    rows = np.array([*random.integers(0, len(words), 7), 73, 76])
    return encoded, scores, gaps, rows, random.permutation(len(words))


def expected(encoded, rows, columns, score):
    words = [tuple(word) for word in encoded.words()]
    return [[score(words[r], words[c]) for c in columns] for r in rows]


@pytest.mark.parametrize("size", [4, 1000, 4000, 100_000])  # Larger scores overflow 16 bits.
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", [Global, Local])
def test_per_symbol_gaps(kind, seed, size):
    encoded, scores, gaps, rows, columns = problem(seed, size)
    table = scores.tolist(), gaps.tolist(), kind is Local
    aligner = kind(encoded, scores, gaps)
    assert aligner.scores(rows, columns).tolist() == expected(
        encoded, rows, columns, lambda a, b: plain.linear(a, b, *table)
    )
    assert aligner.self_scores().tolist() == [plain.linear(w, w, *table) for w in encoded.words()]


@pytest.mark.parametrize("gaps", [(-700, -100), (-300, -300), (-50, 0)])
@pytest.mark.parametrize("local", [False, True])
def test_affine_gaps(local, gaps):
    encoded, scores, _, rows, columns = problem(-gaps[0])
    assert Affine(encoded, scores, *gaps, local=local).scores(rows, columns).tolist() == expected(
        encoded, rows, columns, lambda a, b: plain.affine(a, b, scores.tolist(), *gaps, local)
    )


@pytest.mark.parametrize("seed", range(5))
def test_common_subsequence_ratio(seed):
    encoded, _, _, rows, columns = problem(seed)
    assert CommonSubsequence(encoded).per_length(rows, columns).tolist() == expected(
        encoded, rows, columns, lambda a, b: plain.common_subsequence(a, b) / max(len(a), len(b))
    )


def test_no_words_give_an_empty_block():
    encoded, _, _, rows, _ = problem(0)
    assert CommonSubsequence(encoded).scores(rows, rows[:0]).shape == (len(rows), 0)


@pytest.mark.parametrize("seed", range(3))
def test_tracebacks_spell_both_words_and_score_the_optimum(seed):
    encoded, scores, gaps, rows, columns = problem(seed, 4)
    table = np.block([[scores, gaps[:, None]], [gaps, 0]])
    words = encoded.words()
    pairs = np.array([(r, c) for r in rows for c in columns[:9]])
    aligned, ends = align_pairs(words, pairs, table)
    for (a, b), (start, end) in zip(pairs, pairwise([0, *ends]), strict=True):
        top, bottom = aligned[start:end].T
        assert (top[top != 5].tolist(), bottom[bottom != 5].tolist()) == (words[a], words[b])
        assert table[top, bottom].sum() == plain.linear(words[a], words[b], scores, gaps)


def test_six_traceback_orders_take_turns():
    """With everything tied, each pair's last column shows which step it preferred."""
    aligned, ends = align_pairs([[0], [1]], np.array([(0, 1)] * 7), np.zeros((3, 3)))
    diagonal, left, up = [0, 1], [2, 1], [0, 2]
    assert aligned[ends - 1].tolist() == [diagonal, diagonal, left, left, up, up, diagonal]


def test_measures_equal_the_papers_table():
    al, x, y, m, n = 7.0, 12.0, 20.0, 3, 5
    table = {
        "raw": al,
        "sim1": 2 * al / (x + y),
        "sim2": (m + n) * al / (m * x + n * y),
        "sim3": al / math.sqrt(x * y),
        "sim4": al / (x**m * y**n) ** (1 / (m + n)),
        "sim5": (x + y) * al / (2 * x * y),
        "sim6": (m * y + n * x) * al / ((m + n) * x * y),
        "sim7": 3 * al / (x + math.sqrt(x * y) + y),
        "sim8": al / math.sqrt((x**2 + y**2) / 2),
        "sim9": (x + y) * al / (x**2 + y**2),
    }
    for measure, value in table.items():
        assert normalise(measure, *np.array([al, x, y, m, n])) == pytest.approx(value)


@pytest.mark.parametrize("measure", MEANS)
def test_measures_are_symmetric_and_defined_everywhere(measure):
    own = np.array([-3.5, 0, 0.01, 7.31, 99.99])
    lengths = np.array([1.0, 2, 3, 7, 300])
    raw = np.minimum.outer(own, own)
    scores = normalise(measure, raw, own[:, None], own, lengths[:, None], lengths)
    assert (scores == scores.T).all()
    assert scores.diagonal().tolist() == [0, 0, 1, 1, 1]
    assert not scores[:2].any()
