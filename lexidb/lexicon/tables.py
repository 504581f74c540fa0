"""The tables of a lexicon. They refer to each other's rows by ID, and 0 stands for none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar

import numpy as np

from lexidb.lexicon.columns import Flags, Indices, KeyedTable, Objects, Table, objects
from lexidb.lexicon.records import Language, Meaning, Notation

GLOBAL = 0
"""In place of a meaning, for a label that holds across meanings."""


def extra_columns(rows: Sequence[Mapping[str, str]]) -> dict[str, list[str]]:
    """By header, in the order in which the rows first have them."""
    columns = defaultdict[str, list[str]](lambda: [""] * len(rows))
    for at, row in enumerate(rows):
        for header, cell in row.items():
            columns[header][at] = cell
    return dict(columns)


@dataclass(frozen=True, eq=False)
class NameTable(KeyedTable):
    name: Objects
    code: Objects
    """A glottocode or a Concepticon ID, or None."""
    extra: Objects
    """The source's other cells, by header."""

    @classmethod
    def of_records(cls, items: Mapping[int, Language] | Mapping[int, Meaning]) -> Self:
        return cls.of_rows((key, item.name, item.code, item.extra) for key, item in items.items())

    @cached_property
    def id_of(self) -> dict[str, int]:
        return dict(zip(self.name.tolist(), self.id.tolist(), strict=True))

    @cached_property
    def name_of(self) -> dict[int, str]:
        return dict(zip(self.id.tolist(), self.name.tolist(), strict=True))


Named = TypeVar("Named", bound=NameTable)


class LanguageTable(NameTable):
    def records(self) -> dict[int, Language]:
        return {key: Language(*row) for key, *row in self.rows()}


class MeaningTable(NameTable):
    def records(self) -> dict[int, Meaning]:
        return {key: Meaning(*row) for key, *row in self.rows()}


@dataclass(frozen=True, eq=False)
class WordTable(KeyedTable):
    """A word is the unit that the source judged. The IDs ascend."""

    language: Indices
    meaning: Indices
    source_id: Objects
    form: Objects
    """What a person would call the word."""
    raw: Objects
    """The source's cell, untouched."""
    spelling: Objects
    phonetic: Objects
    """Each is a `Transcription` or None. A word has at least one of the two."""
    loan: Flags
    extra: Objects
    """The source's other cells, by header."""
    file: Indices
    """The imported file that it came from."""
    line: Objects
    judged: Flags
    """A judged word that is in no pair has no cognate. Of any other, nothing is known."""
    proposed_by: Indices
    """The run whose sets were accepted for it."""

    @cached_property
    def extra_columns(self) -> dict[str, list[str]]:
        return extra_columns(self.extra.tolist())

    def written(self, notation: Notation) -> Objects:
        """Each word's transcription in a notation or, if it lacks that, in its other."""
        both = self.phonetic.tolist(), self.spelling.tolist()
        first, second = both if notation == "phonetic" else both[::-1]
        return objects(own or other for own, other in zip(first, second, strict=True))


@dataclass(frozen=True, eq=False)
class SetTable(KeyedTable):
    """Cognate sets, of words or of morphemes. The IDs ascend."""

    label: Objects
    meaning: Indices
    """The meaning within which the label is unique, or GLOBAL."""
    loan: Flags
    """A set of loans from the set that it names: label -7 holds the loans from set 7."""
    makes_pairs: Flags
    """False for morpheme sets that are kept beside whole-word labels, which then decide."""


@dataclass(frozen=True, eq=False)
class MemberTable(Table):
    """In the order of their sets."""

    set: Indices
    word: Indices
    doubtful: Flags
    morpheme: Indices
    """For a partial cognate, which morpheme (from 1), where the source counts morphemes."""
    segment_slice: Objects
    """For a partial cognate, which segments, as CLDF's Segment_Slice. Otherwise it is empty."""

    @property
    def is_partial(self) -> Flags:
        return (self.morpheme != 0) | (self.segment_slice != "")


@dataclass(frozen=True, eq=False)
class LinkTable(Table):
    """Every word of one set is cognate with every word of another."""

    set_a: Indices
    set_b: Indices
    doubtful: Flags


@dataclass(frozen=True, eq=False)
class AnswerTable(Table):
    """What the user has said of single pairs of words, apart from any set."""

    word_a: Indices
    word_b: Indices
    level: Indices
    """CERTAIN for yes, APART for no, and UNKNOWN if she is unsure."""

    def among(self, words: Indices) -> "AnswerTable":
        """Those on two of some words, which then go by their places among these."""
        order = np.argsort(words)
        own = self[np.isin(self.word_a, words) & np.isin(self.word_b, words)]
        places = (order[words.searchsorted(side, sorter=order)] for side in own.columns()[:2])
        return AnswerTable(next(places), next(places), own.level)
