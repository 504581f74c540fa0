"""Orthography profiles: a table that says which sounds each grapheme stands for."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby, takewhile

from lexidb.sounds.marks import UNDECIDED, Marks
from lexidb.sounds.segmenter import Segmented, from_ipa, from_tokens, is_modifier

_BOUNDARIES = {" ": "_", "_": "_", "-": "+", "+": "+", "=": "+"}


class OrthographyProfile:
    """Reads a form from left to right, always by the longest grapheme that fits.

    As in pylexibank, ^ and $ are the edges of the whole form, and a grapheme's first row holds.
    """

    def __init__(self, rows: Iterable[tuple[str, str]]) -> None:
        own: dict[str, str] = {}
        for grapheme, sounds in rows:
            own.setdefault(_composed(grapheme), sounds)
        self._sounds = {"^": "", "$": ""} | _BOUNDARIES | own
        self._has_capitals = any(grapheme != grapheme.lower() for grapheme in own)
        longest_first = sorted(self._sounds, key=len, reverse=True)
        self._grapheme = re.compile("|".join([*map(re.escape, longest_first), "."]), re.DOTALL)

    def segment(self, text: str, marks: Marks = UNDECIDED) -> Segmented:
        """What the profile lacks is read as IPA, and named in `ignored`."""
        form = " ".join(_composed(text if self._has_capitals else text.lower()).split())
        tokens: list[str] = []
        unknown = ""
        graphemes = self._grapheme.findall(f"^{form}$")
        for is_known, run in groupby(graphemes, self._sounds.__contains__):
            if is_known:
                tokens += [token for grapheme in run for token in self._sounds[grapheme].split()]
                continue
            letters = "".join(run)
            unknown += letters
            modifiers = "".join(takewhile(is_modifier, letters)) if _ends_in_sound(tokens) else ""
            if modifiers:
                tokens[-1] += modifiers
            tokens += from_ipa(letters[len(modifiers) :], marks, whole=False).segments
        return Segmented(from_tokens(" ".join(tokens), clicks=True).segments, ignored=unknown)


def _ends_in_sound(tokens: list[str]) -> bool:
    return bool(tokens) and tokens[-1] not in _BOUNDARIES


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
