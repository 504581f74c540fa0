"""Which columns a proto-form has, by their own odds and by the shapes of the other proto-forms."""

import numpy as np

from lexidb.lexicon.arrays import Indices, Scores
from lexidb.numeric.compiled import kernel

EDGE, CONSONANT, VOWEL, TONE = range(4)
_NO_VOWEL = -5.0
_STATES = 18
"""The last two kinds of sound, and whether there has been a vowel."""


def kept_columns(sets: Indices, kind: Indices, odds: Scores) -> np.ndarray:
    """Flags. A run of consonants or vowels that other forms lack costs what it is rarer."""
    first = np.flatnonzero(np.diff(sets, prepend=-1, append=-1))
    plain = np.flatnonzero((odds > 0) & (kind != TONE))
    row = np.zeros(len(plain) + 2 * len(first), np.int64)
    row[np.arange(len(plain)) + 2 * first.searchsorted(plain, "right")] = kind[plain]
    seen = np.full((3, 3, 3), 0.5)
    is_between = (row[1:-1] == EDGE) & (row[2:] == EDGE)
    np.add.at(seen, (row[:-2][~is_between], row[1:-1][~is_between], row[2:][~is_between]), 1)
    kept = np.zeros(len(sets), np.bool_)
    _choose(first, kind, odds, np.log(seen / seen.max(axis=2)[..., None]), kept)
    return kept


@kernel
def _choose(first: Indices, kind: Indices, odds: Scores, usual: Scores, kept: np.ndarray) -> None:
    longest = np.diff(first).max() + 1
    best, came = np.empty((longest, _STATES)), np.empty((longest, _STATES), np.int64)
    for own in range(len(first) - 1):
        start, width = first[own], first[own + 1] - first[own]
        best[0, :] = -np.inf
        best[0, 0] = 0
        for at in range(width):
            best[at + 1], came[at + 1] = best[at], -1
            new = kind[start + at]
            for state in range(_STATES if new != TONE else 0):
                last = state // 2 % 3
                value = best[at, state] + odds[start + at] + usual[state // 6, last, new]
                then = last * 6 + new * 2 + (state % 2 or new == VOWEL)
                if value > best[at + 1, then]:
                    best[at + 1, then], came[at + 1, then] = value, state
        top, end = -np.inf, 0
        for state in range(1, _STATES):
            value = best[width, state] + usual[state // 6, state // 2 % 3, EDGE]
            value += _NO_VOWEL * (1 - state % 2)
            if value > top:
                top, end = value, state
        for at in range(width - 1, -1, -1):
            kept[start + at] = came[at + 1, end] >= 0 or (
                kind[start + at] == TONE and odds[start + at] > 0
            )
            if came[at + 1, end] >= 0:
                end = came[at + 1, end]
