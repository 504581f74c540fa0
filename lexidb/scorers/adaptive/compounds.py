"""Where words have parts: each pair of morphemes is judged, and then the words again by those."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Indices, Words
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.weights import weighed
from lexidb.scorers.adaptive.features.family import STEPS_IN_A_LOGIT, in_steps
from lexidb.scorers.adaptive.features.pairs import Pairs, to_square, triangle
from lexidb.scorers.adaptive.features.parts import SURE, Compounds, Parts
from lexidb.scorers.adaptive.method import Verdict, verdict_on
from lexidb.scorers.adaptive.model.parameters import Parameters
from lexidb.scorers.adaptive.standard import by_her_standard
from lexidb.sounds.morphemes import Morphemes
from lexidb.system.parallel import Pool

ROUNDS = 2
"""A third adds nothing for morphemes."""
_MOSTLY, _SURELY = 0.75, 2.0
"""The share of simple words, and the logit of two of them."""


class Divided(NamedTuple):
    """One family."""

    words: Words
    morphemes: Morphemes
    known: Judgements | None

    def at(self, words: Indices) -> "Divided":
        known = self.known and self.known.at(words)
        return Divided(self.words.at(words), self.morphemes.at(words), known)


class Compared(NamedTuple):
    meaning: Compounds
    pairs: slice
    """Where its pairs of words are among all the verdict's."""
    morphemes: Indices
    """Their positions in the family."""


def judge_by_parts(
    parameters: Parameters, family: Divided, verdict: Verdict, pool: Pool
) -> tuple[np.ndarray, Indices, np.ndarray]:
    """The logits of the words; the morphemes of the meanings with compounds; and their logits."""
    logits, order, of_morphemes = verdict.logits(), [np.empty(0, np.int64)], [np.empty(0, np.int16)]
    for meaning, pairs, morphemes in compare_parts(parameters, family, verdict, pool):
        order.append(morphemes)
        parts = weighed("morphemes", meaning.of_morphemes())
        of_morphemes.append(in_steps(parts[triangle(len(parts))]))
        whole, above = meaning.of_words(), triangle(len(meaning.first))
        logits[pairs] = np.where(
            (whole < meaning.whole)[above], in_steps(whole[above]), logits[pairs]
        )
    return logits, np.concatenate(order), np.concatenate(of_morphemes)


def compare_parts(
    parameters: Parameters, family: Divided, verdict: Verdict, pool: Pool
) -> Iterator[Compared]:
    """The morphemes go through the rounds as if they were words, in meanings with compounds."""
    if len(family.morphemes) == len(family.words):
        return
    words = verdict.family.words
    morphemes = family.morphemes.at(words.position)
    position = family.morphemes.of_words(words.position)
    parts = Parts.of(words, morphemes)
    of_words = Pairs(np.array(words.meaning_bounds))
    whole = verdict.logits()
    meanings = np.unique(words.meaning[morphemes.count > 1]).tolist()
    pairs = [slice(*of_words.start[key : key + 2]) for key in meanings]
    rows = [np.arange(*morphemes.start[of_words.bounds[key : key + 2]]) for key in meanings]
    stand_ins = [
        own[_stand_ins(parts.at(own), _square(whole[at]))]
        for own, at in zip(rows, pairs, strict=True)
    ]
    chosen = np.unique(np.concatenate(stand_ins))
    known = family.known and family.morphemes.judgements(family.words, family.known).at(
        position[chosen]
    )
    shorter = replace(parameters, networks=parameters.networks[:ROUNDS])
    found = verdict_on(shorter, compared := morphemes.parts.at(chosen), known, pool)
    undivided = Morphemes(compared, np.arange(len(compared) + 1))
    latest = by_her_standard(found, found.logits(), undivided, known, pool)
    encoded, alone = found.family.words, found.logits(0)
    of_parts = Pairs(np.array(encoded.meaning_bounds))
    for number, (own, at) in enumerate(zip(rows, pairs, strict=True)):
        inner = slice(*of_parts.start[number : number + 2])
        back = encoded.rank[np.searchsorted(chosen, stand_ins[number])] - of_parts.bounds[number]
        squares = (_square(logits[inner])[np.ix_(back, back)] for logits in (alone, latest))
        yield Compared(Compounds(parts.at(own), _square(whole[at]), *squares), at, position[own])


def _stand_ins(parts: Parts, whole: np.ndarray) -> Indices:
    """Where compounds are few, one simple word is compared for all its sure cognates."""
    stand_ins, simple = np.arange(len(parts.place)), np.flatnonzero(parts.among == 1)
    if len(simple) > _MOSTLY * len(whole):
        words = np.cumsum(parts.place == 0)[simple] - 1
        stand_ins[simple] = simple[(whole[np.ix_(words, words)] > _SURELY).argmax(axis=1)]
    return stand_ins


def _square(steps: np.ndarray) -> np.ndarray:
    return to_square(np.clip(steps * np.float32(1 / STEPS_IN_A_LOGIT), -SURE, SURE), SURE)
