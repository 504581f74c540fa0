"""Invented families whose true cognate sets are known."""

from dataclasses import replace

import numpy as np
from word_lists import made_up

from lexidb.lexicon.rows import CognateSet, Member

CONSONANTS, VOWELS = "ptkbdgmnslrwjh", "aeiou"
SHIFTS = [{}, {"p": "f", "t": "θ", "k": "x"}, {"s": "h", "l": "r", "a": "o"}, {"b": "v", "d": "ð"}]


def root(random):
    syllables = [(random.choice(list(CONSONANTS)), random.choice(list(VOWELS))) for _ in range(3)]
    return tuple(str(sound) for syllable in syllables for sound in syllable)[
        : random.integers(4, 7)
    ]


def family(languages=4, meanings=60, kept=0.6, seed=0, shifts=SHIFTS):
    """Each language keeps a share of the roots, with its own sound changes, and coins the rest."""
    random, rows = np.random.default_rng(seed), []
    for meaning in range(meanings):
        inherited = root(random)
        for language in range(languages):
            old = random.random() < kept
            shift = shifts[language % len(shifts)]
            sounds = tuple(shift.get(s, s) for s in (inherited if old else root(random)))
            rows.append((f"L{language}", f"m{meaning}", sounds, "old" if old else language))
    return rows


def lexicon_of(rows, notation="phonetic", name="invented"):
    """From rows of language, meaning, segments and label. None leaves a word unjudged."""
    sets = {}
    for i, (_, meaning, _, label) in enumerate(rows):
        if label is not None:
            own = sets.setdefault((meaning, label), CognateSet(str(label), 0, False, True, []))
            own.members.append(Member(i))
    return replace(made_up(rows, list(sets.values())), notation=notation, name=name)
