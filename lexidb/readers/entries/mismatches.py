"""What a user says of a word that does not fit its sounds: morpheme labels, and its alignment."""

import re
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from lexidb.lexicon.columns import Objects
from lexidb.lexicon.records import BOUNDARIES, Note, Segments
from lexidb.readers.entry import Entries, either, places
from lexidb.sounds.aligned import AlignedRow, is_alignment, users_row
from lexidb.sounds.classes import is_tone

_EMPTY_MORPHEME = re.compile(r"^\s*\+(?!\S)|(?<!\S)\+\s*$|(?<!\S)\+\s+\+(?!\S)")


def mismatches(
    entries: Entries, headers: Iterable[str], spelling: Objects, phonetic: Objects
) -> Iterator[Note]:
    """`headers` are those of the words' other cells."""
    spelt, spoken = either(spelling, phonetic), either(phonetic, spelling)
    scored, forms = np.where(entries.tokens_are_spelling, spelt, spoken), entries.form
    for at, tokens in enumerate(entries.tokens):
        if "+" in tokens and _EMPTY_MORPHEME.search(tokens):
            message = f"{tokens.strip()!r} has an empty morpheme, which is not counted."
            yield entries.note(at, "empty morpheme", message)
    for at in places(entries.morpheme_claims):
        for message in morpheme_mismatch(forms[at], scored[at].segments, entries.morphemes[at]):
            yield entries.note(at, "morpheme count", message)
    for at in places(entries.extra) if any(map(is_alignment, headers)) else ():
        if not any(claim.segment_slice for claim in entries.claims[at]):
            for message in alignment_mismatch(forms[at], scored[at].segments, entries.extra[at]):
                yield entries.note(at, "alignment", message)


def morpheme_mismatch(form: str, segments: Segments, labels: int) -> Iterator[str]:
    """Where no boundary is typed, the labels may count the syllables that end in a tone."""
    marked = 1 + sum(segment in BOUNDARIES for segment in segments)
    syllables = sum(map(is_tone, segments)) if marked == 1 else 0
    if labels not in (0, marked, syllables):
        yield f"{form!r} has {marked} morpheme(s) but {labels} label(s)."


def alignment_mismatch(form: str, segments: Segments, cells: Mapping[str, str]) -> Iterator[str]:
    text = users_row(cells)
    if text.split() and " | " not in text:  # A word in several sets of CLDF has a row for each.
        sounds = [segment for segment in segments if segment not in BOUNDARIES]
        if AlignedRow.parse(text).places(sounds) is None:
            yield (
                f"The alignment {text.strip()!r} does not have the sounds of {form!r}, which are "
                f"{' '.join(segments)}. It is kept, but not used."
            )
