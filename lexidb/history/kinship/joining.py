"""Groups of languages, joined from the closest on for as long as a test allows.

Two groups are joined only when neither has a much closer relative left. So a language meets
another family as part of its own, and two families are never joined by a single pair.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexidb.history.kinship.groups import OnsetProfile, Resemblance
from lexidb.history.kinship.pairs import SHORT_LIST, SIGNIFICANT, PairTests
from lexidb.history.skeletons import Skeletons
from lexidb.lexicon.arrays import Indices, Scores, spread_ranges, sums
from lexidb.partition.connected import linked
from lexidb.partition.result import members, numbered

CANDIDATES = 4
"""A group is tested against so many others: those whose languages are most like its own."""
USUAL_LOOKALIKES = 0.15
"""The share above chance that unrelated groups earn on average. It serves where there is other
evidence of kinship, or where doubt is settled by joining."""
_ROWS_AT_ONCE = 256

Group = tuple[int, ...]
"""Its languages, ascending."""


class Standard(NamedTuple):
    """How much evidence a join needs."""

    lookalikes: float
    """Unrelated groups are taken to earn this share more points than chance gives."""
    trials: Callable[[int, int], float]
    """What a group's p-value is multiplied by, among so many groups of which so many are lone
    languages. One from the test of pairs is multiplied by the number of all pairs of groups."""
    level: float = SIGNIFICANT
    caution: float = 1.0
    """A further factor if both have several languages, since then a false join does most harm."""

    def factor(self, one: Group, other: Group, groups: int, lone: int) -> float:
        return self.trials(groups, lone) * (self.caution if one[1:] and other[1:] else 1)


def pairs_of_groups(groups: int, lone: int) -> float:
    """Those in which one has several languages."""
    return (groups * (groups - 1) - lone * (lone - 1)) / 2


STRICT = Standard(0.4, lambda groups, lone: max(pairs_of_groups(groups, lone), 5), caution=5)
"""An average over many languages is so sure that it would find even the faint likeness which
neighbouring families have, from old loans and wandering words. So it has to be well above that."""


class Groups(NamedTuple):
    """For each language."""

    group: Indices
    p_value: Scores
    """Of the weakest join on the way to the larger part of its group. NaN if none was tested."""

    @classmethod
    def given(cls, group: Indices) -> "Groups":
        return cls(numbered(group), np.full(len(group), np.nan))

    @property
    def members(self) -> list[Group]:
        return [tuple(own.tolist()) for own in members(self.group)]


class Joiner:
    """For one list. No two groups are compared twice."""

    def __init__(self, skeletons: Skeletons) -> None:
        self._skeletons, self.pairs = skeletons, PairTests.of(skeletons)
        self._meanings = int(skeletons.meaning.max(initial=0)) + 1
        self._order = np.argsort(skeletons.language, kind="stable")
        self._sizes = np.bincount(skeletons.language, minlength=skeletons.count)
        self._profiles: dict[Group, OnsetProfile] = {}
        self._resemblances: dict[tuple[Group, Group], Resemblance] = {}

    def profile(self, group: Group) -> OnsetProfile:
        if group not in self._profiles:
            first, own = np.cumsum(self._sizes) - self._sizes, list(group)
            words = self._order[spread_ranges(first[own], self._sizes[own])]
            self._profiles[group] = OnsetProfile.of(self._skeletons.at(words), self._meanings)
        return self._profiles[group]

    def resemblance(self, one: Group, other: Group) -> Resemblance:
        key = min(one, other), max(one, other)
        if key not in self._resemblances:
            self._resemblances[key] = Resemblance.of(*map(self.profile, key))
        return self._resemblances[key]

    def p_value(self, one: Group, other: Group, lookalikes: float) -> float:
        """It is not corrected for the number of groups.

        One lone language needs less likeness to a group if it is also like one of its members.
        """
        if one[1:] and other[1:] and not self._goes_by_pairs(one, other):
            return self.resemblance(one, other).p_value(lookalikes)
        pairs = self.pairs.p_values(np.array(one)[:, None], np.array(other))
        by_pairs = float(pairs.min() * pairs.size)
        if self._goes_by_pairs(one, other):
            return by_pairs
        found = self.resemblance(one, other)
        return min(found.p_value(lookalikes), max(by_pairs, found.p_value(USUAL_LOOKALIKES)))

    def _goes_by_pairs(self, one: Group, other: Group) -> bool:
        return len(one) == len(other) == 1 or self._meanings < SHORT_LIST

    def joined(
        self,
        start: Groups,
        standard: Standard,
        within: Indices | None = None,
        refuses: Callable[[Group, Group], bool] | None = None,
    ) -> Groups:
        """Groups are only joined `within` those wider ones, and unless they are refused."""
        found = start
        while True:
            own = found.members
            first = [group[0] for group in own]
            wider = np.zeros(len(own), np.int64) if within is None else within[first]
            count, lone = np.bincount(wider), sums(wider, np.bincount(found.group) == 1)
            links = []
            for a, b in self.candidates(found.group, wider):
                trials = pairs_of_groups(count[wider[a]], 0)
                if not self._goes_by_pairs(own[a], own[b]):
                    trials = standard.factor(own[a], own[b], count[wider[a]], lone[wider[a]])
                p = self.p_value(own[a], own[b], standard.lookalikes) * trials
                if p < standard.level and not (refuses and refuses(own[a], own[b])):
                    links.append((a, b, p))
            if not links:
                return found
            ones, others, chances = map(np.array, zip(*links, strict=True))
            # Where a join may be refused, a chain of two in one step could get round that.
            found = _by_closest(found, ones, others, chances, 1.0 if refuses else 0.5)
            self._profiles = {x: self._profiles[x] for x in found.members if x in self._profiles}

    def candidates(self, group: Indices, wider: Indices) -> Iterator[tuple[int, int]]:
        """Pairs of groups, each once. An average over more pairs of languages is surer."""
        order, size = np.argsort(group, kind="stable"), np.bincount(group)
        starts, weight, found = np.append(0, np.cumsum(size)), size**-0.75, set[tuple[int, int]]()
        for first in range(0, len(size), _ROWS_AT_ONCE):
            bounds = starts[first : first + _ROWS_AT_ONCE + 1]
            rows = np.arange(first, first + len(bounds) - 1)
            z = np.vstack(
                [np.add.reduceat(self.pairs.z[order[a:b]], [0]) for a, b in pairwise(bounds)]
            )
            z = np.add.reduceat(z[:, order], starts[:-1], axis=1) * weight
            z[(wider[rows, None] != wider) | (rows[:, None] == np.arange(len(size)))] = -np.inf
            for _ in range(CANDIDATES):
                best = np.arange(len(rows)), z.argmax(axis=1)
                pairs = np.sort([rows, best[1]], axis=0)[:, np.isfinite(z[best])]
                found.update(zip(*pairs.tolist(), strict=True))
                z[best] = -np.inf
        return iter(sorted(found))


def _by_closest(found: Groups, a: Indices, b: Indices, p: Scores, share: float) -> Groups:
    """By the links whose evidence is at least this share of the best link of either group."""
    size = np.bincount(found.group)
    best, weakest = np.ones(len(size)), np.zeros(len(size))
    np.minimum.at(best, np.append(a, b), np.tile(p, 2))
    close = p <= np.minimum(best[a], best[b]) ** share
    joined = linked(a[close], b[close], np.ones(len(size), np.int64))
    np.maximum.at(weakest, joined[a[close]], p[close])
    whole = np.bincount(joined, size)[joined]
    moved = (2 * size <= whole)[found.group] | (
        np.isnan(found.p_value) & (size < whole)[found.group]
    )
    group = joined[found.group]
    return Groups(group, np.where(moved, np.fmax(found.p_value, weakest[group]), found.p_value))
