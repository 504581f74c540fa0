"""How far a derived form is from the attested word: an edit distance, less between like sounds."""

from typing import NamedTuple

import numpy as np

from lexidb.history.laws.applying import BOUNDARY, TONE, Forms, SoundCodes
from lexidb.lexicon.arrays import Floats
from lexidb.numeric.compiled import kernel
from lexidb.sounds.distinctive import features_of
from lexidb.sounds.stress import unstressed

_LIKEST, _OTHER_KIND, NEVER = 0.9, 0.3, 3.0
LONGEST = 402
"""The length of a row that holds any form."""


class Room(NamedTuple):
    """For a kernel to work in."""

    forms: Forms
    row: Floats

    @classmethod
    def new(cls, length: int = LONGEST) -> "Room":
        return cls(np.zeros((3, length), np.int16), np.empty(LONGEST, np.float32))


def edit_costs(alphabet: SoundCodes) -> Floats:
    """From each symbol to each. Symbol 0 is the gap. Stress and boundaries make no difference."""
    features = [features_of(unstressed(own)) for own in alphabet.symbols]
    names = sorted(frozenset[str]().union(*features))
    has = np.array([[name in own for name in names] for own in features], np.int64)
    shared = np.einsum("ik,jk", has, has)
    either = np.add.outer(has.sum(axis=1), has.sum(axis=1)) - shared
    costs = _LIKEST + (1 - _LIKEST) * (1 - shared / np.maximum(either, 1))
    for name, more in (("vowel", _OTHER_KIND), ("tone", NEVER)):
        flags = np.array([name in own for own in features])
        costs += more * (flags[:, None] != flags)
    is_silent = (alphabet.kind <= BOUNDARY) & (alphabet.kind != TONE)
    costs[is_silent], costs[:, is_silent] = NEVER, NEVER
    costs[0] = costs[:, 0] = ~is_silent
    costs[alphabet.traits[:, :1] == alphabet.traits[:, 0]] = 0
    return in_steps(costs)


def in_steps(costs: np.ndarray) -> Floats:
    """So that their sums are exact."""
    return np.asarray(np.round(costs * 64) / 64, np.float32)


@kernel
def distance(costs: Floats, form: Forms, attested: Forms, row: Floats) -> float:
    row[0], size = 0, 1
    while attested[size]:
        row[size] = row[size - 1] + costs[0, attested[size]]
        size += 1
    at = 1
    while form[at]:
        symbol = form[at]
        gap, corner = costs[symbol, 0], row[0]
        left = row[0] = corner + gap
        for j in range(1, size):
            own = min(corner + costs[symbol, attested[j]], row[j] + gap)
            corner = row[j]
            left = row[j] = min(own, left + costs[0, attested[j]])
        at += 1
    return float(row[size - 1])
