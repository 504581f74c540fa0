"""Invented families whose true cognate sets are known."""

import numpy as np

from lexidb.lexicon.arrays import corpus
from lexidb.lexicon.records import (
    Gold,
    GoldSet,
    Language,
    Meaning,
    Member,
    Transcription,
    Word,
    WordList,
)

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


def corpus_of(rows, notation="phonetic", name="invented"):
    """From rows of language, meaning, segments and label. None leaves a word unjudged."""
    words, sets = [], {}
    for i, (language, meaning, segments, label) in enumerate(rows):
        words.append(Word(language, meaning, str(i), "", "", Transcription("", tuple(segments))))
        if label is not None:
            sets.setdefault((meaning, label), GoldSet(str(label), [])).members.append(Member(i))
    gold = Gold({i for i, row in enumerate(rows) if row[3] is not None}, list(sets.values()))
    languages = [Language(name) for name in dict.fromkeys(row[0] for row in rows)]
    meanings = [Meaning(name) for name in dict.fromkeys(row[1] for row in rows)]
    return corpus(name, WordList("invented", notation, languages, meanings, words, gold), notation)
