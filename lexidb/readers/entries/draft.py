"""The steps that every format shares, from a file's entries to a checked lexicon."""

import codecs
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from lexidb.errors import BadFile, OverLimit
from lexidb.lexicon.columns import Indices, Objects, objects
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Language, Meaning, Note
from lexidb.lexicon.tables import GLOBAL, LanguageTable, MeaningTable, SetTable, WordTable
from lexidb.readers import limits
from lexidb.readers.entries import hints
from lexidb.readers.entries.garbled import mended
from lexidb.readers.entries.mismatches import mismatches
from lexidb.readers.entries.naming import named
from lexidb.readers.entries.sets import LabelColumn, SetsInFile
from lexidb.readers.entries.transcribe import Transcriber
from lexidb.readers.entry import Entries, Entry, filled, numbered, places, quoted
from lexidb.readers.faults import Fault, Remarks, refuse, set_aside
from lexidb.readers.layout.model import Layout
from lexidb.readers.source import Source

_NO_COLUMN = LabelColumn("", False)


@dataclass
class Draft(Remarks):
    """What a reader has found so far."""

    source: Source
    format: str
    entries: list[Entry] = field(default_factory=list)
    """Of a format that gives its words one by one."""
    languages: dict[str, Language] = field(default_factory=dict)
    meanings: dict[str, Meaning] = field(default_factory=dict)
    """Those of which more than the name is known."""
    word_labels: LabelColumn = _NO_COLUMN
    morpheme_labels: LabelColumn = _NO_COLUMN
    citation: str | None = None
    licence: str | None = None
    layout: Layout = field(default_factory=Layout)
    """The one that was found, for a file of tables."""

    def skip(self, entry: Entry, kind: str, why: str) -> None:
        self.notes.append(Note(entry.line, kind, f"Skipped: {why}.", quoted(entry.row)))

    def finish_entries(self, unique_ids: bool = True) -> ReadFile:
        return self.finish(named(Entries.of_entries(self.entries), self, unique_ids))

    def finish(self, entries: Entries) -> ReadFile:
        if faults := list(_past_limits(entries)):  # Such a file is not worth segmenting.
            refuse(self.source.name, self.faults + faults)
        is_utf8 = codecs.lookup(self.source.options.encoding or "utf-8").name.startswith("utf")
        entries = mended(entries, is_utf8, self)
        headers = set[str]().union(*entries.extra)
        if any(header.startswith("LEXIDB_") for header in headers):
            entries = self._as_exported(entries)
        exported = int(entries.tokens_are_spelling.sum())
        transcriber = Transcriber(entries, self.source, asjp=self.format == "asjp")
        self.layout = transcriber.writing.kept_in(self.layout)
        self.assumptions += transcriber.writing.assumptions
        entries, spelling, phonetic = transcriber.words(entries, self.notes)
        self.notes += mismatches(entries, headers, spelling, phonetic)
        sets = SetsInFile()
        sets.add_labels(entries, self.word_labels, self.morpheme_labels, self)
        return self.result(entries, spelling, phonetic, sets, exported)

    def result(
        self,
        entries: Entries,
        spelling: Objects,
        phonetic: Objects,
        sets: SetsInFile,
        exported: int = 0,
    ) -> ReadFile:
        """The finished list without its few bad rows, or an error that names all that is wrong.

        `exported` counts the words that an export has marked as scored by their spelling.
        """
        source, size = self.source, len(entries)
        languages, language = numbered(entries.language)
        meanings, meaning = numbered(entries.meaning)
        longest = np.maximum(_lengths(languages)[language], _lengths(meanings)[meaning])
        if faults := self.faults + list(_overlong(entries.line, spelling, phonetic, longest)):
            rows = {*entries.line.tolist(), *(fault.line for fault in faults)}
            source.notes += set_aside(source.name, faults, len(rows))
        notes = self.notes + source.notes
        if not size:
            why = f" Line {notes[-1].line}: {notes[-1].message}" if notes else ""
            raise BadFile(f"{source.name} holds no words.{why}")
        is_phonetic = 2 * filled(phonetic).sum() >= size >= 2 * exported
        wanted = source.options.notation == "spelling" and source.profile is None
        ids, none = np.arange(1, size + 1), np.zeros(size, np.int64)
        words = WordTable(
            *(ids, language + 1, meaning + 1, entries.source_id, entries.form, entries.raw),
            *(spelling, phonetic, entries.loan, entries.extra, none, entries.line.astype(object)),
            *(entries.judged | np.isin(ids, sets.paired_words()), none),
        )
        meaning_ids = {name: key for key, name in enumerate(meanings, 1)}
        lexicon = Lexicon(
            "spelling" if any(spelling) and (wanted or not is_phonetic) else "phonetic",
            LanguageTable.of_records(
                {key: self.languages.get(x) or Language(x) for key, x in enumerate(languages, 1)}
            ),
            MeaningTable.of_records(
                {key: self.meanings.get(x) or Meaning(x) for x, key in meaning_ids.items()}
            ),
            words,
            SetTable.of_rows(
                (key, label, meaning_ids.get(scope, GLOBAL), loan, makes_pairs)
                for key, (scope, label, loan, makes_pairs) in enumerate(sets.rows, 1)
            ),
            sets.members,
            sets.links,
            citation=self.citation,
            licence=self.licence,
        )
        notes.sort(key=lambda note: note.line or 0)
        reading, stamps = {"layout": self.layout.as_data()}, entries.stamp.tolist()
        return ReadFile(
            lexicon, self.format, self.assumptions, notes, source.sha256, reading, stamps
        )

    def _as_exported(self, entries: Entries) -> Entries:
        entries = hints.restored_words(entries)
        self.citation = hints.of_the_list(entries, "LEXIDB_CITATION") or self.citation
        self.licence = hints.of_the_list(entries, "LEXIDB_LICENCE") or self.licence
        if (restored := hints.restored_labels(entries)) is None:
            return entries
        claims, restarts = restored
        self.word_labels = LabelColumn(self.word_labels.name, restarts)
        return replace(entries, claims=objects(claims))


def _lengths(texts: Objects | list[str]) -> Indices:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def _past_limits(entries: Entries) -> Iterator[Fault]:
    for meaning, count in Counter(entries.meaning).items():
        if count > limits.WORDS_A_MEANING:
            line = entries.line[entries.meaning == meaning][limits.WORDS_A_MEANING]
            limit = f"{limits.WORDS_A_MEANING:,} words a meaning"
            yield Fault(int(line), f"{meaning[:80]!r} goes past the limit of {limit}", OverLimit)
    cells = entries.form, entries.ipa, entries.tokens, entries.raw
    longest = np.max(list(map(_lengths, cells)), axis=0)
    for at in places(longest > limits.CELL_CHARACTERS):
        limit = f"the limit is {limits.CELL_CHARACTERS:,}"
        yield Fault(
            int(entries.line[at]), f"a word of {longest[at]:,} characters; {limit}", OverLimit
        )


def _overlong(
    lines: Indices, spelling: Objects, phonetic: Objects, names: Indices
) -> Iterator[Fault]:
    """`names` has the length of each word's longer name."""
    spelt, spoken = (
        np.array([len(own.segments) if own else 0 for own in column])
        for column in (spelling, phonetic)
    )
    lengths = np.where(spelt > limits.WORD_SEGMENTS, spelt, spoken)
    for at in places(lengths > limits.WORD_SEGMENTS):
        limit = f"the limit is {limits.WORD_SEGMENTS}"
        yield Fault(int(lines[at]), f"a word of {lengths[at]} segments; {limit}", OverLimit)
    for line in lines[names > limits.NAME_CHARACTERS].tolist():
        limit = f"{limits.NAME_CHARACTERS} characters"
        yield Fault(line, f"a name is past the limit of {limit}", OverLimit)
