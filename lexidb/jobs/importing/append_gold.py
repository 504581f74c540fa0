"""Adding an appended file's judgements to a dataset's, without changing any that it has."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple

import numpy as np

from lexidb.errors import NeedsOption, option
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import last_number
from lexidb.lexicon.records import Note
from lexidb.lexicon.rows import CognateSet
from lexidb.lexicon.tables import GLOBAL

Labels = Literal["shared", "separate"]
"""Whether a file's label names the dataset's set of that label and meaning, or a set of its own."""


class _Name(NamedTuple):
    partial: bool
    """Sets of morphemes are numbered apart from sets of words."""
    meaning: int
    label: str


def merge_gold(
    whole: Lexicon, incoming: ReadFile, positions: Sequence[int], labels: Labels | None
) -> Lexicon:
    """Both judgements together. `positions` says where each incoming word is in the whole.

    What was assumed, and each judgement that was not taken, is added to `incoming`.
    """
    merger = _SetMerger(whole, incoming, positions)
    labels = labels or merger.numbering()
    if len(whole.sets) and not whole.words.judged[merger.judged].all():
        incoming.assumptions.append(
            "A label that the dataset has in the same meaning names that set (see --labels)."
            if labels == "shared"
            else "The file numbers its sets on its own, so they stay apart from the dataset's, "
            "under unused labels (see --labels)."
        )
    return merger.merge(labels == "shared")


class _SetMerger:
    def __init__(self, whole: Lexicon, incoming: ReadFile, positions: Sequence[int]) -> None:
        self._whole, self._incoming, self._positions = whole, incoming, positions
        self.judged = np.array(positions)[incoming.lexicon.words.judged]
        self._meanings: list[int] = whole.words.meaning.tolist()
        self._sets = sets = whole.cognate_sets()
        self._new_sets = incoming.lexicon.cognate_sets()
        self._in_meaning: dict[_Name, int] = {}
        self._of_word: dict[tuple[bool, int], set[int]] = defaultdict(set)
        self._used: set[_Name] = set()
        self._is_global: dict[bool, bool] = {}
        for number, gold_set in enumerate(sets):
            partial = _is_partial(gold_set)
            self._is_global[partial] = gold_set.meaning == GLOBAL
            self._used.add(_Name(partial, gold_set.meaning, gold_set.stem))
            for member in gold_set.members:
                self._in_meaning[_Name(partial, self._meanings[member.word], gold_set.label)] = (
                    number
                )
                self._of_word[partial, member.word].add(number)
        self._stems = {name._replace(label=sets[n].stem) for name, n in self._in_meaning.items()}
        labels = (s.stem for s in (*sets, *self._new_sets))
        self._unused = count(last_number(labels) + 1)
        self._renamed: dict[tuple[_Name, int], str] = {}
        self._made: dict[_Name, int] = {}

    def numbering(self) -> Labels:
        """Whether the file seems to use the dataset's numbering. It is an error not to know."""
        votes: Counter[bool] = Counter()
        at_stake = None
        for gold_set in self._new_sets:
            partial = _is_partial(gold_set)
            for word in self._members(gold_set):
                here = self._in_meaning.get(_Name(partial, self._meanings[word], gold_set.label))
                if (partial, word) in self._of_word:
                    votes[here in self._of_word[partial, word]] += 1
                elif _Name(partial, GLOBAL, gold_set.stem) in self._used:
                    votes[here is not None] += 1
                elif here is not None:
                    at_stake = at_stake or (gold_set.label, self._whole.meaning_names[word])
        if at_stake and not votes:
            raise NeedsOption(
                f"The file and the dataset both have a set {at_stake[0]} for {at_stake[1]!r}, and "
                f"nothing shows whether it is the same set. Give {option('labels', 'shared')} if "
                f"the file uses the dataset's numbering, or {option('labels', 'separate')} if it "
                "has its own."
            )
        return "shared" if votes[True] >= votes[False] else "separate"

    def merge(self, shared: bool) -> Lexicon:
        whole, became = self._whole, [self._add_set(own, shared) for own in self._new_sets]
        links = {(a, b): doubtful for a, b, doubtful in whole.links_by_position()}
        for *ends, doubtful in self._incoming.lexicon.links_by_position():
            a, b = map(became.__getitem__, ends)
            if a is not None and b is not None and a != b and max(a, b) >= len(whole.sets):
                links.setdefault((a, b), bool(doubtful))
        judged = whole.words.judged.copy()
        judged[self.judged] = True
        whole = replace(whole, words=replace(whole.words, judged=judged))
        return whole.with_sets(self._sets, ((*ends, doubtful) for ends, doubtful in links.items()))

    def _members(self, gold_set: CognateSet) -> list[int]:
        return [self._positions[member.word] for member in gold_set.members]

    def _add_set(self, gold_set: CognateSet, shared: bool) -> int | None:
        """Place a set's members, and say in which set the last of them is."""
        partial, words = _is_partial(gold_set), self._members(gold_set)
        # Words that the dataset has judged show which of its sets this one is.
        anchors: dict[int, Counter[int]] = defaultdict(Counter)
        for word in words:
            anchors[self._meanings[word]].update(sorted(self._of_word.get((partial, word), ())))
        number = None
        for member, word in zip(gold_set.members, words, strict=True):
            meaning = self._meanings[word]
            number = (
                self._in_meaning.get(_Name(partial, meaning, gold_set.label)) if shared else None
            )
            if number is None and not shared and anchors[meaning]:
                number = anchors[meaning].most_common(1)[0][0]
            own = self._of_word.get((partial, word))
            if own is None and (partial or not self._whole.words.judged[word]):
                number = self._new_set(gold_set, meaning, shared) if number is None else number
                self._sets[number].members.append(member._replace(word=word))
            elif number not in (own or ()):
                self._note_conflict(member.word, gold_set.label)
        return number

    def _new_set(self, gold_set: CognateSet, meaning: int, shared: bool) -> int:
        partial, stem = _is_partial(gold_set), gold_set.stem
        is_global = self._is_global.get(partial, gold_set.meaning == GLOBAL)
        wanted = _Name(partial, GLOBAL if is_global else meaning, stem)
        if (wanted, gold_set.meaning) not in self._renamed:
            # Set 7 and its loans, -7, keep one number between them.
            same = shared and _Name(partial, meaning, stem) in self._stems
            label = stem if same or wanted not in self._used else str(next(self._unused))
            self._renamed[wanted, gold_set.meaning] = label
            self._used.add(wanted._replace(label=label))
        label = "-" * gold_set.loan + self._renamed[wanted, gold_set.meaning]
        name = wanted._replace(label=label)
        if name not in self._made:
            self._made[name] = len(self._sets)
            self._sets.append(gold_set._replace(label=label, members=[], meaning=name.meaning))
        return self._made[name]

    def _note_conflict(self, position: int, label: str) -> None:
        (word,) = self._incoming.lexicon.named_words(np.array([position]))
        message = (
            f"{word.language} {word.form!r} keeps its stored judgement, not the label {label}. "
            "To change that judgement, use `lexidb edit DATASET move`."
        )
        self._incoming.notes.append(Note(word.line, "judged already", message, word.raw))


def _is_partial(gold_set: CognateSet) -> bool:
    """Whether a set is from a column such as COGIDS, and not CLDF's one table for all sets."""
    return not gold_set.makes_pairs or all(m.morpheme for m in gold_set.members)
