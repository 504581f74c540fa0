"""Sound classes: some forty groups of sounds that often turn into one another."""

import unicodedata
from functools import lru_cache

from lexidb.lexicon.records import BOUNDARIES
from lexidb.sounds.letters import TONE_DIGITS, ascii_letters, is_letter, unify
from lexidb.sounds.table import DESCRIPTIONS

UNKNOWN = "?"
BOUNDARY = "+"

CONSONANTS = "p b f v m w θ t d s z ts n r l ɬ ʃ ʒ tʃ dʒ c ɲ j k g x ŋ q χ h ʔ ǃ".split()  # noqa: SIM905
VOWELS = "i y e ɛ ə ɨ a ɔ o u".split()  # noqa: SIM905
TONES = ("high", "mid", "low", "rising", "falling")
CLASSES = (*CONSONANTS, *VOWELS, *TONES, BOUNDARY, UNKNOWN)
"""Everything that `sound_class` returns."""

_CLASS_OF = {x: own.sound_class for x, own in DESCRIPTIONS.items() if own.sound_class}
_NASALS = ("m", "n", "ɲ", "ŋ")
_SONORANTS = (*_NASALS, "w", "j", "r", "l", "h", "ʔ")


@lru_cache(maxsize=1 << 16)
def is_tone(segment: str) -> bool:
    """Whether it is pitches alone, or pitches that end in a glottal catch, as ³⁴ˀ does."""
    text = unify(segment).rstrip("ˀ")
    return bool(text) and not text.strip(TONE_DIGITS)


@lru_cache(maxsize=1 << 16)
def is_vowel(segment: str) -> bool:
    return sound_class(segment) in VOWELS


@lru_cache(maxsize=1 << 16)
def plain(segment: str) -> str:
    """The segment without diacritics or modifiers: tʃʰ gives tʃ. A tone is unchanged."""
    return "".join(filter(_is_symbol, unify(segment))) or segment


@lru_cache(maxsize=1 << 16)
def sound_class(segment: str) -> str:
    """The class of any segment, one of `CLASSES`."""
    if segment in BOUNDARIES:
        return BOUNDARY
    if is_tone(segment):
        return _tone_class([TONE_DIGITS.index(char) for char in unify(segment).rstrip("ˀ")])
    text = unify(segment)
    letters = _letters(text) or _letters(unicodedata.normalize("NFKD", text))  # ʰ alone is h.
    if not letters:
        return "ʔ" if text and text[0] in "'ʼˀʾʿ" else UNKNOWN
    classes = [_letter_class(letter) for letter in letters]
    if "ǃ" in classes:
        return "ǃ"
    # A prenasalised or preglottalised consonant goes by the consonant.
    if len(classes) > 1 and classes[1] in CONSONANTS:
        prenasalised = classes[0] in _NASALS and classes[1] not in _SONORANTS
        if prenasalised or classes[0] in ("ʔ", "h"):
            letters, classes = letters[1:], classes[1:]
    affricate = letters[0][0] + _composed_base(letters[1]) if len(letters) > 1 else ""
    return _CLASS_OF.get(affricate, classes[0])


def _is_symbol(char: str) -> bool:
    return is_letter(char) or char in _CLASS_OF


def _letters(text: str) -> list[str]:
    """Each letter with the diacritics on it."""
    letters: list[str] = []
    for char in text:
        if _is_symbol(char):
            letters.append(char)
        elif letters and unicodedata.combining(char):
            letters[-1] += char
    return letters


def _composed_base(letter: str) -> str:
    return "ç" if letter.startswith("c\u0327") else letter[0]


def _letter_class(letter: str) -> str:
    base = letter[0]
    composed = [unicodedata.normalize("NFC", base + mark) for mark in letter[1:]]
    for candidate in (*composed, base, base.lower()):
        if candidate in _CLASS_OF:
            return _CLASS_OF[candidate]
    return _CLASS_OF.get(ascii_letters(base)[:1], UNKNOWN)


def _tone_class(pitches: list[int]) -> str:
    """From Chao's digits, in which 5 is the highest pitch."""
    if pitches[0] != pitches[-1]:
        return "rising" if pitches[0] < pitches[-1] else "falling"
    return "high" if pitches[0] > 3 else "mid" if pitches[0] == 3 else "low"
