"""Where words have parts: each pair of morphemes is judged, and then the words again by those."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Indices, Judgements, Words
from lexidb.lexicon.weights import weighed
from lexidb.parallel import Pool
from lexidb.scorers.adaptive.features.family import STEPS_IN_A_LOGIT, in_steps
from lexidb.scorers.adaptive.features.pairs import Pairs, to_square, triangle
from lexidb.scorers.adaptive.features.parts import SURE, Compounds, Parts
from lexidb.scorers.adaptive.method import Verdict, verdict_on
from lexidb.scorers.adaptive.model.parameters import Parameters
from lexidb.sounds.morphemes import Morphemes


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
    morphemes, position = (
        family.morphemes.at(words.position),
        family.morphemes.of_words(words.position),
    )
    meaning, parts = words.meaning[morphemes.word], Parts.of(words, morphemes)
    meanings = np.unique(meaning[parts.among > 1])
    chosen = np.flatnonzero(np.isin(meaning, meanings))
    known = family.known and family.morphemes.judgements(family.words, family.known)
    own = verdict_on(
        parameters, morphemes.parts.at(chosen), known and known.at(position[chosen]), pool
    )
    encoded, whole, alone, latest = own.family.words, verdict.logits(), own.logits(0), own.logits()
    of_words, of_parts = (Pairs(np.array(x.meaning_bounds)) for x in (words, encoded))
    for number, (key, rows) in enumerate(zip(meanings.tolist(), of_parts.meanings, strict=True)):
        pairs, inner = (
            slice(*of_words.start[key : key + 2]),
            slice(*of_parts.start[number : number + 2]),
        )
        back = np.ix_(*[encoded.rank[rows] - rows[0]] * 2)
        squares = (_square(whole[pairs]), _square(alone[inner])[back], _square(latest[inner])[back])
        yield Compared(Compounds(parts.at(chosen[rows]), *squares), pairs, position[chosen[rows]])


def _square(steps: np.ndarray) -> np.ndarray:
    return to_square(np.clip(steps * np.float32(1 / STEPS_IN_A_LOGIT), -SURE, SURE), SURE)
