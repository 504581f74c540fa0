from itertools import combinations

import numpy as np
import pytest
from word_lists import made_up

from benchmarks.alignments import share_right
from lexidb.align import multiple
from lexidb.align.posteriors import Sounds, posteriors
from lexidb.align.sets import SetAligner
from lexidb.sounds.aligned import AlignedRow


def words_of(forms):
    return made_up([("L", "m", form) for form in forms]).segmented


def aligned(forms, sets=None, given=()):
    words, sets = words_of(forms), np.array(sets or [0] * len(forms))
    rows = dict(enumerate(map(AlignedRow, given)))
    aligner = SetAligner.of(words).with_rows(rows, words, sets)
    columns = np.split(aligner.align(np.arange(len(forms)), sets), aligner.start[1:-1])
    rows = []
    for sounds, own, number in zip(words.sounds, columns, sets, strict=True):
        width = max(columns[i][-1] for i in np.flatnonzero(sets == number)) + 1
        cells = dict(zip(own.tolist(), sounds, strict=True))
        rows.append("".join(cells.get(column, "-") for column in range(width)))
    return rows


def test_like_sounds_share_a_column():
    forms = ["stela", "yö", "estrela", "tela"]
    assert aligned(forms, [0, 1, 0, 0]) == ["-st-ela", "yö", "estrela", "--t-ela"]


def test_a_syllable_is_aligned_whole():
    assert aligned(["ku³ku⁵", "ku⁵"])[1] in ("ku⁵---", "---ku⁵")


def test_the_longest_words_are_aligned_too():
    assert aligned(["ǃa" * 100, "ǃa" * 99 + "ǃo"]) == ["ǃa" * 100, "ǃa" * 99 + "ǃo"]
    unlike = ["ǃ" * 200, "a⁵" * 100]
    assert [row.replace("-", "") for row in aligned(unlike)] == unlike


def test_the_users_rows_stay_and_others_join_them():
    assert aligned(["pata", "ta", "pada"], given=["pata-", "t--a-"]) == ["pata", "t--a", "pada"]
    assert aligned(["pak", "pa"], given=["p-at"]) == ["pak", "pa-"]


def test_a_cell_of_several_sounds_takes_a_column_for_each():
    given = [["k", "a.i", "t", "-"], ["k", "e", "-", "t"]]
    assert aligned(["kait", "ket"], given=given) == ["kait-", "ke--t"]


@pytest.mark.parametrize("size", [2, 3, 5, 12, 40, multiple.MOST_CONSULTED + 80])
def test_random_sets_are_rectangles_with_no_empty_column(size):
    random = np.random.default_rng(size)
    forms = ["".join(random.choice(list("aeptk"), random.integers(1, 8))) for _ in range(size)]
    rows = aligned(forms)
    assert [row.replace("-", "") for row in rows] == forms
    assert all(set(column) != {"-"} for column in zip(*rows, strict=True))
    assert aligned(forms[::-1]) == rows[::-1]


@pytest.mark.parametrize("forms", [("pat", "bada"), ("a", "stro"), ("ku³a", "o⁵")])
def test_a_pairs_chances_are_those_of_all_its_alignments(forms):
    aligner, (n, m) = SetAligner.of(words_of(forms)), map(len, forms)
    f = aligner.conventions.factors(aligner.symbols)
    s = Sounds(aligner.symbol, *aligner.places, np.zeros(n + m, np.int64))

    def skipping(sounds, slot):
        factors = [f.symbols[s.symbol[x], -1] * f.gaps[s.place[x], slot] for x in sounds]
        return np.prod(factors) * f.opening[slot] if factors else 1

    def slot(first, at):
        return s.after[at - 1] if at > first else s.before[first]

    expected, total = np.zeros((n + m, n + m)), 0
    for count in range(min(n, m) + 1):
        for upper in combinations(range(n), count):
            for lower in combinations(range(n, n + m), count):
                weight, i, j = 1, 0, n
                for x, y in zip((*upper, n), (*lower, n + m), strict=True):
                    weight *= skipping(range(i, x), slot(n, j)) * skipping(range(j, y), slot(0, x))
                    if x < n:
                        weight *= (
                            f.symbols[s.symbol[x], s.symbol[y]] * f.places[s.place[x], s.place[y]]
                        )
                    i, j = x + 1, y + 1
                expected[list(lower), list(upper)] += weight
                total += weight
    found = np.zeros(expected.shape, np.float32)
    posteriors(s, f, 0, n, n, m, np.empty((3, 6, 6, 3)), found, 0)
    assert found == pytest.approx(expected / total, abs=1e-6)


def test_a_run_aligns_as_the_experts_did(lite, data, tmp_path):
    """The shipped scores have seen these, so this is a floor and no measure."""
    right = share_right(data / "alignments/bai.tsv", lite.db, tmp_path)
    assert sum(right) >= 68
