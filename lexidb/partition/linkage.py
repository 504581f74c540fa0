"""Joining a meaning's words group by group, so that an answer on two words settles their groups.

The two groups that are likeliest to be cognate are joined first, until none are more likely than
not. Groups that an answer keeps apart are never joined. Groups that an answer puts together are
joined last, when each has gathered the words that are like it.
"""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import APART, CERTAIN, NOWHERE, UNKNOWN, Indices, Levels, Scores
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.weights import logit, sigmoid
from lexidb.numeric.compiled import kernel
from lexidb.partition.constraints import consistent, implied
from lexidb.partition.result import numbered

SURE = 8.0
"""Logits are cut off here."""
HOPELESS = -5.0
"""Two groups with lower log-odds are not worth a question, and teach nothing."""
BY_CLOSEST, BY_SMALLER, BY_LARGER = 0.25, 0.1, 0.2
"""Two groups' log-odds are those of their mean probability, moved by this share towards those of
their closest pair, and raised by the logarithms of their sizes with these weights."""
AT_EVEN_ODDS = 0.4
"""With this threshold for pairs, groups are joined if they are more likely cognate than not."""
_MARGIN = -float(logit(AT_EVEN_ODDS))
_ENOUGH_ANSWERS = 30
_BOUND = 0.9
"""The least probability of two words whose groups an answer has joined."""


class Linkage(NamedTuple):
    """Each step weighs two groups. Steps that join come before those between the final sets."""

    labels: Indices
    """Each word's set."""
    step: np.ndarray
    """For each two words, the step that joins their groups or leaves them apart; or NOWHERE."""
    word_a: Indices
    word_b: Indices
    """For each step, the words that were judged, or else the typical word of each group."""
    told: Indices
    """What the judgements say of those."""
    log_odds: Scores
    """By the words alone."""
    stake: Scores
    """About how many words are misplaced if the step goes the wrong way."""
    least: float
    """The log-odds from which groups were joined."""

    @classmethod
    def of(cls, scores: Scores, threshold: float, known: Levels) -> "Linkage":
        """From the probabilities of a meaning's pairs. The judgements must be consistent."""
        odds = np.clip(logit(scores), -SURE, SURE).astype(np.float32)
        chance, told, count = sigmoid(odds).astype(np.float32), implied(known), len(odds)
        bond = (told == CERTAIN).argmax(axis=1)
        np.fill_diagonal(told, UNKNOWN)
        groups = _Groups(
            chance=chance,
            known=told,
            step=np.full(odds.shape, NOWHERE, np.int32),
            mean=chance.copy(),
            closest=odds.copy(),
            odds=odds,
            told=told.copy(),
            heard=np.zeros(odds.shape, np.bool_),
            barred=told == APART,
            bond=bond,
            label=np.arange(count),
            size=np.ones(count, np.int64),
            company=np.ones(count),
        )
        least = float(logit(threshold)) + _MARGIN
        steps = np.array(_link(groups, least), np.float64)[1:].T
        a, b, said = steps[:3].astype(np.int64)
        return cls(numbered(groups.label), groups.step, a, b, said, steps[3], steps[4], least)

    def group(self, step: int, word: int) -> Indices:
        """The words that were with one of a step's two, before that step."""
        own = (self.labels == self.labels[word]) & (self.step[word] < step)
        return np.flatnonzero(own)

    def scores(self) -> Scores:
        """For each two words, the probability of their groups: above the threshold in a set."""
        bound = np.maximum(self.log_odds, self.least + logit(_BOUND))
        own = np.where(self.told == CERTAIN, bound, self.log_odds)
        square = sigmoid(np.append(own, min(HOPELESS, self.least - 1)) - _MARGIN)[self.step]
        np.fill_diagonal(square, 1)
        return square


def by_groups(scores: Scores, threshold: float, known: Judgements, words: Indices) -> Scores:
    """The probabilities that a meaning's sets are found by, once the user has answered questions.

    Her first few answers change the other meanings only by degrees.
    """
    own = Linkage.of(scores, threshold, consistent(known.constraints(words))).scores()
    share = 1 if known.answered[words].any() else min(len(known.answers) / _ENOUGH_ANSWERS, 1)
    return share * own + (1 - share) * scores


class _Groups(NamedTuple):
    """A group goes by the position of its first word."""

    chance: np.ndarray
    known: Levels
    step: np.ndarray
    """These three are for each two words, and the next five for each two groups."""
    mean: np.ndarray
    closest: np.ndarray
    odds: np.ndarray
    told: Levels
    heard: np.ndarray
    """Whether they have been found to be barred from each other."""
    barred: np.ndarray
    """For each two bonds, whether a judgement keeps them apart."""
    bond: Indices
    """Each group's. Groups that must end in one set have the same."""
    label: Indices
    size: Indices
    company: Scores
    """How many cognates each word is expected to have in its group, with itself."""


Step = tuple[float, float, float, float, float]


@kernel
def _link(g: _Groups, least: float) -> list[Step]:
    """The steps, after one that stands for none."""
    steps, count = [(0.0, 0.0, 0.0, 0.0, 0.0)], len(g.label)
    nearest = np.full(count, NOWHERE)
    while True:
        i = j = NOWHERE
        for k in range(count):
            if g.size[k] and nearest[k] == NOWHERE:
                nearest[k] = _nearest(g, k)
            if g.size[k] and nearest[k] != k and (i < 0 or g.odds[k, nearest[k]] > g.odds[i, j]):
                i, j = k, nearest[k]
        if i < 0 or g.odds[i, j] < least:
            i, j = _hear_the_rest(g, steps)
            if i < 0:
                break
        elif g.barred[g.bond[i], g.bond[j]]:
            _hear(g, i, j, steps)
            nearest[i] = nearest[j] = NOWHERE
            continue
        i, j = min(i, j), max(i, j)
        _weigh(g, i, j, steps)
        _join(g, i, j)
        for k in range(count):
            if k == i or nearest[k] == i or nearest[k] == j or g.odds[k, i] > g.odds[k, nearest[k]]:
                nearest[k] = NOWHERE
    for i in range(count):
        for j in range(i + 1, count if g.size[i] else 0):
            if g.size[j] and not g.barred[g.bond[i], g.bond[j]] and g.odds[i, j] > HOPELESS:
                _weigh(g, i, j, steps)
    return steps


@kernel
def _nearest(g: _Groups, i: int) -> int:
    """The group itself, if no other is left to it."""
    best = i
    for k in range(len(g.label)):
        is_open = g.size[k] and k != i and not g.heard[i, k]
        if is_open and (best == i or g.odds[i, k] > g.odds[i, best]):
            best = k
    return best


@kernel
def _hear_the_rest(g: _Groups, steps: list[Step]) -> tuple[int, int]:
    """Note the groups that are to stay apart. Gives the likeliest two that must be joined."""
    first = second = NOWHERE
    for i in range(len(g.label)):
        for j in range(i + 1, len(g.label) if g.size[i] else 0):
            if not g.size[j]:
                continue
            if g.told[i, j] == APART and not g.heard[i, j]:
                _hear(g, i, j, steps)
            elif g.told[i, j] == CERTAIN and (first < 0 or g.odds[i, j] > g.odds[first, second]):
                first, second = i, j
    return first, second


@kernel
def _hear(g: _Groups, i: int, j: int, steps: list[Step]) -> None:
    g.heard[i, j] = g.heard[j, i] = True
    if g.told[i, j] == APART and g.odds[i, j] > HOPELESS:
        steps.append(_step(g, i, j))


@kernel
def _weigh(g: _Groups, i: int, j: int, steps: list[Step]) -> None:
    others = np.flatnonzero(g.label == j)
    for x in np.flatnonzero(g.label == i):
        for y in others:
            g.step[x, y] = g.step[y, x] = len(steps) - 1
    steps.append(_step(g, i, j))


@kernel
def _step(g: _Groups, i: int, j: int) -> Step:
    a = b = NOWHERE
    others = np.flatnonzero(g.label == j)
    for x in np.flatnonzero(g.label == i):
        for y in others:
            is_better = a < 0 or g.company[x] + g.company[y] > g.company[a] + g.company[b]
            if is_better and g.known[x, y] == g.told[i, j]:
                a, b = int(x), int(y)
    stake = g.company[a] * g.company[b] / (g.company[a] + g.company[b])
    return float(min(a, b)), float(max(a, b)), float(g.told[i, j]), float(g.odds[i, j]), stake


@kernel
def _join(g: _Groups, i: int, j: int) -> None:
    others, least = np.flatnonzero(g.label == j), _BOUND * (g.told[i, j] == CERTAIN)
    for x in np.flatnonzero(g.label == i):
        for y in others:
            g.company[x] += max(g.chance[x, y], least)
            g.company[y] += max(g.chance[x, y], least)
    share = g.size[j] / (g.size[i] + g.size[j])
    for y in others:
        g.label[y] = i
    g.size[i], g.size[j] = g.size[i] + g.size[j], 0
    kept, gone = g.bond[i], g.bond[j]
    for k in range(len(g.label)):
        g.barred[kept, k] = g.barred[k, kept] = g.barred[kept, k] or g.barred[gone, k]
        if g.bond[k] == gone:
            g.bond[k] = kept
        if not g.size[k] or k == i:
            continue
        g.mean[i, k] = g.mean[k, i] = g.mean[i, k] + share * (g.mean[j, k] - g.mean[i, k])
        g.closest[i, k] = g.closest[k, i] = max(g.closest[i, k], g.closest[j, k])
        g.heard[i, k] = g.heard[k, i] = g.heard[i, k] or g.heard[j, k]
        if g.told[i, k] == UNKNOWN:
            g.told[i, k] = g.told[k, i] = g.told[j, k]
        odds = np.log(g.mean[i, k] / (1 - g.mean[i, k]))
        odds += BY_CLOSEST * (g.closest[i, k] - odds)
        odds += BY_SMALLER * np.log(min(g.size[i], g.size[k]))
        g.odds[i, k] = g.odds[k, i] = odds + BY_LARGER * np.log(max(g.size[i], g.size[k]))
