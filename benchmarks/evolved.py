"""Families evolved by sound changes and replacement, so that their true cognate sets are known."""

import random
from collections.abc import Iterator
from itertools import count

from benchmarks.detection import Row

CONSONANTS, VOWELS = [*"ptkbdgmnŋsʃhlrwjf", "ts", "tʃ", *"qʔxz"], "aeiouə"
SHIFTS = """p>f p>b t>s t>d t>ts k>tʃ k>x k>g k>ʔ q>k q>ʔ b>w b>p d>r d>t g>k g>j s>h s>ʃ ʃ>s z>r
    ts>s tʃ>ʃ f>h x>h l>r r>l w>v j>dʒ m>n ŋ>n h> ʔ> a>e a>o e>i o>u i>e u>o u>i ə>a ə>e"""
REPLACED = 0.07
"""The share of its words that a branch replaces, on average."""

Word = tuple[tuple[str, ...], int]
"""Sounds, and the number of their root."""


def evolved_family(seed: int, languages: int = 30, meanings: int = 200) -> Iterator[Row]:
    """The languages at the tips of a random tree."""
    chance, roots = random.Random(seed), count(1)
    consonants, vowels = chance.sample(CONSONANTS, 15), chance.sample(VOWELS, 5)
    stability = [chance.gammavariate(1.5, 1 / 1.5) for _ in range(meanings)]

    def coined() -> Word:
        return coined_sounds(chance, consonants, vowels), next(roots)

    def descendant(lexicon: list[Word]) -> list[Word]:
        pace = chance.expovariate(1 / REPLACED)
        lexicon = [
            coined() if chance.random() < pace * rate else word
            for word, rate in zip(lexicon, stability, strict=True)
        ]
        for shift in chance.sample(SHIFTS.split(), chance.randint(1, 4)):
            old, new = shift.split(">")
            where = chance.choice((slice(None), slice(None), slice(1), slice(1, None)))
            lexicon = [(shifted(sounds, old, new, where), root) for sounds, root in lexicon]
        if chance.random() < 0.1:
            lexicon = [(sounds[: max(len(sounds) - 1, 3)], root) for sounds, root in lexicon]
        return lexicon

    living = [[coined() for _ in range(meanings)]]
    while len(living) < languages:
        parent = living.pop(chance.randrange(len(living)))
        living += [descendant(parent), descendant(parent)]
    for number, lexicon in enumerate(living):
        for meaning, (sounds, root) in enumerate(lexicon):
            language, label = f"F{seed}-{number}", str(seed * 1_000_000 + root)
            yield Row(f"{language}-{meaning}", language, f"m{meaning}", sounds, label)


def coined_sounds(
    chance: random.Random, consonants: list[str], vowels: list[str]
) -> tuple[str, ...]:
    sounds: list[str] = []
    for _ in range(chance.choice((1, 2, 2, 2, 3))):
        sounds += chance.choices(consonants, range(20, 5, -1)) + chance.choices(vowels)
    return (*sounds, *chance.choices(consonants, k=chance.random() < 0.4))


def shifted(sounds: tuple[str, ...], old: str, new: str, where: slice) -> tuple[str, ...]:
    changed = list(sounds)
    changed[where] = [new if sound == old else sound for sound in sounds[where]]
    return tuple(filter(None, changed))
