"""Cognate judgements as the computing packages read them: word by word, and pair by pair."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import APART, CERTAIN, DOUBTFUL, NOWHERE, UNKNOWN, Levels, matches
from lexidb.lexicon.columns import Flags, Indices
from lexidb.lexicon.tables import AnswerTable, LinkTable, MemberTable, SetTable

_NO_SET, _INTRICATE = -1, -2


class Portion(NamedTuple):
    """A part of a word that is in a set."""

    set: int
    doubtful: bool
    morpheme: int
    segment_slice: str


@dataclass(frozen=True)
class Judgements:
    """Words go by their positions, also in `members`, and sets by their IDs."""

    judged: Flags
    all_sets: SetTable
    members: MemberTable
    links: LinkTable
    answers: AnswerTable = field(default_factory=AnswerTable.of_rows)
    """Each is yes or no, on two words of one meaning. They are no part of the gold sets."""

    def at(self, words: Indices) -> "Judgements":
        """The judgements of `Words.at(words)`."""
        moved = np.full(len(self.judged), NOWHERE)
        moved[words] = np.arange(len(words))
        members = replace(self.members, word=moved[self.members.word])
        members, answers = members[members.word != NOWHERE], self.answers.among(words)
        return replace(self, judged=self.judged[words], members=members, answers=answers)

    def parts(self, word: int) -> list[Portion]:
        return self._parts_of.get(word, [])

    def with_parts(self) -> list[int]:
        """The words that have any."""
        return sorted(self._parts_of)

    def sets(self, word: int) -> list[tuple[int, bool]]:
        """The sets that make a word's pairs, each with whether it is there doubtfully."""
        return self._sets_of.get(word, [])

    def share_a_set(self, a: int, b: int) -> bool:
        """Also doubtfully, and whatever their meanings."""
        return not {own for own, _ in self.sets(a)}.isdisjoint(own for own, _ in self.sets(b))

    def is_linked(self, word: int) -> bool:
        """Whether a link leads from or to one of the word's sets."""
        return any(key in self._linked for key, _ in self.sets(word))

    def cognate_chain(self, meaning: Indices) -> Indices:
        """Two rows of words: few pairs, which yet connect all the cognates of each meaning."""
        members = self.deciding
        linked, link = matches(members.set, self.links.set_a)
        word = np.append(members.word, members.word[linked])
        key = np.append(members.set, self.links.set_b[link]) * (meaning.max() + 1) + meaning[word]
        _, first, which = np.unique(key, return_index=True, return_inverse=True)
        joined = self.answers[self.answers.level == CERTAIN]
        return np.hstack([(word, word[first][which]), (joined.word_a, joined.word_b)])

    def label(self, key: int) -> str:
        return self._labels[key]

    def levels(self, words: Indices) -> Levels:
        """APART, UNKNOWN, CERTAIN or DOUBTFUL for each two of `words`, which share a meaning."""
        judged, only = self.judged[words], self._only_set[words]
        levels = (judged[:, None] & judged) * np.int8(APART)
        if self._linked or _INTRICATE in only:
            self._mark_cognates(words, levels)
        else:
            levels[(only[:, None] == only) & (only != _NO_SET)] = CERTAIN
        np.fill_diagonal(levels, judged * CERTAIN)
        return levels

    def constraints(self, words: Indices) -> Levels:
        """The same, with the answers on the pairs that the sets leave open."""
        levels = self.levels(words)
        if self.answered[words].any():
            a, b, said = self.answers.among(words).columns()
            is_open = np.isin(levels[a, b], (UNKNOWN, DOUBTFUL))
            levels[a, b] = levels[b, a] = np.where(is_open, said, levels[a, b])
        return levels

    @cached_property
    def answered(self) -> Flags:
        """For each word, whether it is in an answer."""
        return np.isin(np.arange(len(self.judged)), self.answers.columns()[:2])

    @cached_property
    def concerned(self) -> Flags:
        """For each word, whether it is judged or in an answer."""
        return self.judged | self.answered

    def _mark_cognates(self, words: Indices, levels: Levels) -> None:
        everyone: dict[int, list[int]] = {}
        sure: dict[int, list[int]] = {}
        for row, word in enumerate(words.tolist()):
            for key, doubtful in self.sets(word):
                everyone.setdefault(key, []).append(row)
                if not doubtful:
                    sure.setdefault(key, []).append(row)
        for level, members in ((DOUBTFUL, everyone), (CERTAIN, sure)):
            for key, rows in members.items():
                if len(rows) > 1:
                    levels[np.ix_(rows, rows)] = level
                for other, doubtful in self._links_of.get(key, ()):
                    if other in members and not (doubtful and level == CERTAIN):
                        levels[np.ix_(rows, members[other])] = level
                        levels[np.ix_(members[other], rows)] = level

    @cached_property
    def deciding(self) -> MemberTable:
        """The members of the sets that make pairs."""
        return self.members[self.all_sets.makes_pairs[self.all_sets.position(self.members.set)]]

    @cached_property
    def _only_set(self) -> Indices:
        """Each word's set, if it is in just one, and certainly."""
        members, only = self.deciding, np.full(len(self.judged), _NO_SET)
        only[members.word] = members.set
        only[members.word[members.doubtful]] = _INTRICATE
        only[np.bincount(members.word, minlength=len(only)) > 1] = _INTRICATE
        return only

    @cached_property
    def _sets_of(self) -> dict[int, list[tuple[int, bool]]]:
        found = defaultdict(list)
        for key, word, doubtful, _, _ in self.deciding.rows():
            found[word].append((key, doubtful))
        return found

    @cached_property
    def _parts_of(self) -> dict[int, list[Portion]]:
        found = defaultdict(list)
        for key, word, *details in self.members[self.members.is_partial].rows():
            found[word].append(Portion(key, *details))
        return found

    @cached_property
    def _links_of(self) -> dict[int, list[tuple[int, bool]]]:
        found = defaultdict(list)
        for a, b, doubtful in self.links.rows():
            found[a].append((b, doubtful))
        return found

    @cached_property
    def _linked(self) -> set[int]:
        return {*self.links.set_a.tolist(), *self.links.set_b.tolist()}

    @cached_property
    def _labels(self) -> dict[int, str]:
        return dict(zip(self.all_sets.id.tolist(), self.all_sets.label.tolist(), strict=True))
