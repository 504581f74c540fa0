"""Words reduced to the classes of their first consonants, which outlast most sound changes.

Matching skeletons are weak evidence for any two words. But nothing about them is learned from the
list, so chance can be reckoned for them exactly, and they are counted quickly for millions of
pairs of languages.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lexidb.lexicon.arrays import Indices, Words
from lexidb.numeric.compiled import kernel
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
        meaning, form = words.meaning_rank[words.meaning], words.coded.form
        key = form * len(words.languages) + words.language
        order = np.argsort(key * len(words.meanings) + meaning)
        kept = order[np.diff(key[order], prepend=-1) > 0]
        found = skeleton_of_each(words)[kept]
        return cls(len(words.languages), words.language[kept], meaning[kept], found)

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


def skeleton_of_each(words: Words) -> Indices:
    sounds, found = words.coded.sounds, np.empty(len(words), np.int64)
    digit = np.array(list(map(broad_class, words.coded.symbols)), np.int8)
    _spell_out(digit[sounds.values], sounds.start, found)
    return found


@kernel
def _spell_out(digits: np.ndarray, start: Indices, out: Indices) -> None:
    """The onset, and the next consonants. A word with too few of those gives its first vowel."""
    for word in range(len(out)):
        found, count, before, vowel = 0, 1, 0, 0
        for at in range(start[word], start[word + 1]):
            digit = int(digits[at])
            if not before:
                found = digit if digit < _FIRST_VOWEL else _NO_ONSET
            elif 0 < digit < _FIRST_VOWEL and digit != before and count < DEPTH:
                found, count = found * BASE + digit, count + 1
            before, vowel = digit or before, vowel or digit * (digit >= _FIRST_VOWEL)
        for _ in range(count, DEPTH):
            found, vowel = found * BASE + vowel, 0
        out[word] = found
