"""Stress, which segments do not keep. Sound laws need it, so it is read from the transcription."""

from lexidb.lexicon.records import Segments, Transcription
from lexidb.sounds.classes import is_vowel
from lexidb.sounds.letters import is_letter, unify

SECONDARY, PRIMARY = MARKS = "ˌˈ"


def unstressed(segment: str) -> str:
    return segment.lstrip(MARKS) or segment


def stress_of(segment: str) -> str:
    """Its mark, or nothing."""
    return segment[: len(segment) - len(unstressed(segment))][:1]


def stressed_segments(word: Transcription) -> Segments:
    """Each mark of the text stands before the next vowel, as in `t a t ˈa` for ta.ˈta.

    If the text and the segments differ in their number of vowels, nothing is marked.
    """
    if PRIMARY not in word.text and SECONDARY not in word.text:
        return word.segments
    marks, found = _marks_of_vowels(word.text), []
    if len(marks) != len(_marks_of_vowels("".join(word.segments))):
        return word.segments
    for segment in word.segments:
        count = len(_marks_of_vowels(segment))
        own, marks = "".join(marks[:count]), marks[count:]
        found.append(own[:1] * is_vowel(segment) + segment)
    return tuple(found)


def _marks_of_vowels(text: str) -> list[str]:
    found, waiting = [], ""
    for char in unify(text):
        if char in MARKS:
            waiting = char
        elif is_letter(char) and is_vowel(char):
            found.append(waiting)
            waiting = ""
    return found
