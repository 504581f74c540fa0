"""What programs for trees take: a column for each set of each meaning, present or absent."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexidb.errors import Unsuitable
from lexidb.lexicon.model import Lexicon
from lexidb.writers.names import plain_names, taxon_names, write_name_map
from lexidb.writers.publication import Publication, lost_links

_PRESENT, _ABSENT, _UNKNOWN = b"10?"


class Character(NamedTuple):
    description: str
    states: bytes
    """One for each language."""


class Matrix:
    """With `ascertainment`, each meaning starts with a column in which no language has a word."""

    def __init__(self, publication: Publication, ascertainment: bool) -> None:
        self._publication = publication
        self._languages = publication.lexicon.languages.name.tolist()
        self.taxa = taxon_names(self._languages)
        self._meanings = {
            meaning: columns if ascertainment else columns[1:]
            for meaning, columns in _characters(publication.word_sets)
            if len(columns) > 1
        }
        self.columns = [column for own in self._meanings.values() for column in own]
        if not self.columns:
            raise Unsuitable("No word is certainly in a cognate set, so there is no matrix.")

    def comments(self) -> Iterator[str]:
        """What leads from the file back to the source, the languages and the sets."""
        yield f"{self._publication.title}. Written by lexidb."
        if self._publication.lexicon.citation:
            yield f"Source: {self._publication.lexicon.citation}"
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
        lexicon = self._publication.lexicon
        notes = lost_links(lexicon) + write_name_map(path, self._languages, self.taxa)
        if doubts := int(lexicon.judgements.deciding.doubtful.sum()):
            notes.append(f"Doubtful members of sets ({doubts:,}) are written as unknown.")
        return notes


def _characters(sets: Lexicon) -> Iterator[tuple[str, list[Character]]]:
    """Each meaning, alphabetically, with its ascertainment column and those of its sets."""
    found: dict[str, dict[int, list[tuple[int, bool]]]] = defaultdict(lambda: defaultdict(list))
    word, row = sets.member_words, sets.languages.position(sets.words.language)
    members = sets.meaning_names[word], sets.member_sets, row[word], sets.members.doubtful
    for meaning, number, language, doubtful in zip(*(x.tolist() for x in members), strict=True):
        found[meaning][number].append((language, doubtful))
    for meaning in sorted(found, key=lambda name: (name.casefold(), name)):
        blank = np.full(len(sets.languages), _UNKNOWN, np.uint8)
        blank[[language for own in found[meaning].values() for language, _ in own]] = _ABSENT
        columns = [Character(f"{meaning}: ascertainment", blank.tobytes())]
        for number, own in found[meaning].items():
            states = blank.copy()
            states[[language for language, _ in own]] = _UNKNOWN
            states[[language for language, doubtful in own if not doubtful]] = _PRESENT
            if _PRESENT in states:
                columns.append(
                    Character(f"{meaning}: set {sets.sets.label[number]}", states.tobytes())
                )
        yield meaning, columns
