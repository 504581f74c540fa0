"""What programs for trees take: a column for each set of each meaning, present or absent."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexidb.errors import LexidbError
from lexidb.lexicon.records import WordList
from lexidb.writers import labels
from lexidb.writers.content import Content, lost_links
from lexidb.writers.names import plain_names, taxon_names, write_name_map

_PRESENT, _ABSENT, _UNKNOWN = b"10?"


class Column(NamedTuple):
    description: str
    states: bytes
    """One for each language."""


class Matrix:
    """With `ascertainment`, each meaning starts with a column in which no language has a word."""

    def __init__(self, content: Content, ascertainment: bool) -> None:
        self._content = content
        self._languages = [language.name for language in content.records.languages]
        self.taxa = taxon_names(self._languages)
        self._meanings = {
            meaning: columns if ascertainment else columns[1:]
            for meaning, columns in _characters(content.records)
            if len(columns) > 1
        }
        self.columns = [column for own in self._meanings.values() for column in own]
        if not self.columns:
            raise LexidbError("No word is certainly in a cognate set, so there is no matrix.")

    def comments(self) -> Iterator[str]:
        """What leads from the file back to the source, the languages and the sets."""
        yield f"{self._content.title}. Written by lexidb."
        if self._content.records.citation:
            yield f"Source: {self._content.records.citation}"
        for taxon, name in zip(self.taxa, self._languages, strict=True):
            if taxon != name:
                yield f"Taxon {taxon} is {name}"
        for number, column in enumerate(self.columns, 1):
            yield f"Column {number} is {column.description}"

    def ranges(self) -> Iterator[tuple[str, int, int]]:
        """Each meaning's plain name, and its first and last column, from 1."""
        last, names = 0, plain_names(list(self._meanings), "M")
        for name, columns in zip(names, self._meanings.values(), strict=True):
            yield name, last + 1, last + len(columns)
            last += len(columns)

    def rows(self) -> Iterator[tuple[str, str]]:
        """Each taxon, with its states."""
        states = np.frombuffer(b"".join(column.states for column in self.columns), np.uint8)
        for taxon, row in zip(self.taxa, states.reshape(len(self.columns), -1).T, strict=True):
            yield taxon, row.tobytes().decode()

    def notes(self, path: Path) -> list[str]:
        """It also writes the names that the taxa stand for, beside the matrix's file."""
        gold = self._content.records.gold
        notes = lost_links(gold) + write_name_map(path, self._languages, self.taxa)
        if doubts := sum(m.doubtful for s in gold.sets if s.makes_pairs for m in s.members):
            notes.append(f"Doubtful members of sets ({doubts:,}) are written as unknown.")
        return notes


def _characters(records: WordList) -> Iterator[tuple[str, list[Column]]]:
    """Each meaning, alphabetically, with its ascertainment column and those of its sets."""
    sets = labels.word_sets(records.gold)
    row = {language.name: i for i, language in enumerate(records.languages)}
    found: dict[str, dict[int, list[tuple[int, bool]]]] = defaultdict(lambda: defaultdict(list))
    for number, gold_set in enumerate(sets):
        for member in gold_set.members:
            word = records.words[member.word]
            found[word.meaning][number].append((row[word.language], member.doubtful))
    for meaning in sorted(found, key=lambda name: (name.casefold(), name)):
        blank = np.full(len(row), _UNKNOWN, np.uint8)
        blank[[language for own in found[meaning].values() for language, _ in own]] = _ABSENT
        columns = [Column(f"{meaning}: ascertainment", blank.tobytes())]
        for number, own in found[meaning].items():
            states = blank.copy()
            states[[language for language, _ in own]] = _UNKNOWN
            states[[language for language, doubtful in own if not doubtful]] = _PRESENT
            if _PRESENT in states:
                columns.append(Column(f"{meaning}: set {sets[number].label}", states.tobytes()))
        yield meaning, columns
