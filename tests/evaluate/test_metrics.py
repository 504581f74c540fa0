from fractions import Fraction
from itertools import combinations
from statistics import mean

import numpy as np
import pytest
from word_lists import made_up, sets_of

from lexidb.evaluate import ranking, scoreboard
from lexidb.evaluate.answers import Answers
from lexidb.evaluate.confidence import likeness, support
from lexidb.evaluate.distances import language_distances, pairs_in_sets
from lexidb.evaluate.leakage import seen_in_training
from lexidb.partition.connected import connected


def metrics(lexicon, labels=None, scores=None, given=None):
    board = scoreboard.Scoreboard(lexicon.segmented)
    for words in lexicon.segmented.by_meaning:
        answers = Answers.of(lexicon.judgements, words, given)
        if labels is not None:
            board.add_sets(answers, np.array(labels)[words])
        if scores is not None:
            board.add_scores(answers, scores[np.ix_(words, words)])
    return {
        (m.name, m.language_a, m.language_b) if m.language_a else m.name: m.value
        for m in board.metrics()
    }


def gold_of(labels):
    """0 is unjudged."""
    return sets_of(*(np.flatnonzero(np.equal(labels, label)) for label in set(labels) - {0}))


def one_meaning(gold, size, links=()):
    return made_up([(f"L{i}", "m", "a") for i in range(size)], gold, links)


def plain_eleven_points(cognate):
    points = [
        (Fraction(sum(cognate[:n]), sum(cognate)), sum(cognate[:n]) / n)
        for n in range(1, len(cognate) + 1)
    ]
    return mean(max(p for r, p in points if r >= Fraction(level, 10)) for level in range(11))


@pytest.mark.parametrize("in_memory", [10**6, 25])
@pytest.mark.parametrize("seed", range(4))
def test_metrics_equal_their_definitions(seed, in_memory, monkeypatch):
    monkeypatch.setattr(ranking, "PAIRS_IN_MEMORY", in_memory)
    random = np.random.default_rng(seed)
    rows = [
        (random.choice(list("CAB")), f"m{i % 12}", f"{random.integers(900)}x{i}") for i in range(90)
    ]
    gold, labels = random.integers(0, 4, 90).tolist(), random.integers(0, 3, 90).tolist()
    scores = np.triu(random.integers(0, 3, (90, 90)) / 2)
    scores = np.maximum(scores, scores.T)
    found = metrics(made_up(rows, gold_of(gold)), labels, scores)

    judged = [i for i in range(90) if gold[i]]
    ours, theirs = (
        [frozenset(j for j in judged if (rows[j][1], by[j]) == (rows[i][1], by[i])) for i in judged]
        for by in (labels, gold)
    )
    both = list(zip(ours, theirs, strict=True))
    assert found["bcubed_precision"] == pytest.approx(mean(len(a & b) / len(a) for a, b in both))
    assert found["bcubed_recall"] == pytest.approx(mean(len(a & b) / len(b) for a, b in both))
    sets = [{s for s in side if len(s) > 1} for side in (ours, theirs)]
    pairs = [{pair for s in side for pair in combinations(sorted(s), 2)} for side in sets]
    for name, (proposed, true) in (("set", sets), ("pair", pairs)):
        assert found[f"{name}_precision"] == len(proposed & true) / len(proposed)
        assert found[f"{name}_recall"] == len(proposed & true) / len(true)
    for a, b in combinations("ABC", 2):
        ranked = sorted(
            (-scores[i, j], rows[i][2], rows[j][2], gold[i] == gold[j])
            for i in judged
            for j in judged
            if (rows[i][0], rows[j][0], rows[i][1]) == (a, b, rows[j][1])
        )
        expected = plain_eleven_points([pair[-1] for pair in ranked])
        assert found["precision_11pt", a, b] == pytest.approx(expected)
    each = [found["precision_11pt", *pair] for pair in combinations("ABC", 2)]
    assert found["precision_11pt"] == pytest.approx(mean(each))


def test_links_are_not_closed_transitively_and_doubt_is_not_cognacy():
    gold = sets_of([0], [1], [2], [3])
    links = [(0, 1, False), (1, 2, False), (2, 3, True)]
    found = metrics(one_meaning(gold, 4, links), [0, 0, 0, 1])
    assert (found["pair_precision"], found["pair_recall"], found["set_f"]) == (2 / 3, 1, 1)
    assert found["bcubed_precision"] == pytest.approx((2 / 3 + 1 + 2 / 3 + 1) / 4)


def test_given_judgements_are_not_counted():
    lexicon = one_meaning(gold_of([1, 1, 1, 2, 2]), 5)
    found = metrics(lexicon, [0, 0, 1, 2, 2], given=np.array([True, True, False, True, True]))
    assert (found["pair_recall"], found["set_recall"], found["bcubed_recall"]) == (0, 0, 1 / 3)
    assert metrics(lexicon, [0, 0, 0, 1, 1], given=np.ones(5, bool)) == {}


def test_many_languages_get_no_rows_for_each_pair(monkeypatch):
    monkeypatch.setattr(scoreboard, "MAX_LANGUAGES_IN_DETAIL", 2)
    found = metrics(one_meaning(gold_of([1, 1, 2]), 3), [0, 0, 1], np.ones((3, 3)))
    assert found["precision_11pt"] == found["pair_f"] == 1
    assert all(isinstance(key, str) for key in found)


def test_support_is_the_weaker_of_belonging_and_not_belonging_elsewhere():
    scores = np.array([[1, 0.9, 0.2], [0.9, 1, 0.4], [0.2, 0.4, 1]])
    labels = np.array([0, 0, 1])
    found = support(likeness(scores, 0.5), labels[:, None] == labels, labels)
    assert found.tolist() == [0.8, 0.6, 0.7]


def test_distances_count_a_meaning_once_and_may_be_undefined():
    synonyms = (np.array([0, 0, 1]), pairs_in_sets(np.array([7, 7, 7])))
    apart = (np.array([0, 1]), pairs_in_sets(np.array([4, 2])))
    distances = language_distances(
        3, [synonyms, apart, (np.array([2]), pairs_in_sets(np.array([0])))]
    )
    assert (distances.meanings[0, 1], distances.values[0, 1]) == (2, 0.5)
    assert np.isnan(distances.values[0, 2])


def test_trained_languages_are_recognised_by_name():
    trained = {"dyen": ["English ST", "Dutch List", "Lang A", "Greek"]}
    tested = ["english", "Old English", "Dutch", "Lang B", "LANG_A", "Greek Mod", "Latin"]
    assert seen_in_training(tested, trained) == ["english", "Dutch", "LANG_A", "Greek Mod"]


@pytest.mark.parametrize("size", [0, 1, 40])
def test_chains_of_cognates_make_the_sets_of_gold(size):
    cognate = np.random.default_rng(0).random((size, size)) < 0.025
    cognate |= cognate.T | np.eye(size, dtype=np.bool_)
    answers = Answers(np.arange(size), np.arange(size), cognate, np.zeros(size, np.bool_))
    assert answers.sets.tolist() == connected(cognate).tolist()
