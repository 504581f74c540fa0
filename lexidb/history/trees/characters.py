"""What each language has or lacks: cognate sets, the sounds in each, and those in each meaning."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from lexidb.history.skeletons import broad_class
from lexidb.history.trees.evidence import Evidence
from lexidb.history.trees.likelihood import LANES, Classes
from lexidb.lexicon.arrays import Floats, Indices
from lexidb.sounds.classes import sound_class

_SETS, _SOUNDS_OF_SETS, _SOUNDS_OF_MEANINGS = range(3)
_WEIGHT = (1.0, 0.3, 0.4)
"""The sounds of a word do not change one by one, so that each is less evidence than a set."""
_RATE = (1.0, 1.0, 0.6)
_SLIP = 1e-4
"""The chance that a state is wrongly recorded."""
_FEWEST = 4
"""The sounds of a set count if it has so many languages."""


class _Scope(NamedTuple):
    """A language that has any character of a scope is known to lack the others."""

    kind: int
    meaning: int
    holders: list[set[int]]
    """The languages that have each character."""


class Characters:
    def __init__(self, evidence: Evidence) -> None:
        scopes, self._count = list(_scopes(evidence)), len(evidence.words.languages)
        rows, kinds, meanings = [], [], []
        for kind, meaning, holders in scopes:
            known = list(set().union(*holders))
            for own in holders:
                if kind != _SOUNDS_OF_SETS or len(own) < len(known):
                    rows.append(row := np.zeros(self._count, np.int8))
                    row[known] = 1
                    row[list(own)] = 2
                    kinds.append(kind)
                    meanings.append(meaning)
        self._states = np.array(rows, np.int8).reshape(-1, self._count)
        """For each character and language: unknown, absent or present."""
        self._kind, self._meaning = np.array(kinds, np.int64), np.array(meanings, np.int64)

    @property
    def cells(self) -> int:
        return self._states.size

    def leads(self, times: Indices) -> tuple[Floats, Classes]:
        """With each meaning counted so many times."""
        blocks, classes = [np.zeros((0, self._count), np.float32)], []
        for kind in np.unique(self._kind).tolist():
            states, counted = self._states[own := self._kind == kind], times[self._meaning[own]]
            usual = min(np.count_nonzero(states == 2) / np.count_nonzero(states), 0.5)
            present = np.array([0.5, _SLIP, 1 - _SLIP])
            lead = present / (present * usual + (1 - present) * (1 - usual)) - 1
            for count in np.unique(counted[counted > 0]).tolist():
                block = states[counted == count]
                blocks.append(
                    lead.astype(np.float32)[np.pad(block, [(0, -len(block) % LANES), (0, 0)])]
                )
                classes.append((_RATE[kind], usual / (1 - usual), _WEIGHT[kind] * count))
        columns = np.array(classes).reshape(-1, 3).T.copy()
        return np.vstack(blocks).T, Classes(np.cumsum(list(map(len, blocks))), *columns)


def _scopes(evidence: Evidence) -> Iterator[_Scope]:
    words = evidence.words
    language = words.language.tolist()

    def holders(claims: Iterator[tuple[Hashable, int]]) -> list[set[int]]:
        found: dict[Hashable, set[int]] = {}
        for character, word in claims:
            found.setdefault(character, set()).add(language[word])
        return sorted(found.values(), key=sorted)

    for meaning, own in enumerate(words.by_meaning):
        sets: dict[int, list[int]] = {}
        for word in own.tolist():
            for number, doubtful in evidence.sets.sets(word) or [(-1 - word, False)]:
                if not doubtful:
                    sets.setdefault(number, []).append(word)
        yield _Scope(_SETS, meaning, holders((key, word) for key in sets for word in sets[key]))
        for members in sets.values():
            if len({language[word] for word in members}) >= _FEWEST:
                sounds = ((sound_class(x), word) for word in members for x in words.sounds[word])
                yield _Scope(_SOUNDS_OF_SETS, meaning, holders(sounds))
        if not evidence.vouched[own].all():
            broad = ((broad_class(x), word) for word in own.tolist() for x in words.sounds[word])
            yield _Scope(_SOUNDS_OF_MEANINGS, meaning, holders(broad))
