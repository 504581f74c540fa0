"""How experts align: what each two sounds, and each two places in a word, are worth in a column."""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexidb.align.posteriors import Factors
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.sounds.features import SOUNDS, basic_sound
from lexidb.system.resources import SEEDS

PATH = SEEDS / "alignment.json"
CONSONANT, VOWEL, BREAK, EDGE = range(4)
"""What a sound or its neighbour is. A tone, and the end of a morpheme, are breaks."""
PLACES = (3, 4, 4, 3)
"""What the sound is, what is before and after it, and whether 0, 1 or more syllables precede."""
SLOTS = (4, 4)
"""What is before and after a slot."""
STRANGERS, AFFIX = 0.7, 0.2
"""Morpheme sets err too often to rule a match out."""
LEARNED = 0.4
"""How far a list's own log-odds count, where they differ from those of any family."""
_CODE = {sound: code for code, sound in enumerate(SOUNDS)}
_KIND = np.array([{"vowel": VOWEL, "tone": BREAK}.get(sound.kind, CONSONANT) for sound in SOUNDS])


class Conventions(NamedTuple):
    """Logarithms of `Factors`, for basic sounds."""

    sounds: Scores
    places: Scores
    gaps: Scores
    opening: Scores
    same: Scores
    """Added where the segments are the same."""
    general: Scores
    """The log-odds of the sounds in any family."""

    def factors(self, symbols: Sequence[str], learned: Scores | None = None) -> Factors:
        """`learned` has the log-odds of the symbols in a list."""
        cells = np.ix_(*[np.append(basic_codes(symbols), -1)] * 2)
        scores = self.sounds[cells] + self.same * np.eye(len(symbols) + 1)
        if learned is not None:
            scores[:-1, :-1] += LEARNED * np.clip(learned - self.general[cells][:-1, :-1], -2, 2)
        return Factors(
            np.exp(scores),
            np.exp(self.places),
            np.exp(self.gaps),
            np.exp(self.opening),
            STRANGERS,
            AFFIX,
        )


@cache
def shipped() -> Conventions:
    stored = json.loads(PATH.read_text(encoding="utf-8"))
    return Conventions(**{name: np.array(values) for name, values in stored.items()})


def basic_codes(symbols: Sequence[str]) -> Indices:
    return np.array([_CODE[basic_sound(symbol)] for symbol in symbols], np.int64)


def places_of(basic: Indices, start: Indices, ends_morpheme: np.ndarray) -> tuple[Indices, ...]:
    """Each sound's place, and the slots before and after it. Word i has those from start[i]."""
    kind = _KIND.astype(np.int8)[basic]
    before = np.where(np.roll(ends_morpheme, 1), BREAK, np.roll(kind, 1))
    after = np.where(ends_morpheme, BREAK, np.roll(kind, -1))
    before[start[:-1]] = after[start[1:] - 1] = EDGE
    syllable = (kind == VOWEL) & (before != VOWEL)
    passed = np.cumsum(syllable) - (kind == VOWEL)
    passed -= np.repeat((np.cumsum(syllable) - syllable)[start[:-1]], np.diff(start))
    own = np.where(ends_morpheme, BREAK, kind), np.where(ends_morpheme, np.roll(kind, -1), after)
    parts = ((kind, before, after, np.minimum(passed, 2)), PLACES), ((before, kind), SLOTS)
    return tuple(np.ravel_multi_index(*x).astype(np.int16) for x in (*parts, (own, SLOTS)))
