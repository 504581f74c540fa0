"""The steps that every format shares, from a file's entries to a checked word list."""

import codecs
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexidb.errors import LexidbError
from lexidb.lexicon.names import last_number, name_key
from lexidb.lexicon.records import Gold, Language, Meaning, Note, Word, WordList
from lexidb.readers import labels, limits
from lexidb.readers.entries import hints
from lexidb.readers.entries.garbled import mended
from lexidb.readers.entries.mismatches import alignment_mismatch, morpheme_mismatch
from lexidb.readers.entries.transcribe import Transcriber
from lexidb.readers.entry import Entry
from lexidb.readers.faults import REPEATED_ID, Fault, are_few, refuse, set_aside
from lexidb.readers.layout.model import Layout
from lexidb.readers.source import Source


class LabelColumn(NamedTuple):
    name: str
    restarts: bool | None
    """Whether its labels restart for each meaning. None: they do if most recur in several."""
    is_usual: bool = True
    """Whether its header is one of those under which 0 is known to mean unjudged."""


_NO_COLUMN = LabelColumn("", False)


@dataclass
class Draft:
    """What a reader has found so far."""

    source: Source
    format: str
    entries: list[Entry] = field(default_factory=list)
    languages: dict[str, Language] = field(default_factory=dict)
    meanings: dict[str, Meaning] = field(default_factory=dict)
    """Those of which more than the name is known."""
    word_labels: LabelColumn = _NO_COLUMN
    morpheme_labels: LabelColumn = _NO_COLUMN
    citation: str | None = None
    licence: str | None = None
    assumptions: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    layout: Layout | None = None
    """The one that was found, for a file of tables."""

    def finish(self) -> WordList:
        refuse(self.source.name, self._past_limits())
        is_utf8 = codecs.lookup(self.source.options.encoding or "utf-8").name.startswith("utf")
        self.entries, notes, faults = mended(self.entries, is_utf8)
        self.notes += notes
        self.faults += faults
        hints.restore_words(self.entries)
        self.citation = hints.of_the_list(self.entries, "LEXIDB_CITATION") or self.citation
        self.licence = hints.of_the_list(self.entries, "LEXIDB_LICENCE") or self.licence
        if (restarts := hints.restore_labels(self.entries)) is not None:
            self.word_labels = LabelColumn(self.word_labels.name, restarts)
        transcriber = Transcriber(self.entries, self.source, asjp=self.format == "asjp")
        kept = [(entry, word) for entry in self.entries if (word := transcriber.word(entry))]
        entries, words = [entry for entry, _ in kept], [word for _, word in kept]
        for entry, word in kept:
            _check_word(entry, word, transcriber)
        self.layout = transcriber.with_writing(self.layout or Layout())
        self.assumptions += transcriber.assumptions
        self.notes += transcriber.notes
        return self.word_list(words, self._gold(entries))

    def word_list(self, words: list[Word], gold: Gold) -> WordList:
        """The finished list without its few bad rows, or an error that names all that is wrong."""
        faults = self.faults + list(_overlong(words))
        rows = {word.line for word in words} | {fault.line for fault in faults}
        self.notes += self.source.notes + set_aside(self.source.name, faults, len(rows))
        if not words:
            why = f" Line {self.notes[-1].line}: {self.notes[-1].message}" if self.notes else ""
            raise LexidbError(f"{self.source.name} holds no words.{why}")
        exported = sum(entry.tokens_are_spelling for entry in self.entries)
        phonetic = 2 * sum(word.phonetic is not None for word in words) >= len(words)
        phonetic = phonetic and 2 * exported <= len(words)
        spelt = any(word.spelling for word in words)
        wanted = self.source.options.notation == "spelling" and self.source.profile is None
        languages = dict.fromkeys(word.language for word in words)
        meanings = dict.fromkeys(word.meaning for word in words)
        return WordList(
            self.format,
            "spelling" if spelt and (wanted or not phonetic) else "phonetic",
            [self.languages.get(name) or Language(name) for name in languages],
            [self.meanings.get(name) or Meaning(name) for name in meanings],
            words,
            gold,
            self.citation,
            self.assumptions,
            sorted(self.notes, key=lambda note: note.line or 0),
            self.source.sha256,
            {"layout": (self.layout or Layout()).as_data()},
            licence=self.licence,
        )

    def unify_names(self) -> None:
        """Give one name to languages, and to meanings, that differ only in how they are typed."""
        for what, other in (("language", "meaning"), ("meaning", "language")):
            company: dict[str, set[str]] = defaultdict(set)
            for entry in self.entries:
                company[getattr(entry, what)].add(getattr(entry, other))
            renamed = _case_variants(company)
            told = set()
            for entry in self.entries if renamed else ():
                if (name := getattr(entry, what)) in renamed:
                    setattr(entry, what, renamed[name])
                    if name not in told:
                        told.add(name)
                        message = f"The {what} {name!r} is read as {renamed[name]!r}."
                        self.notes.append(Note(entry.line, "name variant", message))

    def skip(self, entry: Entry, kind: str, why: str) -> None:
        self.notes.append(Note(entry.line, kind, f"Skipped: {why}.", entry.quoted()))

    def give_ids(self, unique: bool = True) -> None:
        """Number the words that have no ID, after any that do, and those that have no meaning."""
        given = [(entry.line, entry.source_id) for entry in self.entries if entry.source_id]
        repeated = {fault.line: fault for fault in repeated_ids(given if unique else ())}
        if not are_few(len(repeated), len(given)):
            self.faults += repeated.values()
        last = last_number(source_id for _, source_id in given)
        for entry in self.entries:
            if fault := repeated.get(entry.line):
                last += 1
                entry.source_id, message = str(last), f"{fault.message}, so this word gets {last}."
                self.notes.append(Note(entry.line, REPEATED_ID, message, entry.quoted()))
            elif not entry.source_id:
                last += 1
                entry.source_id = str(last)
                if given:
                    self.notes.append(
                        Note(entry.line, "no ID", f"The word was given the ID {last}.")
                    )
            entry.meaning = entry.meaning or f"? ({entry.language} {entry.source_id})"

    def _past_limits(self) -> list[Fault]:
        """If any entry is past a limit, every fault so far: such a file is not worth segmenting."""
        faults = list(_crowded((entry.line, entry.meaning) for entry in self.entries))
        for entry in self.entries:
            longest = max(len(entry.form), len(entry.ipa), len(entry.tokens), len(entry.raw))
            if longest > limits.CELL_CHARACTERS:
                limit = f"the limit is {limits.CELL_CHARACTERS:,}"
                faults.append(Fault(entry.line, f"a word of {longest:,} characters; {limit}"))
        return faults and self.faults + faults

    def _gold(self, entries: Sequence[Entry]) -> Gold:
        gold = Gold({word for word, entry in enumerate(entries) if entry.alone})
        self._add_sets(gold, entries, [entry.claims for entry in entries], self.word_labels, True)
        decided = bool(gold.sets)
        parts = [entry.morpheme_claims for entry in entries]
        # A few labels of whole words, among many of morphemes, add to those and replace nothing.
        lacking = sum(1 for entry in entries if entry.morpheme_claims and not entry.claims)
        decided = decided and 2 * lacking <= sum(map(bool, parts))
        self._add_sets(gold, entries, parts, self.morpheme_labels, not decided)
        if any(parts) and decided:
            self.assumptions.append(
                f"{self.word_labels.name} decides which words are cognate; "
                f"the morpheme sets of {self.morpheme_labels.name} are kept beside it."
            )
        elif any(parts):
            self.assumptions.append("Words that share the set of a morpheme count as cognate.")
        return gold

    def _add_sets(
        self,
        gold: Gold,
        entries: Sequence[Entry],
        claims: Sequence[Sequence[labels.Claim]],
        column: LabelColumn,
        makes_pairs: bool,
    ) -> None:
        meanings = [entry.meaning for entry in entries]
        spanning, count = labels.spanning_labels(claims, meanings)
        if not count:
            return
        self.faults += [
            Fault(entry.line, f"a spreadsheet has rounded the label {claim.label}")
            for entry, own in zip(entries, claims, strict=True)
            for claim in own
            if labels.ROUNDED.fullmatch(claim.label)
        ]
        restarts = 2 * len(spanning) > count if column.restarts is None else column.restarts
        scope = "per meaning: they restart for each" if restarts else "as global, across meanings"
        self.assumptions.append(f"Labels in {column.name} are read {scope}.")
        labels.add_sets(gold, claims, meanings if restarts else [None] * len(claims), makes_pairs)
        for entry, own in () if restarts else zip(entries, claims, strict=True):
            for claim in own:
                if names := spanning.pop(claim.label, None):
                    shown = ", ".join(map(repr, names[:8])) + (", ..." if names[8:] else "")
                    message = f"Label {claim.label} spans {len(names)} meanings: {shown}."
                    self.notes.append(Note(entry.line, "set spans meanings", message))


def repeated_ids(ids: Iterable[tuple[int, str]]) -> Iterator[Fault]:
    """Each ID is given with its line."""
    first: dict[str, int] = {}
    for line, source_id in ids:
        if first.setdefault(source_id, line) != line:
            yield Fault(line, f"ID {source_id} is already the ID of line {first[source_id]}")


def _overlong(words: Sequence[Word]) -> Iterator[Fault]:
    for word in words:
        line = word.line or 0
        for transcription in (word.spelling, word.phonetic):
            if transcription and (length := len(transcription.segments)) > limits.WORD_SEGMENTS:
                limit = f"the limit is {limits.WORD_SEGMENTS}"
                yield Fault(line, f"a word of {length} segments; {limit}")
                break
        if max(len(word.language), len(word.meaning)) > limits.NAME_CHARACTERS:
            yield Fault(line, f"a name is past the limit of {limits.NAME_CHARACTERS} characters")


def _crowded(meanings: Iterable[tuple[int, str]]) -> Iterator[Fault]:
    """Where a meaning, given for each word with its line, gets too many words."""
    sizes: Counter[str] = Counter()
    for line, meaning in meanings:
        sizes[meaning] += 1
        if sizes[meaning] == limits.WORDS_A_MEANING + 1:
            limit = f"{limits.WORDS_A_MEANING:,} words a meaning"
            yield Fault(line, f"{meaning[:80]!r} goes past the limit of {limit}")


def _case_variants(company: dict[str, set[str]]) -> dict[str, str]:
    """Names to replace. Two that mostly occur side by side, like May and may, are meant as two."""
    first: dict[str, str] = {}
    renamed = {}
    for name in sorted(
        company, key=lambda name: (-len(company[name]), not name.isascii(), len(name))
    ):
        usual = first.setdefault(name_key(name), name)
        shared = len(company[name] & company[usual])
        if usual != name and not (shared > 1 and 2 * shared > len(company[usual])):
            renamed[name] = usual
    return renamed


def _check_word(entry: Entry, word: Word, transcriber: Transcriber) -> None:
    if "+" in entry.tokens:
        tokens = entry.tokens.split()
        edges = zip(["+", *tokens], [*tokens, "+"], strict=True)
        if any(pair == ("+", "+") for pair in edges):
            message = f"{entry.tokens.strip()!r} has an empty morpheme, which is not counted."
            transcriber.note(entry, "empty morpheme", message)
    sounds = word.written("spelling" if entry.tokens_are_spelling else "phonetic").segments
    if entry.morpheme_claims:
        for message in morpheme_mismatch(word.form, sounds, entry.morphemes):
            transcriber.note(entry, "morpheme count", message)
    if entry.extra and not any(claim.segment_slice for claim in entry.claims):
        for message in alignment_mismatch(word.form, sounds, entry.extra):
            transcriber.note(entry, "alignment", message)
