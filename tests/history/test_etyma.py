"""The parts of the search for etyma, against plain references."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from word_lists import made_up, sets_of

from lexidb.evaluate.etyma import etymon_metrics
from lexidb.history.etyma import has_free_glosses
from lexidb.history.etyma.concepts import near_concepts
from lexidb.history.etyma.odds import CognateOdds
from lexidb.history.etyma.roots import Roots
from lexidb.history.etyma.terms import Terms
from lexidb.lexicon.arrays import Words
from lexidb.lexicon.senses import senses_of


@pytest.mark.parametrize(
    ("gloss", "senses"),
    [
        ("house; family (extended)", ["house", "family"]),
        ("arm, hand", ["arm", "hand"]),
        ("to cut (wood, not meat)/chop", ["to cut", "chop"]),
        ("房子，家", ["房子", "家"]),
        ("(?)", []),
    ],
)
def test_a_gloss_is_split_into_senses(gloss, senses):
    assert senses_of(gloss) == senses


def test_concepts_that_languages_often_join_are_near():
    tree, wood, moon = "906", "1803", "1313"
    near = dict(near_concepts([tree, wood, moon, "no concept"])[tree])
    assert near[wood] > 0.7 > near.get(moon, 0)


def random_words(chance, count):
    forms = [tuple(chance.choices("ptkaiu", k=chance.randint(1, 4))) for _ in range(count)]
    return Words(["A", "B"], ["x"], np.arange(count) % 2, np.zeros(count, int), forms, "phonetic")


def plain_likeness(roots, a, b):
    """The best of all alignments of all stretches that begin and end with two sounds."""
    own = roots.sounds

    def column(x, y):
        return roots.scores[own.code[x], own.code[y]] + own.surprise[x] + own.surprise[y]

    @cache
    def onward(x, y):
        """The two sounds before these were the last to be aligned."""
        best = -own.after[x - 1] - own.after[y - 1]
        for i, j in product(range(x, own.start[a + 1]), range(y, own.start[b + 1])):
            lost = sum(roots.gaps[own.code[x:i], own.language[b]])
            lost += sum(roots.gaps[own.code[y:j], own.language[a]])
            best = max(best, lost + column(i, j) + onward(i + 1, j + 1))
        return best

    starts = product(range(*own.start[a : a + 2]), range(*own.start[b : b + 2]))
    return max(
        column(x, y) + onward(x + 1, y + 1) - own.before[x] - own.before[y] for x, y in starts
    )


@pytest.mark.parametrize("whole", [False, True])
def test_the_likeness_of_roots_is_that_of_their_best_alignment(whole):
    a, b = np.array(list(combinations(range(24), 2))).T
    roots = Roots.of(random_words(random.Random(whole), 24), whole)
    roots = roots.taught(a[::9], b[::9], np.ones(len(a[::9])))
    plain = [plain_likeness(roots, *pair) for pair in zip(a, b, strict=True)]
    assert roots.likeness(a, b) == pytest.approx(plain, abs=1e-4)
    own, (pair, x, y) = roots.sounds, roots.columns(a, b)
    for at, expected in enumerate(plain):
        columns = list(zip(x[pair == at], y[pair == at], strict=True))
        total = -own.before[list(columns[0])].sum() - own.after[list(columns[-1])].sum()
        for i, j in columns:
            if min(i, j) < 0:
                total += roots.gaps[own.code[max(i, j)], own.language[(a if i < 0 else b)[at]]]
            else:
                total += roots.scores[own.code[i], own.code[j]] + own.surprise[[i, j]].sum()
        assert total == pytest.approx(expected, abs=1e-4)


def test_neighbours_are_the_rows_with_the_greatest_cosines():
    chance = np.random.default_rng(0)
    dense = chance.random((60, 25)) * (chance.random((60, 25)) < 0.15)
    row, term = np.nonzero(dense)
    terms = Terms.of_cells(60, row, term, dense[row, term], [""] * 25)
    dense /= np.linalg.norm(dense, axis=1, keepdims=True).clip(1e-9)
    cosines = dense @ dense.T
    assert terms.nearness(*np.indices((60, 60)).reshape(2, -1)) == pytest.approx(cosines.ravel())
    np.fill_diagonal(cosines, 0)
    a, b = terms.neighbours(5)
    for own, values in enumerate(cosines):
        best = np.sort(values[values > 0])[-5:]
        assert np.sort(values[b[a == own]]) == pytest.approx(best)


@pytest.mark.parametrize("share", [0.05, 0.6])
def test_how_common_cognates_are_is_estimated_without_labels(share):
    chance = np.random.default_rng(1)
    nearness = np.repeat([0.0, 1.0], [200_000, 20_000])
    is_cognate = chance.random(len(nearness)) < share * nearness
    likeness = chance.normal(np.where(is_cognate, 3.0, -3.0), 2.5)
    odds = CognateOdds().fitted(likeness, nearness).of(likeness, nearness)[nearness == 1]
    assert np.mean(1 / (1 + np.exp(-odds))) == pytest.approx(share, abs=0.05 * share + 0.02)


def test_a_word_list_with_gaps_is_no_dictionary():
    def words(meanings, gloss="{}"):
        language = np.repeat(np.arange(len(meanings)), len(meanings[0]))
        names = [gloss.format(n, n % 50) for n in range(np.max(meanings) + 1)]
        forms = [("a",)] * len(language)
        return Words(names[: len(meanings)], names, language, np.ravel(meanings), forms, "phonetic")

    chance = random.Random(0)
    assert not has_free_glosses(words([chance.sample(range(200), 120) for _ in range(6)]))
    patchy = [[*range(50), *range(n, n + 50)] for n in (50, 100, 150)]
    assert not has_free_glosses(words(patchy)) and has_free_glosses(words(patchy, "{}, a{}"))
    assert has_free_glosses(words([chance.sample(range(5000), 1000) for _ in range(3)]))


def test_the_metrics_of_etyma_equal_a_plain_count():
    chance, words = random.Random(0), range(40)
    meaning, ours, theirs = ([chance.randrange(n) for _ in words] for n in (4, 7, 6))
    rows = [(f"L{word}", f"M{meaning[word]}", "pa") for word in words]
    gold = made_up(rows, sets_of(*([x for x in words if theirs[x] == n] for n in range(6))))
    given = np.zeros(40, bool)
    metrics = etymon_metrics(gold.judgements, np.array(meaning), np.array(ours), given)
    found = {own.name: own.value for own in metrics}
    both = Counter(zip(ours, theirs, strict=True))
    for name, side in (("precision", ours), ("recall", theirs)):
        shares = [both[ours[x], theirs[x]] / side.count(side[x]) for x in words]
        assert found[f"etymon_bcubed_{name}"] == pytest.approx(np.mean(shares))
        pairs = [
            (x, y)
            for x, y in combinations(words, 2)
            if meaning[x] != meaning[y] and side[x] == side[y]
        ]
        right = [ours[x] == ours[y] and theirs[x] == theirs[y] for x, y in pairs]
        assert found[f"pair_across_{name}"] == pytest.approx(np.mean(right))
