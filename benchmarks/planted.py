"""Loans planted in real lists, between their own languages."""

from dataclasses import replace

import numpy as np

from lexidb.lexicon.arrays import Indices, Words
from lexidb.sounds.features import basic_sound

RATE = 0.02
"""About this share of a list's words are planted."""


def with_loans(words: Words, random: np.random.Generator) -> tuple[Words, Indices]:
    """The words, and for each the one that it was borrowed from, or -1."""
    segments, source = list(words.segments), np.full(len(words), -1)
    first = {key: i for i, key in enumerate(zip(words.language, words.meaning, strict=True))}
    spared = np.zeros(len(words), np.bool_)
    while (source >= 0).mean() < RATE:
        borrower, donor = random.choice(len(words.languages), 2, replace=False)
        own, rate = words.by_language[borrower], random.choice([0.005, 0.01, 0.02, 0.04, 0.1])
        native, care = [words.sounds[word] for word in own], random.uniform(0.5, 1)
        sounds = [sound for word in native for sound in word]
        for word in own[random.random(len(own)) < rate]:
            theirs = first.get((donor, words.meaning[word]))
            if theirs is not None and source[theirs] < 0 and not spared[word]:
                segments[word] = _adapted(words.sounds[theirs], native, sounds, care, random)
                source[word], spared[theirs] = theirs, True
    return replace(words, segments=segments), source


def _adapted(word, native, sounds, care, random) -> tuple[str, ...]:
    """Sounds that the language lacks, and some others, become its nearest. Endings may change."""

    def likeness(a: str, b: str) -> float:
        return sum(x == y for x, y in zip(basic_sound(a), basic_sound(b), strict=True))

    present, adapted = sorted(set(sounds)), []
    for sound in word:
        if random.random() > care or (sound not in present and random.random() < 0.9):
            sound = max(present, key=lambda own: likeness(own, sound) + 2 * random.random())
        adapted.append(sound)
    if len(adapted) > 3 and random.random() < 0.15:
        adapted.pop()
    if random.random() < 0.2:
        adapted += native[random.integers(len(native))][-random.integers(1, 3) :]
    return tuple(adapted)
