"""What the two kinds of NEXUS share: a column for each set of each meaning, present or absent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexidb.errors import LexidbError
from lexidb.writers import labels
from lexidb.writers.content import Content, lost_links
from lexidb.writers.names import Distinct, plain_names, slug

_PRESENT, _ABSENT, _UNKNOWN = b"10?"
_KEYWORDS = ("all", "end", "endblock", "matrix")
_IN_COMMENT = str.maketrans("[]\n\r", "()  ")


@dataclass(frozen=True)
class Column:
    name: str
    set_label: str | None
    """None for an ascertainment column."""
    states: bytes
    """One for each language."""


class Matrix:
    """With `ascertainment`, each meaning starts with a column in which no language has a word."""

    def __init__(self, content: Content, ascertainment: bool) -> None:
        self._content = content
        self._languages = [language.name for language in content.records.languages]
        self._taxa = plain_names(self._languages, "L", _KEYWORDS)
        self.notes = lost_links(content.records.gold)
        self._meanings = self._characters(ascertainment)
        if not self._meanings:
            raise LexidbError(
                "No word is certainly in a cognate set, so the matrix would be empty."
            )

    def _characters(self, ascertainment: bool) -> dict[tuple[str, str], list[Column]]:
        """By a meaning's name and that of its charset, in alphabetical order."""
        words, sets = self._content.records.words, labels.word_sets(self._content.records.gold)
        row = {name: i for i, name in enumerate(self._languages)}
        found: dict[str, dict[int, list[tuple[int, bool]]]] = defaultdict(lambda: defaultdict(list))
        for number, gold_set in enumerate(sets):
            for member in gold_set.members:
                word = words[member.word]
                found[word.meaning][number].append((row[word.language], member.doubtful))
        if doubts := sum(m.doubtful for gold_set in sets for m in gold_set.members):
            self.notes.append(f"Doubtful members of sets ({doubts:,}) count as unknown: ?.")
        meanings = sorted(found, key=lambda name: (name.casefold(), name))
        characters, distinct = {}, Distinct()
        for meaning, charset in zip(meanings, plain_names(meanings, "M", _KEYWORDS), strict=True):
            blank = np.full(len(row), _UNKNOWN, np.uint8)
            blank[[language for own in found[meaning].values() for language, _ in own]] = _ABSENT
            columns = []
            for number, own in found[meaning].items():
                states = blank.copy()
                states[[language for language, _ in own]] = _UNKNOWN
                states[[language for language, doubtful in own if not doubtful]] = _PRESENT
                if _PRESENT in states:
                    label = "loan_" * sets[number].loan + slug(sets[number].label)[:24]
                    name = distinct.name(f"{charset}_{label}")
                    columns.append(Column(name, sets[number].label, states.tobytes()))
            if columns:
                first = Column(distinct.name(f"{charset}_ascertainment"), None, blank.tobytes())
                characters[meaning, charset] = [first] * ascertainment + columns
        return characters

    def data_block(self, datatype: str, column_names: bool) -> Iterator[str]:
        """The start of the file, with comments that lead back to the languages and the sets."""
        columns = [column for own in self._meanings.values() for column in own]
        yield from ("#NEXUS", "", _comment(f"{self._content.title}. Written by lexidb."))
        if self._content.records.citation:
            yield _comment(f"Source: {self._content.records.citation}")
        for taxon, name in zip(self._taxa, self._languages, strict=True):
            if taxon != name:
                yield _comment(f"Taxon {taxon} is {name}")
        yield from self._column_comments()
        yield from ("", "BEGIN DATA;")
        yield f"    DIMENSIONS NTAX={len(self._taxa)} NCHAR={len(columns)};"
        yield f"    FORMAT {datatype} MISSING=? GAP=-;"
        if column_names:
            yield "    CHARSTATELABELS"
            yield ",\n".join(f"        {i} {column.name}" for i, column in enumerate(columns, 1))
            yield "    ;"
        yield "    MATRIX"
        yield from self._rows(columns)
        yield from ("    ;", "END;", "")

    def charsets(self) -> Iterator[str]:
        last = 0
        for (_, charset), columns in self._meanings.items():
            yield f"    CHARSET {charset} = {last + 1}-{last + len(columns)};"
            last += len(columns)

    def _column_comments(self) -> Iterator[str]:
        named = ((m, column) for (m, _), own in self._meanings.items() for column in own)
        for number, (meaning, column) in enumerate(named, 1):
            what = "ascertainment" if column.set_label is None else f"set {column.set_label}"
            yield _comment(f"Column {number} is {meaning}: {what}")

    def _rows(self, columns: Sequence[Column]) -> Iterator[str]:
        states = np.frombuffer(b"".join(column.states for column in columns), np.uint8)
        width = max(map(len, self._taxa))
        for taxon, row in zip(self._taxa, states.reshape(len(columns), -1).T, strict=True):
            yield f"        {taxon:{width}}  {row.tobytes().decode()}"


def _comment(text: str) -> str:
    return f"[{text.translate(_IN_COMMENT)}]"
