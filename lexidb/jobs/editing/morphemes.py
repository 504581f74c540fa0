"""A word's morphemes, and keeping their sets in step when the word is cut in another way."""

from collections import Counter
from difflib import SequenceMatcher
from itertools import chain

from lexidb.lexicon.judgements import Portion
from lexidb.lexicon.records import BOUNDARIES, Notation, Segments
from lexidb.lexicon.sets import paired
from lexidb.lexicon.state import Word
from lexidb.sounds.classes import is_tone
from lexidb.sounds.morphemes import claimed, split


def morphemes_of(word: Word, notation: Notation, in_run: int = 0) -> list[Segments]:
    """As they are typed; or by tones, if its labels or a run count that many."""
    segments = word.segments(notation)
    typed, labelled = split(segments), max((m.morpheme for m in word.sets), default=0)
    if len(typed) >= max(labelled, in_run):
        return typed
    syllables = split(segments, frozenset(filter(is_tone, segments)))
    return syllables if len(typed) < labelled or in_run == len(syllables) else typed


def with_numbered_morphemes(word: Word, notation: Notation, morphemes: list[Segments]) -> Word:
    """CLDF names a part of a word by a slice of its segments. This names it by its morphemes."""
    sets, segments = set(word.sets), word.segments(notation)
    for own in (m for m in word.sets if m.segment_slice and not m.morpheme):
        if places := claimed(Portion(0, *own[1:]), segments, morphemes):
            sets.remove(own)
            sets.update(own._replace(morpheme=at + 1, segment_slice="") for at in places)
    return word._replace(sets=frozenset(sets))


def with_carried_sets(before: Word, after: Word, notation: Notation) -> tuple[Word, list[str]]:
    """Each set goes to the new morpheme that has most of the old one's sounds. Gives remarks."""
    old, new = morphemes_of(before, notation), morphemes_of(after, notation)
    is_same = before.segments(notation) == after.segments(notation)
    if is_same or len(old) == len(new) or before.sets != after.sets:
        return after, []
    sounds = [list(chain.from_iterable(own)) for own in (old, new)]
    places = [[at for at, part in enumerate(own, 1) for _ in part] for own in (old, new)]
    blocks = SequenceMatcher(None, sounds[0], sounds[1], autojunk=False).get_matching_blocks()
    shared = ((places[0][a + i], places[1][b + i]) for a, b, size in blocks for i in range(size))
    heir, sets, remarks = {0: 0} | paired(Counter(shared)), set(), []
    for own in sorted(with_numbered_morphemes(before, notation, old).sets):
        if own.morpheme > len(old):  # A label that waited for this cut.
            sets.add(own)
        elif own.morpheme in heir:
            place = heir[own.morpheme]
            sets.add(own._replace(morpheme=place, segment_slice="") if place else own)
        else:
            gone = "".join(old[own.morpheme - 1])
            remarks.append(f"{gone!r} is no longer a morpheme, so it has left set {own.set.label}.")
    return after.in_sets(frozenset(sets)), remarks


def with_same_sounds(before: Word, after: Word) -> Word:
    """`before`, but cut as `after` is if that is all that differs. So its alignment still holds."""

    def sounds(word: Word) -> list[list[str]]:
        both = (own.segments if own else () for own in (word.spelling, word.phonetic))
        return [[x for x in segments if x not in BOUNDARIES] for segments in both]

    if sounds(before) != sounds(after):
        return before
    return before._replace(spelling=after.spelling, phonetic=after.phonetic)
