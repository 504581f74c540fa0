"""What the sets of a meaning's morphemes must respect, besides the user's judgements."""

import numpy as np

from lexidb.lexicon.arrays import APART, CERTAIN, UNKNOWN, Indices, Levels
from lexidb.partition.constraints import consistent
from lexidb.sounds.morphemes import Morphemes


def morpheme_levels(
    morphemes: Morphemes, words: Indices, sets: Indices, known: Levels | None
) -> Levels:
    """For the morphemes of `words`, whose own `sets` are decided.

    The parts of one word stay apart, unless one repeats the other. Words of one morpheme keep
    their sets, unless the user has judged morphemes here.
    """
    own, count = morphemes.of_words(words), morphemes.count[words]
    if known is not None and known.any():
        levels = consistent(known)
    else:
        label, simple = np.repeat(sets, count), np.repeat(count == 1, count)
        levels = np.where(label[:, None] == label, CERTAIN, APART).astype(np.int8)
        levels *= simple[:, None] & simple
    levels[(levels == UNKNOWN) & morphemes.distinct_in_a_word(own)] = APART
    return levels
