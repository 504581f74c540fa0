"""The one model of a word list. Readers make it, the database keeps it, and all else reads it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from lexidb.lexicon.arrays import UNKNOWN, Words
from lexidb.lexicon.columns import Flags, Indices, Objects
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.records import Notation
from lexidb.lexicon.rows import CognateSet, Member, NamedWord
from lexidb.lexicon.tables import (
    AnswerTable,
    LanguageTable,
    LinkTable,
    MeaningTable,
    MemberTable,
    Named,
    NameTable,
    SetTable,
    WordTable,
)


@dataclass(frozen=True)
class Lexicon:
    """Languages, meanings, words and cognate sets. The IDs are the database's, once it is stored.

    Two words of one meaning are a gold pair when they share a set or their sets are one link apart.
    The pair is certain when some such route has no doubtful member or link.
    """

    notation: Notation
    """The notation that is shown and scored."""
    languages: LanguageTable
    meanings: MeaningTable
    words: WordTable
    sets: SetTable = field(default_factory=SetTable.of_rows)
    members: MemberTable = field(default_factory=MemberTable.of_rows)
    links: LinkTable = field(default_factory=LinkTable.of_rows)
    name: str = ""
    citation: str | None = None
    licence: str | None = None
    answers: AnswerTable = field(default_factory=AnswerTable.of_rows)
    """They may name words that it does not have."""

    @classmethod
    def empty(cls) -> "Lexicon":
        return cls("phonetic", LanguageTable.of_rows(), MeaningTable.of_rows(), WordTable.of_rows())

    def __len__(self) -> int:
        return len(self.words)

    def subset(self, rows: Indices | Flags) -> "Lexicon":
        """Some words, with just their languages and meanings. Every set stays, with its links."""
        words = self.words[rows]
        return replace(
            self,
            languages=self.languages[np.isin(self.languages.id, words.language)],
            meanings=self.meanings[np.isin(self.meanings.id, words.meaning)],
            words=words,
            members=self.members[np.isin(self.members.word, words.id)],
        )

    def without_empty_sets(self) -> "Lexicon":
        sets, links = self.sets[np.isin(self.sets.id, self.members.set)], self.links
        whole = np.isin(links.set_a, sets.id) & np.isin(links.set_b, sets.id)
        return replace(self, sets=sets, links=links[whole])

    def judged_only(self, kept: Flags) -> "Lexicon":
        """The same words, of which all but the flagged ones are unjudged and in no set."""
        words = replace(self.words, judged=self.words.judged & kept)
        members, others = self.members[kept[self.member_words]], words.id[~kept]
        answers = self.answers[~np.logical_or(*np.isin(self.answers.columns()[:2], others))]
        return replace(self, words=words, members=members, answers=answers)

    def in_order_of_words(self) -> "Lexicon":
        """With its languages and meanings in the order in which its words first have them."""
        return replace(
            self,
            languages=_as_first_used(self.languages, self.words.language),
            meanings=_as_first_used(self.meanings, self.words.meaning),
        )

    def is_of(self, languages: Collection[str], meanings: Collection[str] | None = None) -> Flags:
        """For each word, whether its language, and its meaning, are among these."""
        found = np.isin(self.words.language, _ids(self.languages, languages))
        if meanings is None:
            return found
        return found & np.isin(self.words.meaning, _ids(self.meanings, meanings))

    @cached_property
    def language_names(self) -> Objects:
        """For each word."""
        return self.languages.name[self.languages.position(self.words.language)]

    @cached_property
    def meaning_names(self) -> Objects:
        """For each word."""
        return self.meanings.name[self.meanings.position(self.words.meaning)]

    @cached_property
    def transcriptions(self) -> Objects:
        """For each word, in the lexicon's notation if it has that."""
        return self.words.written(self.notation)

    @cached_property
    def member_words(self) -> Indices:
        """For each member, the position of its word."""
        return self.words.position(self.members.word)

    @cached_property
    def member_sets(self) -> Indices:
        """For each member, the position of its set."""
        return self.sets.position(self.members.set)

    def named_words(self, rows: Indices | slice = slice(None)) -> list[NamedWord]:
        own = self.words[rows]
        names = self.language_names[rows], self.meaning_names[rows], own.source_id, own.form
        others = own.raw, own.spelling, own.phonetic, own.loan, own.line, own.extra
        return list(map(NamedWord, *(column.tolist() for column in (*names, *others))))

    def by_id(self, ids: Iterable[int]) -> dict[int, NamedWord]:
        keys = list(set(ids))
        return dict(zip(keys, self.named_words(self.words.position(keys)), strict=True))

    def cognate_sets(self) -> list[CognateSet]:
        found = [CognateSet._make((*row, [])) for _, *row in self.sets.rows()]
        own = replace(self.members, set=self.member_sets, word=self.member_words)
        for place, *member in own.rows():
            found[place].members.append(Member(*member))
        return found

    def with_sets(self, sets: Sequence[CognateSet], links: Iterable[Sequence[int]]) -> "Lexicon":
        """In place of its own. A link names two of them by their positions."""
        rows = ((key, *member) for key, own in enumerate(sets, 1) for member in own.members)
        members = MemberTable.of_rows(rows)
        return replace(
            self,
            sets=SetTable.of_rows((key, *own[:4]) for key, own in enumerate(sets, 1)),
            members=replace(members, word=self.words.id[members.word]),
            links=LinkTable.of_rows((a + 1, b + 1, doubtful) for a, b, doubtful in links),
        )

    def links_by_position(self) -> list[tuple[int, int, bool]]:
        a, b = (self.sets.position(ends).tolist() for ends in self.links.columns()[:2])
        return list(zip(a, b, self.links.doubtful.tolist(), strict=True))

    @cached_property
    def loans(self) -> Flags:
        """For each word, whether it is marked as a loan, by itself or by its set."""
        marked = self.words.loan.copy()
        marked[self.member_words[(self.sets.loan & self.sets.makes_pairs)[self.member_sets]]] = True
        return marked

    @cached_property
    def segmented(self) -> Words:
        """The words as kernels take them. Languages and meanings keep their tables' order."""
        languages, language = _numbered(self.languages, self.words.language)
        meanings, meaning = _numbered(self.meanings, self.words.meaning)
        segments = [own.segments for own in self.transcriptions.tolist()]
        return Words(languages, meanings, language, meaning, segments, self.notation)

    @cached_property
    def judgements(self) -> Judgements:
        by_position = replace(self.members, word=self.member_words)
        own, meaning = self.answers.among(self.words.id), self.words.meaning
        own = own[(own.level != UNKNOWN) & (meaning[own.word_a] == meaning[own.word_b])]
        return Judgements(self.words.judged, self.sets, by_position, self.links, own)


def _ids(table: NameTable, names: Collection[str]) -> list[int]:
    return [table.id_of[name] for name in names if name in table.id_of]


def _as_first_used(table: Named, ids: Indices) -> Named:
    used, first = np.unique(ids, return_index=True)
    return table[table.position(used[np.argsort(first)])]


def _numbered(table: NameTable, ids: Indices) -> tuple[list[str], Indices]:
    used, numbers = np.unique(table.position(ids), return_inverse=True)
    return table.name[used].tolist(), numbers
