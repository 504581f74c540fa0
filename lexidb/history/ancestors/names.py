"""Finding the patterns that the user has named, among those of any later run."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Indices, sums
from lexidb.lexicon.statements import KnownReflex, PatternName

SPLIT = "/ "
"""The context of a pattern that the user has split off begins with this."""


class ReflexTable(NamedTuple):
    """A row for each pattern and language, by pattern. Larger patterns have lower numbers."""

    pattern: Indices
    language_id: Indices
    segment: np.ndarray
    attested: Indices

    def of(self, pattern: int) -> tuple[KnownReflex, ...]:
        own = slice(*self.pattern.searchsorted([pattern, pattern + 1]))
        columns = self.language_id[own], self.segment[own], self.attested[own] > 1
        return tuple(sorted(map(KnownReflex, *(column.tolist() for column in columns))))

    def at(self, rows: np.ndarray) -> "ReflexTable":
        return ReflexTable._make(column[rows] for column in self)


def named_patterns(names: Mapping[str, PatternName], table: ReflexTable) -> dict[str, int]:
    """By its key, the pattern of each name that has one. Of two for one pattern, the fitter counts.

    Half of a name's languages must agree, and none may differ whose reflex recurs in both.
    """
    if not (names and len(table.pattern)):
        return {}
    segments, segment = np.unique(table.segment.astype(str), return_inverse=True)
    languages, language = np.unique(table.language_id, return_inverse=True)
    code, place = (_numbers(own.tolist()) for own in (segments, languages))
    claims = []
    for key, name in names.items():
        wanted, recurs = np.full(len(place), -1), np.zeros(len(place), np.bool_)
        for own in name.reflexes:
            if (at := place.get(own.language_id)) is not None:
                wanted[at], recurs[at] = code.get(own.segment, len(code)), own.recurs
        agrees = wanted[language] == segment
        differs = ~agrees & (wanted[language] >= 0)
        agreeing, known = sums(table.pattern, agrees), np.count_nonzero(wanted >= 0)
        fit = agreeing - 2 * sums(table.pattern, differs)
        is_firm = sums(table.pattern, differs & recurs[language] & (table.attested > 1)) > 0
        fit[is_firm | (agreeing < max(2, known / 2))] = 0
        is_same = (fit == len(name.reflexes)) & (np.bincount(table.pattern) == fit)
        if (fit := fit + is_same / 2)[best := int(fit.argmax())] > 0:
            claims.append((-fit[best], key, best))
    found = dict[tuple[int, str], str]()
    for _, key, pattern in sorted(claims):
        found.setdefault((pattern, names[key].context), key)
    return {key: pattern for (pattern, _), key in found.items()}


def _numbers(values: Sequence[object]) -> dict[object, int]:
    return {own: number for number, own in enumerate(values)}
