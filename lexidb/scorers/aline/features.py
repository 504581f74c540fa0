"""ALINE's multivalued phonetic features and their saliences (Kondrak 2000)."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from lexidb.lexicon.arrays import Scores
from lexidb.sounds.classes import plain, sound_class

SALIENCE = {
    "syllabic": 5,
    "nasal": 10,
    "retroflex": 10,
    "place": 40,
    "manner": 50,
    "voice": 10,
    "lateral": 10,
    "aspirated": 5,
    "high": 5,
    "back": 5,
    "round": 5,
    "long": 1,
}
_FOR_CONSONANTS = ("place", "manner", "voice", "lateral", "aspirated")
_FOR_VOWELS = ("high", "back", "round", "long")

_PLACES = {
    1.0: "p b m ɸ β ʙ ɓ w ʍ",  # bilabial
    0.95: "f v ɱ ʋ pf",  # labiodental
    0.9: "θ ð",  # dental
    0.85: "t d n s z r ɾ ɹ l ɫ ɬ ɮ ɗ ts dz tɬ ǃ",  # alveolar
    0.8: "ʈ ɖ ɳ ʂ ʐ ɽ ɻ ɭ tʂ dʐ",  # retroflex
    0.75: "ʃ ʒ tʃ dʒ ɕ ʑ tɕ dʑ",  # palato-alveolar
    0.7: "c ɟ ɲ ç ʝ j ʎ ɥ",  # palatal
    0.6: "k g ɡ ŋ x ɣ ɰ",  # velar
    0.5: "q ɢ ɴ χ ʁ ʀ",  # uvular
    0.3: "ħ ʕ",  # pharyngeal
    0.1: "ʔ h ɦ",  # glottal
}
_MANNERS = {
    0.9: "pf ts dz tɬ tʂ dʐ tʃ dʒ tɕ dʑ",  # affricate
    0.8: "ɸ β f v θ ð s z ɬ ɮ ʂ ʐ ʃ ʒ ɕ ʑ ç ʝ x ɣ χ ħ ʕ h ɦ",  # fricative
    0.6: "ʙ w ʍ ʋ r ɾ ɹ l ɫ ɽ ɻ ɭ j ʎ ɥ ɰ ʁ ʀ",  # approximant; the rest are stops, at 1
}
_VOICELESS = "p ɸ ʍ f pf θ t s ɬ ts tɬ ǃ ʈ ʂ tʂ ʃ tʃ ɕ tɕ c ç k x q χ ħ ʔ h"
_HEIGHTS = {1.0: "i y ɪ ʏ ɨ ʉ ɯ u ʊ", 0.5: "e ø ɛ œ ə ɜ ɤ o ʌ ɔ", 0.0: "æ a ɐ ɑ ɒ"}
_BACKNESS = {1.0: "i y ɪ ʏ e ø ɛ œ æ", 0.5: "ɨ ʉ ə ɜ a ɐ"}  # The rest are back, at 0.


def differences(symbols: Sequence[str]) -> tuple[Scores, Scores]:
    """The salience-weighted difference of each two sounds, and 1 for each that is a vowel.

    Two vowels are compared by the features of vowels, and any other two by those of consonants.
    """
    described = [_features(symbol) for symbol in symbols]
    vowel = np.array(["high" in features for features in described])
    both_vowels = np.outer(vowel, vowel)
    delta = np.zeros(both_vowels.shape)
    for name, salience in SALIENCE.items():
        values = np.array([features.get(name, 0.0) for features in described], dtype=np.float64)
        counts = (
            ~both_vowels if name in _FOR_CONSONANTS else both_vowels | (name not in _FOR_VOWELS)
        )
        delta += salience * np.abs(values[:, None] - values) * counts
    # ALINE has no features for tones or unknown signs. Each matches itself, and counts as a vowel.
    other = np.array([not features for features in described])
    delta[other] = delta[:, other] = SALIENCE["manner"]
    np.fill_diagonal(delta, 0)
    return delta, 1.0 * (vowel | other)


def _features(segment: str) -> dict[str, float]:
    marks = unicodedata.normalize("NFD", segment)
    for sound in (unicodedata.normalize("NFC", segment), plain(segment), sound_class(segment)):
        if features := _vowel(sound) or _consonant(sound):
            return features | {
                "nasal": sound in ["m", "ɱ", "n", "ɳ", "ɲ", "ŋ", "ɴ"] or "\u0303" in marks,
                "aspirated": "ʰ" in marks or "ʱ" in marks,
                "long": "ː" in marks,
            }
    return {}


def _vowel(sound: str) -> dict[str, float]:
    if (high := _value(_HEIGHTS, sound)) is None:
        return {}
    back = _value(_BACKNESS, sound) or 0.0
    return {
        "syllabic": 1,
        "voice": 1,
        "place": 0.6 + 0.1 * back,  # From velar to palatal.
        "manner": 0.4 * high,
        "high": high,
        "back": back,
        "round": sound in "yʏʉuʊøœoɔɒ",
    }


def _consonant(sound: str) -> dict[str, float]:
    if (place := _value(_PLACES, sound)) is None:
        return {}
    return {
        "place": place,
        "manner": _value(_MANNERS, sound) or 1.0,
        "voice": sound not in _VOICELESS.split(),
        "retroflex": place == 0.8 or sound in "rɾɹʁʀ",
        "lateral": sound[-1] in "lɫɬɮɭʎ",
    }


def _value(table: dict[float, str], sound: str) -> float | None:
    return next((value for value, sounds in table.items() if sound in sounds.split()), None)
