"""Whether digits in words are tones, stand for sounds, or only number homonyms and vowels."""

import re
from collections.abc import Mapping, Sequence

from lexidb.sounds.classes import is_vowel
from lexidb.sounds.letters import TONE_DIGITS

ANY_DIGIT = re.compile(f"[0-9{TONE_DIGITS}₀-₉]")
_DIGITS = re.compile("[0-9]+")
_RAISED = re.compile(f"[{TONE_DIGITS}₀-₉]+")
_WRITTEN_TONE = re.compile(f"[{TONE_DIGITS}₀-₉˥-˩]")
_LETTER = re.compile(r"[^\W\d_]")
_AFTER = re.compile(r"(.?)[\u0300-\u036fː:]*[0-9]+")


def read_digits(languages: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """For each language, from its words. What most languages do settles the doubtful ones."""
    own = {name: _Digits(words) for name, words in languages.items()}
    is_tonal = 3 * sum(x.are_tones or x.has_other_tones for x in own.values()) >= len(own)
    return {name: digits.meaning(is_tonal) for name, digits in own.items()}


def has_tone_digits(words: Sequence[str]) -> bool:
    return _Digits(words).are_tones


class _Digits:
    def __init__(self, words: Sequence[str]) -> None:
        text = "\n".join(words)
        some = words if _DIGITS.search(text) else ()
        self._numbered = [word for word in some if _DIGITS.search(word) and _LETTER.search(word)]
        self._runs = [run for word in self._numbered for run in _DIGITS.findall(word)]
        self._raised = _RAISED.findall(text)
        self._size = len(words)
        self.has_other_tones = 5 * len(_WRITTEN_TONE.findall(text)) >= len(words) > 0
        """Whether raised digits or tone letters are common."""

    @property
    def are_tones(self) -> bool:
        """Tones end syllables, in nearly every word. Digits for sounds stand anywhere."""
        numbered = self._numbered
        if not numbered or self._are_letters or 5 * len(numbered) < self._size:
            return False
        initial = sum(word[0].isdigit() for word in numbered) / len(numbered)
        is_regular = 2 * len(numbered) >= self._size and (self._final >= 0.7 or initial >= 0.9)
        return self._are_contours or is_regular

    def meaning(self, list_has_tones: bool) -> str:
        if not self._runs:
            are_rare = self._raised and not (self.has_other_tones or list_has_tones)
            return "none" if are_rare and max(map(len, self._raised)) == 1 else ""
        if self._are_letters:
            return "sound"
        has_contours = self._are_contours and len(self._runs) > 2
        is_like_the_rest = list_has_tones and (self._are_contours or self._final >= 0.7)
        if self.are_tones or has_contours or is_like_the_rest or self.has_other_tones:
            return "tone"
        return "none" if self._final >= 0.8 or self._number_vowels else "sound"

    @property
    def _are_letters(self) -> bool:
        return set(self._runs) <= {"7", "9", "77", "99"}

    @property
    def _are_contours(self) -> bool:
        contours = sum(len(run) > 1 and not run.strip("012345") for run in self._runs)
        return 2 * contours >= len(self._runs)

    @property
    def _final(self) -> float:
        return sum(x.rstrip(" -+=)")[-1].isdigit() for x in self._numbered) / len(self._numbered)

    @property
    def _number_vowels(self) -> bool:
        """As in o1 and o2. No typist uses 1 for a sound, and 2 for ʔ also starts words."""
        before = [char for word in self._numbered for char in _AFTER.findall(word)]
        are_low = sum(run in ("1", "2", "3", "4") for run in self._runs) >= 0.9 * len(self._runs)
        has_one = 5 * self._runs.count("1") >= len(self._runs)
        is_after_vowels = all(char and is_vowel(char) for char in before) and "2" in self._runs
        return are_low and (has_one or is_after_vowels)
