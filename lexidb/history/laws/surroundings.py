"""What a found law can ask of a place in a word, and how that is written as contexts.

Each question is a slot, such as *the next sound* or *the vowel before*. Its answer is a symbol.
"""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from lexidb.history.laws import notation
from lexidb.history.laws.applying import (
    EDGE,
    TONE,
    VOWEL,
    Forms,
    begins_syllable,
    kind_of,
    lengths,
    next_sound,
)
from lexidb.history.laws.notation import Context, SoundClass, Term
from lexidb.lexicon.arrays import Indices
from lexidb.numeric.compiled import inlined, kernel
from lexidb.numeric.vectors import borrowed

SOUNDS, VOWELS, BEYOND_VOWEL, OUTERMOST, SYLLABLE, NEXT_TONE, ON_A_SIDE = 0, 3, 6, 7, 8, 9, 10
"""The slots of one side, going outwards: three sounds, three vowels, the sound beyond the first
vowel, the word's outermost sound, the edge of a syllable, and the nearest tone."""
TARGET, BEFORE, AFTER = 0, 2, 2 + ON_A_SIDE
DOUBLED = AFTER + ON_A_SIDE
"""Whether the sound before is the same. That and the edge of a syllable have 0 for yes."""
SLOTS = DOUBLED + 1
_SIDE_COSTS = (0, 1.8, 4.2, 1.2, 3.0, 4.8, 4.2, 3.0, 1.2, 1.2)
COSTS = np.array([0, 0, *_SIDE_COSTS, *_SIDE_COSTS, 0.9], np.float32)
"""What it adds to a law's cost to use each."""

_ANY, _VOWEL = Term((SoundClass(),)), Term.named("V")
_CONSONANTS = Term.named("C")._replace(times="any")
_EDGE = Term.named(notation.EDGE)


class Condition(NamedTuple):
    element: Term
    is_exception: bool = False


class Places(NamedTuple):
    """Each sound of some words, and the end of each word."""

    word: Indices
    place: Indices
    symbol: Forms
    sides: Forms
    """The slots before the place, and those from it on. One past the alphabet is no answer."""

    @classmethod
    def of(cls, forms: Forms, traits: Forms) -> "Places":
        length = lengths(forms) + 1
        word, place = np.nonzero(np.arange(forms.shape[1] - 1) < length[:, None])
        sides = np.full((len(word), 2, ON_A_SIDE), len(traits), np.int16)
        _fill(forms, traits, word, place + 1, sides)
        return cls(word, place + 1, forms[word, place + 1], sides)

    def slots(self, sites: Indices, width: int, traits: Forms) -> Forms:
        """For the stretches of a `width` that begin at some places."""
        found = np.empty((len(sites), SLOTS), np.int16)
        _gather(self.symbol, self.sides, sites, width, traits, found)
        return found


@kernel
def _fill(forms: Forms, traits: Forms, word: Indices, place: Indices, sides: Forms) -> None:
    forms, traits, sides = borrowed((forms, traits, sides))
    for site in range(len(word)):
        for side in range(2):
            _look(
                traits, forms[word[site]], place[site] - 1 + side, 2 * side - 1, sides[site, side]
            )
        if begins_syllable(traits, forms[word[site]], place[site]):
            sides[site, 0, SYLLABLE] = sides[site, 1, SYLLABLE] = 0


@inlined
def _look(traits: Forms, word: Forms, at: int, step: int, slots: Forms) -> None:
    sounds, vowels, has_tone = 0, 0, False
    while True:
        kind = kind_of(traits, word[at])
        symbol = word[at] * (kind != EDGE)
        if kind == TONE and not has_tone:
            slots[NEXT_TONE], has_tone = symbol, True
        if kind != TONE and sounds < VOWELS - SOUNDS:
            slots[SOUNDS + sounds], sounds = symbol, sounds + 1
        if kind in (VOWEL, EDGE) and vowels < BEYOND_VOWEL - VOWELS:
            slots[VOWELS + vowels], vowels = symbol, vowels + 1
            if kind == VOWEL and vowels == 1:
                beyond = word[next_sound(traits, word, at + step, step)]
                slots[BEYOND_VOWEL] = beyond * (kind_of(traits, beyond) != EDGE)
        if kind == EDGE:
            return
        if kind != TONE:
            slots[OUTERMOST] = symbol
        at += step


@kernel
def _gather(
    symbol: Forms, sides: Forms, sites: Indices, width: int, traits: Forms, found: Forms
) -> None:
    for row, site in enumerate(sites):
        found[row, TARGET], found[row, TARGET + 1] = symbol[site], symbol[site + width // 2]
        for slot in range(ON_A_SIDE):
            found[row, BEFORE + slot] = sides[site, 0, slot]
            found[row, AFTER + slot] = sides[site + width, 1, slot]
        earlier = min(found[row, BEFORE], len(traits) - 1)
        is_doubled = width == 1 and traits[earlier, 0] == traits[symbol[site], 0]
        found[row, DOUBLED] = 0 if is_doubled else len(traits)


def contexts_of(conditions: Mapping[int, Condition]) -> tuple[Context, ...]:
    """By their slots."""
    wanted = {slot: own.element for slot, own in conditions.items() if not own.is_exception}
    found = [x._replace(link="and" if at else "or") for at, x in enumerate(_contexts(wanted))]
    for slot, own in sorted(conditions.items()):
        if own.is_exception:
            found += [x._replace(link="unless") for x in _contexts({slot: own.element})]
    return tuple(found)


def _contexts(wanted: Mapping[int, Term]) -> list[Context]:
    before, after = (
        list(
            _stretches({x - first: own for x, own in wanted.items() if 0 <= x - first < ON_A_SIDE})
        )
        for first in (BEFORE, AFTER)
    )
    before += [(Term.named(notation.SAME),)] * (DOUBLED in wanted)
    return [Context(a[::-1], b) for a, b in zip_longest(before, after, fillvalue=())]


def _stretches(wanted: Mapping[int, Term]) -> Iterator[tuple[Term, ...]]:
    """Of one side, each going outwards."""
    for first, end, usual, between in (
        (SOUNDS, VOWELS, _ANY, ()),
        (VOWELS, BEYOND_VOWEL, _VOWEL, (_CONSONANTS,)),
    ):
        if own := [slot for slot in wanted if first <= slot < end]:
            slots = range(first, max(own) + 1)
            yield tuple(x for slot in slots for x in (*between, wanted.get(slot, usual)))
    if BEYOND_VOWEL in wanted:
        yield _CONSONANTS, _VOWEL, wanted[BEYOND_VOWEL]
    if OUTERMOST in wanted:
        yield Term.named(notation.ANYTHING), wanted[OUTERMOST], _EDGE
    if SYLLABLE in wanted:
        yield (Term.named(notation.SYLLABLE),)
    if NEXT_TONE in wanted:
        yield _ANY._replace(times="any"), wanted[NEXT_TONE]
