"""What the networks are told of a pair of words. Every feature has a name."""

from collections.abc import Sequence

import numpy as np

from lexidb.lexicon.arrays import Floats


class Features:
    def __init__(self, names: Sequence[str], *parts: Floats) -> None:
        """The parts stand side by side. A network takes them so, which spares copying them."""
        self.names, self.parts = names, parts

    @property
    def values(self) -> Floats:
        """A row for each pair, and a column for each name."""
        return np.ascontiguousarray(np.hstack(self.parts)) if self.parts[1:] else self.parts[0]


def named(columns: dict[str, np.ndarray]) -> Features:
    return Features(list(columns), np.stack(list(columns.values()), axis=1, dtype=np.float32))


def joined(*groups: Features) -> Features:
    names = [name for group in groups for name in group.names]
    return Features(names, *(part for group in groups for part in group.parts))
