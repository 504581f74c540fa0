"""For two words, the chance that each two of their sounds share a column, over all alignments.

An alignment's weight is the product of its steps' factors. Between two matches, the first word's
unmatched sounds come before the second's, so that each set of matches has one path.
"""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices, Scores
from lexidb.numeric.compiled import inlined

MATCH, FIRST, SECOND = range(3)
"""What a path's last step took: a sound of each word, or of just one."""


class Sounds(NamedTuple):
    """Of some words, end to end."""

    symbol: np.ndarray
    place: Indices
    before: Indices
    after: Indices
    """What kinds of slot there are on each side of a sound, for another word's to fall in."""
    morpheme: Indices
    """The set of a sound's morpheme. It is below 0 for an affix that no other word has."""


class Factors(NamedTuple):
    symbols: Scores
    """For each two. The last column is for a gap."""
    places: Scores
    gaps: Scores
    """By the place of the sound, and the other word's slot."""
    opening: Scores
    """Of a run of gaps, by its slot."""
    strangers: float
    affix: float
    """For two sounds of morphemes that are not cognate; and if one is a lone affix."""


@inlined
def posteriors(
    s: Sounds, f: Factors, a: int, n: int, b: int, m: int, work: Scores, out: Floats, origin: int
) -> None:
    """The words have n sounds from a and m from b. `out` has a row for each of the second's and a
    column for each of the first's, counted from `origin`.
    """
    ahead, behind, steps = work[0], work[1], work[2]
    for i in range(n + 1):
        row = s.after[a + i - 1] if i else s.before[a]
        for j in range(m + 1):
            column = s.after[b + j - 1] if j else s.before[b]
            match = first = second = 0.0
            x, y = a + i - 1, b + j - 1
            if i and j:
                factor = f.symbols[s.symbol[x], s.symbol[y]] * f.places[s.place[x], s.place[y]]
                if s.morpheme[x] != s.morpheme[y]:
                    factor *= f.strangers if min(s.morpheme[x], s.morpheme[y]) >= 0 else f.affix
                steps[i, j, MATCH] = factor
                last = ahead[i - 1, j - 1]
                match = (last[MATCH] + last[FIRST] + last[SECOND]) * steps[i, j, MATCH]
            if i:
                steps[i, j, FIRST] = f.symbols[s.symbol[x], -1] * f.gaps[s.place[x], column]
                last = ahead[i - 1, j]
                first = (last[MATCH] * f.opening[column] + last[FIRST]) * steps[i, j, FIRST]
            if j:
                steps[i, j, SECOND] = f.symbols[s.symbol[y], -1] * f.gaps[s.place[y], row]
                last = ahead[i, j - 1]
                second = (last[MATCH] + last[FIRST]) * f.opening[row] + last[SECOND]
                second *= steps[i, j, SECOND]
            ahead[i, j, MATCH] = match if i or j else 1.0
            ahead[i, j, FIRST], ahead[i, j, SECOND] = first, second
    scale = 1 / max(ahead[n, m, MATCH] + ahead[n, m, FIRST] + ahead[n, m, SECOND], 1e-300)
    for i in range(n, -1, -1):
        row = s.after[a + i - 1] if i else s.before[a]
        for j in range(m, -1, -1):
            column = s.after[b + j - 1] if j else s.before[b]
            match, first, second = 1.0 * (i == n and j == m), 0.0, 0.0
            if i < n and j < m:
                match = behind[i + 1, j + 1, MATCH] * steps[i + 1, j + 1, MATCH]
            if i < n:
                first = behind[i + 1, j, FIRST] * steps[i + 1, j, FIRST]
            if j < m:
                second = behind[i, j + 1, SECOND] * steps[i, j + 1, SECOND]
            behind[i, j, MATCH] = match + first * f.opening[column] + second * f.opening[row]
            behind[i, j, FIRST] = match + first + second * f.opening[row]
            behind[i, j, SECOND] = match + second
            if i and j:
                chance = ahead[i, j, MATCH] * scale * behind[i, j, MATCH]
                if not chance < 2:  # Words of over a hundred sounds can overflow.
                    chance = 1.0 * (i == j)
                out[b + j - 1 - origin, a + i - 1 - origin] = np.float32(chance)
