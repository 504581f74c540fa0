"""ALINE's multivalued phonetic features and their saliences (Kondrak 2000)."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from lexidb.lexicon.arrays import Scores
from lexidb.sounds.classes import plain, sound_class
from lexidb.sounds.table import DESCRIPTIONS, Description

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

_PLACES = {"bilabial": 1.0, "labiodental": 0.95, "dental": 0.9, "alveolar": 0.85, "retroflex": 0.8}
_PLACES |= {"palato-alveolar": 0.75, "palatal": 0.7, "velar": 0.6, "uvular": 0.5}
_PLACES |= {"pharyngeal": 0.3, "glottal": 0.1}
_MANNERS = {"stop": 1.0, "affricate": 0.9, "fricative": 0.8, "approximant": 0.6}
_HEIGHTS = {"high": 1.0, "mid": 0.5, "low": 0.0}
_BACKNESS = {"front": 1.0, "central": 0.5, "back": 0.0}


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
        if (own := DESCRIPTIONS.get(sound)) and own.place:
            return (_vowel(own) if own.manner in _HEIGHTS else _consonant(own)) | {
                "nasal": "nasal" in own.traits or "\u0303" in marks,
                "aspirated": "ʰ" in marks or "ʱ" in marks,
                "long": "ː" in marks,
            }
    return {}


def _vowel(sound: Description) -> dict[str, float]:
    high, back = _HEIGHTS[sound.manner], _BACKNESS[sound.place]
    return {
        "syllabic": 1,
        "voice": 1,
        "place": 0.6 + 0.1 * back,  # From velar to palatal.
        "manner": 0.4 * high,
        "high": high,
        "back": back,
        "round": "round" in sound.traits,
    }


def _consonant(sound: Description) -> dict[str, float]:
    return {
        "place": _PLACES[sound.place],
        "manner": _MANNERS[sound.manner],
        "voice": "voiced" in sound.traits,
        "retroflex": sound.place == "retroflex" or "rhotic" in sound.traits,
        "lateral": "lateral" in sound.traits,
    }
