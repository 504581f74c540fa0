"""Lexicon induction: cognates between languages, found with the meanings hidden.

After Bergsma and Kondrak (2007), sections 4 and 5.
"""

from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

import numpy as np

from lexidb.errors import LexidbError
from lexidb.partition.candidates import (
    Between,
    Lexicon,
    Pairs,
    Pool,
    Progress,
    Workers,
    batches,
    candidates,
    linked,
)
from lexidb.partition.matching import match
from lexidb.partition.result import Status, members, numbered, status_of
from lexidb.partition.transitive import LOT, cognate_sets
from lexidb.words import Indices, Scores

Constraints = Literal["transitive", "one-to-one", "none"]


@dataclass(frozen=True)
class Induction:
    """The links between words, sorted, with a < b. `objective <= the best possible <= bound`."""

    a: Indices
    b: Indices
    scores: Scores
    labels: Indices
    """Each word's set, numbered by first word. Without transitivity, the connected components."""
    status: Status
    objective: float
    """The sum of (score - threshold) over the links."""
    bound: float


def induce(
    between: Between,
    language: Indices,
    threshold: float,
    *,
    constraints: Constraints = "transitive",
    k: int = 1,
    pool: Pool = map,
    progress: Progress | None = None,
    effort: float = 1.0,
) -> Induction:
    """The links, between words of different languages, with the greatest total gain.

    With "none", every pair above the threshold links. With "one-to-one", a word links to at most
    `k` words of each language. With "transitive", the links are all the pairs of different languages
    within sets of at most `k` words a language, so a link may lie below the threshold.
    """
    if constraints not in get_args(Constraints):
        choices = ", ".join(get_args(Constraints))
        raise LexidbError(
            f"There are no constraints called {constraints!r}. Choose from {choices}."
        )
    lexicon, workers = _lexicon(between, language, threshold, k), Workers(pool, progress)
    if constraints == "transitive":
        labels, bound = _sets(lexicon, workers, effort)
        links = _links(lexicon, labels, np.ones(len(labels), dtype=np.bool_), workers)
        return _result(links, labels, threshold, bound)
    links, bound = candidates(lexicon, workers), 0.0
    if constraints == "one-to-one":
        links, bound = match(links, lexicon.language, lexicon.room, threshold, workers)
    labels = linked(links.a, links.b, np.ones_like(lexicon.language))
    return _result(links, labels, threshold, bound)


def attach(
    between: Between,
    language: Indices,
    sets: Indices,
    newcomers: Indices,
    threshold: float,
    *,
    k: int = 1,
    pool: Pool = map,
    progress: Progress | None = None,
    effort: float = 1.0,
) -> Induction:
    """Place the words of new languages, at positions `newcomers`, among the other words' sets.

    `sets` labels every word; the newcomers' labels are ignored. Known sets neither split nor merge,
    and each takes at most `k` words of a new language. A newcomer that joins none stays alone, or
    forms a set with other newcomers. Only pairs with a newcomer count as links.
    """
    lexicon, workers = _lexicon(between, language, threshold, k), Workers(pool, progress)
    new = np.zeros(len(language), dtype=np.bool_)
    new[newcomers] = True
    if np.isin(lexicon.language[new], lexicon.language[~new]).any():
        raise LexidbError("A language cannot have both words in known sets and words to attach.")
    # A known set acts as one word, of a language that has room for only one in a set.
    known = numbered(sets[~new])
    count = int(known.max(initial=-1)) + 1
    unit = np.empty(len(new), dtype=np.int64)
    unit[~new], unit[new] = known, count + np.arange(new.sum())
    present, fresh = np.unique(lexicon.language[new], return_inverse=True)
    units = Lexicon(
        _Units(between, threshold, members(unit), count),
        np.concatenate([np.zeros(count, dtype=np.int64), fresh + 1]),
        0.0,
        np.concatenate([[1], lexicon.room[present]]),
    )
    labels, bound = _sets(units, workers, effort)
    return _result(_links(lexicon, labels[unit], new, workers), labels[unit], threshold, bound)


@dataclass(frozen=True)
class _Units:
    """The gains between units: the `known` sets, and after them the newcomers one by one."""

    between: Between
    threshold: float
    words: list[Indices]
    known: int

    def __call__(self, rows: Indices, columns: Indices) -> Scores:
        gains = np.zeros((len(rows), len(columns)))
        gains[:, columns >= self.known] = self._against(rows, columns[columns >= self.known])
        new, old = rows >= self.known, columns < self.known
        gains[np.ix_(new, old)] = self._against(columns[old], rows[new]).T
        return gains

    def _against(self, units: Indices, newcomers: Indices) -> Scores:
        gains = np.zeros((len(units), len(newcomers)))
        if gains.size:
            columns = np.concatenate([self.words[unit] for unit in newcomers])
            for first in range(0, len(units), 64):
                groups = [self.words[unit] for unit in units[first : first + 64]]
                starts = np.cumsum([0, *map(len, groups[:-1])])
                block = self.between(np.concatenate(groups), columns) - self.threshold
                gains[first : first + 64] = np.add.reduceat(block, starts)
        return gains


def _lexicon(between: Between, language: Indices, threshold: float, k: int) -> Lexicon:
    if k < 1:
        raise LexidbError(f"The number of links to each language must be at least 1, not {k}.")
    if not np.isfinite(threshold):
        raise LexidbError(f"The threshold must be a finite number, not {threshold}.")
    _, language, sizes = np.unique(language, return_inverse=True, return_counts=True)
    return Lexicon(between, language, threshold, sizes.clip(max=min(k, len(language))))


def _sets(lexicon: Lexicon, workers: Workers, effort: float) -> tuple[Indices, float]:
    pairs = candidates(lexicon, workers)
    if len(lexicon.room) != 2 or lexicon.room.min() > 1:
        return cognate_sets(lexicon, pairs, workers, effort)
    # A set is one word and its matches in the other language: transitivity asks nothing more.
    links, bound = match(pairs, lexicon.language, lexicon.room, lexicon.threshold, workers)
    return linked(links.a, links.b, np.ones_like(lexicon.language)), bound


def _links(lexicon: Lexicon, labels: Indices, counted: np.ndarray, workers: Workers) -> Pairs:
    """The pairs within sets that have two languages and a `counted` word, scored again."""
    sets = [words for words in members(labels, at_least=2) if counted[words].any()]
    tasks = [(words, labels[words], counted[words]) for words in batches(sets, LOT)]
    return Pairs.joined(workers.map("Scoring links", partial(_links_among, lexicon), tasks))


def _links_among(lexicon: Lexicon, task: tuple[Indices, Indices, np.ndarray]) -> Pairs:
    words, labels, counted = task
    language = lexicon.language[words]
    wanted = (labels[:, None] == labels) & (language[:, None] < language)
    a, b = np.nonzero(wanted & (counted[:, None] | counted))
    scores = lexicon.between(words, words)[a, b]
    return Pairs(words[a].astype(np.int32), words[b].astype(np.int32), scores)


def _result(links: Pairs, labels: Indices, threshold: float, bound: float) -> Induction:
    a = np.minimum(links.a, links.b).astype(np.int64)
    b = np.maximum(links.a, links.b).astype(np.int64)
    order = np.argsort(a * len(labels) + b)
    scores = links.score[order]
    objective = float((scores - threshold).sum())
    bound = max(float(bound), objective)
    status = status_of(bound - objective, objective)
    return Induction(a[order], b[order], scores, numbered(labels), status, objective, bound)
