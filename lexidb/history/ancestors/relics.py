"""Glottal sounds that a few daughters keep, and that the rest have lost.

Such a sound is lost so easily that numbers do not count. Two daughters prove it, if they regularly
have it in the same places. One that is only found at a word's edge may have been added instead.
"""

from collections.abc import Sequence

import numpy as np

from lexidb.history.ancestors.columns import Columns
from lexidb.history.sites import NOTHING
from lexidb.lexicon.arrays import Indices, sums
from lexidb.sounds.features import basic_sound

_RECURRING, _REGULAR = 3, 0.7
"""A language keeps the sound if it has it so often, and in this share of the likely columns."""
_OF_A_PATTERN = 0.3
"""A pattern stands for the sound if this share of its columns have a relic of it."""


def relics(
    columns: Columns, symbols: Sequence[str], pattern: Indices
) -> tuple[np.ndarray, Indices]:
    """Flags for the columns, and each pattern's symbol or NOTHING. `pattern` has each column's."""
    sounded, size = columns.share(columns.symbol != NOTHING), np.bincount(pattern)
    found, of_pattern = np.zeros(len(columns), np.bool_), np.full(len(size), NOTHING)
    before, after = columns.around(sounded > 0.5)
    for symbol in np.unique(columns.symbol).tolist():
        if symbol == NOTHING or basic_sound(symbols[symbol]).place != "glottal":
            continue
        has = columns.symbol == symbol
        is_likely = (sounded <= 0.5) & (columns.share(has) > sounded / 2)
        is_likely &= sums(columns.column, has) > 1
        kept, seen = (sums(columns.language, is_likely[columns.column] * x) for x in (has, 1))
        is_keeper = (kept >= _RECURRING) & (kept >= _REGULAR * seen)
        own = is_likely & (sums(columns.column, has & is_keeper[columns.language]) > 1)
        if np.count_nonzero(own & (before >= 0) & (after >= 0)) > 1:
            found |= own
            of_pattern[sums(pattern, own) >= _OF_A_PATTERN * size] = symbol
    return found, of_pattern
