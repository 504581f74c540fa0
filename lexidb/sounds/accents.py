"""Whether accents on vowels mark tone, stress or length.

Each language's own words give a first answer. One author usually transcribed the whole list, so the
other languages then settle the answers that were not sure.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from lexidb.sounds.classes import is_vowel

ACUTE, MACRON = "\u0301", "\u0304"
TONES = {ACUTE: "⁵", "\u0300": "¹", MACRON: "³", "\u030c": "¹⁵", "\u0302": "⁵¹"}
TONES |= {"\u030b": "⁵", "\u030f": "¹"}
"""The tone that each accent stands for in IPA."""

_ACCENTED = re.compile(f"([^\\W\\d_])([\u0300-\u036f]*[{''.join(TONES)}])")
_PART = re.compile(r"[^\s+=_-]+")
_SOME = 0.15
"""In a list where fewer of the languages seem to have tones, only sure ones are taken."""


def read_accents(languages: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """For each language, from its words in IPA. The answer is empty if it needs none."""
    own = {name: _Accents(words) for name, words in languages.items()}
    accented = [x for x in own.values() if x.kinds]
    recur_in_most = 2 * sum(x.recur for x in own.values()) >= len(own)
    tonal = [x for x in accented if x.seem_tones(recur_in_most)]
    are_some = len(tonal) >= _SOME * len(own)
    is_tonal = are_some and 3 * len(tonal) >= len(accented) and len(tonal) > 1
    if not is_tonal and 2 * len(accented) > len(own) > 1:
        whole = _Accents([word for words in languages.values() for word in words])
        is_tonal, tonal = (True, [whole]) if whole.are_tones else (False, tonal)
    has_mid_tone = any(x.share(MACRON) >= 0.05 for x in tonal)

    def meaning(accents: _Accents) -> str:
        if accents.are_tones or (are_some and accents.seem_tones(recur_in_most)):
            return "tone"
        if accents.kinds.keys() <= {MACRON}:
            return "tone" if accents.kinds and is_tonal and has_mid_tone else ""
        if is_tonal and not accents.are_stress:
            return "tone"
        return "length" if accents.are_length else "stress"

    return {name: meaning(accents) for name, accents in own.items()}


class _Accents:
    """The accents on a language's vowels. Those of letters such as ń and š are no accents."""

    def __init__(self, words: Sequence[str]) -> None:
        self._text = "\n".join(words)
        parts = _PART.findall(self._text) if _ACCENTED.search(self._text) else []
        found = [[pair for pair in _ACCENTED.findall(p) if is_vowel(pair[0])] for p in parts]
        accents = [[a for _, marks in pairs for a in marks if a in TONES] for pairs in found]
        self.kinds = Counter(accent for own in accents for accent in own)
        self._pitches = [accent for accent in self.kinds if accent != MACRON]
        vowels = {vowel for pairs in found for vowel, marks in pairs if marks != MACRON}
        # An accent that only ever marks a vowel or two makes other vowels of them, as in French.
        self._is_free = len(vowels) > 2 or self.kinds.total() < 20
        syllables = list(map(_syllables, parts))
        self._coverage = sum(map(len, found)) / max(1, sum(syllables))
        counts = [len(own) - own.count(MACRON) for own in accents]
        self._in_long_words = [n for n, size in zip(counts, syllables, strict=True) if size > 1]
        self.recur = self._is_free and 20 * sum(n > 1 for n in counts) > sum(map(bool, counts))
        """Whether accents often fall twice in a word, as stress does not."""

    def share(self, accent: str) -> float:
        return self.kinds[accent] / max(1, self.kinds.total())

    @property
    def are_tones(self) -> bool:
        """Whether that is sure: several kinds stand on most syllables."""
        return self._is_free and self._are_varied and self._coverage >= 0.6

    @property
    def are_stress(self) -> bool:
        """Whether that is sure: one kind stands just once in nearly every longer word."""
        counts = self._in_long_words
        is_once = counts.count(1) >= 0.85 * len(counts) and not self.recur
        return len(counts) >= 20 and is_once and not self._are_varied

    @property
    def are_length(self) -> bool:
        """Stress has a mark of its own, and the acute is as in Hungarian and Czech."""
        return "ˈ" in self._text and ACUTE in self.kinds and not self._are_varied

    def seem_tones(self, recur_in_most_languages: bool) -> bool:
        if self._are_varied:
            kinds = sum(self.share(accent) >= 0.05 for accent in self.kinds)
            are_many = self._is_free and kinds > 2 and self._coverage >= 0.3
            return self.recur or are_many or self.are_tones
        # A single accent that recurs is a high tone, unless it may be length.
        is_no_length = recur_in_most_languages or "ː" in self._text
        return self.recur and is_no_length and not self.are_length

    @property
    def _are_varied(self) -> bool:
        """The macron does not count here, since it is so often length."""
        total = sum(self.kinds[accent] for accent in self._pitches)
        return 0 < max(map(self.kinds.__getitem__, self._pitches), default=0) <= 0.9 * total


def _syllables(word: str) -> int:
    vowels = [is_vowel(char) for char in word if char.isalpha() and char not in "ːˑ"]
    return sum(now and not before for before, now in zip([False, *vowels], vowels, strict=False))
