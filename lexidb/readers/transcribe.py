"""From an entry's cells to a word with segments."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from lexidb.errors import LexidbError
from lexidb.readers import delimited
from lexidb.readers.cells import clean, is_missing, is_spreadsheet_error, marks_loan, scored_part
from lexidb.readers.entry import Entry
from lexidb.readers.options import ReadOptions
from lexidb.readers.source import Source
from lexidb.records import Note, Transcription, Word
from lexidb.sounds import segmenter
from lexidb.sounds.classes import is_vowel, plain
from lexidb.sounds.letters import looks_phonetic
from lexidb.sounds.profile import Profile
from lexidb.sounds.segmenter import Segmented

_PHONETIC_SHARE = 0.1
"""Forms are taken for IPA when this share of them has a symbol that few orthographies use."""
_TONE_NUMBER = re.compile(r"[0126]|\d\d")
_ASJP_DIGIT = re.compile("[34578]")


class Transcriber:
    """Decides once how a file is written, then segments its words one by one."""

    def __init__(self, entries: Sequence[Entry], options: ReadOptions, asjp: bool = False) -> None:
        self.notes: list[Note] = []
        self.assumptions: list[str] = []
        self._asjp = asjp
        self._profile = read_profile(options.profile) if options.profile else None
        self._spell = cache(segmenter.from_spelling)
        self._pronounce = cache(segmenter.from_ipa)
        forms = [entry.form for entry in entries if not is_missing(entry.form)]
        self._spaced_forms = _are_segmented(forms)
        self._spaced_ipa = _are_segmented([entry.ipa for entry in entries if entry.ipa])
        self._phonetic_forms = self._forms_are_phonetic(entries, forms, options)
        tokens = " ".join(entry.tokens for entry in entries)
        self._digit_tones = bool(_TONE_NUMBER.search(tokens)) or not _ASJP_DIGIT.search(tokens)
        self._tonal = self._tonal_languages(entries)

    def word(self, entry: Entry) -> Word | None:
        """The entry as a word, or None, with a note, if it has no sounds."""
        cells = [cell for cell in (entry.form, entry.ipa, entry.tokens) if not is_missing(cell)]
        if not cells:
            shown = (entry.form + entry.ipa + entry.tokens).strip()
            why = f"the spreadsheet's error {shown}" if is_spreadsheet_error(shown) else "missing"
            self.note(entry, "missing", f"Skipped: the word is {why}.")
            return None
        spelling, phonetic = self._transcriptions(entry)
        if not spelling and not phonetic:
            self.note(entry, "no sounds", f"Skipped: {cells[0].strip()!r} has no sounds.")
            return None
        form = clean(cells[0])
        if phonetic and cells[0] is entry.tokens:
            form = "".join(phonetic.segments).replace("_", " ").replace("+", "-")
        return Word(
            entry.language,
            entry.meaning,
            entry.source_id,
            form,
            entry.raw or cells[0],
            spelling,
            phonetic,
            entry.loan or marks_loan(form) or any(claim.is_loan for claim in entry.claims),
            entry.line,
            entry.extra,
        )

    def note(self, entry: Entry, kind: str, message: str) -> None:
        self.notes.append(Note(entry.line, kind, message, "\t".join(entry.row).rstrip("\t")))

    def _transcriptions(self, entry: Entry) -> tuple[Transcription | None, Transcription | None]:
        spelling = phonetic = None
        if entry.tokens_are_spelling:
            letters = segmenter.from_tokens(entry.tokens)
            spelling = self._transcription(entry, entry.form or entry.tokens, letters)
        elif not is_missing(entry.tokens):
            phonetic = self._given(entry)
        if not phonetic and not is_missing(entry.ipa):
            phonetic = self._phonetic(entry, entry.ipa, self._spaced_ipa)
        if not spelling and not is_missing(entry.form):
            if not phonetic and (self._phonetic_forms or self._profile):
                phonetic = self._phonetic(entry, entry.form, self._spaced_forms)
            if not self._phonetic_forms:
                spelling = self._segment(entry, entry.form, self._spell, quiet=bool(phonetic))
        return spelling, phonetic

    def _given(self, entry: Entry) -> Transcription | None:
        found = segmenter.from_tokens(entry.tokens, self._digit_tones)
        if "." not in entry.tokens and _are_whole_words(found.segments):
            self.note(entry, "not segmented", f"{entry.tokens.strip()!r} is segmented as IPA.")
            return self._phonetic(entry, entry.tokens, spaced=False)
        return self._transcription(entry, entry.tokens, found)

    def _phonetic(self, entry: Entry, cell: str, spaced: bool) -> Transcription | None:
        if self._asjp:
            return self._transcription(entry, cell, segmenter.from_asjp(cell))
        if self._profile:
            return self._segment(entry, cell, self._profile.segment)
        if spaced:
            return self._transcription(entry, cell, segmenter.from_tokens(cell))
        tonal = entry.language in self._tonal
        return self._segment(entry, cell, lambda text: self._pronounce(text, tonal))

    def _segment(
        self, entry: Entry, cell: str, segment: Callable[[str], Segmented], quiet: bool = False
    ) -> Transcription | None:
        text, has_variants = scored_part(cell)
        if has_variants and not quiet:
            self.note(entry, "variants", f"Of the forms in {cell.strip()!r}, {text!r} is scored.")
        found = segment(text)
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

    def _forms_are_phonetic(
        self, entries: Sequence[Entry], forms: Sequence[str], options: ReadOptions
    ) -> bool:
        share = sum(map(looks_phonetic, forms)) / max(1, len(forms))
        phonetic = self._spaced_forms or share >= _PHONETIC_SHARE
        bare = sum(1 for e in entries if not (e.tokens or e.ipa or is_missing(e.form)))
        if self._profile:
            self.assumptions.append(f"Words without segments are read by {options.profile}.")
        if options.notation or self._profile:
            return options.notation == "phonetic"
        if bare:
            which = "Forms" if bare == len(forms) else f"The {bare:,} forms with no transcription"
            reason = (
                "they are cut into segments"
                if self._spaced_forms
                else f"{share:.0%} have IPA symbols"
            )
            self.assumptions.append(
                f"{which} are read as {'IPA' if phonetic else 'spelling'}, since {reason} "
                "(see --notation)."
            )
        return phonetic

    def _tonal_languages(self, entries: Sequence[Entry]) -> set[str]:
        unsegmented = defaultdict(list)
        for entry in () if self._profile else entries:
            text = entry.ipa or (entry.form if self._phonetic_forms else "")
            if not entry.tokens and not (self._spaced_ipa if entry.ipa else self._spaced_forms):
                unsegmented[entry.language].append(scored_part(text)[0])
        tonal = [name for name, words in unsegmented.items() if segmenter.has_accent_tones(words)]
        if tonal:
            self.assumptions.append(f"Accents are read as tones in {', '.join(tonal)}.")
        return set(tonal)


def read_profile(path: Path) -> Profile:
    """A table with the columns Grapheme and IPA; or, failing IPA, whichever is second."""
    source = Source(path)
    separator = "\t" if "\t" in source.lines[0] else ";" if ";" in source.lines[0] else ","
    rows = delimited.split_rows(source.name, source.lines, separator)
    header = [cell.strip().casefold() for cell in rows[0].cells] if rows else []
    if "grapheme" not in header or len(header) < 2:
        raise LexidbError(f"The profile {source.name} needs the columns Grapheme and IPA.")
    source_column = header.index("grapheme")
    target = header.index("ipa") if "ipa" in header else int(source_column == 0)
    pairs = [
        (cells[source_column].strip(), "".join(cells[target : target + 1]))
        for _, cells in rows[1:]
        if len(cells) > source_column
    ]
    return Profile({g: "" if sound.strip() == "NULL" else sound for g, sound in pairs if g})


def _are_segmented(cells: Sequence[str]) -> bool:
    """Whether nearly all the cells are sounds between spaces, in a column that does not say so."""
    sample = [cell.split() for cell in cells[:: len(cells) // 500 + 1]]
    tokens = [token for cell in sample for token in cell]
    letters = sum(len(plain(token)) for token in tokens if token[0].isalpha())
    return sum(len(cell) > 1 for cell in sample) > 0.7 * len(sample) and letters < 1.4 * len(tokens)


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
