"""Words as their morphemes, which end at typed boundaries or, in some families, at tones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from lexidb.lexicon.arrays import Indices, Words, spread_ranges
from lexidb.lexicon.judgements import Judgements, Portion
from lexidb.lexicon.records import BOUNDARIES, Segments
from lexidb.lexicon.tables import GLOBAL, LinkTable, MemberTable, SetTable
from lexidb.sounds.classes import is_tone, is_vowel
from lexidb.sounds.features import basic_sound

LEAST_MONOSYLLABLES = 0.15
"""Where fewer of the toned words have one syllable, as in Mixtec, a syllable is no morpheme."""


@dataclass(frozen=True)
class Morphemes:
    """All the morphemes of some words, word by word. A word with no boundary is one."""

    parts: Words
    """Each morpheme as a word of its own."""
    start: Indices
    """Word i has the morphemes from start[i] up to start[i + 1]."""

    @classmethod
    def of(cls, words: Words, family: Indices, known: Judgements | None = None) -> "Morphemes":
        """`family` has each language's. A word that `known` labels by syllables is divided so."""
        divided = list(map(split, words.segments))
        if tones := frozenset(filter(is_tone, set(chain.from_iterable(words.segments)))):
            syllables = [split(word, tones) for word in words.segments]
            by_tones = _divided_by_tones(words, family, divided, syllables, tones)
            for word, own in enumerate(syllables):
                labelled = max((m.morpheme for m in known.parts(word)), default=0) if known else 0
                if by_tones[word] or len(divided[word]) < labelled <= len(own):
                    divided[word] = own
        return cls.given(words, divided)

    @classmethod
    def given(cls, words: Words, divided: Sequence[Sequence[Segments]]) -> "Morphemes":
        counts = np.array(list(map(len, divided)), np.int64)
        parts = Words(
            words.languages,
            words.meanings,
            np.repeat(words.language, counts),
            np.repeat(words.meaning, counts),
            list(chain.from_iterable(divided)),
            words.notation,
        )
        return cls(parts, np.append(0, np.cumsum(counts)))

    def __len__(self) -> int:
        return len(self.parts)

    @cached_property
    def count(self) -> Indices:
        """How many each word has."""
        return np.diff(self.start)

    @cached_property
    def word(self) -> Indices:
        return np.repeat(np.arange(len(self.count)), self.count)

    @cached_property
    def place(self) -> Indices:
        """In its word, from 0."""
        return np.arange(len(self)) - self.start[self.word]

    @cached_property
    def form(self) -> Indices:
        """A number for each, the same for those of one language that have the same segments."""
        keys = zip(self.parts.language.tolist(), self.parts.segments, strict=True)
        number = dict[object, int]()
        return np.array([number.setdefault(key, len(number)) for key in keys])

    def of_words(self, words: Indices) -> Indices:
        """The positions of these words' morphemes."""
        return spread_ranges(self.start[words], self.count[words])

    def at(self, words: Indices) -> "Morphemes":
        """The morphemes of `Words.at(words)`."""
        start = np.append(0, np.cumsum(self.count[words]))
        return Morphemes(self.parts.at(self.of_words(words)), start)

    def distinct_in_a_word(self, morphemes: Indices) -> np.ndarray:
        """For each two morphemes, whether they are of one word and neither repeats the other."""
        word, number = self.word[morphemes], dict[tuple[str, ...], int]()
        shapes = (_shape(self.parts.segments[own]) for own in morphemes.tolist())
        shape = np.array([number.setdefault(own, len(number)) for own in shapes])
        return (word[:, None] == word) & (shape[:, None] != shape)

    def judgements(self, words: Words, gold: Judgements) -> Judgements:
        """What gold says of these morphemes. Nothing, of a word that it divides into more."""
        rows, numbers = [], dict[int, int]()
        for word in gold.with_parts():
            claims, first = gold.parts(word), int(self.start[word])
            own = self.parts.segments[first : self.start[word + 1]]
            for claim in claims if all(x.morpheme <= len(own) for x in claims) else ():
                key = numbers.setdefault(claim.set, len(numbers) + 1)
                places = claimed(claim, words.segments[word], own)
                rows += [(key, first + place, claim.doubtful, 0, "") for place in places]
        sets = ((key, gold.label(old), GLOBAL, False, True) for old, key in numbers.items())
        members = MemberTable.of_rows(sorted(rows, key=lambda row: row[0]))
        judged = np.bincount(members.word, minlength=len(self)) > 0
        return Judgements(judged, SetTable.of_rows(sets), members, LinkTable.of_rows())


def split(segments: Segments, tones: frozenset[str] = frozenset()) -> list[Segments]:
    """A word's morphemes. One also ends with any of `tones`, if another syllable follows."""
    if BOUNDARIES.isdisjoint(segments) and tones.isdisjoint(segments[:-1]):
        return [segments]
    morphemes: list[list[str]] = [[]]
    for at, segment in enumerate(segments):
        own = morphemes[-1]
        after_tone = len(own) > 1 and own[-1] in tones and segment not in tones
        if segment in BOUNDARIES or (after_tone and _has_syllable(segments[at:], tones)):
            morphemes.append([])
        if segment not in BOUNDARIES:
            morphemes[-1].append(segment)
    return [tuple(own) for own in morphemes if own]


def marked(segments: Segments, morphemes: Sequence[Segments]) -> Segments:
    """The word with a `+` wherever one of its morphemes ends and no boundary is typed."""
    found: list[str] = []
    for first, end in spans(segments, morphemes):
        found += ["+"] * (first > 0 and segments[first - 1] not in BOUNDARIES)
        found += segments[first - (first > 0 and segments[first - 1] in BOUNDARIES) : end]
    return tuple(found)


def spans(segments: Segments, morphemes: Sequence[Segments]) -> list[tuple[int, int]]:
    """Where each morpheme starts and ends among its word's segments."""
    found, at = [], 0
    for morpheme in morphemes:
        while segments[at] in BOUNDARIES:
            at += 1
        found.append((at, at := at + len(morpheme)))
    return found


def _has_syllable(rest: Segments, tones: frozenset[str]) -> bool:
    telling = (own for own in rest if own in BOUNDARIES or own in tones or is_vowel(own))
    return next(telling, "+") not in BOUNDARIES


def _divided_by_tones(
    words: Words,
    family: Indices,
    typed: Sequence[list[Segments]],
    syllables: Sequence[list[Segments]],
    tones: frozenset[str],
) -> np.ndarray:
    """For each word. Who has typed a language's boundaries has left out those that are none."""
    toned = np.array([not tones.isdisjoint(word) for word in words.segments])
    longer = toned & (np.array(list(map(len, syllables))) > 1)

    def share(flags: np.ndarray, among: np.ndarray, group: Indices) -> np.ndarray:
        return (np.bincount(group, flags & among) / np.maximum(np.bincount(group, among), 1))[group]

    own = family[words.language]
    ends_with_tone = np.array([word[-1] in tones for word in words.segments])
    is_typed = np.array(list(map(len, typed))) > 1
    return (
        (share(~longer, toned, own) >= LEAST_MONOSYLLABLES)
        & (share(ends_with_tone, toned, own) > 0.5)
        & (share(is_typed, longer, words.language) < 0.5)
    )


def _shape(morpheme: Segments) -> tuple[str, ...]:
    """What a repetition keeps, though it may lose a tone, length or aspiration."""
    return tuple(basic_sound(sound).symbol for sound in morpheme if not is_tone(sound))


def claimed(member: Portion, segments: Segments, morphemes: Sequence[Segments]) -> list[int]:
    """The places of the morphemes that a member names, or that its slice has most of."""
    if member.morpheme:
        return [member.morpheme - 1]
    inside: set[int] = set()
    for ends in (own.split(":") for own in member.segment_slice.split()):
        if all(end.isdecimal() and len(end) < 5 for end in ends):
            inside.update(range(int(ends[0]) - 1, int(ends[-1])))
    return [
        place
        for place, (first, end) in enumerate(spans(segments, morphemes))
        if 2 * len(inside.intersection(range(first, end))) > end - first
    ]
