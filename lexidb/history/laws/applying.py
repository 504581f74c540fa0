"""Laws as tables of numbers, and the kernels that apply them to words.

A word is a row of symbols with a 0 before it and after it. A law finds all its places in the word
as it is, from left to right, and then changes them at once. So it never feeds itself.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexidb.history.laws import notation
from lexidb.history.laws.notation import Law, Output, Term
from lexidb.lexicon.arrays import Indices
from lexidb.numeric.compiled import inlined, kernel
from lexidb.numeric.vectors import borrowed
from lexidb.sounds.distinctive import changed, features_of
from lexidb.sounds.stress import MARKS, stress_of, unstressed

Forms = NDArray[np.int16]

EDGE, TONE, BOUNDARY, VOWEL, OBSTRUENT, APPROXIMANT, NASAL = range(7)
"""The kinds of symbols. A space between two words is an edge, and the last three are consonants."""
UNCHANGED, TOO_LONG = -1, -2
_TARGETS, _RESULTS, _CONTEXTS = range(3)
_OPTIONAL, _REPEATED, _AT_EDGE, _AT_SYLLABLE, _SAME, _DONE, _SKIPPED = range(7)
_OR, _AND, _UNLESS = (notation.WORDS.index(word) for word in ("or", "and", "unless"))
_STRESS, _KIND = len(MARKS) + 1, len(MARKS) + 2


class SoundCodes:
    """Symbol 0 is the edge of a word."""

    def __init__(self, segments: Iterable[str]) -> None:
        """If any vowel is stressed, it has each vowel with each stress."""
        found = set(segments)
        if any(map(stress_of, found)):
            vowels = {unstressed(own) for own in found if "vowel" in features_of(own)}
            found |= {mark + own for own in vowels for mark in ("", *MARKS)}
        self.symbols = ["", *sorted(found)]
        self.code = {own: number for number, own in enumerate(self.symbols)}
        self._members = dict[notation.SoundClass, np.ndarray]()

    def __len__(self) -> int:
        return len(self.symbols)

    @cached_property
    def traits(self) -> Forms:
        """For each symbol: itself with no stress and with each stress, its stress, and its kind."""
        rows = [
            (
                *(self.code.get(mark + unstressed(own), number) for mark in ("", *MARKS)),
                ("", *MARKS).index(stress_of(own)),
                _kind_of(own),
            )
            for number, own in enumerate(self.symbols)
        ]
        return np.array(rows, np.int16)

    @property
    def kind(self) -> Forms:
        return self.traits[:, _KIND]

    def members(self, element: Term) -> np.ndarray:
        for own in element.choices:
            if own not in self._members:
                self._members[own] = np.array(list(map(own.has, self.symbols))) & (self.kind > EDGE)
        first, *others = map(self._members.__getitem__, element.choices)
        return np.any([first, *others], axis=0) if others else first

    def encoded(self, words: Sequence[Sequence[str]], room: int = 0) -> Forms:
        """With `room` for each word to grow."""
        found = np.zeros((len(words), max(map(len, words), default=0) + room + 2), np.int16)
        for row, word in zip(found, words, strict=True):
            row[1 : len(word) + 1] = list(map(self.code.__getitem__, word))
        return found

    def decoded(self, form: Forms) -> tuple[str, ...]:
        codes = form.tolist()
        return tuple(map(self.symbols.__getitem__, codes[1 : codes.index(0, 1)]))


def lengths(forms: Forms) -> Indices:
    return np.asarray((forms[:, 1:] == 0).argmax(axis=1))


def _kind_of(segment: str) -> int:
    kinds = {"tone": TONE, "vowel": VOWEL, "liquid": APPROXIMANT, "glide": APPROXIMANT}
    kinds |= {"nasal": NASAL, "consonant": OBSTRUENT}
    other = BOUNDARY if segment == notation.BOUNDARY else EDGE
    return next((kind for name, kind in kinds.items() if name in features_of(segment)), other)


def outcome_of(law: Law, outcome: Output, segment: str) -> str:
    """What one place of a law's result has, if its source has this segment. It may be empty."""
    choices = outcome.written.choices
    if outcome.source is None:
        return changed(choices[0].segment, choices[0].features)
    source = law.target[outcome.source]
    if source == outcome.written or not source.has(segment):
        return segment
    if not choices[1:]:
        return changed(segment, choices[0].features)
    own = next(new for old, new in zip(source.choices, choices, strict=True) if old.has(segment))
    return "" if own.segment == notation.NOTHING else changed(own.segment, own.features)


class LawTables(NamedTuple):
    """Each has a row for each law."""

    counts: Indices
    target: np.ndarray
    """For each of its elements, which symbols it has."""
    source: Indices
    """For each place of the result, its element of the target, or -1;"""
    result: Forms
    """and what it has for each symbol there, or 0."""
    keeps_stress: np.ndarray
    link: Indices
    """For each context."""
    accepts: NDArray[np.uint32]
    """For each context, side and symbol, a bit for each element that has it, counting outwards;"""
    flags: NDArray[np.uint32]
    """and the bits of the elements that are optional, repeated and so on."""
    traits: Forms
    """The alphabet's."""

    @classmethod
    def empty(cls, alphabet: SoundCodes, laws: int, sounds: int, contexts: int) -> "LawTables":
        size = len(alphabet)
        return cls(
            np.zeros((laws, 3), np.int64),
            np.zeros((laws, sounds, size), np.bool_),
            np.zeros((laws, sounds), np.int64),
            np.zeros((laws, sounds, size), np.int16),
            np.zeros((laws, sounds), np.bool_),
            np.zeros((laws, contexts), np.int64),
            np.zeros((laws, contexts, 2, size), np.uint32),
            np.zeros((laws, contexts, 2, _SKIPPED + 1), np.uint32),
            alphabet.traits,
        )

    @classmethod
    def of(cls, alphabet: SoundCodes, laws: Sequence[Law]) -> "LawTables":
        sounds = max((len(side) for law in laws for side in (law.target, law.result)), default=0)
        contexts = max((len(law.contexts) for law in laws), default=0)
        found = cls.empty(alphabet, len(laws), sounds, contexts)
        for number, law in enumerate(laws):
            found.put(number, law, alphabet)
        return found

    def put(self, number: int, law: Law, alphabet: SoundCodes) -> None:
        """A symbol stays as it is if the alphabet lacks what it would become."""
        self.counts[number] = len(law.target), len(law.result), len(law.contexts)
        for place, element in enumerate(law.target):
            self.target[number, place] = alphabet.members(element)
        for place, outcome in enumerate(law.result):
            first, row = outcome.written.choices[0], self.result[number, place]
            self.source[number, place] = -1 if outcome.source is None else outcome.source
            names = {name for name, _ in first.features}
            self.keeps_stress[number, place] = names.isdisjoint(("stress", "secondary"))
            if outcome.source is None:
                row[:] = alphabet.code[outcome_of(law, outcome, "")]
                continue
            for code in np.flatnonzero(self.target[number, outcome.source]).tolist():
                row[code] = alphabet.code.get(
                    outcome_of(law, outcome, alphabet.symbols[code]), code
                )
        for place, context in enumerate(law.contexts):
            self.link[number, place] = notation.WORDS.index(context.link)
            for side, outwards in enumerate((context.before[::-1], context.after)):
                self.accepts[number, place, side] = sum(
                    alphabet.members(element) << bit for bit, element in enumerate(outwards)
                )
                self.flags[number, place, side] = _flags(outwards)


def _flags(outwards: Sequence[Term]) -> list[int]:
    found = [0] * (_SKIPPED + 1)
    found[_DONE], found[_SKIPPED] = 1 << len(outwards), 1 << TONE | 1 << BOUNDARY
    for bit, element in enumerate(outwards):
        signs = {own.kind for own in element.choices}
        is_repeated = element.times == "any" or notation.ANYTHING in signs
        found[_OPTIONAL] |= (is_repeated or element.times == "optional") << bit
        found[_REPEATED] |= is_repeated << bit
        found[_AT_EDGE] |= (notation.EDGE in signs or notation.BOUNDARY in signs) << bit
        found[_AT_SYLLABLE] |= (notation.SYLLABLE in signs) << bit
        found[_SAME] |= (notation.SAME in signs) << bit
        found[_SKIPPED] &= ~(any(own.is_tone for own in element.choices) << TONE)
        found[_SKIPPED] &= ~((notation.BOUNDARY in signs) << BOUNDARY)
    return found


@inlined
def kind_of(traits: Forms, symbol: int) -> int:
    return int(traits[symbol, _KIND])


@inlined
def next_sound(traits: Forms, word: Forms, at: int, step: int) -> int:
    """The first place from `at` on that has neither a tone nor a morpheme boundary."""
    while TONE <= kind_of(traits, word[at]) <= BOUNDARY:
        at += step
    return at


@kernel
def begins_syllable(traits: Forms, word: Forms, at: int) -> bool:
    """Whether a syllable or the word begins or ends just before a place.

    A vowel takes the consonant before it, or an obstruent with a liquid or glide.
    """
    here = next_sound(traits, word, at, 1)
    first, last = (
        kind_of(traits, word[here]),
        kind_of(traits, word[next_sound(traits, word, at - 1, -1)]),
    )
    if first == EDGE or last == EDGE:
        return True
    back = at - 1
    while kind_of(traits, word[back]) != VOWEL:
        if kind_of(traits, word[back]) == EDGE:
            return False
        back -= 1
    if first == VOWEL:
        return last == VOWEL
    here = next_sound(traits, word, here + 1, 1)
    second = kind_of(traits, word[here])
    if second == VOWEL:
        return not (last == OBSTRUENT and first == APPROXIMANT)
    is_cluster = first == OBSTRUENT and second == APPROXIMANT
    return is_cluster and kind_of(traits, word[next_sound(traits, word, here + 1, 1)]) == VOWEL


@inlined
def _side_fits(
    laws: LawTables, law: int, context: int, side: int, word: Forms, at: int, same: int
) -> bool:
    """Going outwards from `at`, the bits of `reached` are the elements that may come next."""
    flags, traits, reached = laws.flags, laws.traits, 1
    while reached:
        kind, passed = kind_of(traits, word[at]), int(flags[law, context, side, _OPTIONAL])
        if kind == EDGE:
            passed |= flags[law, context, side, _AT_EDGE]
        syllables = flags[law, context, side, _AT_SYLLABLE]
        if syllables and begins_syllable(traits, word, at + 1 - side):
            passed |= syllables
        while (reached & passed) << 1 & ~reached:
            reached |= (reached & passed) << 1
        if reached & flags[law, context, side, _DONE]:
            return True
        if kind == EDGE:
            break
        if not flags[law, context, side, _SKIPPED] >> kind & 1:
            taken = int(laws.accepts[law, context, side, word[at]])
            if traits[word[at], 0] == same:
                taken |= flags[law, context, side, _SAME]
            taken &= reached
            reached = taken << 1 | taken & flags[law, context, side, _REPEATED]
        at += 2 * side - 1
    return False


@inlined
def fits(laws: LawTables, law: int, word: Forms, first: int, end: int) -> bool:
    """Whether the stretch of a word from `first` up to `end` is in the contexts of a law."""
    found, holds, same = False, True, laws.traits[word[first], 0]
    for context in range(laws.counts[law, _CONTEXTS]):
        link = laws.link[law, context]
        if link == _OR and context:
            found, holds = found or holds, True
        is_met = holds or (found and link == _UNLESS)
        for side in range(2):
            is_met = is_met and _side_fits(
                laws, law, context, side, word, end if side else first - 1, same
            )
        if link == _UNLESS and is_met:
            return False
        holds = holds and (is_met or link == _UNLESS)
    return found or holds


@inlined
def end_of_target(laws: LawTables, law: int, word: Forms, at: int) -> int:
    """Where the law's target ends if it begins here, or else 0. It may span a morpheme boundary."""
    for place in range(laws.counts[law, _TARGETS]):
        at += place > 0 and kind_of(laws.traits, word[at]) == BOUNDARY
        if not laws.target[law, place, word[at]]:
            return 0
        at += 1
    return at


@kernel
def put_result(
    laws: LawTables, law: int, word: Forms, first: int, end: int, out: Forms, size: int
) -> int:
    """Write what a stretch becomes, from `size` on. Its stress goes to the first new vowel."""
    traits, stress, start = laws.traits, 0, size
    for old in range(first, end):
        stress = max(stress, int(traits[word[old], _STRESS]))
    for place in range(laws.counts[law, _RESULTS]):
        at = first
        for _ in range(laws.source[law, place]):
            at += 2 if kind_of(traits, word[at + 1]) == BOUNDARY else 1
        symbol = laws.result[law, place, word[at]]
        out[size] = symbol
        size += symbol != 0
        if traits[symbol, _STRESS] or not laws.keeps_stress[law, place]:
            stress = 0
    for new in range(start, size if stress else start):
        if kind_of(traits, out[new]) == VOWEL:
            out[new] = traits[out[new], stress]
            break
    for old in range(first, end):
        if kind_of(traits, word[old]) == BOUNDARY:
            out[size] = word[old]
            size += 1
    return size


@inlined
def copy_form(word: Forms, at: int, out: Forms, size: int) -> int:
    """The rest of a word, with its end. Gives where that is, or TOO_LONG."""
    while size < len(out):
        out[size] = word[at]
        if not word[at]:
            return size
        at, size = at + 1, size + 1
    return TOO_LONG


@inlined
def apply_law(laws: LawTables, law: int, word: Forms, out: Forms) -> int:
    """Gives where the new word ends in `out`; or UNCHANGED, or TOO_LONG, and then `out` is void."""
    at, copied, size, is_open, is_changed = 1, 1, 1, True, False
    while True:
        end = end_of_target(laws, law, word, at)
        if end and is_open and fits(laws, law, word, at, end):
            if size + end - copied + laws.counts[law, _RESULTS] >= len(out):
                return TOO_LONG
            for kept in range(copied, at):
                out[size] = word[kept]
                size += 1
            size, copied, is_changed = put_result(laws, law, word, at, end, out, size), end, True
            if end > at:
                at = end
                continue
            is_open = False  # An insertion comes once between two sounds, whatever parts them.
        if not word[at]:
            return copy_form(word, copied, out, size) if is_changed else UNCHANGED
        is_open, at = is_open or next_sound(laws.traits, word, at, 1) == at, at + 1


@inlined
def _may_apply(laws: LawTables, law: int, word: Forms) -> bool:
    at = 1
    while word[at] and not laws.target[law, 0, word[at]]:
        at += 1
    return bool(word[at]) or not laws.counts[law, _TARGETS]


@kernel
def apply_laws(laws: LawTables, order: Indices, word: Forms, spare: Forms) -> int:
    """Change a word in place. Gives how many of the laws applied, or TOO_LONG."""
    count, (laws, word, spare) = 0, borrowed((laws, word, spare))
    for law in order:
        if _may_apply(laws, law, word):
            size = apply_law(laws, law, word, spare)
            if size == TOO_LONG:
                return TOO_LONG
            if size != UNCHANGED:
                copy_form(spare, 1, word, 1)
                count += 1
    return count


@inlined
def is_same(a: Forms, b: Forms) -> bool:
    at = 1
    while a[at] and a[at] == b[at]:
        at += 1
    return bool(a[at] == b[at])
