"""Made-up history: sound changes and affixes that make a shallow training family deeper."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from lexidb.lexicon.arrays import Indices, Words
from lexidb.lexicon.records import Segments
from lexidb.sounds.features import SOUNDS, Sound, basic_sound

Change = Callable[[Segments], Segments]

_SHIFTS, _LOSSES = 1.2, 0.3
"""How many regular changes of each kind a branch undergoes, on average, at a depth of 1."""
_SPORADIC = 0.15
"""The share of its meanings whose words undergo one more change, which no other words do."""


def drifted(
    words: Words, branches: Sequence[Indices], depth: float, random: np.random.Generator
) -> Words:
    """Each branch, a list of languages, undergoes a few changes. Parents come first."""
    segments, pace = list(words.segments), random.uniform(0.2, 1.8) * min(depth, 1.5)

    def undergo(make: Callable[[Sound, np.random.Generator], Change], members: Indices) -> None:
        example = segments[members[random.integers(len(members))]]
        change = make(basic_sound(example[random.integers(len(example))]), random)
        for word in members.tolist():
            changed = change(segments[word])
            if sum(basic_sound(s).kind in ("vowel", "consonant") for s in changed) > 1:
                segments[word] = changed

    for branch in branches:
        inside = np.isin(words.language, branch)
        shifts, losses = random.poisson([pace * _SHIFTS, pace * _LOSSES])
        for make in [_shift] * shifts + [_loss] * losses:
            undergo(make, np.flatnonzero(inside))
        sporadic = random.random(len(words.meanings)) < pace * _SPORADIC * min(depth, 1.5)
        for members in (words.by_meaning[meaning] for meaning in np.flatnonzero(sporadic)):
            if inside[members].any():
                kind = random.choice(3, p=(0.5, 0.3, 0.2))
                undergo((_shift, _loss, _affix)[kind], members[inside[members]])
    return replace(words, segments=segments)


def _affix(_old: Sound, random: np.random.Generator) -> Change:
    affix = (str(random.choice(list("tknmslr"))), str(random.choice(list("aiu"))))
    if random.random() < 0.3:
        return lambda word: affix + word
    return lambda word: word + (affix if basic_sound(word[-1]).kind == "vowel" else affix[::-1])


@cache
def _nearness(old: Sound, new: Sound) -> int:
    if old.kind != new.kind or old == new:
        return 0
    alike = (1 + 3 * (old.place == new.place)) * (1 + 3 * (old.manner == new.manner))
    return alike * (1 + 6 * (old.group == new.group)) * (1 + 5 * (new.place == "glottal"))


def _shift(old: Sound, random: np.random.Generator) -> Change:
    """The sound becomes a similar one: everywhere, only at the start, or only elsewhere."""
    nearness = np.array([_nearness(old, sound) for sound in SOUNDS])
    if not nearness.any():
        return tuple
    new = SOUNDS[random.choice(len(SOUNDS), p=nearness / nearness.sum())].symbol
    way = random.integers(4)
    initially, later = way != 0, way != 1
    return lambda word: tuple(
        new if (later if i else initially) and basic_sound(s) is old else s
        for i, s in enumerate(word)
    )


def _loss(old: Sound, random: np.random.Generator) -> Change:
    """Words lose a last vowel or consonant, the first of several vowels, or the given consonant."""
    way = random.integers(5)

    def change(word: Segments) -> Segments:
        vowels = [i for i, s in enumerate(word) if basic_sound(s).kind == "vowel"]
        if way == 0:
            return word[:-1] if vowels[1:] and vowels[-1] == len(word) - 1 else word
        if way == 1:
            return word[:-1] if basic_sound(word[-1]).kind == "consonant" else word
        if way == 2:
            return word[: vowels[0]] + word[vowels[0] + 1 :] if vowels[1:] else word
        return tuple(s for s in word if old.kind != "consonant" or basic_sound(s) is not old)

    return change
