"""Marks that mean one thing in one language and another in the next, and how to tell which."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lexidb.sounds.accents import read_accents
from lexidb.sounds.classes import is_vowel
from lexidb.sounds.digits import read_digits
from lexidb.sounds.letters import unify, without_zero_morphs

CHOICES = {
    "accents": ("tone", "stress", "length"),
    "digits": ("tone", "sound", "none"),
    "apostrophes": ("sound", "stress", "none"),
    "questions": ("sound", "none"),
    "bars": ("click", "stem"),
}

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
    """For each language, from the words of them all: those in IPA, or those in spelling."""
    texts = {name: without_zero_morphs("\n".join(own)).lower() for name, own in languages.items()}
    words = {name: unify(text).split("\n") for name, text in texts.items()}
    accents = read_accents(words) if phonetic else {}
    digits = read_digits({name: text.split("\n") for name, text in texts.items()})
    return {
        name: Marks(
            accents.get(name, ""),
            digits[name],
            _apostrophes(own, phonetic),
            _questions(own),
            _bars(own),
        )
        for name, own in words.items()
    }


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
