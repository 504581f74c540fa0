"""Naming cognate sets, and carrying them along when words move or labels change."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import count
from typing import TypeVar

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

    def __init__(self, known: Iterable[SetName], lexicon: State, restart: bool = False) -> None:
        """`restart` says whether labels restart for each meaning, if there are none yet."""
        names = list(known)
        deciding = [name for name in names if name.makes_pairs]
        self._restart = any(name.meaning for name in deciding) if deciding else restart
        self._lexicon = lexicon
        self._taken = {(name.meaning, name.label.removeprefix("-")) for name in names}
        numbers = [(scope, x) for scope, x in self._taken if x.isdecimal() and len(x) < 10]
        self._are_numbers = 2 * len(numbers) > len(self._taken)
        self._last: Counter[int] = Counter()
        for scope, label in numbers:
            self._last[scope] = max(self._last[scope], int(label))

    def scope(self, meaning: int) -> int:
        return meaning if self._restart else GLOBAL

    def reserve(self, name: SetName) -> None:
        self._taken.add((name.meaning, name.label.removeprefix("-")))

    def name(self, meaning: int, wanted: str = "") -> SetName:
        """With the wanted label, if that is free."""
        scope, label = self.scope(meaning), wanted
        if self._are_numbers:
            labels: Iterable[str] = map(str, count(self._last[scope] + 1))
        else:
            stem = _stem(self._lexicon.meanings[meaning].name)
            labels = (f"{stem}-{number}" for number in count(1))
        if not label or (scope, label) in self._taken:
            label = next(x for x in labels if (scope, x) not in self._taken)
            self._last[scope] += 1
        self._taken.add((scope, label))
        return SetName(scope, label)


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
