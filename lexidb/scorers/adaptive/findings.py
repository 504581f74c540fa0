"""A whole list, family by family. Each is treated just as if it had come alone."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexidb.history.families import find_families, find_neighbourhoods
from lexidb.lexicon.arrays import Indices, Judgements, Levels, Words
from lexidb.parallel import Pool
from lexidb.partition.result import members
from lexidb.scorers.adaptive.features.encoding import encode
from lexidb.scorers.adaptive.features.family import Comparison, Family
from lexidb.scorers.adaptive.features.pairs import from_squares
from lexidb.scorers.adaptive.learned import Census, Learned, census_of, learned_from
from lexidb.scorers.adaptive.method import Verdict, compare_words
from lexidb.scorers.adaptive.model.parameters import Parameters

NEIGHBOURHOOD = 128
"""The most languages among which each two have a table of recurrences."""
_MOST_PAIRS_IN_ONE_TASK = 400_000
"""Smaller families are shared out whole among the workers, and larger ones by meanings."""


class Findings(NamedTuple):
    """All that a run has learned, in arrays that can be stored."""

    family: Indices
    """Each language's."""
    order: Indices
    """The words by family and meaning, and within those as `logits` has them."""
    logits: np.ndarray
    """Of all the pairs of each family and meaning in turn, as a `Comparison` keeps them."""
    symbols: np.ndarray
    matrix: np.ndarray
    pair_names: np.ndarray
    pair_scores: np.ndarray
    """These four are the fields of `Learned`."""

    @property
    def learned(self) -> Learned:
        return Learned(self.symbols, self.matrix, self.pair_names, self.pair_scores)


class _Part(NamedTuple):
    """One family's share of the findings."""

    order: Indices
    logits: np.ndarray
    census: Census


def find_cognates(
    parameters: Parameters, words: Words, known: Judgements | None, pool: Pool
) -> tuple[Findings, Verdict | None]:
    """For a list of one family, this also gives the verdict, by which pairs are explained."""
    family = find_families(words, known)
    families = members(family[words.language])
    verdict, parts = None, []
    if len(families) == 1:
        verdict = verdict_on(parameters, words, known, pool)
        parts.append(_part(verdict))
    else:
        tasks = ((words.at(own), known and known.at(own)) for own in families)
        for small, alike in groupby(tasks, lambda task: task[0].pairs <= _MOST_PAIRS_IN_ONE_TASK):
            learn = partial(_learn, parameters, map if small else pool)
            parts += (pool if small else map)(learn, alike)
    order = np.concatenate([own[part.order] for own, part in zip(families, parts, strict=True)])
    logits = np.concatenate([part.logits for part in parts])
    learned = learned_from(parameters, words, [part.census for part in parts])
    return Findings(family, order, logits, *learned), verdict


def verdict_on(
    parameters: Parameters, words: Words, known: Judgements | None, pool: Pool
) -> Verdict:
    """The words are those of one family."""
    neighbourhood = find_neighbourhoods(words, NEIGHBOURHOOD)[np.argsort(words.languages)]
    family = Family(parameters.likeness(encode(words)), neighbourhood)

    def judged(meanings: list[Indices]) -> Levels | None:
        position = family.words.position
        return from_squares(known.levels(position[own]) for own in meanings) if known else None

    comparisons = [Comparison(pairs, judged(pairs.meanings)) for pairs in family.batches]
    return compare_words(family, comparisons, parameters.networks, pool)


def _learn(parameters: Parameters, pool: Pool, task: tuple[Words, Judgements | None]) -> _Part:
    return _part(verdict_on(parameters, *task, pool))


def _part(verdict: Verdict) -> _Part:
    logits = [np.empty(0, np.int16), *(own.rounds[-1] for own in verdict.comparisons)]
    census = census_of(verdict.family, verdict.evidence)
    return _Part(verdict.family.words.position, np.concatenate(logits), census)
