"""Two sounds that have changed places, which an alignment shows as `a r -` against `- r a`."""

import numpy as np

from lexidb.history.sites import NOTHING, AlignedCells, commonest
from lexidb.lexicon.arrays import NOWHERE, Indices, sums


def metatheses(cells: AlignedCells) -> Indices:
    """For each row that has the rarer order, the first of the three columns; or NOWHERE."""
    filled, column, width = cells.symbol != NOTHING, cells.column, cells.width
    group = np.unique([sound.group for sound in cells.sounds], return_inverse=True)[1]
    usual = commonest(column[filled], group[cells.symbol[filled]], width)
    here, middle, there = (np.roll(filled, -step) for step in range(3))
    inside = np.roll(cells.row, -2) == cells.row
    inside[-2:] = False
    early, late, both = (
        inside & own for own in (here & middle & ~there, ~here & middle & there, here & there)
    )
    earlier, later = sums(column, early, width), sums(column, late, width)
    swapped = (earlier * later > 0) & (sums(column, both, width) == 0)
    swapped &= (usual == np.roll(usual, -2)) & (usual != np.roll(usual, -1))
    rarer = np.flatnonzero(swapped[column] & np.where((earlier < later)[column], early, late))
    found = np.full(len(cells.words), NOWHERE)
    found[cells.row[rarer[::-1]]] = column[rarer[::-1]]
    return found
