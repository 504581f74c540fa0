"""Naming cognate sets, and carrying them along when words move or labels change."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Any, TypeVar

from lexidb.lexicon.names import unused_name
from lexidb.lexicon.state import SetLink, SetName, State
from lexidb.lexicon.tables import GLOBAL

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)

_STEM_LETTERS = 16


def paired(votes: Counter[tuple[A, B]]) -> dict[A, B]:
    """One to one, the pairs with most votes first."""
    chosen: dict[A, B] = {}
    used = set()
    for (a, b), _ in votes.most_common():
        if a not in chosen and b not in used:
            chosen[a] = b
            used.add(b)
    return chosen


def label_stems(meanings: Iterable[str]) -> dict[str, str]:
    """For each meaning, a short and distinct start for its labels: `eat` for 'to eat (meat)'."""
    stems: dict[str, str] = {}
    taken: set[str] = set()
    for meaning in meanings:
        texts = (re.sub(r"(?<=.)[(,;/].*", "", meaning), meaning)
        short, full = (_stem(text) for text in texts)
        stems[meaning] = short if short not in taken else unused_name(full, taken)
        taken.add(stems[meaning])
    return stems


def _stem(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.casefold())
    stem = "-".join(words[words[:1] in (["to"], ["the"]) and len(words) > 1 :])
    return (stem if stem[:1].isalpha() else f"m{stem}")[:_STEM_LETTERS].rstrip("-")


class NewSets:
    """Names for new sets, in the manner of those that a dataset has, and unlike any of them."""

    def __init__(
        self, known: Iterable[Sequence[Any]], lexicon: State, restart: bool = False
    ) -> None:
        """`known` has the first four fields of each `SetName`, and is read only if it is needed.

        `restart` says whether labels restart for each meaning, if there are none yet.
        """
        self._known, self._lexicon, self._restarts_at_first = known, lexicon, restart
        self._last: dict[int, int] = {}
        self.spared: set[str] = set()
        """Labels that are given only to a set that wants them."""

    @cached_property
    def _names(self) -> list[Sequence[Any]]:
        return list(self._known)

    @cached_property
    def _restart(self) -> bool:
        scopes = {name[0] for name in self._names if name[3]}
        return any(scopes) if scopes else self._restarts_at_first

    @cached_property
    def _labels(self) -> dict[int, set[str]]:
        """By scope, those that the dataset had."""
        found = defaultdict(set)
        for name in self._names:
            found[name[0]].add(name[1].removeprefix("-"))
        return found

    @cached_property
    def _are_numbers(self) -> bool:
        labels = [label for own in self._labels.values() for label in own]
        return 2 * len(_numbers(labels)) > len(labels)

    @cached_property
    def _taken(self) -> dict[int, set[str]]:
        return defaultdict(set, {scope: set(own) for scope, own in self._labels.items()})

    def scope(self, meaning: int) -> int:
        return meaning if self._restart else GLOBAL

    def reserve(self, name: SetName) -> None:
        self._taken[name.meaning].add(name.label.removeprefix("-"))

    def name(self, meaning: int, wanted: str = "") -> SetName:
        """With the wanted label, if that is free."""
        scope, label = self.scope(meaning), wanted
        if not label or label in self._taken[scope]:
            free = (x for x in self._candidates(scope, meaning) if x not in self._taken[scope])
            label = next(x for x in free if x not in self.spared)
        self._taken[scope].add(label)
        return SetName(scope, label)

    def _candidates(self, scope: int, meaning: int) -> Iterable[str]:
        if not self._are_numbers:
            stem = _stem(self._lexicon.meanings[meaning].name)
            return (f"{stem}-{number}" for number in count(1))
        if scope not in self._last:
            self._last[scope] = max(map(int, _numbers(self._labels.get(scope, ()))), default=0)
        self._last[scope] += 1
        return map(str, count(self._last[scope]))


def _numbers(labels: Iterable[str]) -> list[str]:
    return [label for label in labels if label.isdecimal() and len(label) < 10]


def move_words(lexicon: State, words: Iterable[int], meaning: int, new: NewSets) -> None:
    """Put words under another meaning, where a label of their old one would name another set."""
    names: dict[tuple[int, str], str] = {}

    def moved(name: SetName) -> SetName:
        if name.meaning in (GLOBAL, meaning):
            return name
        stem = name.label[name.loan :]
        if (name.meaning, stem) not in names:
            names[name.meaning, stem] = new.name(meaning, stem).label
        return name._replace(meaning=meaning, label="-" * name.loan + names[name.meaning, stem])

    for key in words:
        word = lexicon.words[key]
        sets = frozenset(m._replace(set=moved(m.set)) for m in sorted(word.sets))
        lexicon.words[key] = word._replace(meaning=meaning, sets=sets)


def relabelled(old: State, new: State) -> dict[SetName, SetName]:
    """For each set that has the same words under another name, that name."""
    before, after = old.members(), new.members()
    common = old.words.keys() & new.words.keys()
    fresh = {
        (frozenset(words & common), name.makes_pairs): name
        for name, words in after.items()
        if before.get(name, set()) & common != words & common
    }
    found = {
        name: fresh.get((frozenset(words & common), name.makes_pairs))
        for name, words in before.items()
        if words & common and words.isdisjoint(after.get(name, ()))
    }
    return {name: other for name, other in found.items() if other}


def rename_sets(lexicon: State, names: Mapping[SetName, SetName]) -> None:
    """In the words that have them. Links follow by `carry_links`."""
    for key, word in lexicon.words.items() if names else ():
        if any(m.set in names for m in word.sets):
            sets = frozenset(m._replace(set=names.get(m.set, m.set)) for m in word.sets)
            lexicon.words[key] = word._replace(sets=sets)


def carry_links(old: State, new: State) -> None:
    """A set that has only got another name keeps its links."""
    if new.links:
        names = relabelled(old, new)
        moved = (SetLink(names.get(a, a), names.get(b, b), x) for a, b, x in new.links & old.links)
        new.links = new.links - old.links | frozenset(moved)
