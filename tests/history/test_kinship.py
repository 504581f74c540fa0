"""The test of kinship against real permutations, and families whose truth is known."""

import numpy as np
import pytest
from adaptive.invented import corpus_of

from benchmarks.evolved import evolved_family
from lexidb.history.families import find_families, find_neighbourhoods
from lexidb.history.kinship import POINTS, kinship_p_values, p_values
from lexidb.history.skeletons import BASE, DEPTH, Skeletons


def evolved(families, languages=8, meanings=100):
    return [row[1:] for seed in families for row in evolved_family(seed, languages, meanings)]


def points(one, other):
    agree = sum(one // BASE**n == other // BASE**n for n in range(DEPTH))
    return np.append(0, POINTS)[agree].sum(axis=-1)


@pytest.mark.parametrize("copied", [0, 3, 6])
def test_the_p_value_is_that_of_shuffling_the_meanings(copied):
    random, size = np.random.default_rng(copied), 150
    one, other = random.integers(1, 9, (2, size, DEPTH)) @ BASE ** np.arange(DEPTH)
    other[:copied] = one[:copied]
    meaning = np.tile(np.arange(size), 2)
    found = p_values(Skeletons(2, np.repeat([0, 1], size), meaning, np.append(one, other)))[0, 1]
    shuffled = random.permuted(np.tile(other, (20_000, 1)), axis=1)
    drawn = np.mean(points(one, shuffled) >= points(one, other))
    assert 0.9 * drawn - 0.001 <= found <= 1.7 * drawn + 0.001


def test_unrelated_languages_seem_related_no_more_often_than_chance():
    words = corpus_of(evolved(range(60), languages=1)).words
    p = p_values(Skeletons.of(words))[np.triu_indices(60, 1)]
    assert 0.02 < np.mean(p < 0.05) < 0.06
    assert (kinship_p_values(words) > 0.05).all()


def test_p_values_are_corrected_and_stay_above_zero():
    words = corpus_of(evolved([0], languages=3, meanings=3000)).words
    assert kinship_p_values(words)[0, 1] == pytest.approx(3e-300, abs=0)
    words = corpus_of(evolved([0], languages=5, meanings=12)).words
    plain = p_values(Skeletons.of(words))
    assert kinship_p_values(words) == pytest.approx(np.minimum(10 * plain, 1))


def test_one_word_for_many_meanings_is_one_piece_of_evidence():
    rows = evolved([0, 1], languages=1)
    rows += [
        (name, f"kin {i}", tuple("mama"), None) for name in ("F0-0", "F1-0") for i in range(12)
    ]
    assert kinship_p_values(corpus_of(rows).words)[0, 1] > 0.05


def test_families_are_found_whatever_the_order_of_the_rows():
    rows = evolved(range(5))
    for ordered in (rows, rows[::-1]):
        words = corpus_of(ordered).words
        assert find_families(words).tolist() == [int(name[1]) for name in words.languages]


@pytest.mark.parametrize(
    "rows",
    [
        evolved(range(3), meanings=20),
        evolved(range(3), languages=1),
        evolved([0]) + evolved([1], 2),
    ],
    ids=["few meanings", "isolates", "a small family"],
)
def test_doubt_is_settled_by_joining(rows):
    assert not find_families(corpus_of(rows).words).any()


def test_neighbourhoods_keep_close_relatives_together():
    words = corpus_of(evolved(range(3))).words
    assert find_neighbourhoods(words, 10).tolist() == [int(name[1]) for name in words.languages]
    assert not find_neighbourhoods(words, 24).any()


def test_given_judgements_join_families():
    rows = [(*row[:3], 0 if row[1] == "m0" else row[3]) for row in evolved(range(4))]
    listed = corpus_of(rows)
    assert find_families(listed.words).any()
    assert not find_families(listed.words, listed.judgements).any()
