"""Keeping a word's form, segments and other cells in step when one of them is edited."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import cache

from lexidb.db.engine import Row
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Notation, Segments, Transcription
from lexidb.lexicon.state import State, Word
from lexidb.lexicon.trained import GAP
from lexidb.readers.cells import denies_loan, is_loan, scored_part
from lexidb.readers.entries.profiles import read_profile
from lexidb.sounds import segmenter
from lexidb.sounds.aligned import AlignedRow
from lexidb.sounds.marks import Marks

PROFILE = "profile"
"""The format of a source that is an orthography profile, which some languages were read by."""

_profile = cache(read_profile)


class Segmenting:
    """Cuts a text as the file that a word came from was cut, or by its language's later profile."""

    def __init__(self, sources: Sequence[Row], lexicon: State) -> None:
        self._lexicon = lexicon
        self._sources = {row.id: row for row in sources if row.reading or row is sources[0]}
        self._profiles = {
            language: row
            for row in sources
            if row.format == PROFILE
            for language in row.reading["languages"]
        }
        self.remarks: list[str] = []

    def transcription(self, word: Word, text: str, notation: Notation) -> Transcription:
        return Transcription(text, self._reader(word, notation)(text))

    def with_form(self, word: Word, form: str) -> Word:
        """Segments follow the form. Where they were not simply the old form's, only its change."""
        says_more = word.raw.strip() not in (word.form, word.phonetic and word.phonetic.text)
        edited = word._replace(form=form, raw=word.raw if says_more else form)
        if word.spelling:
            old, new = map(self._reader(word, "spelling"), (word.form, form))
            letters = _carried(old, new, word.spelling.segments)
            edited = edited._replace(spelling=Transcription(form, letters))
        if not (stored := word.phonetic):
            return edited
        old, new = map(self._reader(word, "phonetic"), (word.form, form))
        is_of_form = stored.text == word.form or (
            stored.text == word.raw.strip() and not is_tokens(stored)
        )
        is_related = is_of_form or (is_tokens(stored) and _are_alike(old, stored.segments))
        if not is_related and _are_alike(old, new):
            self.remarks.append(
                f"{form!r} keeps the segments {' '.join(stored.segments)}, which were not made "
                "from its form. Edit them too, if they are wrong."
            )
            return edited
        sounds = _carried(old, new, stored.segments)
        text = form if is_of_form else " ".join(sounds)
        return edited._replace(phonetic=Transcription(text, sounds))

    def _reader(self, word: Word, notation: Notation) -> Callable[[str], Segments]:
        source = self._sources.get(word.file) or next(iter(self._sources.values()))
        reading = source.reading or {}
        known = reading.get("layout", {}).get("marks", {}).get(notation, {})
        marks = Marks(**known.get(self._lexicon.languages[word.language].name, {}))
        profile = self._profiles.get(word.language, source).reading or {}
        if notation == "spelling":
            return lambda text: segmenter.from_spelling(scored_part(text)[0], marks).segments
        if profile.get("profile"):
            segment = _profile(PROFILE, profile["profile"]).segment
            return lambda text: segment(scored_part(text)[0], marks).segments
        if source.format.lower().startswith("asjp"):
            return lambda text: segmenter.from_asjp(text).segments
        return lambda text: segmenter.from_ipa(scored_part(text)[0], marks).segments


def is_tokens(transcription: Transcription) -> bool:
    """Whether its text is itself the segments."""
    return len(transcription.text.split()) >= len(transcription.segments)


def own_transcription(word: Word) -> str | None:
    """The text that its segments were cut from, unless the source gave it already cut."""
    return word.phonetic.text if word.phonetic and not is_tokens(word.phonetic) else None


def with_cell(word: Word, header: str, cell: str) -> Word:
    """Under the word's own spelling of the header. An empty cell is not kept."""
    header = next((own for own in word.extra if header_key(own) == header_key(header)), header)
    cells = {**word.extra, header: cell}
    return word._replace(extra={name: text for name, text in cells.items() if text.strip()})


def note_of(word: Word) -> str:
    return next((cell for header, cell in word.extra.items() if header_key(header) == "note"), "")


def with_loan(word: Word, answer: str) -> Word:
    """A denial is kept as a cell, since it overrules a run. An empty answer denies nothing."""
    if denies_loan({"loan": answer}):
        return with_cell(word, "LOAN", answer.strip())._replace(loan=False)
    return word._replace(loan=is_loan(answer))


def with_loan_set(word: Word, answer: str) -> Word:
    """The same, but an empty answer also takes back a denial."""
    return with_loan(word if answer.strip() else with_cell(word, "LOAN", ""), answer)


def without_stale_cells(before: Word, after: Word) -> Word:
    """An alignment of other sounds, or a cell that contradicts the loan mark, would mislead."""
    sounds = [[x and x.segments for x in (w.spelling, w.phonetic)] for w in (before, after)]
    for header, cell in before.extra.items():
        is_stale = {
            "alignment": sounds[0] != sounds[1] and _aligned(cell) not in sounds[1],
            "loan": before.loan != after.loan,
        }.get(header_key(header).removeprefix("cognate"))
        if is_stale and after.extra.get(header) == cell:
            after = with_cell(after, header, "")
    return after


def _aligned(cell: str) -> Segments:
    return tuple(sound for sound in AlignedRow.parse(cell).cells if sound != GAP)


def _are_alike(a: Segments, b: Segments) -> bool:
    return SequenceMatcher(None, "".join(a), "".join(b), autojunk=False).ratio() >= 0.5


def _carried(old: Segments, new: Segments, stored: Segments) -> Segments:
    """`new`, but with what `stored` made of each stretch of `old` that is still in it."""
    if old == stored or not _are_alike(old, new):
        return new
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    place = {a + i: b + i for a, b, size in blocks for i in range(size)}
    result = list(new)
    for step, a, end, b, stop in reversed(SequenceMatcher(None, old, stored, False).get_opcodes()):
        span = range(a, end) or range(max(a - 1, 0), min(a + 1, len(old)))
        is_whole = all(i in place for i in span) and len({place[i] - i for i in span}) == 1
        if step != "equal" and is_whole:
            start = place[span[0]] + a - span[0]
            result[start : start + end - a] = stored[b:stop]
    return tuple(result)
