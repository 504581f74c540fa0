"""Words reduced to the classes of their first consonants, which outlast most sound changes.

Matching skeletons are weak evidence for any two words. But nothing about them is learned from the
list, so chance can be reckoned for them exactly, and they are counted quickly for millions of
pairs of languages.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from lexidb.lexicon.arrays import Indices, Words
from lexidb.sounds.features import basic_sound

DEPTH = 3
BASE = 16
"""A skeleton is a number with DEPTH digits in this base. Its first digits are a shorter one."""
_CLASSES = ("P F", "T", "S", "K C X", "M", "N", "R L", "W", "J", "H", "! ?", "I E Y", "A Ə", "O U")
"""Dolgopolsky's ten classes of consonants, as groups of basic sounds; the unknown; the vowels."""
_DIGIT = {group: digit for digit, groups in enumerate(_CLASSES, 1) for group in groups.split()}
_NO_ONSET, _FIRST_VOWEL = _DIGIT["H"], _DIGIT["I"]


@dataclass(frozen=True)
class Skeletons:
    """Which skeletons some languages have for each meaning. Meanings go by their ranks."""

    count: int
    language: Indices
    meaning: Indices
    skeleton: Indices

    @classmethod
    def of(cls, words: Words) -> "Skeletons":
        """A word with several meanings is one piece of evidence, and counts for the first."""
        order = words.meaning_rank[words.meaning]
        first: dict[tuple[int, tuple[str, ...]], int] = {}
        keys = list(zip(words.language.tolist(), words.sounds, strict=True))
        for word in np.argsort(order, kind="stable").tolist():
            first.setdefault(keys[word], word)
        kept = np.array(list(first.values()), np.int64)
        found = np.array([skeleton_of(sounds) for _, sounds in first], np.int64)
        return cls(len(words.languages), words.language[kept], order[kept], found)

    def at(self, rows: Indices) -> "Skeletons":
        return Skeletons(self.count, self.language[rows], self.meaning[rows], self.skeleton[rows])

    def shortened(self, depth: int) -> "Skeletons":
        """With only the first so many digits. None then stands twice in a language's meaning."""
        short = self.skeleton // BASE ** (DEPTH - depth)
        keys = np.sort((self.meaning * BASE**DEPTH + short) * self.count + self.language)
        rest, language = np.divmod(keys[np.diff(keys, prepend=-1) > 0], self.count)
        return Skeletons(self.count, language, *np.divmod(rest, BASE**DEPTH))


@lru_cache(maxsize=8192)
def broad_class(segment: str) -> int:
    return _DIGIT.get(basic_sound(segment).group, 0)


@lru_cache(maxsize=1 << 16)
def skeleton_of(sounds: tuple[str, ...]) -> int:
    """The onset, and the next consonants. A word with too few of those gives its first vowel."""
    digits = list(filter(None, map(broad_class, sounds))) or [0]
    found = [digits[0] if digits[0] < _FIRST_VOWEL else _NO_ONSET]
    found += [digit for before, digit in pairwise(digits) if before != digit < _FIRST_VOWEL]
    vowel = next((digit for digit in digits if digit >= _FIRST_VOWEL), 0)
    first, second, third, *_ = *found, vowel, 0, 0
    return (first * BASE + second) * BASE + third
