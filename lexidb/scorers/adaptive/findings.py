"""A whole list, family by family. Each is treated just as if it had come alone."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexidb.history.kinship.division import divide
from lexidb.lexicon.arrays import Indices, Words
from lexidb.lexicon.judgements import Judgements
from lexidb.partition.result import members
from lexidb.scorers.adaptive.compounds import Divided, judge_by_parts
from lexidb.scorers.adaptive.learned import Census, Learned, census_of, learned_from
from lexidb.scorers.adaptive.method import Verdict, verdict_on
from lexidb.scorers.adaptive.model.parameters import Parameters
from lexidb.sounds.morphemes import Morphemes
from lexidb.system.parallel import Pool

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
    morpheme_order: Indices
    morpheme_logits: np.ndarray
    """The same for the morphemes of each family and meaning that has a compound."""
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
    morpheme_order: Indices
    morpheme_logits: np.ndarray
    census: Census


def find_cognates(
    parameters: Parameters, words: Words, known: Judgements | None, pool: Pool
) -> tuple[Findings, Morphemes, Verdict | None]:
    """For a list of one family, this also gives the verdict, by which pairs are explained."""
    family = divide(words, known)
    families, morphemes = members(family[words.language]), Morphemes.of(words, family, known)
    whole, verdict, parts = Divided(words, morphemes, known), None, []
    if len(families) == 1:
        verdict = verdict_on(parameters, words, known, pool)
        parts.append(_part(parameters, whole, verdict, pool))
    else:
        tasks = map(whole.at, families)
        for small, alike in groupby(tasks, lambda own: own.words.pairs <= _MOST_PAIRS_IN_ONE_TASK):
            learn = partial(_learn, parameters, map if small else pool)
            parts += (pool if small else map)(learn, alike)
    both = list(zip(families, parts, strict=True))
    findings = Findings(
        family,
        np.concatenate([own[part.order] for own, part in both]),
        np.concatenate([part.logits for part in parts]),
        np.concatenate([morphemes.of_words(own)[part.morpheme_order] for own, part in both]),
        np.concatenate([part.morpheme_logits for part in parts]),
        *learned_from(parameters, words, [part.census for part in parts]),
    )
    return findings, morphemes, verdict


def _learn(parameters: Parameters, pool: Pool, family: Divided) -> _Part:
    return _part(parameters, family, verdict_on(parameters, family.words, family.known, pool), pool)


def _part(parameters: Parameters, family: Divided, verdict: Verdict, pool: Pool) -> _Part:
    judged = judge_by_parts(parameters, family, verdict, pool)
    return _Part(
        verdict.family.words.position, *judged, census_of(verdict.family, verdict.evidence)
    )
