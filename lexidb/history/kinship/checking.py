"""A file's families, held against the words.

Languages that it puts in one family need less evidence to be joined. Those that it puts in two
are joined all the same if they are alike, unless their likeness is that of loans.
"""

from itertools import combinations

import numpy as np

from lexidb.history.kinship.contact import looks_borrowed, too_alike_for_loans
from lexidb.history.kinship.joining import (
    STRICT,
    USUAL_LOOKALIKES,
    Group,
    Groups,
    Joiner,
    Standard,
    pairs_of_groups,
)
from lexidb.history.kinship.names import GivenFamilies
from lexidb.history.kinship.pairs import SIGNIFICANT
from lexidb.lexicon.arrays import NOWHERE, Indices
from lexidb.partition.connected import linked
from lexidb.partition.result import members, numbered

EXPECTED = Standard(USUAL_LOOKALIKES, pairs_of_groups)
"""For groups that the file puts in one family."""
POSSIBLE = Standard(USUAL_LOOKALIKES, lambda groups, _: groups - 1)
"""Groups that meet this may be related, so the words that they share may be inherited."""


class FamilyCheck:
    def __init__(
        self, joiner: Joiner, given: GivenFamilies, basic: np.ndarray, free: Groups
    ) -> None:
        """`free` are the families by the words alone. `basic` flags meanings."""
        self._joiner, self._given, self._basic, self._free = joiner, given, basic, free
        self._said = given.family.copy()
        """A language of no family has that of its likest relative, if that has one."""
        named = given.family != NOWHERE
        for language in np.flatnonzero(~named).tolist():
            if len(others := np.flatnonzero(named & (free.group == free.group[language]))):
                likest = others[joiner.pairs.z[language, others].argmax()]
                self._said[language] = given.family[likest]

    def families(self, vouched: Indices, within: Indices) -> Groups:
        """First within each of the file's families, and then across them. A family by the words
        alone stays whole unless two of its parts are in contact.

        `vouched` has the groups that a linguist's judgements connect.
        """
        free, count = self._free, len(within)
        said = numbered(np.where(self._said == NOWHERE, count + free.group, self._said))
        said = numbered(said * count + within)
        found = self._joiner.joined(Groups.given(vouched * count + said), EXPECTED, said)
        found = self._joiner.joined(found, STRICT, within, self._refuses)
        own, links = found.members, [np.zeros((2, 0), np.int64)]
        for languages in members(free.group):
            parts = np.unique(found.group[languages])
            if not any(self._in_contact(own[a], own[b]) for a, b in combinations(parts, 2)):
                links.append(np.stack([parts[:-1], parts[1:]]))
        a, b = np.hstack(links)
        group = linked(a, b, np.ones(len(own), np.int64))[found.group]
        as_free = np.bincount(group)[group] == np.bincount(free.group)[free.group]
        merged = np.bincount(group)[group] > np.bincount(found.group)[found.group]
        return Groups(group, np.where(as_free | merged, free.p_value, found.p_value))

    def in_contact(self, families: Groups) -> list[tuple[int, int]]:
        """The families that are more alike than chance, through loans."""
        own = families.members
        pairs = self._joiner.candidates(families.group, np.zeros(len(own), np.int64))
        return [
            (a, b)
            for a, b in pairs
            if self._joiner.p_value(own[a], own[b], USUAL_LOOKALIKES) * (len(own) - 1) < SIGNIFICANT
            and self._refuses(own[a], own[b])
        ]

    def named_apart(self, families: Groups) -> np.ndarray:
        """For each two families, whether the file gives them no name in common."""
        named = np.flatnonzero(self._said != NOWHERE)
        has = np.zeros((families.group.max() + 1, len(self._given.names)), np.float32)
        has[families.group[named], self._said[named]] = 1
        return np.asarray((has @ has.T == 0) & ~np.eye(len(has), dtype=np.bool_))

    def unrelated(
        self, families: Groups, named_apart: np.ndarray, in_contact: list[tuple[int, int]]
    ) -> np.ndarray:
        """For each two families, whether the file may be believed that they are unrelated."""
        own = families.members
        wider = self._joiner.joined(families, POSSIBLE, refuses=self._refuses).group
        wider = wider[[group[0] for group in own]]
        found: np.ndarray = (wider[:, None] != wider) & named_apart
        if 2 * max(len(self._names(group)) for group in own) > max(len(self._given.names), 2):
            # Most of its names are those of branches, so another is no sign of another family.
            known = np.array(list(map(self._is_known, own)))
            found &= np.outer(known, known)
        for a, b in in_contact:
            found[a, b] = found[b, a] = True
        return found

    def _names(self, group: Group) -> set[int]:
        return set(self._said[list(group)].tolist()) - {NOWHERE}

    def _is_known(self, group: Group) -> bool:
        return bool(self._given.is_known[list(self._names(group))].any())

    def _in_contact(self, one: Group, other: Group) -> bool:
        alike = self._joiner.p_value(one, other, USUAL_LOOKALIKES) < SIGNIFICANT
        known = self._is_known(one) and self._is_known(other)
        return (alike or known) and self._refuses(one, other)

    def _refuses(self, one: Group, other: Group) -> bool:
        ours, theirs, joiner = self._names(one), self._names(other), self._joiner
        if not ours or not theirs or ours & theirs:
            return False
        if too_alike_for_loans(found := joiner.resemblance(one, other)):
            return False
        return (self._is_known(one) and self._is_known(other)) or looks_borrowed(
            found, joiner.profile(one), joiner.profile(other), self._basic
        )
