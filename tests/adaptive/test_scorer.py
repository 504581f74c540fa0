"""The shipped model, bound to lists whose answers are known."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from adaptive.invented import family, lexicon_of, root
from lists import case

from benchmarks.detection import lexicon_in
from benchmarks.evolved import evolved_family
from lexidb.errors import LexidbError
from lexidb.lexicon.arrays import CERTAIN
from lexidb.lexicon.trained import GAP
from lexidb.scorers import adaptive
from lexidb.scorers.adaptive import findings
from lexidb.scorers.adaptive.features import family as families
from lexidb.scorers.protocol import ScorerOptions


@pytest.fixture(scope="module")
def scorer():
    return adaptive.build(ScorerOptions(), None)


def matrices(scorer, listed, known=None, pool=map):
    bound = scorer.bind(listed.segmented, known, pool)
    return [bound.within(group) for group in listed.segmented.by_meaning]


def pairs(scorer, listed, known=None):
    """Each pair's probability, and whether it is cognate."""
    found, gold = [], []
    for group, square in zip(
        listed.segmented.by_meaning, matrices(scorer, listed, known), strict=True
    ):
        above = np.triu_indices(len(group), 1)
        found.append(square[above])
        gold.append(listed.judgements.levels(group)[above] == CERTAIN)
    return np.concatenate(found), np.concatenate(gold)


def accuracy(scorer, listed):
    found, gold = pairs(scorer, listed)
    return np.mean((found > scorer.threshold) == gold)


def assert_same(one, other):
    assert all((a == b).all() for a, b in zip(one, other, strict=True))


@pytest.mark.parametrize("notation", ["phonetic", "spelling"])
@pytest.mark.parametrize(("languages", "meanings"), [(2, 100), (12, 40), (6, 3)])
def test_it_finds_cognates(scorer, notation, languages, meanings):
    lists = [lexicon_of(family(languages, meanings, seed=seed), notation) for seed in range(8)]
    assert np.mean([accuracy(scorer, listed) for listed in lists]) > 0.9


def test_it_invents_hardly_any_between_unrelated_languages(scorer):
    found, _ = pairs(scorer, lexicon_of(family(6, 150, kept=0)))
    assert np.mean(found > scorer.threshold) < 0.01


def test_it_learns_correspondences_that_no_general_model_knows(scorer):
    shift = dict(zip("ptklms", "lmsptk", strict=True))
    listed = lexicon_of(family(2, 250, kept=0.85, shifts=[{}, shift]))
    found, gold = pairs(scorer, listed)
    alone = [
        lexicon_of(family(2, 250, 0.85, shifts=[{}, shift])[i : i + 2]) for i in range(0, 80, 2)
    ]
    without = np.concatenate([pairs(scorer, one)[0] for one in alone])
    assert (1 - found[:40][gold[:40]]).mean() < (1 - without[gold[:40]]).mean() / 3
    learned = scorer.bind(listed.segmented, None, map).learned()
    matrix = {(c.symbol_a, c.symbol_b): c.value for c in learned.cells if not c.language_a}
    assert matrix["t", "m"] == matrix["m", "t"] > 0 > matrix["t", "w"]
    assert ("a", GAP) in matrix


def test_a_language_pair_has_its_own_cells(scorer):
    learned = scorer.bind(lexicon_of(family(8, 120)).segmented, None, map).learned()
    cells = {(c.language_a, c.symbol_a, c.language_b, c.symbol_b) for c in learned.cells}
    assert ("L0", "k", "L1", "x") in cells
    assert ("L0", "k", "L4", "x") not in cells


def test_a_list_too_short_to_learn_from(scorer):
    words = lexicon_in(case(11))
    (square,) = matrices(scorer, words)
    assert (square[0] > scorer.threshold).tolist() == [True, True, False, True]


def test_threads_row_order_and_labels_change_nothing(scorer):
    rows = [*family(12, 120), ("L3", "m0", "kata", 9), ("L3", "m0", "kata", 9)]
    plain = matrices(scorer, lexicon_of(rows))
    with ThreadPoolExecutor(3) as threads:
        assert_same(plain, matrices(scorer, lexicon_of(rows), pool=threads.map))
    backwards = matrices(scorer, lexicon_of([(*row[:3], None) for row in rows[::-1]]))
    backwards = backwards[1:] + backwards[:1]  # The first meaning has the last rows too.
    assert_same(plain[1:], [square[::-1, ::-1] for square in backwards[::-1]][1:])


def test_between_is_symmetric_and_ignores_the_order_of_rows(scorer):
    rows = family(3, 15)
    everyone = np.arange(len(rows))
    found, backwards = (
        scorer.bind(lexicon_of(r).segmented.without_meanings(), None, map).between(
            everyone, everyone
        )
        for r in (rows, rows[::-1])
    )
    assert (found == found.T).all() and (found == backwards[::-1, ::-1]).all()
    same = np.array([[a[1::2] == b[1::2] for b in rows] for a in rows])
    assert found[same].mean() > 0.4 and found[~same].mean() < 0.02


def test_kept_judgements_teach_the_linguists_standard(scorer):
    """This linguist splits off every word that has another last sound."""
    rows = family(8, 120, kept=0.9, shifts=[{}])
    rows = [
        (language, meaning, (*sounds, "n", "a") if i % 3 else sounds, (label, i % 3 > 0))
        for i, (language, meaning, sounds, label) in enumerate(rows)
    ]
    given = lexicon_of([row if i < 320 else (*row[:3], None) for i, row in enumerate(rows)])
    errors = []
    for known in (None, given.judgements):
        found, gold = pairs(scorer, lexicon_of(rows), known)
        errors.append(np.mean(((found > scorer.threshold) != gold)[40 * 28 :]))
    assert errors[1] < errors[0] / 2


def test_how_the_work_is_divided_changes_nothing(scorer, monkeypatch):
    listed = lexicon_of([row[1:] for seed in (0, 1) for row in evolved_family(seed, 12, 90)])
    plain = matrices(scorer, listed)
    monkeypatch.setattr(families, "_MOST_KEPT", 0)
    monkeypatch.setattr(families, "_PAIRS_AT_ONCE", 500)
    monkeypatch.setattr(findings, "_MOST_PAIRS_IN_ONE_TASK", 0)

    def elsewhere(task, items):
        return (sent(sent(task)(sent(item))) for item in items)

    assert_same(plain, matrices(scorer, listed, pool=elsewhere))
    bound = scorer.bind(listed.segmented, None, map)
    for again in (sent(bound), scorer.restore(listed.segmented, None, bound.learning())):
        assert_same(plain, map(again.within, listed.segmented.by_meaning))
        assert again.learned() == bound.learned()
        assert f"{plain[0][1, 2]:.2f}" in again.explain(90, 180).steps[-1]


def sent(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("length", [30, 80, 200])
def test_long_words_are_compared_whole(scorer, length):
    random = np.random.default_rng(0)
    one, other = (sum((root(random) for _ in range(50)), ())[:length] for _ in range(2))
    forms = (one, one, other, one[:24] + other[24:])
    rows = family(4, 40, shifts=[{}]) + [(f"L{i}", "phrase", f, None) for i, f in enumerate(forms)]
    same, unlike, same_start = matrices(scorer, lexicon_of(rows))[-1][0, 1:]
    assert same > 0.9 and unlike < scorer.threshold and same_start <= same
    assert length == 30 or same_start < same


def test_odd_words(scorer):
    forms = ["§", "a" * 90, "a" * 90, "ta+ka_⁵", "⁵", "-", *(chr(0x4E00 + i) for i in range(250))]
    listed = lexicon_of([(f"L{i % 3}", f"m{i // 9}", form, None) for i, form in enumerate(forms)])
    bound = scorer.bind(listed.segmented, None, map)
    assert all(np.isfinite(bound.within(group)).all() for group in listed.segmented.by_meaning)
    assert "§" in bound.unknown_symbols() and "a" not in bound.unknown_symbols()
    assert list(map(len, bound.table().encoded)) == list(map(len, listed.segmented.sounds))
    for a, b in ((1, 3), (3, 1), (3, 200)):
        top, bottom, _ = zip(*bound.explain(a, b).columns, strict=True)
        assert [i for i in top if i is not None] == list(range(len(listed.segmented.sounds[a])))
        assert [j for j in bottom if j is not None] == list(range(len(listed.segmented.sounds[b])))


def test_one_word(scorer):
    bound = scorer.bind(lexicon_of([("L", "m", "ta", None)]).segmented, None, map)
    assert bound.within(np.array([0])).tolist() == [[1.0]]
    assert bound.learned() is None


def test_training_on_one_small_list():
    small = [lexicon_of(family(5, 40))]
    model = adaptive.train(small, map)
    with ThreadPoolExecutor(2) as threads:
        assert adaptive.train(small, threads.map) == model
    assert model.trained_on == {"invented": ["L0", "L1", "L2", "L3", "L4"]}
    trained = adaptive.build(ScorerOptions(), model)
    for notation in ("phonetic", "spelling"):
        assert accuracy(trained, lexicon_of(family(9, 50, seed=1), notation)) > 0.9


@pytest.mark.parametrize("rows", [family(2, 5), [(*row[:3], None) for row in family()]])
def test_training_needs_judgements(rows):
    with pytest.raises(LexidbError, match="at least 20 pairs"):
        adaptive.train([lexicon_of(rows)], map)


def test_what_a_run_learned_is_no_general_model(scorer):
    learned = scorer.bind(lexicon_of(family()).segmented, None, map).learned()
    with pytest.raises(LexidbError, match="kind='adaptive'"):
        adaptive.build(ScorerOptions(), learned)
