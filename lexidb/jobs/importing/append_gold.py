"""Adding an appended file's judgements to a dataset's, without changing any that it has."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple

from lexidb.errors import LexidbError
from lexidb.lexicon.names import last_number
from lexidb.lexicon.records import Gold, GoldSet, Link, Note, Word, WordList

Labels = Literal["shared", "separate"]
"""Whether a file's label names the dataset's set of that label and meaning, or a set of its own."""


class _Name(NamedTuple):
    partial: bool
    """Sets of morphemes are numbered apart from sets of words."""
    meaning: str | None
    label: str


def merge_gold(
    stored: Gold,
    words: Sequence[Word],
    incoming: WordList,
    positions: Sequence[int],
    labels: Labels | None,
) -> Gold:
    """Both judgements together. `positions` says where each incoming word is in `words`.

    What was assumed, and each judgement that was not taken, is added to `incoming`.
    """
    merger = _Merger(stored, words, incoming, positions)
    labels = labels or merger.numbering()
    if stored.sets and not {positions[w] for w in incoming.gold.judged} <= stored.judged:
        incoming.assumptions.append(
            "A label that the dataset has in the same meaning names that set (see --labels)."
            if labels == "shared"
            else "The file numbers its sets on its own, so they stay apart from the dataset's, "
            "under unused labels (see --labels)."
        )
    return merger.merge(labels == "shared")


class _Merger:
    def __init__(
        self, stored: Gold, words: Sequence[Word], incoming: WordList, positions: Sequence[int]
    ) -> None:
        self._stored, self._words, self._incoming, self._positions = (
            stored,
            words,
            incoming,
            positions,
        )
        sets = [replace(s, members=list(s.members)) for s in stored.sets]
        self._gold = Gold(set(stored.judged), sets, list(stored.links))
        self._in_meaning: dict[_Name, int] = {}
        self._of_word: dict[tuple[bool, int], set[int]] = defaultdict(set)
        self._used: set[_Name] = set()
        self._is_global: dict[bool, bool] = {}
        for number, gold_set in enumerate(sets):
            partial = _is_partial(gold_set)
            self._is_global[partial] = gold_set.meaning is None
            self._used.add(_Name(partial, gold_set.meaning, _stem(gold_set)))
            for member in gold_set.members:
                self._in_meaning[_Name(partial, words[member.word].meaning, gold_set.label)] = (
                    number
                )
                self._of_word[partial, member.word].add(number)
        self._stems = {name._replace(label=_stem(sets[n])) for name, n in self._in_meaning.items()}
        labels = (_stem(s) for s in (*sets, *incoming.gold.sets))
        self._unused = count(last_number(labels) + 1)
        self._renamed: dict[tuple[_Name, str | None], str] = {}
        self._made: dict[_Name, int] = {}

    def numbering(self) -> Labels:
        """Whether the file seems to use the dataset's numbering. It is an error not to know."""
        votes: Counter[bool] = Counter()
        at_stake = None
        for gold_set in self._incoming.gold.sets:
            partial = _is_partial(gold_set)
            for word in self._members(gold_set):
                here = self._in_meaning.get(
                    _Name(partial, self._words[word].meaning, gold_set.label)
                )
                if (partial, word) in self._of_word:
                    votes[here in self._of_word[partial, word]] += 1
                elif _Name(partial, None, _stem(gold_set)) in self._used:
                    votes[here is not None] += 1
                elif here is not None:
                    at_stake = at_stake or (gold_set.label, self._words[word].meaning)
        if at_stake and not votes:
            raise LexidbError(
                f"The file and the dataset both have a set {at_stake[0]} for {at_stake[1]!r}, and "
                "nothing shows whether it is the same set. Give --labels shared if the file uses "
                "the dataset's numbering, or --labels separate if it has its own."
            )
        return "shared" if votes[True] >= votes[False] else "separate"

    def merge(self, shared: bool) -> Gold:
        incoming = self._incoming.gold
        became = [self._add_set(gold_set, shared) for gold_set in incoming.sets]
        known = {(link.set_a, link.set_b) for link in self._gold.links}
        for link in incoming.links:
            a, b = became[link.set_a], became[link.set_b]
            is_new = max(a or 0, b or 0) >= len(self._stored.sets)
            if a is not None and b is not None and a != b and is_new and (a, b) not in known:
                known.add((a, b))
                self._gold.links.append(Link(a, b, link.doubtful))
        self._gold.judged.update(self._positions[word] for word in incoming.judged)
        return self._gold

    def _members(self, gold_set: GoldSet) -> list[int]:
        return [self._positions[member.word] for member in gold_set.members]

    def _add_set(self, gold_set: GoldSet, shared: bool) -> int | None:
        """Place a set's members, and say in which set the last of them is."""
        partial, words = _is_partial(gold_set), self._members(gold_set)
        # Words that the dataset has judged show which of its sets this one is.
        anchors: dict[str, Counter[int]] = defaultdict(Counter)
        for word in words:
            anchors[self._words[word].meaning].update(
                sorted(self._of_word.get((partial, word), ()))
            )
        number = None
        for member, word in zip(gold_set.members, words, strict=True):
            meaning = self._words[word].meaning
            number = (
                self._in_meaning.get(_Name(partial, meaning, gold_set.label)) if shared else None
            )
            if number is None and not shared and anchors[meaning]:
                number = anchors[meaning].most_common(1)[0][0]
            own = self._of_word.get((partial, word))
            if own is None and (partial or word not in self._stored.judged):
                number = self._new_set(gold_set, meaning, shared) if number is None else number
                self._gold.sets[number].members.append(replace(member, word=word))
            elif number not in (own or ()):
                self._note_conflict(self._incoming.words[member.word], gold_set.label)
        return number

    def _new_set(self, gold_set: GoldSet, meaning: str, shared: bool) -> int:
        partial, stem = _is_partial(gold_set), _stem(gold_set)
        is_global = self._is_global.get(partial, gold_set.meaning is None)
        wanted = _Name(partial, None if is_global else meaning, stem)
        if (wanted, gold_set.meaning) not in self._renamed:
            # Set 7 and its loans, -7, keep one number between them.
            same = shared and _Name(partial, meaning, stem) in self._stems
            label = stem if same or wanted not in self._used else str(next(self._unused))
            self._renamed[wanted, gold_set.meaning] = label
            self._used.add(wanted._replace(label=label))
        label = "-" * gold_set.loan + self._renamed[wanted, gold_set.meaning]
        name = wanted._replace(label=label)
        if name not in self._made:
            self._made[name] = len(self._gold.sets)
            self._gold.sets.append(replace(gold_set, label=label, members=[], meaning=name.meaning))
        return self._made[name]

    def _note_conflict(self, word: Word, label: str) -> None:
        message = (
            f"{word.language} {word.form!r} keeps its stored judgement, not the label {label}. "
            "To change that judgement, use `lexidb edit DATASET move`."
        )
        self._incoming.notes.append(Note(word.line, "judged already", message, word.raw))


def _is_partial(gold_set: GoldSet) -> bool:
    """Whether a set is from a column such as COGIDS, and not CLDF's one table for all sets."""
    return not gold_set.makes_pairs or all(m.morpheme for m in gold_set.members)


def _stem(gold_set: GoldSet) -> str:
    return gold_set.label.removeprefix("-") if gold_set.loan else gold_set.label
