"""The cognate sets that a file's labels make."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.columns import Indices, Objects
from lexidb.lexicon.records import Note
from lexidb.lexicon.tables import LinkTable, MemberTable
from lexidb.readers.entry import Entries, filled, numbered
from lexidb.readers.faults import Fault, Remarks
from lexidb.readers.labels import ROUNDED, seem_to_restart, spanning_labels


class LabelColumn(NamedTuple):
    name: str
    restarts: bool | None
    """Whether its labels restart for each meaning. None: they do if most recur in several."""
    is_usual: bool = True
    """Whether its header is one of those under which 0 is known to mean unjudged."""


@dataclass
class SetsInFile:
    """The IDs of sets and of words are their places, from 1."""

    rows: list[tuple[str, str, bool, bool]] = field(default_factory=list)
    """Each set's meaning, if its label holds only there; its label, `loan` and `makes_pairs`."""
    members: MemberTable = field(default_factory=MemberTable.of_rows)
    links: LinkTable = field(default_factory=LinkTable.of_rows)

    def paired_words(self) -> Indices:
        makes_pairs = np.array([row[3] for row in self.rows], np.bool_)
        return self.members.word[makes_pairs[self.members.set - 1]]

    def add_labels(
        self, entries: Entries, of_words: LabelColumn, of_morphemes: LabelColumn, remarks: Remarks
    ) -> None:
        whole, parts = filled(entries.claims), filled(entries.morpheme_claims)
        if whole.any():
            self._add(entries, entries.claims, of_words, True, remarks)
        if parts.any():
            # A few labels of whole words, among many of morphemes, add to those.
            decided = bool(2 * (parts & ~whole).sum() <= parts.sum())
            self._add(entries, entries.morpheme_claims, of_morphemes, not decided, remarks)
            remarks.assumptions.append(
                f"{of_words.name} decides which words are cognate; "
                f"the morpheme sets of {of_morphemes.name} are kept beside it."
                if decided
                else "Words that share the set of a morpheme count as cognate."
            )

    def _add(
        self, entries: Entries, claims: Objects, column: LabelColumn, pairs: bool, remarks: Remarks
    ) -> None:
        words = np.repeat(np.arange(len(claims)), list(map(len, claims)))
        labels, doubtful, morphemes, slices, loans = zip(*chain.from_iterable(claims), strict=True)
        meanings, lines = entries.meaning[words], entries.line[words]
        if rounded := set(filter(ROUNDED.fullmatch, set(labels))):
            remarks.faults += [
                Fault(line, f"a spreadsheet has rounded the label {label}")
                for line, label in zip(lines.tolist(), labels, strict=True)
                if label in rounded
            ]
        spanning = spanning_labels(() if column.restarts else zip(labels, meanings, strict=True))
        if (restarts := column.restarts) is None:
            spoken = zip(entries.language, entries.meaning, strict=True)
            restarts = bool(spanning) and seem_to_restart(
                zip(labels, meanings, strict=True), spoken
            )
        scope = "per meaning: they restart for each" if restarts else "as global, across meanings"
        remarks.assumptions.append(f"Labels in {column.name} are read {scope}.")
        keys, sets = numbered(zip(meanings if restarts else repeat(""), labels, strict=False))
        first = np.unique(sets, return_index=True)[1].tolist()
        if not restarts:
            remarks.notes += _spans({labels[at]: int(lines[at]) for at in first}, spanning)
        members = MemberTable.of(
            set=sets + len(self.rows) + 1,
            word=words + 1,
            doubtful=doubtful,
            morpheme=[own or 0 for own in morphemes],
            segment_slice=[own or "" for own in slices],
        )
        self.members += members[np.argsort(sets, kind="stable")]
        self.rows += [
            (scope, x, loans[at], pairs) for (scope, x), at in zip(keys, first, strict=True)
        ]


def _spans(first_lines: dict[str, int], spanning: dict[str, list[str]]) -> Iterator[Note]:
    for label, names in spanning.items():
        shown = ", ".join(map(repr, names[:8])) + (", ..." if names[8:] else "")
        message = f"Label {label} spans {len(names)} meanings: {shown}."
        yield Note(first_lines[label], "set spans meanings", message)
