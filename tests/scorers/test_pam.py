from string import ascii_lowercase

import numpy as np
import plain_alignment as plain
import pytest
from word_lists import SAMPLE, bound

from lexidb.align.encoding import encode
from lexidb.errors import LexidbError
from lexidb.scorers import build_scorer, pam, training
from lexidb.scorers.alphabet import scores_for
from lexidb.scorers.pam.family import mutation_probabilities, pam_matrices
from lexidb.scorers.protocol import ScorerOptions
from lexidb.scorers.seed import seed_scores
from lexidb.scorers.training import best_threshold

COUNTS = np.array([[8.0, 2, 0.5], [2, 6, 1], [0.5, 1, 3]])


@pytest.fixture(scope="module")
def model():
    return pam.train([SAMPLE], map)


def test_mutation_probabilities_are_the_counts_with_each_column_scaled_to_one():
    assert mutation_probabilities(COUNTS) == pytest.approx(COUNTS / COUNTS.sum(axis=0))


def test_pam2_by_hand():
    there_and_on = sum(COUNTS[0, k] / COUNTS[k].sum() * COUNTS[k, 1] / 9 for k in range(3))
    assert pam_matrices(COUNTS)[2][0, 1] == round(10 * np.log10(there_and_on / (10.5 / 24)), 2)


def test_the_seed_matrix_has_the_papers_values():
    scores = seed_scores(ascii_lowercase)
    score = lambda pair: scores[tuple(map(ascii_lowercase.index, pair))]  # noqa: E731
    assert (scores == scores.T).all()
    assert set(scores.diagonal()[:-1]) == {2}
    assert set(scores[-1]) == {-1}
    assert [score(pair) for pair in ("pf", "td", "kh", "sr", "lu", "ae")] == [0] * 6
    assert [score(pair) for pair in ("ap", "mk", "nf")] == [-3] * 3


def test_the_seed_matrix_fits_any_alphabet():
    scores = seed_scores(["e", "é", "ɛ", "ʃ", "s", "⁵⁵", "²¹"])
    assert scores[0, 1] > scores[0, 2] == scores[3, 4] == scores[5, 6] == 0
    assert scores[0, 3] == scores[0, 5] == -3


def test_an_unseen_symbol_scores_like_its_nearest_or_else_typically():
    matrix = np.array([[5.0, -4, -1], [-4, 9, -2], [-1, -2, 0]])
    scores = scores_for(["á", "ɑ", "tʰ", "ʘ", "ŋ"], ["a", "t"], matrix)
    assert scores[:3, :3].tolist() == [[5, 5, -4], [5, 5, -4], [-4, -4, 9]]
    assert scores[3, 3] == 7 > scores[3, 4] == scores[3, 0]
    assert scores[-1].tolist() == [-1, -1, -2, -1.5, -1.5, 0]


@pytest.mark.parametrize("align", ["global", "local"])
@pytest.mark.parametrize("gaps", [(None, None), (-6, -0.5)])
def test_scores_and_explanations_equal_the_plain_alignment(model, align, gaps):
    scorer = bound(
        "pam", model, power=2, align=align, measure="raw", gap_open=gaps[0], gap_extend=gaps[1]
    )
    table, words = scorer.table(), np.arange(0, 600, 47)
    for (a, b), score in np.ndenumerate(scorer.within(words)):
        pair = (table.encoded[words[a]], table.encoded[words[b]], table.scores)
        if gaps[0] is None:
            assert score == pytest.approx(plain.linear(*pair, table.scores[-1], align == "local"))
        else:
            assert score == pytest.approx(plain.affine(*pair, *gaps, align == "local"))
        columns = scorer.explain(words[a], words[b]).columns
        assert sum(column.score or 0 for column in columns) == pytest.approx(score)
        assert [c.a for c in columns if c.a is not None] == list(range(len(pair[0])))
        assert [c.b for c in columns if c.b is not None] == list(range(len(pair[1])))


def test_only_a_family_with_the_gap_symbol_learns_gap_scores(model):
    without = pam.train([SAMPLE], map, gap_symbol=False)
    assert set(bound("pam", without).table().scores[-1]) == {-1}
    assert len(set(bound("pam", model).table().scores[-1])) > 10
    assert {cell.power for cell in without.cells} == set(range(1, 11))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"power": 11}, "from 0 to 10"),
        ({"measure": "sim10"}, "sim1"),
        ({"gap_open": -3}, "both"),
        ({"gap_open": -1, "gap_extend": -3}, "`gap_open` <= `gap_extend`"),
    ],
)
def test_bad_settings_are_named(model, options, message):
    with pytest.raises(LexidbError, match=message):
        build_scorer("pam", ScorerOptions(**options), model)


def test_the_threshold_falls_between_the_classes():
    scores, cognate = np.array([0.9, 0.8, 0.4, 0.1]), np.array([True, True, False, False])
    assert best_threshold(scores, cognate) == 0.6


def test_rare_symbols_are_learned_as_common_ones(monkeypatch):
    monkeypatch.setattr(training, "COMMON_SYMBOLS", 2)
    assert training._common([("a", "t", "a", "t"), ("á", "tʰ", "m", "ɱ")])[1] == (
        "a",
        "t",
        "m",
        "m",
    )


def test_too_many_symbols_are_refused():
    with pytest.raises(LexidbError, match="4,001 distinct segments"):
        encode([(str(number),) for number in range(4001)])
