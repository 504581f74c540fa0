"""The features by which sound laws name classes of sounds, and change them.

They follow from the table of sounds and from diacritics, and never from a list's own inventory.
"""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from lexidb.lexicon.records import BOUNDARIES
from lexidb.sounds.classes import is_tone, is_vowel, plain
from lexidb.sounds.features import basic_sound
from lexidb.sounds.letters import PRENASALS
from lexidb.sounds.stress import PRIMARY, SECONDARY, stress_of, unstressed
from lexidb.sounds.table import DESCRIPTIONS

MANNERS = ("stop", "affricate", "fricative", "nasal", "lateral", "rhotic", "glide")
PLACES = (
    *("labial", "dental", "alveolar", "postalveolar", "retroflex"),
    *("palatal", "velar", "uvular", "pharyngeal", "glottal"),
)
HEIGHTS, BACKNESS = ("high", "mid", "low"), ("front", "central", "back")
_DIACRITICS = {
    "retracted": "\u0320\u0331",
    "breathy": "\u0324",
    "nasal": "\u0303",
    "palatalized": "ʲ",
    "labialized": "ʷ",
    "aspirated": "ʰʱ",
    "glottalized": "ʼˀ'\u0330",
    "long": "ː",
}
"""In the order in which they are written. A law adds the first of each."""
_WIDER = {
    "obstruent": {"stop", "affricate", "fricative"},
    "sonorant": {"nasal", "lateral", "rhotic", "glide", "vowel"},
    "continuant": {"fricative", "lateral", "rhotic", "glide", "vowel"},
    "liquid": {"lateral", "rhotic"},
    "coronal": {"dental", "alveolar", "postalveolar", "retroflex"},
    "dorsal": {"palatal", "velar", "uvular"},
}
CHANGEABLE = (
    *dict.fromkeys((*MANNERS, *PLACES, *HEIGHTS, *BACKNESS, "voice", "round", "lax", *_DIACRITICS)),
    *("stress", "secondary"),
)
FEATURES = (
    *("consonant", "vowel", "tone"),
    *CHANGEABLE,
    *_WIDER,
    *("sibilant", "prenasalized", "diphthong"),
)
ONE_OF = (MANNERS, PLACES, HEIGHTS, BACKNESS)
"""A sound has at most one feature of each, but that a nasal vowel is no nasal consonant."""
_PLACE_NAMES = {"bilabial": "labial", "labiodental": "labial", "palato-alveolar": "postalveolar"}
_NOT_SYLLABIC, _VOICELESS = "\u032f\u0311", "\u0325\u030a"


class Feature(NamedTuple):
    name: str
    has: bool

    def __str__(self) -> str:
        return "-+"[self.has] + self.name


@lru_cache(maxsize=1 << 14)
def features_of(segment: str) -> frozenset[str]:
    """A boundary has none, and a sound that lexidb does not know is just a consonant."""
    if segment in BOUNDARIES or not segment:
        return frozenset()
    if is_tone(segment):
        return frozenset({"tone"})
    text = unicodedata.normalize("NFD", unstressed(segment))
    found = set(_of_letter(_letter(text)))
    found |= {name for name, marks in _DIACRITICS.items() if set(marks) & set(text)}
    found |= {PRIMARY: {"stress"}, SECONDARY: {"secondary"}, "": set()}[stress_of(segment)]
    found -= {"voice"} if set(_VOICELESS) & set(text) else set()
    if "vowel" in found and sum(map(is_vowel, plain(text))) > 1:
        found.add("diphthong")
    elif "vowel" in found and set(_NOT_SYLLABIC) & set(text):
        found = found - {"vowel"} | {"consonant", "glide"}
    if text[0] in PRENASALS or (text[0] in "mnɲŋ" and "nasal" not in found):
        found.add("prenasalized")
    return frozenset(found | {name for name, own in _WIDER.items() if own & found})


@lru_cache(maxsize=1 << 16)
def changed(segment: str, features: tuple[Feature, ...]) -> str:
    """The sound that differs in just these features. If there is none, its letter stays."""
    own = features_of(segment)
    if not own - {"tone"}:
        return segment
    text, stress = unicodedata.normalize("NFD", unstressed(segment)), stress_of(segment)
    of_letter = []
    for name, has in features:
        if name in ("stress", "secondary"):
            mark = PRIMARY if name == "stress" else SECONDARY
            stress = mark * ("vowel" in own) if has else stress.replace(mark, "")
        elif name not in _DIACRITICS or (name == "nasal" and "vowel" not in own):
            of_letter.append(Feature(name, has))
        elif has != (name in own):
            text = _with_diacritic(text, name) if has else _without(text, _DIACRITICS[name])
    if ("voice", True) in features:
        text = _without(text, _VOICELESS)
    letter = _letter(text)
    if of_letter and (old := unicodedata.normalize("NFD", letter)) in text:
        text = text.replace(old, _letter_with(letter, tuple(of_letter)), 1)
    return stress + unicodedata.normalize("NFC", text)


def _letter(text: str) -> str:
    """The symbol of the table that describes a segment."""
    known = (x for x in (unicodedata.normalize("NFC", text), plain(text)) if x in _letters())
    return next(known, basic_sound(text).symbol)


@cache
def _letters() -> list[str]:
    return [symbol for symbol, own in DESCRIPTIONS.items() if own.place and symbol != "ɡ"]


@cache
def _of_letter(letter: str) -> frozenset[str]:
    if letter not in _letters():
        return frozenset({"consonant"})
    own, basic = DESCRIPTIONS[letter], basic_sound(letter)
    traits = own.traits.replace("voiced", "voice").split()
    if basic.kind == "vowel":
        lax = ["lax"] * (letter in "ɪʊʏɛɔœʌɜɐ")
        return frozenset(["vowel", "voice", own.place, own.manner, *traits, *lax])
    manner = own.manner
    if manner == "approximant" or "nasal" in traits:
        liquid = "rhotic" if basic.group == "R" or letter == "ʙ" else "glide"
        manner = next((name for name in ("nasal", "lateral") if name in traits), liquid)
    sibilant = ["sibilant"] * (letter[-1] in "szʃʒʂʐɕʑ")
    place = _PLACE_NAMES.get(own.place, own.place)
    return frozenset(["consonant", manner, place, *sibilant, *({"voice"} & set(traits))])


@cache
def _letter_with(letter: str, features: tuple[Feature, ...]) -> str:
    """Of the letters that fit, one with the same place and otherwise the nearest description."""
    old = _of_letter(letter)
    if letter not in _letters() or all((name in old) == has for name, has in features):
        return letter
    named = {name for name, _ in features}
    free = {name for names in ONE_OF if named & set(names) for name in names} | named
    free |= {"sibilant", "lax"} | ({"voice"} if ("nasal", True) in features else set())
    fitting = [
        other
        for other in _letters()
        if all((name in _of_letter(other)) == has for name, has in features)
        and _of_letter(other) - free == old - free
    ]
    place, is_lateral = DESCRIPTIONS[letter].place, "lateral" in DESCRIPTIONS[letter].traits
    return min(
        fitting,
        default=letter,
        key=lambda other: (
            ("lateral" in DESCRIPTIONS[other].traits) != is_lateral,
            DESCRIPTIONS[other].place != place,
            len(_of_letter(other) ^ old),
            DESCRIPTIONS[other].manner not in ("stop", DESCRIPTIONS[letter].manner),
        ),
    )


def _with_diacritic(text: str, name: str) -> str:
    later = "".join(list(_DIACRITICS.values())[list(_DIACRITICS).index(name) + 1 :])
    stem = text.rstrip(later)
    return stem + _DIACRITICS[name][0] + text[len(stem) :]


def _without(text: str, marks: str) -> str:
    return "".join(char for char in text if char not in marks) or text
