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
from lexidb.scorers.adaptive.explaining import Grounds
from lexidb.scorers.adaptive.learned import Census, Learned, census_of, learned_from
from lexidb.scorers.adaptive.method import verdict_on
from lexidb.scorers.adaptive.model.parameters import Parameters
from lexidb.scorers.adaptive.standard import by_her_standard
from lexidb.scorers.protocol import QUICK_TO_LEARN, Arrays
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
    """Of all the pairs of each family and meaning in turn, as `ScoredPairs` keeps them."""
    morpheme_order: Indices
    morpheme_logits: np.ndarray
    """The same for the morphemes of each family and meaning that has a compound."""
    symbols: np.ndarray
    matrix: np.ndarray
    pair_names: np.ndarray
    pair_scores: np.ndarray
    """These four are the fields of `Learned`."""
    grounds: Arrays
    """The fields of each large family's `Grounds`, each with the family's number."""

    @classmethod
    def of(cls, arrays: Arrays) -> "Findings":
        return cls._make([*(arrays[name] for name in cls._fields[:-1]), arrays])

    def arrays(self) -> Arrays:
        return self.grounds | {name: getattr(self, name) for name in self._fields[:-1]}

    def grounds_of(self, family: int) -> Grounds | None:
        found = [self.grounds.get(f"{name} {family}") for name in Grounds._fields]
        return None if found[0] is None else Grounds._make(found)

    @property
    def learned(self) -> Learned:
        return Learned(self.symbols, self.matrix, self.pair_names, self.pair_scores)


class _OfFamily(NamedTuple):
    """One family's share of the findings."""

    order: Indices
    logits: np.ndarray
    morpheme_order: Indices
    morpheme_logits: np.ndarray
    census: Census
    grounds: Grounds | None


def find_cognates(
    parameters: Parameters, words: Words, known: Judgements | None, pool: Pool
) -> tuple[Findings, Morphemes]:
    family = divide(words, known)
    families, morphemes = members(family[words.language]), Morphemes.of(words, family, known)
    whole, parts = Divided(words, morphemes, known), []
    if len(families) == 1:
        parts.append(_learn(parameters, pool, whole))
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
        {
            f"{name} {number}": values
            for number, part in enumerate(parts)
            for name, values in (part.grounds._asdict() if part.grounds else {}).items()
        },
    )
    return findings, morphemes


def _learn(parameters: Parameters, pool: Pool, family: Divided) -> _OfFamily:
    verdict = verdict_on(parameters, family.words, family.known, pool)
    logits, order, of_morphemes = judge_by_parts(parameters, family, verdict, pool)
    logits = by_her_standard(verdict, logits, family.morphemes, family.known, pool)
    is_quick = family.words.pairs <= QUICK_TO_LEARN
    grounds = None if is_quick else Grounds.of(verdict, logits, family.known)
    census = census_of(verdict.family, verdict.evidence)
    return _OfFamily(verdict.family.words.position, logits, order, of_morphemes, census, grounds)
