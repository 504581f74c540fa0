"""Lexicon induction: cognates between languages, found with the meanings hidden.

After Bergsma and Kondrak (2007), sections 4 and 5.
"""

from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

import numpy as np

from lexidb.errors import BadArgument
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.partition.attachment import contracted, matched_sets
from lexidb.partition.candidates import (
    Between,
    Candidates,
    Pool,
    Progress,
    StagedPool,
    Vocabularies,
    batches,
    candidates,
)
from lexidb.partition.connected import linked
from lexidb.partition.matching import match
from lexidb.partition.result import Status, members, numbered, status_of
from lexidb.partition.transitive import LOT, cognate_sets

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
    `k` words of each language. With "transitive", the links are all the cross-language pairs
    within sets of at most `k` words a language, so a link may lie below the threshold.
    """
    if constraints not in get_args(Constraints):
        choices = ", ".join(get_args(Constraints))
        raise BadArgument(
            f"There are no constraints called {constraints!r}. Choose from {choices}."
        )
    lexicon, workers = _lexicon(between, language, threshold, k), StagedPool(pool, progress)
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
    lexicon, workers = _lexicon(between, language, threshold, k), StagedPool(pool, progress)
    new = np.zeros(len(language), dtype=np.bool_)
    new[newcomers] = True
    if np.isin(lexicon.language[new], lexicon.language[~new]).any():
        raise BadArgument("A language cannot have both words in known sets and words to attach.")
    units, unit = contracted(lexicon, sets, new)
    labels, bound = _sets(units, workers, effort)
    return _result(_links(lexicon, labels[unit], new, workers), labels[unit], threshold, bound)


def _lexicon(between: Between, language: Indices, threshold: float, k: int) -> Vocabularies:
    if k < 1:
        raise BadArgument(f"The number of links to each language must be at least 1, not {k}.")
    if not np.isfinite(threshold):
        raise BadArgument(f"The threshold must be a finite number, not {threshold}.")
    _, language, sizes = np.unique(language, return_inverse=True, return_counts=True)
    return Vocabularies(between, language, threshold, sizes.clip(max=min(k, len(language))))


def _sets(lexicon: Vocabularies, workers: StagedPool, effort: float) -> tuple[Indices, float]:
    if len(lexicon.room) == 2 and lexicon.room.min() == 1:
        return matched_sets(lexicon, workers)
    return cognate_sets(lexicon, candidates(lexicon, workers), workers, effort)


def _links(
    lexicon: Vocabularies, labels: Indices, counted: np.ndarray, workers: StagedPool
) -> Candidates:
    """The pairs within sets that have two languages and a `counted` word, scored again."""
    sets = [words for words in members(labels, at_least=2) if counted[words].any()]
    tasks = [(words, labels[words], counted[words]) for words in batches(sets, LOT)]
    return Candidates.joined(workers.map("Scoring links", partial(_links_among, lexicon), tasks))


def _links_among(lexicon: Vocabularies, task: tuple[Indices, Indices, np.ndarray]) -> Candidates:
    words, labels, counted = task
    language = lexicon.language[words]
    wanted = (labels[:, None] == labels) & (language[:, None] < language)
    a, b = np.nonzero(wanted & (counted[:, None] | counted))
    scores = lexicon.between(words, words)[a, b]
    return Candidates(words[a].astype(np.int32), words[b].astype(np.int32), scores)


def _result(links: Candidates, labels: Indices, threshold: float, bound: float) -> Induction:
    a = np.minimum(links.a, links.b).astype(np.int64)
    b = np.maximum(links.a, links.b).astype(np.int64)
    order = np.argsort(a * len(labels) + b)
    scores = links.score[order]
    objective = float((scores - threshold).sum())
    bound = max(float(bound), objective)
    status = status_of(bound - objective, objective)
    return Induction(a[order], b[order], scores, numbered(labels), status, objective, bound)
