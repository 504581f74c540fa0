"""What conditions a split: the neighbours that one pattern's sites have and a like one's lack."""

import numpy as np

from lexidb.history.sites import NOTHING, AlignedCells, commonest
from lexidb.lexicon.arrays import NOWHERE, Indices, sums

LEAST_SITES = 3
MOSTLY, SELDOM = 0.85, 0.15
SURPRISE = 1e-3
"""So many contexts are tried that one must be this unlikely by chance."""
_MOST_RIVALS, _MOST_SOUNDS = 150, 16


def surroundings(cells: AlignedCells, counted: Indices) -> dict[str, np.ndarray]:
    """For each column, whether most of its words have it in each context."""
    before, after = (cells.beside(side[counted]) for side in cells.neighbours)
    vowel, consonant = cells.of_kind(["vowel"]), cells.of_kind(["consonant"])
    edge = cells.of_kind(["tone"]) | (np.arange(len(vowel)) == NOTHING)
    front, rounded, nasal, high = (
        np.array([getattr(sound, name) == value for sound in cells.sounds])
        for name, value in (
            ("place", "front"),
            ("voice", True),
            ("manner", "nasal"),
            ("manner", "close"),
        )
    )
    classes = {
        "a vowel": vowel,
        "a consonant": consonant,
        "a front vowel": vowel & front,
        "a rounded vowel": vowel & rounded,
        "a high vowel": vowel & high,
        "a nasal": consonant & nasal,
    }
    found = {"at the start": edge[before], "at the end": edge[after]}
    found["between vowels"] = vowel[before] & vowel[after]
    found |= {f"before {name}": own[after] for name, own in classes.items()}
    found |= {f"after {name}": own[before] for name, own in classes.items()}
    column = cells.column[counted]
    half = np.bincount(column, minlength=cells.width) / 2
    found = {name: sums(column, flags, cells.width) > half for name, flags in found.items()}
    for word, side in (("before", after), ("after", before)):
        main = commonest(column, side, cells.width)
        main[edge[main] | (sums(column, side == main[column], cells.width) <= half)] = NOTHING
        usual = np.argsort(-np.bincount(main)[1:], kind="stable")[:_MOST_SOUNDS] + 1
        found |= {f"{word} {cells.symbols[own]}": main == own for own in usual.tolist()}
    return found


def conditions(
    reflexes: Indices, pattern: Indices, around: dict[str, np.ndarray]
) -> list[tuple[str, int] | None]:
    """For each pattern, its context and the pattern that stands elsewhere, if it has such.

    The patterns are numbered from the largest. `reflexes` has a row for each with enough sites.
    """
    count, size = len(reflexes), np.bincount(pattern)
    shares = (
        np.array([sums(pattern, flags)[:count] for flags in around.values()]).T / size[:count, None]
    )
    found: list[tuple[str, int] | None] = [None] * len(size)
    rivals = reflexes[:_MOST_RIVALS]
    for own in np.flatnonzero((shares >= MOSTLY).any(axis=1)).tolist():
        both = (rivals != NOWHERE) & (reflexes[own] != NOWHERE)
        same = ((rivals == reflexes[own]) & both).sum(axis=1)
        sounded = ((rivals == reflexes[own]) & (rivals > NOTHING)).any(axis=1)
        alike = np.flatnonzero(sounded & (3 * same >= both.sum(axis=1)) & (same < both.sum(axis=1)))
        if len(alike):
            rival = int(alike[0])
            splits = (shares[own] >= MOSTLY) & (shares[rival] <= SELDOM)
            usual = (shares[own] * size[own] + shares[rival] * size[rival]) / (
                size[own] + size[rival]
            )
            splits &= (
                usual ** (shares[own] * size[own])
                * (1 - usual) ** ((1 - shares[rival]) * size[rival])
                < SURPRISE
            )
            if splits.any():
                found[own] = (
                    list(around)[int(((shares[own] - shares[rival]) * splits).argmax())],
                    rival,
                )
    return found
