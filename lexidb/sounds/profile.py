"""Orthography profiles: a table that says which sounds each grapheme stands for."""

import re
import unicodedata
from collections.abc import Mapping

from lexidb.sounds.segmenter import Segmented, from_ipa, from_tokens


class Profile:
    """Reads a word from left to right, always by the longest grapheme that fits.

    In a grapheme, ^ and $ are the start and the end of the word.
    """

    def __init__(self, sounds: Mapping[str, str]) -> None:
        self._sounds = {_composed(grapheme): sound for grapheme, sound in sounds.items()}
        self._has_capitals = any(grapheme != grapheme.lower() for grapheme in self._sounds)
        longest_first = sorted(self._sounds, key=len, reverse=True)
        self._grapheme = re.compile("|".join([*map(re.escape, longest_first), "."]), re.DOTALL)

    def segment(self, text: str) -> Segmented:
        """A character that the profile lacks is read as IPA, and named in `ignored`."""
        tokens, unknown = [], ""
        for word in _composed(text if self._has_capitals else text.lower()).split():
            for grapheme in self._grapheme.findall(f"^{word}$"):
                if grapheme in self._sounds:
                    tokens.append(self._sounds[grapheme])
                elif grapheme == "-":
                    tokens.append("+")
                elif grapheme not in "^$":
                    unknown += grapheme
                    tokens += from_ipa(grapheme).segments
            tokens.append("_")
        return Segmented(from_tokens(" ".join(tokens)).segments, ignored=unknown)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
