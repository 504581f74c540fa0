"""Cognate sets as cells of a table: by their own labels, or by the integers that LingPy needs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from lexidb.lexicon.records import Gold, GoldSet, Member

_INTEGER = re.compile(r"[1-9][0-9]{0,8}")
_READS_AS_NONE = re.compile(r"-?0*|n/?a|nan|null|none|.*\?|[?!#].*", re.IGNORECASE)
_ONE_WORD = re.compile(r"[^\s:(),;]+")


class Place(NamedTuple):
    """That a word is in a set, which is a position in a list of sets."""

    number: int
    member: Member


def is_integer(text: str) -> bool:
    """Whether LingPy, EDICTOR and spreadsheets all take the text for a positive integer."""
    return _INTEGER.fullmatch(text) is not None


def word_sets(gold: Gold) -> list[GoldSet]:
    """The sets that decide cognacy, and a new one for each judged word that is in none.

    In a file, only a label tells a word that has no cognate from one that was never judged.
    """
    sets = [gold_set for gold_set in gold.sets if gold_set.makes_pairs]
    alone = gold.judged.difference(m.word for gold_set in sets for m in gold_set.members)
    labels = _unused(gold.sets)
    return sets + [GoldSet(next(labels), [Member(word)]) for word in sorted(alone)]


def morpheme_sets(gold: Gold) -> list[GoldSet]:
    """The sets of morphemes, whether or not they decide cognacy."""
    parts = (replace(s, members=[m for m in s.members if m.morpheme]) for s in gold.sets)
    return [gold_set for gold_set in parts if gold_set.members]


def places(sets: Sequence[GoldSet], words: int) -> list[list[Place]]:
    """Each word's places, the certain ones first, and in the order of its morphemes."""
    found: list[list[Place]] = [[] for _ in range(words)]
    for number, gold_set in enumerate(sets):
        for member in gold_set.members:
            found[member.word].append(Place(number, member))
    return [sorted(own, key=lambda p: (p.member.doubtful, p.member.morpheme or 0)) for own in found]


def label_cells(sets: Sequence[GoldSet], words: int) -> list[str]:
    """Each word's labels as people write them: `7`, `-7`, `1, 2` or `1?`."""
    found = places(sets, words)
    listed = {p.number for own in found if len({p.number for p in own}) > 1 for p in own}
    unused = _unused(sets)
    labels = [
        s.label
        if _reads_back(s.label, i in listed) and s.loan == (s.label[0] == "-")
        else "-" * s.loan + next(unused)
        for i, s in enumerate(sets)
    ]
    cells = []
    for own in found:
        doubtful = {place.number: place.member.doubtful for place in reversed(own)}
        numbers = dict.fromkeys(place.number for place in own)
        cells.append(", ".join(labels[n] + "?" * doubtful[n] for n in numbers))
    return cells


def integers(sets: Sequence[GoldSet]) -> list[str]:
    """For each set, an integer that no other has: its label if possible. Loans are negative."""
    unused, taken = _unused(sets), set()
    given: dict[tuple[str | None, str], str] = {}
    for gold_set in sets:
        if (key := (gold_set.meaning, stem(gold_set))) not in given:
            given[key] = key[1] if is_integer(key[1]) and key[1] not in taken else next(unused)
            taken.add(given[key])
    return ["-" * s.loan + given[s.meaning, stem(s)] for s in sets]


def morpheme_cells(sets: Sequence[GoldSet], counts: Sequence[int]) -> list[str]:
    """COGIDS: an integer for each morpheme, of which `counts` says how many each word has."""
    numbers, cells = integers(sets), []
    for own, size in zip(places(sets, len(counts)), counts, strict=True):
        first = {p.member.morpheme: numbers[p.number] + "?" * p.member.doubtful for p in own[::-1]}
        last = max(size, *(morpheme or 0 for morpheme in first)) if own else 0
        cells.append(" ".join(first.get(morpheme, "0") for morpheme in range(1, last + 1)))
    return cells


def stem(gold_set: GoldSet) -> str:
    """The set's label or, for a set of loans, that of the set that they came from."""
    return gold_set.label.removeprefix("-") if gold_set.loan else gold_set.label


def restarts(sets: Sequence[GoldSet]) -> bool:
    """Whether one label names different sets in different meanings."""
    return len({s.label for s in sets}) < len(sets)


def _reads_back(label: str, in_a_list: bool) -> bool:
    """A label from CLDF can be any text, even one that in a cell means none, or two."""
    if _READS_AS_NONE.fullmatch(label):
        return False
    return bool(_ONE_WORD.fullmatch(label)) or (
        not in_a_list and (":" in label or not re.search("[,;]|^[-0-9 ]+$", label))
    )


def _unused(sets: Sequence[GoldSet]) -> Iterator[str]:
    """Integers that no set has. They start above the labels that people count with."""
    taken = {stem(gold_set).lstrip("0") for gold_set in sets}
    start = max((int(x) for x in taken if is_integer(x) and len(x) < 8), default=0) + 1
    return (label for label in map(str, count(start)) if label not in taken)
