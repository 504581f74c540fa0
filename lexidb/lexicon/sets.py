"""Naming cognate sets, and carrying them along when words move or a run's sets are accepted."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import count
from typing import TypeVar

from lexidb.lexicon.names import unused_name
from lexidb.lexicon.state import GLOBAL, Lexicon, Membership, SetLink, SetName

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

    def __init__(self, known: Iterable[SetName], lexicon: Lexicon, restart: bool = False) -> None:
        """`restart` says whether labels restart for each meaning, if there are none yet."""
        names = list(known)
        deciding = [name for name in names if name.makes_pairs]
        self._restart = any(name.meaning for name in deciding) if deciding else restart
        self._lexicon = lexicon
        self._taken = {(name.meaning, name.label.removeprefix("-")) for name in names}
        labels = [label for _, label in self._taken]
        self._are_numbers = bool(labels) and all(x.isdecimal() and len(x) < 10 for x in labels)
        self._last: Counter[int] = Counter()
        for scope, label in self._taken if self._are_numbers else ():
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


def move_words(lexicon: Lexicon, words: Iterable[int], meaning: int, new: NewSets) -> None:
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


def accept_sets(
    lexicon: Lexicon, labels: Mapping[int, str], given: set[int], run: int, new: NewSets
) -> None:
    """Give words the sets that a run has labelled. A set that mostly is a known one keeps its name.

    The words whose judgements the run was `given` stay as they are.
    """
    groups = defaultdict(list)
    for key, label in labels.items():
        groups[lexicon.words[key].meaning, label].append(key)
    votes = Counter(
        (group, (group[0], m.set))
        for group, keys in groups.items()
        for key in keys
        for m in sorted(lexicon.words[key].sets)
        if not (m.doubtful or m.morpheme) and (not m.set.loan or m.set.label == group[1])
    )
    known, proposed = paired(votes), {}
    for group, keys in groups.items():
        name = known[group][1] if group in known else new.name(*group)
        for key in set(keys) - given:
            parts = (m for m in lexicon.words[key].sets if m.morpheme)
            beside = (m._replace(set=m.set._replace(makes_pairs=False)) for m in parts)
            proposed[key] = lexicon.words[key].in_sets(frozenset([Membership(name), *beside]))
    linked = {name for link in lexicon.links for name in link[:2]}
    changed = {
        word.meaning
        for key, word in proposed.items()
        if word != lexicon.words[key] or any(m.set in linked for m in word.sets)
    }
    accepted = {key: word for key, word in proposed.items() if word.meaning in changed}
    lexicon.words |= {key: word._replace(proposed_by=run) for key, word in accepted.items()}
    names = {m.set for word in accepted.values() for m in word.sets}
    lexicon.links = frozenset(link for link in lexicon.links if not {link.a, link.b} <= names)


def accept_morphemes(
    lexicon: Lexicon,
    labels: Mapping[int, Sequence[tuple[int, str]]],
    given: set[int],
    new: NewSets,
    decide: bool = False,
) -> None:
    """The same for each word's morphemes, by their places. New sets may `decide` cognacy."""
    groups = defaultdict(list)
    for key, own in labels.items():
        for place, label in own:
            groups[lexicon.words[key].meaning, label].append((key, place))
    votes = Counter(
        (group, (group[0], m.set))
        for group, parts in groups.items()
        for key, place in parts
        for m in sorted(lexicon.words[key].sets)
        if m.morpheme == place and not m.doubtful
    )
    known, proposed = paired(votes), defaultdict(list)
    for group, parts in groups.items():
        name = known[group][1] if group in known else new.name(*group)._replace(makes_pairs=decide)
        for key, place in parts:
            proposed[key].append(Membership(name, morpheme=place))
    for key, found in proposed.items():
        word = lexicon.words[key]
        whole = {m for m in word.sets if not m.morpheme}
        if key not in given or whole == word.sets:
            lexicon.words[key] = word.in_sets(frozenset([*whole, *found]))


def carry_links(old: Lexicon, new: Lexicon) -> None:
    """A set that has only got another name keeps its links."""
    if not new.links:
        return
    before, after = old.members(), new.members()
    fresh = {frozenset(words): name for name, words in after.items() if name not in before}
    names = {
        name: fresh.get(frozenset(words & new.words.keys()), name)
        for name, words in before.items()
        if name not in after
    }
    new.links = frozenset(SetLink(names.get(a, a), names.get(b, b), x) for a, b, x in new.links)
