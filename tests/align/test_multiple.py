import numpy as np
import plain_alignment as plain
import pytest

from lexidb.align.encoding import encode
from lexidb.align.multiple import align_sets
from lexidb.jobs.detecting.result_rows import with_gaps
from lexidb.scorers.seed import seed_scores


def aligned(forms, labels=None):
    words = encode([tuple(form) for form in forms])
    labels = np.array(labels or [0] * len(forms))
    columns = align_sets(words.words(), labels, seed_scores(words.symbols))
    widths = [
        max(c[-1] for c, s in zip(columns, labels, strict=True) if s == own) + 1 for own in labels
    ]
    return ["".join(with_gaps(*row)) for row in zip(forms, columns, widths, strict=True)]


def test_like_sounds_share_a_column():
    forms = ["stella", "yö", "estrella", "stela", "tella"]
    assert aligned(forms, [0, 1, 0, 0, 0]) == ["-st-ella", "yö", "estrella", "-st-el-a", "--t-ella"]


@pytest.mark.parametrize("seed", range(20))
def test_random_sets_are_rectangles_with_no_empty_column(seed):
    random = np.random.default_rng(seed)
    forms = ["".join(random.choice(list("aeptk"), random.integers(1, 8))) for _ in range(2 + seed)]
    rows = aligned(forms)
    assert [row.replace("-", "") for row in rows] == forms
    assert all(set(column) != {"-"} for column in zip(*rows, strict=True))
    assert aligned(forms[::-1]) == rows[::-1]
    scores, number = seed_scores("aeptk"), "aeptk-".index
    a, b = ([*map(number, row)] for row in aligned(forms[:2]))
    first, second = ([*map(number, form)] for form in forms[:2])
    assert scores[a, b].sum() == plain.linear(first, second, scores, scores[-1])
