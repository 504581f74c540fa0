"""Adding up the metrics of a run, one meaning at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexidb.evaluate.answers import Answers
from lexidb.evaluate.ranking import Flags, Ranking
from lexidb.lexicon.arrays import Indices, Scores, Words

MAX_LANGUAGES_IN_DETAIL = 100
"""With more languages, no metric is kept for single language pairs: there would be too many."""


class Metric(NamedTuple):
    name: str
    value: float
    language_a: str | None = None
    language_b: str | None = None


class Scoreboard:
    """Gives the metrics of whatever it has been shown: scores, links or sets."""

    def __init__(self, words: Words) -> None:
        self._ranking = Ranking(words)
        self._languages = self._ranking.languages
        self._language = self._ranking.language
        self._in_detail = len(self._languages) <= MAX_LANGUAGES_IN_DETAIL
        # Each holds what is right, what was proposed, and what gold has.
        self._pairs = np.zeros(3, np.int64)
        self._by_languages = np.zeros((3, len(self._languages) ** 2 * self._in_detail), np.int64)
        self._sets = np.zeros(3, np.int64)
        self._bcubed = np.zeros(3)

    def add_scores(self, answers: Answers, scores: Scores) -> None:
        """`scores` is the square matrix of the meaning's words."""
        a, b = answers.pairs
        found = scores[answers.rows[a], answers.rows[b]]
        self.add_ranked(answers.words[a], answers.words[b], found, answers.cognate[a, b])

    def add_ranked(self, a: Indices, b: Indices, scores: Scores, cognate: Flags) -> None:
        across = self._language[a] != self._language[b]
        self._ranking.add(a[across], b[across], scores[across], cognate[across])

    def add_links(self, a: Indices, b: Indices, proposed: Flags, cognate: Flags) -> None:
        """Pairs of words. Those that are neither proposed nor cognate may be left out."""
        for i, chosen in enumerate((proposed & cognate, proposed, cognate)):
            self._pairs[i] += np.count_nonzero(chosen)
            if self._in_detail:
                one, other = self._language[a[chosen]], self._language[b[chosen]]
                keys = np.minimum(one, other) * len(self._languages) + np.maximum(one, other)
                self._by_languages[i] += np.bincount(keys, minlength=len(self._languages) ** 2)

    def add_decisions(self, answers: Answers, linked: Flags) -> None:
        """`linked` is the square matrix of the meaning's words."""
        a, b = answers.pairs
        proposed = linked[answers.rows[a], answers.rows[b]]
        self.add_links(answers.words[a], answers.words[b], proposed, answers.cognate[a, b])

    def add_sets(self, answers: Answers, labels: Indices) -> None:
        """`labels` has the set of each of the meaning's words."""
        self.add_decisions(answers, labels[:, None] == labels)
        self._bcubed += bcubed_sums(answers, labels)
        labels, counted = labels[answers.rows], ~answers.given
        proposed, gold = _sets(labels, counted), _sets(answers.sets, counted)
        self._sets += (len(proposed & gold), len(proposed), len(gold))

    def metrics(self) -> list[Metric]:
        """Call this once, at the end. A metric with nothing to count is left out."""
        found = bcubed_metrics("bcubed", self._bcubed)
        found += counted_metrics("set", self._sets.tolist())
        found += counted_metrics("pair", self._pairs.tolist())
        found += self._language_pair_metrics()
        return found + list(self._ranking_metrics())

    def _language_pair_metrics(self) -> list[Metric]:
        each = []
        for key in np.flatnonzero(self._by_languages.any(axis=0)).tolist():
            a, b = divmod(key, len(self._languages))
            if a != b:
                names = (self._languages[a], self._languages[b])
                each += counted_metrics("pair", self._by_languages[:, key].tolist(), *names)
        means = [
            Metric(f"mean_{name}", float(np.mean(values)))
            for name in ("pair_precision", "pair_recall", "pair_f")
            if (values := [metric.value for metric in each if metric.name == name])
        ]
        return means + each

    def _ranking_metrics(self) -> Iterator[Metric]:
        total, count = 0.0, 0
        for a, others, values in self._ranking.precisions():
            total, count = total + float(values.sum()), count + len(values)
            if self._in_detail:
                for b, value in zip(others.tolist(), values.tolist(), strict=True):
                    yield Metric("precision_11pt", value, self._languages[a], self._languages[b])
        if count:
            yield Metric("precision_11pt", total / count)


def _sets(labels: Indices, counted: Flags) -> set[tuple[int, ...]]:
    """The sets of two or more words, of which at least one counts."""
    members: dict[int, list[int]] = {}
    for word, label in enumerate(labels.tolist()):
        members.setdefault(label, []).append(word)
    wanted = set(labels[counted].tolist())
    return {tuple(members[label]) for label in wanted if len(members[label]) > 1}


def counted_metrics(name: str, counts: Sequence[int], *languages: str) -> list[Metric]:
    """Precision, recall and F, from how many are right, were proposed, and are in gold."""
    right, proposed, gold = counts
    ratios = (
        ("precision", right, proposed),
        ("recall", right, gold),
        ("f", 2 * right, proposed + gold),
    )
    return [Metric(f"{name}_{what}", n / of, *languages) for what, n, of in ratios if of]


def bcubed_sums(answers: Answers, labels: Indices) -> tuple[float, float, int]:
    """The sums of precision and of recall over the words that count, and how many they are."""
    labels, counted = labels[answers.rows], ~answers.given
    together, cognate = labels[counted, None] == labels, answers.cognate[counted]
    right = (together & cognate).sum(axis=1)
    return (right / together.sum(axis=1)).sum(), (right / cognate.sum(axis=1)).sum(), len(right)


def bcubed_metrics(name: str, sums: Scores) -> list[Metric]:
    if not sums[2]:
        return []
    precision, recall = (sums[:2] / sums[2]).tolist()
    f = 2 * precision * recall / (precision + recall)
    values = {"precision": precision, "recall": recall, "f": f}
    return [Metric(f"{name}_{what}", value) for what, value in values.items()]
