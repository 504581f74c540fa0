"""A list's families. Its summary, loans, patterns, proto-forms and trees all go by these."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.history.kinship.checking import FamilyCheck
from lexidb.history.kinship.contact import LONG_LIST, lacks_basic_words
from lexidb.history.kinship.joining import STRICT, Group, Groups, Joiner
from lexidb.history.kinship.names import GivenFamilies
from lexidb.history.skeletons import Skeletons
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, Words
from lexidb.lexicon.names import unused_name
from lexidb.partition.connected import linked
from lexidb.partition.result import members, numbered

_MOST_BRANCHES_IN_A_NAME = 3


class Kinship(NamedTuple):
    """The families are numbered from 0, the largest first."""

    family: Indices
    p_value: Scores
    """These two are for each language. The p-value is as `Groups` has it."""
    names: list[str]
    """Each family's."""
    named_apart: np.ndarray
    """For each two families, whether the file says that they are two."""
    unrelated: np.ndarray
    """Whether nothing in the words speaks against that."""
    in_contact: list[tuple[int, int]]
    """Those of them that are more alike than chance."""


def find_kinship(
    words: Words, said: Sequence[str], basic: np.ndarray, vouched: np.ndarray, is_proto: np.ndarray
) -> Kinship:
    """`said` is the family that the file gives each language, and `basic` flags meanings.

    `vouched` flags the pairs of languages that a linguist's judgements show to be related.
    """
    rank, order = words.language_rank, np.argsort(words.language_rank)
    joiner, is_proto = Joiner(Skeletons.of(words.by_rank())), is_proto[order]
    given = GivenFamilies.of([said[language] for language in order.tolist()])
    alone = numbered(np.cumsum(is_proto) * is_proto)
    a, b = rank[np.array(np.nonzero(vouched))]
    start = linked(a[alone[a] == alone[b]], b[alone[a] == alone[b]], np.ones(len(rank), np.int64))
    basic = basic[np.argsort(words.meaning_rank)]

    def refuses(one: Group, other: Group) -> bool:
        return lacks_basic_words(joiner.resemblance(one, other), basic)

    is_long = len(basic) > LONG_LIST and basic.any()
    found = joiner.joined(Groups.given(start), STRICT, alone, refuses if is_long else None)
    if check := FamilyCheck(joiner, given, basic, found) if given.names else None:
        found = check.families(start, alone)
    found = _with_protos(joiner, found, is_proto)
    place = np.argsort(np.argsort(-np.bincount(found.group), kind="stable"))
    found, unknown = found._replace(group=place[found.group]), np.zeros((len(place),) * 2, np.bool_)
    named_apart = check.named_apart(found) if check else unknown
    in_contact = check.in_contact(found) if check else []
    return Kinship(
        found.group[rank],
        found.p_value[rank],
        _names(words, found.group[rank], given._replace(family=given.family[rank])),
        named_apart,
        check.unrelated(found, named_apart, in_contact) if check else unknown,
        in_contact,
    )


def _with_protos(joiner: Joiner, found: Groups, is_proto: np.ndarray) -> Groups:
    """A proto-language is no evidence of kinship, but joins the family that it is most like."""
    families = [own for own in found.members if not is_proto[own[0]]]
    group, p_value = found.group.copy(), found.p_value.copy()
    for proto in np.flatnonzero(is_proto).tolist():
        likest = max(families, key=lambda own: joiner.pairs.z[proto, list(own)].mean())
        p = joiner.p_value((proto,), likest, STRICT.lookalikes) * len(families)
        if p < STRICT.level:
            group[proto], p_value[proto] = group[likest[0]], p
    return Groups(numbered(group), p_value)


def _names(words: Words, family: Indices, given: GivenFamilies) -> list[str]:
    """What the file calls each, if that tells it from the larger ones; else after a language."""
    names: dict[str, None] = {}
    for own in members(family):
        said = sorted(given.names[i] for i in {*given.family[own].tolist()} - {NOWHERE})
        name = " + ".join(said)
        if not 0 < len(said) <= _MOST_BRANCHES_IN_A_NAME or name in names:
            name = min(words.languages[i] for i in own) + " group" * (len(own) > 1)
        names[unused_name(name, names)] = None
    return list(names)
