import pickle
from functools import cache

import numpy as np
import plain_alignment as plain
import pytest
from word_lists import SAMPLE, bound, made_up, sets_of

from lexidb.scorers import KINDS, module
from lexidb.scorers.aline.features import differences
from lexidb.scorers.paths import END, FIRST, MATCH, SECOND, expected_counts, path_scores

SOME = np.arange(0, 600, 23)


@cache
def trained(kind):
    return module(kind).train([SAMPLE], map) if KINDS[kind].model == "trained" else None


def words_of(*forms):
    return made_up([(f"L{i}", "meaning", form) for i, form in enumerate(forms)]).segmented


@pytest.mark.parametrize("kind", KINDS)
def test_every_scorer_keeps_the_protocol(kind):
    scorer = bound(kind, trained(kind))
    scores = scorer.between(SOME, SOME)
    assert np.isfinite(scores).all()
    assert (scores == scores.T).all()
    assert (pickle.loads(pickle.dumps(scorer)).between(SOME[:3], SOME) == scores[:3]).all()
    night = SAMPLE.segmented.by_meaning[SAMPLE.segmented.meanings.index("night")]
    english, german, *_, finnish = range(10)
    assert scorer.within(night)[english, german] > scorer.within(night)[english, finnish]
    assert list(map(len, scorer.table().encoded)) == list(map(len, SAMPLE.segmented.sounds))
    assert scorer.explain(night[0], night[1]).steps


@pytest.mark.parametrize("kind", [kind for kind in KINDS if KINDS[kind].model == "trained"])
def test_signs_that_no_model_has_seen_match_themselves(kind):
    scores = bound(kind, trained(kind), words_of("水火t", "水火t", "山川t")).within(np.arange(3))
    assert np.isfinite(scores).all()
    assert scores[0, 1] > scores[0, 2]


@pytest.mark.parametrize("kind", ["llw", "dbn", "cordi"])
@pytest.mark.parametrize("forms", [("a", "a"), ("t", "t"), ("ta", "do")])
def test_one_pair_is_enough_to_train_on(kind, forms):
    gold = sets_of([0, 1])
    lexicon = made_up([("A", "m", forms[0]), ("B", "m", forms[1])], gold)
    model = module(kind).train([lexicon], map)
    score = bound(kind, model, lexicon.segmented).within(np.arange(2))[0, 1]
    assert score > model.parameters["threshold"]
    assert np.isfinite(bound(kind, model).within(SOME)).all()


def test_lcsr_and_nedit_by_their_definitions():
    assert bound("lcsr", words=words_of("cuore", "coeur")).within(np.arange(2))[0, 1] == 0.6
    sounds = [SAMPLE.segmented.sounds[word] for word in SOME]
    longer = lambda a, b: max(len(a), len(b))  # noqa: E731
    expected = [
        [(longer(a, b) - plain.edit_distance(a, b)) / longer(a, b) for b in sounds] for a in sounds
    ]
    assert bound("nedit").within(SOME).tolist() == expected


def every_path(x, y, tables, state=MATCH, table=0):
    """Each way through the pair HMM, as its moves and its emissions. The gap is symbol 3."""
    if not (x or y):
        yield [(state, END)], []
    for to, i, j in ((MATCH, 1, 1), (FIRST, 1, 0), (SECOND, 0, 1)):
        if i <= len(x) and j <= len(y):
            following = min(x[0] + 1, tables - 1) if i else table
            for moves, emits in every_path(x[i:], y[j:], tables, to, following):
                yield [(state, to), *moves], [(table, x[0] if i else 3, y[0] if j else 3), *emits]


@pytest.mark.parametrize("tables", [1, 3])
@pytest.mark.parametrize("seed", range(6))
def test_the_pair_hmm_equals_a_sum_over_every_path(seed, tables):
    random = np.random.default_rng(seed)
    moves, emits = np.log(random.random((3, 4))), np.log(random.random((tables, 4, 4)))
    x, y = (random.integers(0, 3, random.integers(1, 5)).tolist() for _ in range(2))
    pair = (np.array(x + y), np.array([0, len(x), len(x + y)]), np.array([[0, 1]]))
    paths = list(every_path(x, y, tables))
    chances = np.exp([sum(moves[m] for m in ms) + sum(emits[e] for e in es) for ms, es in paths])
    assert np.exp(path_scores(*pair, moves, emits, True)) == pytest.approx(chances.max())
    assert np.exp(path_scores(*pair, moves, emits, False)) == pytest.approx(chances.sum())
    expected = np.zeros((3, 4)), np.zeros(emits.shape)
    for path, chance in zip(paths, chances, strict=True):
        for counts, steps in zip(expected, path, strict=True):
            np.add.at(counts, tuple(zip(*steps, strict=True)), 2 * chance / chances.sum())
    for found, counts in zip(
        expected_counts(*pair, np.array([2]), moves, emits), expected, strict=True
    ):
        assert found == pytest.approx(counts)


def test_the_forward_score_is_at_least_viterbis():
    forward, viterbi = (
        bound("hmm", trained("hmm"), measure=m).within(SOME) for m in ("forward", "viterbi")
    )
    assert (forward >= viterbi).all()
    assert (forward > viterbi).any()


def test_aline_weighs_features_by_their_salience():
    delta, vowel = differences(["p", "b", "t", "f", "m", "i", "u", "iː"])
    assert delta[0, :5] == pytest.approx([0, 10, 40 * 0.15, 40 * 0.05 + 50 * 0.2, 10 + 10])
    assert delta[5, 6:].tolist() == [5 + 5, 1]
    assert vowel.tolist() == [0] * 5 + [1] * 3


def test_aline_equals_its_recursive_definition():
    scorer = bound("aline")
    table = scorer.table()
    delta, v = differences(table.symbols)

    @cache
    def ending(x, y):
        """The best alignment that ends where both words do."""
        if not (x and y):
            return 0
        p, q = x[-1], y[-1]
        options = [0, ending(x[:-1], y) - 10, ending(x, y[:-1]) - 10]
        options.append(ending(x[:-1], y[:-1]) + 35 - delta[p, q] - 10 * (v[p] + v[q]))
        for one, two in ((x, y), (y, x)):
            if len(two) > 1:
                cost = delta[one[-1], two[-2:]].sum() + 10 * (v[one[-1]] + v[list(two[-2:])].max())
                options.append(ending(one[:-1], two[:-2]) + 45 - cost)
        return max(options)

    def best(x, y):
        return max(ending(x[:i], y[:j]) for i in range(len(x) + 1) for j in range(len(y) + 1))

    words = [tuple(table.encoded[word]) for word in SOME[:12]]
    expected = [[2 * best(x, y) / (best(x, x) + best(y, y)) for y in words] for x in words]
    assert scorer.within(SOME[:12]) == pytest.approx(np.array(expected))
