"""From an entry's cells to a word with segments."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from operator import attrgetter

from lexidb.lexicon.records import Note, Transcription, Word
from lexidb.readers.cells import (
    clean,
    has_notes,
    is_missing,
    is_spreadsheet_error,
    marks_loan,
    scored_part,
)
from lexidb.readers.entries.notation import Writing
from lexidb.readers.entries.profiles import read_profile
from lexidb.readers.entry import Entry
from lexidb.readers.layout.model import Layout
from lexidb.readers.source import Source
from lexidb.sounds import segmenter
from lexidb.sounds.classes import is_vowel, plain
from lexidb.sounds.marks import Marks
from lexidb.sounds.segmenter import Segmented

_UNPARSED = re.compile(r"(?<!\S)<<(\S+?)>>(?!\S)")
"""As pylexibank writes a symbol that its profile lacks."""
_ASIDE = re.compile(r"(?:^|(?<=[+_#] ))[(\[] .*?(?: [)\]](?!\S)|$)")
_is_loan = attrgetter("is_loan")


class Transcriber:
    """Segments a file's words one by one, as its `Writing` says."""

    def __init__(self, entries: Sequence[Entry], source: Source, asjp: bool = False) -> None:
        self.notes: list[Note] = []
        self._asjp = asjp
        name = str(source.options.profile)
        self._profile = None if source.profile is None else read_profile(name, source.profile)
        self._spell = cache(segmenter.from_spelling)
        self._pronounce = cache(self._profile.segment if self._profile else segmenter.from_ipa)
        self._tokens = cache(self._read_tokens)
        self._writing = Writing([] if asjp else entries, source)
        self.assumptions = self._writing.assumptions

    def with_writing(self, layout: Layout) -> Layout:
        marks: dict[str, dict[str, dict[str, str]]] = {
            notation: {name: own.decided() for name, own in languages.items() if any(own)}
            for notation, languages in self._writing.marks.items()
        }
        writing = self._writing
        return replace(layout, notation=writing.notation, in_ipa=writing.in_ipa, marks=marks)

    def word(self, entry: Entry) -> Word | None:
        """The entry as a word, or None, with a note, if it has no sounds."""
        form = entry.form and ("" if is_missing(entry.form) else entry.form)
        ipa = entry.ipa and ("" if is_missing(entry.ipa) else entry.ipa)
        tokens = entry.tokens and ("" if is_missing(entry.tokens) else entry.tokens)
        if not (cell := form or ipa or tokens):
            shown = (entry.form + entry.ipa + entry.tokens).strip()
            why = f"the spreadsheet's error {shown}" if is_spreadsheet_error(shown) else "missing"
            self.note(entry, "missing", f"Skipped: the word is {why}.")
            return None
        spelling, phonetic = self._transcriptions(entry, form, ipa, tokens)
        if not spelling and not phonetic:
            self.note(entry, "no sounds", f"Skipped: {cell.strip()!r} has no sounds.")
            return None
        if phonetic and not form and not ipa:
            form = "".join(phonetic.segments).replace("_", " ").replace("+", "-")
        else:
            form = clean(cell)
        return Word(
            entry.language,
            entry.meaning,
            entry.source_id,
            form,
            entry.raw or cell,
            spelling,
            phonetic,
            entry.loan or marks_loan(form) or any(map(_is_loan, entry.claims)),
            entry.line,
            entry.extra,
            entry.stamp,
        )

    def note(self, entry: Entry, kind: str, message: str) -> None:
        self.notes.append(Note(entry.line, kind, message, entry.quoted()))

    def _transcriptions(
        self, entry: Entry, form: str, ipa: str, tokens: str
    ) -> tuple[Transcription | None, Transcription | None]:
        writing = self._writing
        notation = writing.notation_of(entry.language)
        spelling = phonetic = None
        if entry.tokens_are_spelling:
            letters = segmenter.from_tokens(entry.tokens)
            spelling = self._transcription(entry, entry.form or entry.tokens, letters)
        elif tokens:
            phonetic = self._given(entry)
        if not phonetic and ipa:
            phonetic = self._phonetic(entry, entry.ipa, writing.spaced_ipa)
        if not spelling and form:
            if not phonetic and (notation == "phonetic" or self._profile):
                phonetic = self._phonetic(entry, entry.form, writing.spaced_forms)
            if notation != "phonetic":
                marks = writing.of("spelling", entry.language)
                spelling = self._segment(entry, entry.form, self._spell, marks, bool(phonetic))
        return spelling, phonetic

    def _given(self, entry: Entry) -> Transcription | None:
        if "<<" in entry.tokens and (unparsed := _UNPARSED.findall(entry.tokens)):
            sounds = _without_unparsed(entry.tokens)
            message = f"The source could not parse {' '.join(unparsed)}. {sounds!r} is scored."
            self.note(entry, "unparsed segment", message)
            return self._transcription(entry, entry.tokens, self._tokens(sounds))
        found = self._tokens(entry.tokens)
        if "." not in entry.tokens and _are_whole_words(found.segments):
            self.note(entry, "not segmented", f"{entry.tokens.strip()!r} is segmented as IPA.")
            return self._phonetic(entry, entry.tokens, spaced=False)
        return self._transcription(entry, entry.tokens, found)

    def _read_tokens(self, cell: str) -> Segmented:
        writing = self._writing
        found = segmenter.from_tokens(cell, writing.digit_tones, writing.clicks)
        return Segmented(segmenter.without_false_friends(found.segments)) if writing.asjp else found

    def _phonetic(self, entry: Entry, cell: str, spaced: bool) -> Transcription | None:
        if self._asjp:
            return self._transcription(entry, cell, segmenter.from_asjp(cell))
        if spaced and not self._profile:
            return self._transcription(entry, cell, self._tokens(cell))
        marks = self._writing.of("phonetic", entry.language)
        return self._segment(entry, cell, self._pronounce, marks)

    def _segment(
        self,
        entry: Entry,
        cell: str,
        segment: Callable[[str, Marks], Segmented],
        marks: Marks,
        quiet: bool = False,
    ) -> Transcription | None:
        text, has_variants = scored_part(cell)
        if has_variants and not quiet:
            self.note(entry, "variants", f"Of the forms in {cell.strip()!r}, {text!r} is scored.")
        elif not quiet and has_notes(cell, text):
            self.note(entry, "annotation", f"Of {cell.strip()!r}, only {text!r} is scored.")
        found = segment(text, marks)
        return self._transcription(entry, cell, Segmented(found.segments) if quiet else found)

    def _transcription(self, entry: Entry, cell: str, found: Segmented) -> Transcription | None:
        if not found.segments:
            return None
        text = cell.strip()
        if found.transliterated:
            letters, sounds = " ".join(found.transliterated), " ".join(found.segments)
            message = f"{text!r} is scored as {sounds}: transliterated {letters}."
            self.note(entry, "transliterated", message)
        if found.ignored:
            names = ", ".join(map(_describe, dict.fromkeys(found.ignored)))
            if self._profile:
                self.note(entry, "not in profile", f"The profile lacks {names}, in {text!r}.")
            else:
                self.note(entry, "stray symbol", f"Ignored a stray {names} in {text!r}.")
        return Transcription(text, found.segments)


def _without_unparsed(tokens: str) -> str:
    """Letters stay. Other symbols go, and so does a note in brackets that stands by itself."""
    plain = " ".join(_UNPARSED.sub(r"\1", tokens).split())
    bare = _ASIDE.sub("", plain)
    kept = (bare if any(map(str.isalpha, bare)) else plain).split()
    return " ".join(
        token for token in kept if token in "+_#" or any(map(str.isalnum, token))
    ).strip("+_# ")


def _are_whole_words(segments: Sequence[str]) -> bool:
    """Whether given segments are really words, each with a vowel, as when nobody cut them up."""
    return all(map(_has_vowel, segments)) and any(
        len(plain(segment)) > 2 and not all(map(is_vowel, plain(segment))) for segment in segments
    )


@lru_cache(maxsize=1 << 14)
def _has_vowel(segment: str) -> bool:
    return "$" not in segment and any(map(is_vowel, plain(segment)))  # ASJP's ndy$ has none.


def _describe(char: str) -> str:
    if char in "\u0361\u035c":
        return "tie bar"
    return f"{char!r} ({unicodedata.name(char, 'unnamed').lower()})"
