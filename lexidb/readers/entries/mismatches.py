"""What a user says of a word that does not fit its sounds: morpheme labels, and its alignment."""

from collections.abc import Iterator, Mapping

from lexidb.lexicon.records import BOUNDARIES, Segments
from lexidb.sounds.aligned import AlignedRow, users_row
from lexidb.sounds.classes import is_tone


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
