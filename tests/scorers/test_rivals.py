"""LLW, the DBN and ALINE with correspondences, against plain references; ALINE against NLTK's."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest
from word_lists import SAMPLE, bound, made_up, sets_of

from lexidb.errors import LexidbError
from lexidb.scorers import cordi, dbn, llw
from lexidb.scorers.aline.features import differences

SOME = [i for i in range(0, 600, 31) if "".join(SAMPLE.segmented.sounds[i]).isascii()]
FORMS = ["".join(SAMPLE.segmented.sounds[i]) for i in SOME]


def two_languages(pairs):
    """Each pair is a meaning, and is judged cognate."""
    rows = [("AB"[side], str(n), pair[side]) for n, pair in enumerate(pairs) for side in (0, 1)]
    return made_up(rows, sets_of(*([2 * n, 2 * n + 1] for n in range(len(pairs)))))


def scores_of(kind, model, pairs):
    words = two_languages(pairs).segmented
    scorer = bound(kind, model, words)
    return [scorer.within(meaning)[0, 1] for meaning in words.by_meaning]


def invented(count, seed=0):
    random = np.random.default_rng(seed)
    return [
        "".join(random.choice(list(sounds)) for sounds in ("tkpmsl", "aiu") * 3)
        for _ in range(count)
    ]


def test_llw_equals_edit_distance_with_its_three_costs():
    model = llw.train([SAMPLE], map)
    cost = {pair: -score for pair, score in model.matrix().items()}
    assert {value for (a, b), value in cost.items() if a != b} == {0.5, 0.75, 1}
    assert {value for (a, b), value in cost.items() if a == b} == {0}

    @cache
    def distance(x, y):
        steps = [(x[:i], y[:j]) for i, j in ((1, 1), (1, 0), (0, 1)) if i <= len(x) and j <= len(y)]
        return min(
            (cost[a or "-", b or "-"] + distance(x[len(a) :], y[len(b) :]) for a, b in steps),
            default=0,
        )

    expected = [[1 - distance(x, y) / max(len(x), len(y)) for y in FORMS] for x in FORMS]
    assert bound("llw", model).within(np.array(SOME)) == pytest.approx(np.array(expected))


def test_llw_makes_a_regular_change_cheap():
    model = llw.train([two_languages([(w, w.replace("t", "d")) for w in invented(60)])], map)
    assert (model.matrix()["t", "d"], model.matrix()["k", "d"]) == (-0.5, -1)


def test_the_dbn_equals_the_mean_of_its_two_directions():
    model = dbn.train([SAMPLE], map)
    number = {symbol: i for i, symbol in enumerate(model.parameters["alphabet"])} | {"": -1}
    edits = dbn.edit_probabilities(dbn.stored_counts(model))
    inserting = edits[:, -1, :-1].sum(axis=1, keepdims=True)
    assert edits[:, :-1].sum(axis=2) + inserting == pytest.approx(1)

    @cache
    def chance(x, y, before=""):
        table = edits[min(number[before] + 1, len(edits) - 1)]
        steps = [(x[:i], y[:j]) for i, j in ((1, 1), (1, 0), (0, 1)) if i <= len(x) and j <= len(y)]
        return (not steps) + sum(
            table[number[a], number[b]] * chance(x[len(a) :], y[len(b) :], a or before)
            for a, b in steps
        )

    def score(x, y):
        bonus = model.parameters["bonus"] * max(len(x), len(y))
        return 5 * np.log10(chance(x, y) * chance(y, x)) + bonus

    expected = np.array([[score(x, y) for y in FORMS] for x in FORMS])
    assert bound("dbn", model).within(np.array(SOME)) == pytest.approx(expected, abs=1e-5)


def test_the_dbn_learns_where_a_change_happens():
    model = dbn.train([two_languages([(w, w.replace("it", "is")) for w in invented(300)])], map)
    pairs = [("kita", "kisa"), ("kita", "kita"), ("kuta", "kusa"), ("kuta", "kuta")]
    after_i, unchanged_i, after_u, unchanged_u = scores_of("dbn", model, pairs)
    assert after_i - unchanged_i > after_u - unchanged_u + 10


def test_the_dbn_bounds_its_tables_for_many_unknown_signs(monkeypatch):
    monkeypatch.setattr(dbn, "MOST_CELLS", 1000)
    signs = [chr(0x25A0 + n) for n in range(20)]
    pairs = [(sign + "a", sign + "a") for sign in signs] + [(signs[0] + "a", signs[1] + "a")]
    *same, different = scores_of("dbn", dbn.train([SAMPLE], map), pairs)
    assert min(same) > different


def test_cordi_prefers_a_recurring_correspondence_to_a_closer_sound():
    model = cordi.train([SAMPLE], map)
    model = replace(model, parameters=model.parameters | {"weight": 0.3})
    pairs = [("kaka", "haha"), ("kaka", "gaga")]
    pairs += [(word, word.replace("k", "h")) for word in invented(60)]
    regular, closer = scores_of("aline", None, pairs)[:2]
    assert regular < closer
    regular, closer = scores_of("cordi", model, pairs)[:2]
    assert regular > closer


def test_without_meanings_cordi_takes_the_correspondences_of_its_model():
    model = cordi.train([two_languages([(w, w.replace("t", "d")) for w in invented(60)])], map)
    words = two_languages([("ta", "da"), ("ta", "ka")]).segmented.without_meanings()
    found = bound("cordi", model, words).regularity(np.array([0]), np.array([1, 3]))
    assert found.tolist() == [[model.matrix()["t", "d"], 0]]
    assert found[0, 0] > 1


def test_cordi_refuses_more_consonants_than_its_table_holds():
    words = made_up((f"L{n}", "m", "bcdfghklmnpqrstvwxzj") for n in range(201)).segmented
    with pytest.raises(LexidbError, match="fewer `languages`"):
        bound("cordi", cordi.train([SAMPLE], map), words)


def test_alines_consonants_differ_as_in_nltk(monkeypatch):
    peer = pytest.importorskip("nltk.metrics.aline")
    # NLTK departs from the published values in these.
    monkeypatch.setattr(peer, "salience", peer.salience | {"voice": 10, "nasal": 10})
    manners = {"fricative": 0.8, "trill": 0.6}
    monkeypatch.setattr(peer, "similarity_matrix", peer.similarity_matrix | manners)
    sounds = "bcdfghjklmnprstvwxzðŋɟɲʃʒθ"
    expected = np.array([[peer.delta(p, q) for q in sounds] for p in sounds])
    assert differences(sounds)[0] == pytest.approx(expected)


def test_aline_aligns_as_nltk_does_with_the_same_features(monkeypatch):
    peer = pytest.importorskip("nltk.metrics.aline")
    sounds = sorted(set("".join(FORMS)))
    delta, vowel = (np.round(table * 4) / 4 for table in differences(sounds))
    monkeypatch.setattr(peer, "delta", lambda p, q: delta[sounds.index(p), sounds.index(q)])
    monkeypatch.setattr(peer, "V", lambda p: 10 * vowel[sounds.index(p)])

    def column(p, q):
        if "-" in (p, q):
            return peer.C_skip
        one, other = sorted((p, q), key=len)
        return (peer.sigma_exp if len(other) == 2 else peer.sigma_sub)(one, other)

    best = {(x, y): sum(column(*c) for c in peer.align(x, y)[0]) for x, y in product(FORMS, FORMS)}
    expected = [[2 * best[x, y] / (best[x, x] + best[y, y]) for y in FORMS] for x in FORMS]
    assert bound("aline").within(np.array(SOME)) == pytest.approx(np.array(expected))
