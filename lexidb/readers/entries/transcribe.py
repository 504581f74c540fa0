"""From an entry's cells to a word with segments."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from lexidb.lexicon.columns import Objects, objects
from lexidb.lexicon.records import Notation, Note, Transcription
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
from lexidb.readers.entry import Entries, each, either, filled, numbered, places
from lexidb.readers.source import Source
from lexidb.sounds import segmenter
from lexidb.sounds.classes import is_vowel, plain
from lexidb.sounds.marks import Marks
from lexidb.sounds.segmenter import Segmented

_UNPARSED = re.compile(r"(?<!\S)<<(\S+?)>>(?!\S)")
"""As pylexibank writes a symbol that its profile lacks."""
_ASIDE = re.compile(r"(?:^|(?<=[+_#] ))[(\[] .*?(?: [)\]](?!\S)|$)")


class _Habits(NamedTuple):
    """How a language is written."""

    notation: Notation | None
    phonetic: Marks
    spelling: Marks


class Transcriber:
    """Segments a file's words, as its `Writing` says."""

    def __init__(self, entries: Entries, source: Source, asjp: bool = False) -> None:
        self._asjp = asjp
        name = str(source.options.profile)
        self._profile = None if source.profile is None else read_profile(name, source.profile)
        self._spell = cache(segmenter.from_spelling)
        self._pronounce = cache(self._profile.segment if self._profile else segmenter.from_ipa)
        self.writing = Writing(entries[:0] if asjp else entries, source)
        self._said: tuple[tuple[str, str], ...] = ()
        """The kind and message of each note on the word at hand."""

    def words(self, entries: Entries, notes: list[Note]) -> tuple[Entries, Objects, Objects]:
        """Those that have sounds, with their spellings and phonetic forms. Others get a note."""
        if not len(entries):
            return entries, objects(()), objects(())
        habits, kinds = numbered(each(self._habits, entries.language))
        cells = entries.form, entries.ipa, entries.tokens, entries.tokens_are_spelling, kinds
        distinct, rows = numbered(zip(*(own.tolist() for own in cells), strict=True))
        found = [self._word(a, b, c, spelt, habits[kind]) for a, b, c, spelt, kind in distinct]
        form, cell, spelling, phonetic, loan, said = (
            objects(column)[rows] for column in zip(*found, strict=True)
        )
        notes += (entries.note(at, *own) for at in places(said) for own in said[at])
        borrowed = {own for own in set(entries.claims) if any(claim.is_loan for claim in own)}
        loans = filled(loan) | entries.loan
        if borrowed:
            loans |= [own in borrowed for own in entries.claims]
        entries = replace(entries, form=form, raw=either(entries.raw, cell), loan=loans)
        kept = filled(spelling) | filled(phonetic)
        return (
            (entries, spelling, phonetic)
            if kept.all()
            else (entries[kept], spelling[kept], phonetic[kept])
        )

    def of_tokens(self, cell: str) -> Transcription | None:
        """Of a cell of segments, in any language."""
        return None if is_missing(cell) else self._given(cell, self._habits(""))

    def _habits(self, language: str) -> _Habits:
        of = self.writing.of
        notation = self.writing.notation_of(language)
        return _Habits(notation, of("phonetic", language), of("spelling", language))

    def _word(
        self, form: str, ipa: str, tokens: str, is_spelt: bool, habits: _Habits
    ) -> tuple[object, ...]:
        """Its form and cell, its two transcriptions, whether it is marked as a loan, its notes."""
        self._said = ()
        has_form = form and not is_missing(form)
        has_ipa = ipa and not is_missing(ipa)
        has_tokens = tokens and not is_missing(tokens)
        if not (has_form or has_ipa or has_tokens):
            shown = (form + ipa + tokens).strip()
            why = f"the spreadsheet's error {shown}" if is_spreadsheet_error(shown) else "missing"
            return "", "", None, None, False, [("missing", f"Skipped: the word is {why}.")]
        spelling = phonetic = None
        if is_spelt:
            spelling = self._transcription(form or tokens, segmenter.from_tokens(tokens))
        elif has_tokens:
            phonetic = self._given(tokens, habits)
        if has_ipa and not phonetic:
            phonetic = self._phonetic(ipa, self.writing.spaced_ipa, habits)
        if has_form and not spelling:
            if not phonetic and (habits.notation == "phonetic" or self._profile):
                phonetic = self._phonetic(form, self.writing.spaced_forms, habits)
            if habits.notation != "phonetic":
                spelling = self._segment(form, self._spell, habits.spelling, bool(phonetic))
        cell = form if has_form else ipa if has_ipa else tokens
        if not spelling and not phonetic:
            self._note("no sounds", f"Skipped: {cell.strip()!r} has no sounds.")
        if phonetic and not has_form and not has_ipa:
            form = "".join(phonetic.segments).replace("_", " ").replace("+", "-")
        else:
            form = clean(cell)
        return form, cell, spelling, phonetic, marks_loan(form), self._said

    def _note(self, kind: str, message: str) -> None:
        self._said += ((kind, message),)

    def _given(self, tokens: str, habits: _Habits) -> Transcription | None:
        if "<<" in tokens and (unparsed := _UNPARSED.findall(tokens)):
            sounds = _without_unparsed(tokens)
            message = f"The source could not parse {' '.join(unparsed)}. {sounds!r} is scored."
            self._note("unparsed segment", message)
            return self._transcription(tokens, self._tokens(sounds))
        found = self._tokens(tokens)
        if "." not in tokens and _are_whole_words(found.segments):
            self._note("not segmented", f"{tokens.strip()!r} is segmented as IPA.")
            return self._phonetic(tokens, False, habits)
        return self._transcription(tokens, found)

    def _tokens(self, cell: str) -> Segmented:
        writing = self.writing
        found = segmenter.from_tokens(cell, writing.digit_tones, writing.clicks)
        return Segmented(segmenter.without_false_friends(found.segments)) if writing.asjp else found

    def _phonetic(self, cell: str, spaced: bool, habits: _Habits) -> Transcription | None:
        if self._asjp:
            return self._transcription(cell, segmenter.from_asjp(cell))
        if spaced and not self._profile:
            return self._transcription(cell, self._tokens(cell))
        return self._segment(cell, self._pronounce, habits.phonetic)

    def _segment(
        self,
        cell: str,
        segment: Callable[[str, Marks], Segmented],
        marks: Marks,
        quiet: bool = False,
    ) -> Transcription | None:
        text, has_variants = scored_part(cell)
        found = segment(text, marks)
        if quiet:
            return Transcription(cell.strip(), found.segments) if found.segments else None
        if has_variants:
            self._note("variants", f"Of the forms in {cell.strip()!r}, {text!r} is scored.")
        elif has_notes(cell, text):
            self._note("annotation", f"Of {cell.strip()!r}, only {text!r} is scored.")
        return self._transcription(cell, found)

    def _transcription(self, cell: str, found: Segmented) -> Transcription | None:
        segments, transliterated, ignored = found
        if not segments:
            return None
        text = cell.strip()
        if transliterated:
            letters, sounds = " ".join(transliterated), " ".join(segments)
            self._note(
                "transliterated", f"{text!r} is scored as {sounds}: transliterated {letters}."
            )
        if ignored:
            names = ", ".join(map(_describe, dict.fromkeys(ignored)))
            if self._profile:
                self._note("not in profile", f"The profile lacks {names}, in {text!r}.")
            else:
                self._note("stray symbol", f"Ignored a stray {names} in {text!r}.")
        return Transcription(text, segments)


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


@cache
def _has_vowel(segment: str) -> bool:
    return "$" not in segment and any(map(is_vowel, plain(segment)))  # ASJP's ndy$ has none.


def _describe(char: str) -> str:
    if char in "\u0361\u035c":
        return "tie bar"
    return f"{char!r} ({unicodedata.name(char, 'unnamed').lower()})"
