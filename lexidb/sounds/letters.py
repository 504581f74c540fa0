"""Single characters: which are the same letter, and what those of other scripts sound like."""

import re
import unicodedata
from functools import cache

TONE_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TIE_BARS = "\u0361\u035c"
PRENASALS = "ᵐⁿᵑᶬᶮᶯᶰ"

_LOOK_ALIKES = {
    **dict(zip("ɡǝɁɂɩɷ∫˸꞉:ˁʸʚƏ", "gəʔʔɪʊʃːːːˤʲɞə", strict=True)),
    **dict(zip("˥˦˧˨˩", "⁵⁴³²¹", strict=True)),
    **dict(zip("₀₁₂₃₄₅₆₇₈₉", TONE_DIGITS, strict=True)),
    **dict.fromkeys("’‘`´ʻʽʹ′ꞌꞋ", "'"),
    **dict(zip("ʇʖʗ", "ǀǁǃ", strict=True)),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict(zip("ʦʣʧʤʨʥ", ["ts", "dz", "tʃ", "dʒ", "tɕ", "dʑ"], strict=True)),
    **{"¢": "ts", "ȼ": "ts", "ǆ": "dʒ"},
    **{"ɚ": "ə˞", "ɝ": "ɜ˞", "◦": "+", "ſ": "s", "ﬁ": "fi", "ﬂ": "fl"},
    **dict.fromkeys("\u00ad\u034f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
}
_LOOK_ALIKE = re.compile(f"[{''.join(_LOOK_ALIKES)}]")
# Among Latin letters, these were typed for the letter or IPA symbol that they resemble.
_AMONG_LATIN = str.maketrans("аеорсухіјѕԁәєзөӨεαγδλφυι", "aeopcyxijsdəɛɜɵθɛɑɣðʎɸʋɪ")
_GREEK_IN_IPA = "βθχ"
_ROMANISED_SOUNDS = {"sh": "ʃ", "zh": "ʒ", "ch": "tʃ", "kh": "x", "th": "θ", "shch": "ʃtʃ"}
_IPA_ONLY = re.compile("[ɐ-ʯʰ-ʸˀˈˌːˑˠ-˩ŋȡȴȵȶ¢ǀǁǂǃ¹²³⁴⁵₁₂₃₄₅ⁿᵐᵑ\u0361\u035c\u0329\u032f]")
_ASCII_LETTER = re.compile("[a-z]")
_ZERO_MORPH = re.compile(
    r"[0Ø∅⌀](?:(?<=0)[\u0337\u0338]|(?<=[∅⌀])|(?<=[-+=].)(?![^\s+=-])|(?<![^\s+=-].)(?=[-+=]))"
)


def unify(text: str) -> str:
    """Text with diacritics as separate characters and one way to write each symbol."""
    return _LOOK_ALIKE.sub(lambda x: _LOOK_ALIKES[x[0]], unicodedata.normalize("NFD", text))


def without_zero_morphs(text: str) -> str:
    """A slashed zero is a morpheme with no sound. So is 0 or Ø, where it is a whole affix."""
    return _ZERO_MORPH.sub("", text)


def looks_phonetic(text: str) -> bool:
    """Whether the text has a symbol that belongs to IPA and to few orthographies."""
    return _IPA_ONLY.search(text) is not None


@cache
def is_letter(char: str) -> bool:
    """Whether a character is a sound by itself, unlike a diacritic or modifier."""
    return unicodedata.category(char) in ("Ll", "Lu", "Lt", "Lo") and char not in "ªº"


@cache
def is_latin(char: str) -> bool:
    return unicodedata.name(char, "").startswith("LATIN")


@cache
def is_foreign(char: str) -> bool:
    """Whether a character is a letter or vowel sign of a script other than Latin."""
    if unicodedata.category(char) in ("Mn", "Mc"):
        return not unicodedata.name(char, "").startswith("COMBINING")
    return is_letter(char) and not is_latin(char)


def romanise(text: str, phonetic: bool, among_latin: bool = False) -> tuple[str, str]:
    """Text in Latin letters and IPA, and the letters of other scripts that were replaced."""
    foreign = list(filter(is_foreign, text))
    if not foreign or all(char in _GREEK_IN_IPA for char in foreign):
        return text, ""
    latin = sum(is_letter(char) and is_latin(char) for char in text)
    among_latin = among_latin or latin >= max(1, sum(char not in "βθχεγ" for char in foreign))
    if among_latin:
        foreign = [char for char in foreign if char not in _GREEK_IN_IPA]
        text = text.translate(_AMONG_LATIN)
    replaced = "".join(
        _sound_of(char, phonetic)
        if is_foreign(char) and not (among_latin and char in _GREEK_IN_IPA)
        else char
        for char in unicodedata.normalize("NFC", text)
    )
    return unicodedata.normalize("NFD", replaced), "".join(dict.fromkeys(foreign))


@cache
def ascii_letters(char: str) -> str:
    """The letters from a to z that stand for a character: none, one or several."""
    from anyascii import anyascii

    return "".join(_ASCII_LETTER.findall(anyascii(char).lower()))


@cache
def _sound_of(char: str, phonetic: bool) -> str:
    letters = ascii_letters(char)
    if not phonetic:
        return letters
    special = {"ь": "ʲ", "й": "j", "ы": "ɨ", "я": "ja", "ю": "ju", "η": "i", "υ": "i"}
    return special.get(char) or _ROMANISED_SOUNDS.get(letters, letters)
