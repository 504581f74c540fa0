"""Generated families whose daughters come from the ancestor by known, ordered laws."""

import random

from lexidb.history.laws.derivation import Derivation, sounds_alone
from lexidb.history.laws.parsing import parse_laws
from lexidb.lexicon.records import Segments

CONSONANTS, VOWELS = "p t k b d g m n s l r w j h".split(), "a e i o u".split()  # noqa: SIM905
LAWS = (
    "t > s / _ i",
    "k > tʃ / _ V[+front]",
    "{i, u} > ∅ / C _ #",
    "V > ∅ / V C _ #",
    "∅ > ʔ / # _ V",
    "[+stop -voice] > [+voice] / V _ V",
    "[+stop +voice] > [+fricative] / V _ V",
    "[+obstruent] > [-voice] / _ #",
    "[+stop -voice] > [+voice] / [+nasal] _",
    "s > h",
    "s > r / V _ V",
    "h > ∅",
    "p > f",
    "l > r",
    "k > ʔ",
    "t > k",
    "w > v / _ V[-round]",
    "a > e / _ C* i",
    "a > o / [+labial] _",
    "e > i",
    "o > u / _ #",
    "V > [+nasal] / _ [+nasal] {C, #}",
    "[+nasal] > ∅ / _ #",
    "n > ŋ / _ [+velar]",
    "C > ∅ / _ #",
    "[+stop] > ∅ / _ C",
    "V > [+long] / _ r .",
    "d > l / # _",
    "∅ > e / r _ #",
)


def ancestral_words(chance: random.Random, count: int) -> list[Segments]:
    """Of one to three syllables, some of which are closed."""
    found = dict[Segments, None]()
    while len(found) < count:
        word: list[str] = []
        for syllable in range(chance.choice((1, 2, 2, 2, 3))):
            word += [chance.choice(CONSONANTS)] * (syllable > 0 or chance.random() < 0.85)
            word += [chance.choice(VOWELS), *[chance.choice("ptkmnsrld")] * (chance.random() < 0.3)]
        found[tuple(word)] = None
    return list(found)


def daughter(chance: random.Random, words: list[Segments], laws: int) -> tuple[str, list[Segments]]:
    """Some of the laws in any order, so that they feed and bleed each other; and their forms."""
    text = "\n".join(chance.sample(LAWS, laws))
    forms = Derivation(parse_laws(f"X:\n{text}").laws["X"], words).forms
    return text, list(map(sounds_alone, forms))
