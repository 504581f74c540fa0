"""How well a run's morphemes and loans agree with the user's."""

import numpy as np

from lexidb.evaluate.answers import Answers
from lexidb.evaluate.ranking import Flags
from lexidb.evaluate.scoreboard import Metric, bcubed_metrics, bcubed_sums, counted_metrics
from lexidb.lexicon.arrays import Indices
from lexidb.lexicon.model import Lexicon
from lexidb.sounds.morphemes import Morphemes


def morpheme_metrics(
    lexicon: Lexicon, morphemes: Morphemes, sets: Indices, given: Flags
) -> list[Metric]:
    """Pooled B-cubed, with sets taken within a meaning. `sets` and `given` are by morpheme."""
    if not lexicon.judgements.with_parts():
        return []
    gold = morphemes.judgements(lexicon.segmented, lexicon.judgements)
    sums = np.zeros(3)
    for own in morphemes.parts.by_meaning:
        sums += bcubed_sums(Answers.of(gold, own, given), sets[own])
    return bcubed_metrics("morpheme_bcubed", sums)


def loan_metrics(taken: Flags, marked: Flags) -> list[Metric]:
    """Of the words that count. If none of them is marked, nobody has looked for loans."""
    counts = [int(flags.sum()) for flags in (taken & marked, taken, marked)]
    return counted_metrics("loan", counts) if marked.any() else []
