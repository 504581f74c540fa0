"""Marks that mean one thing in one language and another in the next, and how to tell which."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lexidb.sounds.classes import is_vowel
from lexidb.sounds.letters import unify

CHOICES = {
    "accents": ("tone", "stress", "length"),
    "digits": ("tone", "sound", "none"),
    "apostrophes": ("sound", "stress", "none"),
    "questions": ("sound", "none"),
    "bars": ("click", "stem"),
}
ACUTE, GRAVE = "\u0301", "\u0300"

_ACCENTED = re.compile(f"([^\\W\\d_])[\u0303-\u036f]*?([{ACUTE}{GRAVE}\u030c\u0302])")
_PART = re.compile(r"[^\s+=_-]+")
_DIGITS = re.compile(r"[0-9]+")
_LETTER = r"[^\W\d_]"
_MARKED = r"[\w\u0300-\u036f]"
_STEM_BARS = re.compile(r"[^|]*\|[^|]+\|[^|]*")


class Marks(NamedTuple):
    """What each kind of mark stands for. Empty: the words do not show it."""

    accents: str = ""
    digits: str = ""
    apostrophes: str = ""
    questions: str = ""
    bars: str = ""

    def decided(self) -> dict[str, str]:
        return {mark: value for mark, value in self._asdict().items() if value}


UNDECIDED = Marks()


def find_marks(languages: Mapping[str, Sequence[str]], phonetic: bool) -> dict[str, Marks]:
    """For each language, from its words: those in IPA, or those in spelling."""
    words = {name: unify("\n".join(own).lower()).split("\n") for name, own in languages.items()}
    accents = {name: _Accents(own) for name, own in words.items()} if phonetic else {}
    is_usual = 2 * sum(own.recur for own in accents.values()) >= len(accents)
    return {
        name: Marks(
            accents[name].meaning(is_usual) if phonetic else "",
            _digits(own),
            _apostrophes(own, phonetic),
            _questions(own),
            _bars(own),
        )
        for name, own in words.items()
    }


def has_tone_digits(words: Sequence[str]) -> bool:
    return _digits(words) == "tone"


class _Accents:
    """The accents on a language's vowels. Those of letters such as ń and š are no accents."""

    def __init__(self, words: Sequence[str]) -> None:
        self._text = "\n".join(words)
        parts = _PART.findall(self._text) if _ACCENTED.search(self._text) else []
        found = [[pair for pair in _ACCENTED.findall(p) if is_vowel(pair[0])] for p in parts]
        self._parts = parts
        self._kinds = Counter(accent for pairs in found for _, accent in pairs)
        vowels = {vowel for pairs in found for vowel, _ in pairs}
        counts = [len(pairs) for pairs in found if pairs]
        # An accent that only ever marks a vowel or two makes other vowels of them, as in French.
        self._is_free = len(vowels) > 2 or self._kinds.total() < 20
        self.recur = self._is_free and 20 * sum(count > 1 for count in counts) > len(counts)
        """Whether accents often fall twice in a word, as stress does not."""

    def meaning(self, recur_in_most_languages: bool) -> str:
        total = self._kinds.total()
        if not total:
            return ""
        if sum(10 * count >= total for count in self._kinds.values()) > 1:
            everywhere = self._is_free and total >= 0.7 * sum(map(_syllables, self._parts))
            return "tone" if self.recur or everywhere else "stress"
        if "ˈ" in self._text and ACUTE in self._kinds:
            return "length"
        # A single accent that recurs is a high tone, or length as in Hungarian and Czech.
        is_tone = self.recur and (recur_in_most_languages or "ː" in self._text)
        return "tone" if is_tone else "stress"


def _syllables(word: str) -> int:
    vowels = [is_vowel(char) for char in word if char.isalpha() and char not in "ːˑ"]
    return sum(now and not before for before, now in zip([False, *vowels], vowels, strict=False))


def _digits(words: Sequence[str]) -> str:
    """Tones end syllables, in nearly every word. Digits for sounds stand anywhere."""
    if not _DIGITS.search("\n".join(words)):
        return ""
    numbered = [word for word in words if _DIGITS.search(word) and re.search(_LETTER, word)]
    runs = [run for word in numbered for run in _DIGITS.findall(word)]
    if not runs:
        return ""
    contours = sum(len(run) > 1 and not run.strip("012345") for run in runs)
    final = sum(word.rstrip(" -+=)")[-1].isdigit() for word in numbered) / len(numbered)
    initial = sum(word[0].isdigit() for word in numbered) / len(numbered)
    is_letter_like = set(runs) <= {"7", "9", "77", "99"}
    is_regular = 2 * len(numbered) >= len(words) and (final >= 0.7 or initial >= 0.9)
    if 2 * contours >= len(runs) or (is_regular and not is_letter_like):
        return "tone"
    return "sound" if is_letter_like or final < 0.8 else "none"  # Numbers of homonyms.


def _apostrophes(words: Sequence[str], phonetic: bool) -> str:
    marked = [word for word in words if "'" in word or "ʼ" in word]
    if not marked:
        return ""
    if len(marked) > 3 and all(word[0] == word[-1] == "'" for word in marked):
        return "none"
    places = Counter(
        place for word in marked for place in _apostrophe_places(word.replace("ʼ", "'"))
    )
    once = sum(word.count("'") == 1 and word[-1] != "'" for word in marked)
    if len(words) > 4 and once >= 0.8 * len(words):
        return "stress"
    enough = max(1, 0.02 * len(words))
    if phonetic:
        return "sound" if places["glottal"] >= max(2, enough, places["onset"]) else ""
    return "sound" if places["glottal"] >= enough or places["ejective"] >= 3 * enough else "none"


def _apostrophe_places(word: str) -> list[str]:
    letters = "".join(c for c in word if not unicodedata.combining(c) and c != "ː")
    places = []
    for found in re.finditer("'", letters):
        before, after = letters[: found.start()][-1:], letters[found.end() :][:1]
        if before.isalpha() and not is_vowel(before):
            places.append("ejective")
        else:
            places.append("onset" if after.isalpha() and not is_vowel(after) else "glottal")
    return places


def _questions(words: Sequence[str]) -> str:
    """A question mark is a glottal stop where it stands within words, or is too common."""
    marked = [
        word for word in words if "?" in word and re.search(rf"{_MARKED}\?|\?{_LETTER}", word)
    ]
    if not marked:
        return ""
    if any("ʔ" in word for word in words):
        return "none"
    inside = any(re.search(rf"{_MARKED}\?{_LETTER}", word) for word in marked)
    return "sound" if inside or len(marked) >= max(3, 0.1 * len(words)) else "none"


def _bars(words: Sequence[str]) -> str:
    """Bars in pairs mark off the stem, as in SIL's Cog."""
    marked = [word for word in words if "|" in word]
    if not marked:
        return ""
    paired = sum(_STEM_BARS.fullmatch(word) is not None for word in marked)
    return "stem" if paired >= 0.9 * len(marked) else "click"
