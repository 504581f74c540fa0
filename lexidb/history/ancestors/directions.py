"""What is known of sound change in any family: its usual directions, and the plainest sounds."""

from collections.abc import Sequence

import numpy as np

from lexidb.align.conventions import basic_codes, shipped
from lexidb.history.sites import NOTHING
from lexidb.lexicon.arrays import Scores
from lexidb.sounds.classes import is_tone, is_vowel, plain
from lexidb.sounds.features import Sound, basic_sound

LOSS, INSERTION = 0.6, 1.3
USUAL, UNUSUAL = 0.7, 1.3
"""A change of sound costs about 1, times one of these."""
_MARK_GAINED, _MARK_LOST, _OTHER_KIND, _FROM_GLOTTAL = 0.25, 0.6, 0.5, 1.0
_WEAKNESS = {
    "stop": 0,
    "affricate": 1,
    "sibilant": 2,
    "fricative": 2,
    "lateral": 3,
    "trill": 3,
    "tap": 4,
    "glide": 5,
}
_HEIGHT = {"close": 0, "high": 1, "low": 2, "open": 3}
_COMMON = {
    0.0: "a i u p t k m n l r s j ŋ",
    0.15: "e o w h ʔ b d",
    0.5: "g f v ɸ β z ʃ ʂ x ɣ ts tʃ dz dʒ ɲ ɾ ɨ ə ɛ ɔ",
}
_RARITY = {sound: rarity for rarity, sounds in _COMMON.items() for sound in sounds.split()}


def rarity(segment: str) -> float:
    """From 0 for the sounds that most languages have, to 2 for a rare vowel with a diacritic."""
    if is_tone(segment):
        return 0.0
    mark = (1.0 if is_vowel(segment) else 0.4) * (plain(segment) != segment)
    return _RARITY.get(plain(segment), 1.0) + mark


def change_costs(symbols: Sequence[str]) -> Scores:
    """From each symbol to each. The first is the gap."""
    basic, sounds = basic_codes(symbols), list(map(basic_sound, symbols))
    odds = shipped().general[np.ix_(basic, basic)]
    distance = np.clip((np.add.outer(odds.diagonal(), odds.diagonal()) / 2 - odds) / 3, 0.5, 1.5)
    distinct = list(dict.fromkeys(sounds))
    number = [distinct.index(sound) for sound in sounds]
    usual = np.array([[_direction(a, b) for b in distinct] for a in distinct])
    net = np.sign(usual - usual.T)[np.ix_(number, number)]
    costs = distance * np.choose(net + 1, (UNUSUAL, 1, USUAL))
    letter, rare = np.array(list(map(plain, symbols))), np.array(list(map(rarity, symbols)))
    by_marks = np.where(rare[:, None] < rare, _MARK_GAINED, _MARK_LOST)
    kind, is_glottal = (
        np.array([x.kind for x in sounds]),
        np.array([x.place == "glottal" for x in sounds]),
    )
    costs = np.where(letter[:, None] == letter, by_marks, costs) + _OTHER_KIND * (
        kind[:, None] != kind
    )
    costs += _FROM_GLOTTAL * np.outer(is_glottal, (kind == "consonant") & ~is_glottal)
    costs[:, NOTHING], costs[NOTHING] = LOSS, INSERTION
    np.fill_diagonal(costs, 0)
    return np.asarray(costs)


def _direction(a: Sound, b: Sound) -> int:
    """How many usual changes lead from a to b.

    Voicing needs a context, and so a whole pattern has more often been devoiced.
    """
    if a.kind == b.kind == "vowel":
        return (b.group in "ƏY" and a.group not in "ƏY") + (_HEIGHT[b.manner] < _HEIGHT[a.manner])
    if not a.kind == b.kind == "consonant":
        return 0
    weakens = _WEAKNESS.get(b.manner, -1) > _WEAKNESS.get(a.manner, 9)
    palatalises = a.place in ("velar", "dental") and b.place in ("palatal", "alveolar")
    return weakens + palatalises + 2 * (b.place == "glottal" != a.place) + (a.voice and not b.voice)
