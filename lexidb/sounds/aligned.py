"""A word's row in an alignment, as EDICTOR writes it: `k a - r i ( + t a )`.

Columns in round brackets are set aside: they are no evidence for sound correspondences.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import ALIGNMENTS, BOUNDARIES
from lexidb.lexicon.trained import GAP
from lexidb.sounds.features import Sound, basic_sound
from lexidb.sounds.segmenter import from_tokens


class AlignedRow(NamedTuple):
    cells: Sequence[str]
    """Sounds, gaps and boundaries."""
    aside: frozenset[int] = frozenset()
    """The places of the cells that are in brackets."""

    @staticmethod
    def parse(text: str) -> "AlignedRow":
        cells: list[str] = []
        aside, is_open = set(), False
        for cell in text.split():
            if cell in ("(", ")"):
                is_open = cell == "("
            else:
                aside |= {len(cells)} if is_open else set()
                cells.append(cell)
        return AlignedRow(cells, frozenset(aside))

    @staticmethod
    def stored(alignment: str | None, set_aside: str | None) -> "AlignedRow":
        """From a run's two cells for a word. Its columns count from 1."""
        aside = frozenset(int(column) - 1 for column in (set_aside or "").split())
        return AlignedRow((alignment or "").split(), aside)

    def __str__(self) -> str:
        return " ".join(self.bracketed())

    def bracketed(self) -> list[str]:
        """The cells, with a bracket before and after each stretch that is set aside."""
        if not (aside := self.aside):
            return list(self.cells)
        found = []
        for at, cell in enumerate(self.cells):
            found += ["("] * (at in aside and at - 1 not in aside)
            found += [cell, *[")"] * (at in aside and at + 1 not in aside)]
        return found

    def places(self, sounds: Sequence[str]) -> list[int] | None:
        """The cell of each of a word's sounds. None, if the row has other sounds.

        A cell such as `a.i` holds one sound or several, as the word has them.
        """
        found = [at for at, cell in enumerate(self.cells) if cell != GAP]
        if [self.cells[at] for at in found] == list(sounds):
            return found
        wanted, found = list(map(basic_sound, sounds)), list[int]()
        for at, cell in enumerate(self.cells):
            parts = [sound for part in cell.split(".") if (sound := _sound(part))]
            if parts[1:] and wanted[len(found) :][: len(parts)] == parts:
                found += [at] * len(parts)
            elif sound := _sound(cell):
                if wanted[len(found) :][:1] != [sound]:
                    return None
                found.append(at)
        return found if len(found) == len(wanted) else None

    def morphemes(self) -> list["AlignedRow"]:
        """The stretches between its boundaries."""
        ends = [at for at, cell in enumerate(self.cells) if cell in BOUNDARIES]
        return [
            AlignedRow(self.cells[a + 1 : b], frozenset(x - a - 1 for x in self.aside if a < x < b))
            for a, b in zip([-1, *ends], [*ends, len(self.cells)], strict=True)
        ]


def users_row(cells: Mapping[str, str]) -> str:
    """The user's own alignment, among a word's other cells."""
    return next((cell for header, cell in cells.items() if is_alignment(header)), "")


@lru_cache(maxsize=1024)
def is_alignment(header: str) -> bool:
    return header_key(header) in ALIGNMENTS


@lru_cache(maxsize=1 << 14)
def _sound(cell: str) -> Sound | None:
    segments = () if cell == GAP else from_tokens(f"a {cell} a").segments[1:-1]
    return basic_sound(segments[0]) if segments and segments[0] not in BOUNDARIES else None
