"""Phonetic features. Every segment is reduced to one of some sixty basic sounds."""

import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from lexidb.sounds.classes import is_tone, sound_class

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


# Symbol, group, place, manner, voice (or rounding), and the letters that are reduced to it.
_CONSONANTS = """
p  P labial    stop      - ƥ
b  P labial    stop      + ɓʙƀ
t  T dental    stop      - ƭ
d  T dental    stop      + ɗđ
ʈ  T retroflex stop      -
ɖ  T retroflex stop      + ᶑ
c  C palatal   stop      - ȶ
ɟ  C palatal   stop      + ʄȡ
k  K velar     stop      - ƙ
g  K velar     stop      + ɡɠ
q  K uvular    stop      - ɢʛ
ʔ  H glottal   stop      - ʡʕ
ts C dental    affricate - ʦ
dz C dental    affricate + ʣ
tʃ C alveolar  affricate - ʧčĉ
dʒ C alveolar  affricate + ʤʥǰǯǧ
tɕ C palatal   affricate - ʨć
f  F labial    fricative - ɸ
v  W labial    fricative + βʋⱱ
θ  T dental    fricative - þ
ð  T dental    fricative +
s  S dental    sibilant  - ß
z  S dental    sibilant  +
ʃ  S alveolar  sibilant  - ʂɧšşșʆ
ʒ  S alveolar  sibilant  + ʐʑžżźʓ
ɕ  S palatal   sibilant  - çś
x  X velar     fricative -
ɣ  X velar     fricative + ɰğ
χ  X uvular    fricative - ħ
h  H glottal   fricative - ɦʜʢ
m  M labial    nasal     + ɱ
n  N dental    nasal     + ɳ
ɲ  N palatal   nasal     + ȵñňń
ŋ  N velar     nasal     + ɴ
l  L dental    lateral   + ɭɫłʟɺ
ʎ  L palatal   lateral   + ȴ
ɬ  L dental    lateral   - ɮƛ
r  R dental    trill     + ř
ɾ  R dental    tap       + ɽɹɻ
ʁ  R uvular    trill     + ʀ
j  J palatal   glide     + ʝɥ
w  W labial    glide     + ʍƕ
ǃ  ! dental    click     - ǀǁǂʘʇʖʗʞ
"""
_VOWELS = """
i  I front   close -
ɪ  I front   high  -
y  Y front   close + ʏ
ɨ  Ə central close - ɿʅıᵻ
ɯ  Ə back    close -
u  U back    close + ʉʮʯ
ʊ  U back    high  + ᵿɷ
e  E front   high  - ᴇ
ø  Y front   high  + œɶɵ
ə  Ə central high  - ɘɤɜɚɝǝɞ
o  O back    high  +
ɛ  E front   low   -
ɔ  O back    low   + ɒ
æ  A front   open  -
a  A central open  - ɐᴀ
ɑ  A back    open  - ʌ
"""
_AFFRICATES = {"ts": "ts", "dz": "dz", "tʃ": "tʃ", "dʒ": "dʒ", "tɕ": "tɕ", "dɕ": "dʒ"}
_AFFRICATES |= {"ʈʃ": "tʃ", "ɖʒ": "dʒ", "cɕ": "tɕ", "ɟj": "dʒ", "tɬ": "ɬ", "dɬ": "ɬ"}
_AFFRICATES |= {"pf": "f", "bv": "v", "tθ": "θ", "dð": "ð"}

TONE = Sound("tone", "tone", "tone", "", "", False)
UNKNOWN = Sound("?", "unknown", "?", "", "", False)


def _read(table: str, kind: Kind) -> dict[str, Sound]:
    letters: dict[str, Sound] = {}
    for line in table.strip().splitlines():
        symbol, group, place, manner, voice, *others = line.split()
        sound = Sound(symbol, kind, group, place, manner, voice == "+")
        letters |= dict.fromkeys([symbol, *"".join(others)], sound)
    return letters


_LETTERS = _read(_CONSONANTS, "consonant") | _read(_VOWELS, "vowel")
SOUNDS: tuple[Sound, ...] = (*dict.fromkeys(_LETTERS.values()), TONE, UNKNOWN)


@lru_cache(maxsize=8192)
def basic_sound(segment: str) -> Sound:
    """The sound at the core of a segment: without diacritics, prenasals, glides or off-glides."""
    if is_tone(segment):
        return TONE
    sounds = _letters(unicodedata.normalize("NFC", segment))
    if not sounds:  # Such as ASJP's capitals and digits.
        return _LETTERS.get(sound_class(segment), UNKNOWN)
    vowels = [sound for sound in sounds if sound.kind == "vowel"]
    if vowels:
        return next((vowel for vowel in vowels if vowel.manner != "close"), vowels[0])
    if len(sounds) > 1 and sounds[0].manner in ("nasal", "stop") and _is_onset(*sounds[:2]):
        sounds = sounds[1:]
    affricate = _AFFRICATES.get("".join(sound.symbol for sound in sounds[:2]))
    return _LETTERS[affricate] if affricate else sounds[0]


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
            sound = _LETTERS.get(letter) or _LETTERS.get(unicodedata.normalize("NFKD", letter)[0])
            if sound:
                sounds.append(sound)
    return sounds
