"""A draft of an orthography profile, for the linguist to correct."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexidb.sounds.classes import is_vowel
from lexidb.sounds.letters import TIE_BARS, is_letter, unify
from lexidb.sounds.marks import find_marks
from lexidb.sounds.segmenter import from_ipa, is_modifier
from lexidb.system.spreadsheets import guarded
from lexidb.writers.publication import write_lines

_DIGRAPH = re.compile(r"[bcdgkpstz]h|ng|n[yj]|l[yj]|[kg]w|qu|(\w)\1")
"""What orthographies often write for one sound. The draft has them as two, until corrected."""
_TONE = re.compile("[0-9⁰¹²³⁴-⁹₀-₉˥-˩]+")


def write(forms: Iterable[str], path: Path) -> int:
    """Says how many graphemes there are."""
    rows = [["Grapheme", "IPA", "Frequency", "Examples"], *draft(forms)]
    write_lines(path, ("\t".join(map(guarded, row)) for row in rows))
    return len(rows) - 1


def draft(forms: Iterable[str]) -> list[list[str]]:
    """Each grapheme as it would be read as IPA, with its count and examples, commonest first."""
    texts = [unicodedata.normalize("NFC", form.lower()) for form in forms]
    marks = find_marks({"": texts}, phonetic=True)[""]
    words = defaultdict(list)
    for text in texts:
        for grapheme in _graphemes(text, marks.digits == "tone"):
            words[grapheme].append(text)
    rows = []
    for grapheme, own in sorted(words.items(), key=lambda item: (-len(item[1]), item[0])):
        if (
            grapheme[0].isalpha()
            or grapheme[0] in "ˈˌ"
            or (_TONE.match(grapheme) and marks.digits == "tone")
        ):
            sounds = from_ipa(grapheme, marks, whole=False).segments
        else:  # Marks such as ? and 7 are sounds only within a word.
            sounds = from_ipa(f"a{grapheme}a", marks).segments[1:-1]
        examples = ", ".join(" ".join(x.split()) for x in list(dict.fromkeys(own))[:3])
        rows.append([grapheme, " ".join(sounds) or "NULL", str(len(own)), examples])
    return rows


def _graphemes(text: str, digits_are_tones: bool) -> Iterator[str]:
    letters: list[str] = []
    for char in text:
        last = letters[-1] if letters and unify(letters[-1]) else " "
        is_ejective = char in "'’" and is_letter(unify(last)[0]) and not is_vowel(last[0])
        is_tone = digits_are_tones or not char.isascii()
        if (
            (
                is_letter(unify(last)[0])
                and (is_modifier(char) or is_ejective or char in TIE_BARS or last[-1] in TIE_BARS)
            )
            or (is_tone and _TONE.fullmatch(last + char))
            or (is_letter(unify(last)[0]) and is_letter(char) and _is_digraph(last + char))
        ):
            letters[-1] += char
        else:
            letters.append(char)
    return (letter for letter in letters if not letter.isspace() and letter not in "-+=_")


def _is_digraph(letters: str) -> bool:
    return bool(_DIGRAPH.fullmatch(letters)) or len(from_ipa(letters).segments) == 1
