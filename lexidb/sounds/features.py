"""Phonetic features. Every segment is reduced to one of some sixty basic sounds."""

import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from lexidb.sounds.classes import is_tone, is_vowel, sound_class
from lexidb.sounds.table import DESCRIPTIONS

Kind = Literal["consonant", "vowel", "tone", "unknown"]


class Sound(NamedTuple):
    """A basic sound. For a vowel, place is backness, manner is height and voice is rounding."""

    symbol: str
    kind: Kind
    group: str
    """Sounds of one group often turn into each other."""
    place: str
    manner: str
    voice: bool


TONE = Sound("tone", "tone", "tone", "", "", False)
UNKNOWN = Sound("?", "unknown", "?", "", "", False)


_BASIC = {
    symbol: Sound(
        symbol,
        "vowel" if is_vowel(symbol) else "consonant",
        *(own.group, own.broad_place, own.broad_manner),
        "voiced" in own.traits or "round" in own.traits,
    )
    for symbol, own in DESCRIPTIONS.items()
    if own.basic == symbol
}
_REDUCED = {symbol: _BASIC[own.basic] for symbol, own in DESCRIPTIONS.items() if own.basic}
SOUNDS: tuple[Sound, ...] = (*_BASIC.values(), TONE, UNKNOWN)


@lru_cache(maxsize=8192)
def basic_sound(segment: str) -> Sound:
    """The sound at the core of a segment: without diacritics, prenasals, glides or off-glides."""
    if is_tone(segment):
        return TONE
    sounds = _letters(unicodedata.normalize("NFC", segment))
    if not sounds:  # Such as ASJP's capitals and digits.
        return _REDUCED.get(sound_class(segment), UNKNOWN)
    vowels = [sound for sound in sounds if sound.kind == "vowel"]
    if vowels:
        return next((vowel for vowel in vowels if vowel.manner != "close"), vowels[0])
    if len(sounds) > 1 and sounds[0].manner in ("nasal", "stop") and _is_onset(*sounds[:2]):
        sounds = sounds[1:]
    return _REDUCED.get("".join(sound.symbol for sound in sounds[:2]), sounds[0])  # An affricate.


def _is_onset(first: Sound, second: Sound) -> bool:
    """Whether `first` only colours `second`, as in a prenasalised or preglottalised stop."""
    if first.manner == "nasal":
        return second.manner in ("stop", "affricate", "sibilant")
    return first.place == "glottal"


def _letters(segment: str) -> list[Sound]:
    """The sounds of a segment's full letters; modifier letters and marks are passed over."""
    sounds = []
    for letter in segment:
        if unicodedata.category(letter) in ("Ll", "Lo"):
            sound = _REDUCED.get(letter) or _REDUCED.get(unicodedata.normalize("NFKD", letter)[0])
            if sound:
                sounds.append(sound)
    return sounds


def feature_odds(a: Sound, b: Sound) -> float:
    """The log-odds that two sounds correspond, from their features alone."""
    if a.kind != b.kind:
        return -1.0 if UNKNOWN in (a, b) else -4.0
    if a.kind == "tone":
        return 1.0
    shared = 1.5 * (a.group == b.group) + 0.6 * (a.place == b.place) + 0.6 * (a.manner == b.manner)
    if a.kind == "vowel":
        return -0.5 + 0.6 * shared + 0.4 * (a == b)
    return -1.8 + shared + 0.3 * (a.voice == b.voice) + 1.2 * (a == b and a != UNKNOWN)
