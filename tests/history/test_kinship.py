"""The tests of kinship against real permutations, and families whose truth is known."""

import numpy as np
import pytest
from adaptive.invented import lexicon_of

from benchmarks.evolved import evolved_family
from benchmarks.mixtures import with_synonyms
from lexidb.history.kinship.division import divide, find_neighbourhoods
from lexidb.history.kinship.families import find_kinship
from lexidb.history.kinship.groups import POINTS as GROUP_POINTS
from lexidb.history.kinship.joining import Joiner
from lexidb.history.kinship.pairs import POINTS, PairTests
from lexidb.history.skeletons import BASE, DEPTH, Skeletons
from lexidb.partition.result import members, numbered


def evolved(families, languages=8, meanings=100):
    return [row[1:] for seed in families for row in evolved_family(seed, languages, meanings)]


def true_families(words):
    return numbered(np.array([int(name[1]) for name in words.languages])).tolist()


def p_values(skeletons, **options):
    return PairTests.of(skeletons, 1.0, **options).square()


def kinship_p_values(words):
    return PairTests.of(Skeletons.of(words)).corrected().square()


def points(one, other, worth=POINTS):
    agree = sum(one // BASE**n == other // BASE**n for n in range(DEPTH))
    return np.append(0, worth)[agree].sum(axis=-1)


@pytest.mark.parametrize("copied", [0, 3, 6])
def test_the_p_value_is_that_of_shuffling_the_meanings(copied):
    random, size = np.random.default_rng(copied), 150
    one, other = random.integers(1, 9, (2, size, DEPTH)) @ BASE ** np.arange(DEPTH)
    other[:copied] = one[:copied]
    meaning = np.tile(np.arange(size), 2)
    skeletons = Skeletons(2, np.repeat([0, 1], size), meaning, np.append(one, other))
    found = p_values(skeletons, lookalikes=0)[0, 1]
    assert p_values(skeletons)[0, 1] > found
    shuffled = random.permuted(np.tile(other, (20_000, 1)), axis=1)
    drawn = np.mean(points(one, shuffled) >= points(one, other))
    assert 0.9 * drawn - 0.001 <= found <= 1.7 * drawn + 0.001


@pytest.mark.parametrize("copied", [0, 3, 6])
def test_the_p_value_of_two_groups_is_that_of_shuffling_one_groups_meanings(copied):
    random, size = np.random.default_rng(copied), 120
    roots, coined = (
        random.integers(1, 9, (*shape, size, DEPTH)) @ BASE ** np.arange(DEPTH)
        for shape in ((2, 1), (2, 4))
    )
    roots[1, :, :copied] = roots[0, :, :copied]
    one, other = words = np.where(random.random(coined.shape) < 0.7, roots, coined)
    places = np.repeat(np.arange(8), size), np.tile(np.arange(size), 8)
    found = Joiner(Skeletons(8, *places, words.ravel())).resemblance((0, 1, 2, 3), (4, 5, 6, 7))
    pairs = one.T[:, None, :, None, None], other.T[None, :, None, :, None]
    mean = points(*pairs, GROUP_POINTS).mean(axis=(2, 3))
    drawn = mean[np.arange(size), random.permuted(np.tile(np.arange(size), (20_000, 1)), axis=1)]
    totals = drawn.sum(axis=1)
    assert found.expected + found.excess.sum() == pytest.approx(mean.trace())
    assert (found.expected, found.deviation) == pytest.approx((totals.mean(), totals.std()), 0.02)
    assert found.p_value(0) == pytest.approx(np.mean(totals >= mean.trace()), rel=0.3, abs=0.001)


def kinship(rows, said=None, basic=()):
    """The families as sets of names, and all that was found."""
    words = lexicon_of(rows).segmented
    count, said = len(words.languages), [(said or (lambda _: ""))(x) for x in words.languages]
    nobody = np.zeros((count, count), np.bool_)
    found = find_kinship(words, said, np.isin(words.meanings, basic), nobody, nobody[0])
    return {frozenset(words.languages[i] for i in own) for own in members(found.family)}, found


def by_seed(rows):
    names = {row[0] for row in rows}
    return {frozenset(x for x in names if x.split("-")[0] == own.split("-")[0]) for own in names}


def lent(rows, donor, borrowers, meanings):
    theirs = {row[1]: row[2] for row in rows if row[0] == donor and row[1] in meanings}
    return [
        (language, meaning, theirs.get(meaning, word) if language in borrowers else word, label)
        for language, meaning, word, label in rows
    ]


@pytest.mark.parametrize("languages", [1, 4])
def test_unrelated_families_are_seldom_joined_and_related_languages_always(languages):
    draws = [evolved(range(5 * draw, 5 * draw + 5), languages) for draw in range(40)]
    assert sum(kinship(rows)[0] != by_seed(rows) for rows in draws) <= 1


def test_groups_are_related_though_no_pair_of_their_languages_shows_it():
    """The meanings are a grid. One branch keeps its rows and the other its columns, so that each
    two languages of different branches share four words of their ancestor.
    """
    ancestor, rows = [row[2] for row in evolved([2], 1, 196)], []
    for language, meaning, word, _ in evolved([0, 1], 14, 196):
        line = divmod(number := int(meaning[1:]), 14)[int(language[1])]
        is_kept = (line - int(language[3:])) % 14 < 2
        rows.append((language, meaning, ancestor[number] if is_kept else word, None))
    assert kinship_p_values(lexicon_of(rows).segmented)[:14, 14:].min() > 0.05
    families, found = kinship(rows)
    assert len(families) == 1 and 0 < found.p_value.max() < 0.05


def test_one_pair_that_is_alike_through_loans_does_not_join_two_families():
    rows = lent(evolved([0, 1], 12, 150), "F0-0", ["F1-0"], [f"m{i}" for i in range(14)])
    assert kinship_p_values(lexicon_of(rows).segmented)[0, 12] < 0.001
    assert kinship(rows)[0] == by_seed(rows)


def test_branches_that_are_named_as_families_are_joined_and_other_families_are_not():
    rows = evolved([0, 1], 12)
    families, found = kinship(rows, lambda name: f"{name[:2]} {int(name[3:]) % 3}")
    assert families == by_seed(rows) and not found.in_contact
    assert sorted(found.names) == ["F0 0 + F0 1 + F0 2", "F1 0 + F1 1 + F1 2"]


def test_named_families_stay_apart_if_their_shared_words_avoid_the_basic_meanings():
    names = [f"m{i}" for i in range(150)]
    rows = lent(evolved([0, 1], 6, 150), "F0-0", [f"F1-{i}" for i in range(6)], names[:30])
    assert len(kinship(rows, basic=names[60:])[0]) == 1
    families, found = kinship(rows, lambda name: name[:2], basic=names[60:])
    assert families == by_seed(rows) and found.in_contact == [(0, 1)] and found.unrelated[0, 1]
    assert len(kinship(rows, lambda name: name[:2], basic=names[:60])[0]) == 1


def test_in_a_long_list_loans_of_other_than_basic_words_show_no_kinship():
    names = [f"m{i}" for i in range(500)]
    rows = lent(evolved([0, 1], 2, 500), "F0-0", ["F1-0", "F1-1"], names[:100])
    assert kinship(rows, basic=names[400:])[0] == by_seed(rows)
    assert len(kinship(rows, basic=names[:500:5])[0]) == 1


def test_one_name_for_unrelated_families_does_not_join_them():
    rows = evolved([0, 1], 6)
    families, found = kinship(rows, lambda _: "Nostratic")
    assert families == by_seed(rows) and not found.unrelated.any()


def test_unrelated_languages_seem_related_no_more_often_than_chance():
    words = lexicon_of(evolved(range(60), languages=1)).segmented
    p = p_values(Skeletons.of(words), lookalikes=0)[np.triu_indices(60, 1)]
    assert 0.02 < np.mean(p < 0.05) < 0.06
    assert (kinship_p_values(words) > 0.05).all()


def test_p_values_are_corrected_and_stay_above_zero():
    words = lexicon_of(evolved([0], languages=3, meanings=3000)).segmented
    assert kinship_p_values(words)[0, 1] == pytest.approx(3e-300, abs=0)
    words = lexicon_of(evolved([0], languages=5, meanings=12)).segmented
    plain = p_values(Skeletons.of(words))
    assert kinship_p_values(words) == pytest.approx(np.minimum(10 * plain, 1))


def test_one_word_for_many_meanings_is_one_piece_of_evidence():
    rows = evolved([0, 1], languages=1)
    rows += [
        (name, f"kin {i}", tuple("mama"), None) for name in ("F0-0", "F1-0") for i in range(12)
    ]
    assert kinship_p_values(lexicon_of(rows).segmented)[0, 1] > 0.05


def test_families_are_found_whatever_the_order_of_the_rows():
    rows = evolved(range(5))
    for ordered in (rows, rows[::-1]):
        words = lexicon_of(ordered).segmented
        assert numbered(divide(words)).tolist() == true_families(words)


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
    assert not divide(lexicon_of(rows).segmented).any()


def test_synonyms_neither_part_two_branches_nor_join_two_families():
    branch, other, unrelated = (list(evolved_family(seed, 8, 100)) for seed in range(3))
    kin = [
        x._replace(segments=y.segments) if int(y.meaning[1:]) < 15 else x
        for x, y in zip(other, branch, strict=True)
    ]
    for second, groups in ((kin, 1), (unrelated, 2)):
        rows = [row[1:] for row in with_synonyms(branch + second, 6)]
        assert divide(lexicon_of(rows).segmented).max() + 1 == groups


def test_neighbourhoods_keep_close_relatives_together():
    words = lexicon_of(evolved(range(3))).segmented
    assert numbered(find_neighbourhoods(words, 10)).tolist() == true_families(words)
    assert not find_neighbourhoods(words, 24).any()


def test_given_judgements_join_families():
    rows = [(*row[:3], 0 if row[1] == "m0" else row[3]) for row in evolved(range(4))]
    listed = lexicon_of(rows)
    assert divide(listed.segmented).any()
    assert not divide(listed.segmented, listed.judgements).any()
