"""What the edited cells of an export's row make of its word."""

from functools import cached_property
from pathlib import Path

from lexidb.jobs.editing.exports.changes import Cells, is_same
from lexidb.jobs.editing.exports.columns import ExportColumns
from lexidb.jobs.editing.exports.records import Export
from lexidb.jobs.editing.wording import (
    Segmenting,
    is_tokens,
    own_transcription,
    with_cell,
    without_stale_cells,
)
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Transcription
from lexidb.lexicon.state import State, Word
from lexidb.readers.cells import clean, is_loan, is_missing, marks_loan
from lexidb.readers.entries.transcribe import Transcriber
from lexidb.readers.entry import Entries, Entry
from lexidb.readers.source import Source
from lexidb.sounds.segmenter import from_tokens


class ExportWords:
    def __init__(
        self, export: Export, columns: ExportColumns, dataset: State, segmenting: Segmenting
    ) -> None:
        self._export, self._columns, self._segmenting = export, columns, segmenting
        words = (*dataset.words.values(), *export.lexicon.words.values())
        self._headers = {header_key(h): h for h in {h: None for x in words for h in x.extra}}
        notations = export.cells.words.columns.get(columns.headers.get("notation", ""), ())
        self._is_spelt = 2 * sum(map(bool, notations)) > export.cells.words.size

    def new(self, language: int, meaning: int, row: Cells) -> Word:
        columns = self._columns
        texts = (columns.cell(row, role) for role in ("form", "ipa", "segments"))
        raw, *_ = (text for text in texts if not is_missing(text))
        is_cut = raw == columns.cell(row, "segments") and raw != columns.cell(row, "form")
        form = "".join(raw.split()).replace("_", " ").replace("+", "-") if is_cut else clean(raw)
        word = Word(language, meaning, "", form, raw, loan=marks_loan(form))
        if self._is_spelt:
            word = word._replace(spelling=self._segmenting.transcription(word, form, "spelling"))
        else:
            word = word._replace(phonetic=self._segmenting.transcription(word, form, "phonetic"))
        shown = {columns.headers.get("notation", ""): "spelling" * self._is_spelt}
        return self.edited(word, shown, {h: x for h, x in row.items() if columns.role(h) != "form"})

    def copied(self, like: Word, row: Cells, cells: Cells) -> Word:
        """Of a copied `row`, the cells that were left as they were follow those that changed."""
        now = {header: cells.get(header, "") for header in row | cells}
        edited = {header: x for header, x in now.items() if not is_same(row.get(header, ""), x)}
        return self.edited(like.unjudged()._replace(file=0, raw=like.form), row, edited)

    def edited(self, before: Word, row: Cells, cells: Cells) -> Word:
        """`row` is as it was written, and `cells` are those that differ."""
        role, word = self._columns.role, before
        roles = {role(header): cell for header, cell in cells.items()}
        told = len(self._segmenting.remarks)
        if "form" in roles:
            word = self._segmenting.with_form(word, clean(roles["form"]))
            word = word._replace(loan=word.loan or marks_loan(word.form) > marks_loan(before.form))
        followed = word.phonetic
        is_spelt = self._columns.cell(row, "notation") == "spelling"
        if "ipa" in roles:
            word = self._with_ipa(word, roles["ipa"].strip(), is_spelt)
        if "segments" in roles:
            word = self._with_tokens(word, roles["segments"], is_spelt)
        if word.phonetic != followed:
            del self._segmenting.remarks[told:]
        is_made_up = self._columns.cell(row, "source id") not in ("", self._columns.cell(row, "id"))
        if own := roles.get("source id", "").strip() or roles.get("id", "").strip() * (
            not is_made_up
        ):
            word = word._replace(source_id=own)
        if "loan" in roles:
            word = word._replace(loan=is_loan(roles["loan"]))
        for header, cell in cells.items():
            is_own = any(header_key(own) == header_key(header) for own in word.extra)
            if role(header) == "value" and not is_own:
                word = word._replace(raw=cell or word.form)
            elif role(header) in ("", "loan", "alignment", "value") or (
                role(header) == "ipa" and is_own
            ):
                word = self._with_cell(word, header, cell)
        return without_stale_cells(before, word)

    def _with_ipa(self, word: Word, text: str, is_spelt: bool) -> Word:
        if text[:1] + text[-1:] == "⟨⟩" or (
            word.phonetic and text == "".join(word.phonetic.segments)
        ):
            return word  # A TSV's own filling for the column, which LingPy needs.
        if not is_missing(text):
            return word._replace(phonetic=self._segmenting.transcription(word, text, "phonetic"))
        if is_spelt:
            return word._replace(phonetic=None)
        if own_transcription(word) and word.phonetic:
            segments = word.phonetic.segments
            return word._replace(phonetic=Transcription(" ".join(segments), segments))
        return word

    def _with_tokens(self, word: Word, text: str, is_spelt: bool) -> Word:
        """Segments that are cleared are cut again."""
        cut = self._segmenting.transcription
        if is_spelt and is_missing(text):
            return word._replace(spelling=cut(word, word.form, "spelling"))
        if is_spelt:
            return word._replace(spelling=Transcription(word.form, from_tokens(text).segments))
        own = own_transcription(word)
        if not (given := self._tokens.of_tokens(text)):
            return word._replace(phonetic=cut(word, own or word.form, "phonetic"))
        if not is_tokens(given):
            return word._replace(phonetic=cut(word, given.text, "phonetic"))
        is_plain = given.text == " ".join(given.segments)
        return word._replace(
            phonetic=Transcription(own, given.segments) if own and is_plain else given
        )

    @cached_property
    def _tokens(self) -> Transcriber:
        """Reads digits and marks as the export's own segments have them."""
        columns, headers = self._export.cells.words.columns, self._columns.headers
        cells = columns[headers["segments"]]
        spelt = columns.get(headers.get("notation", ""), [""] * len(cells))
        text = " ".join(cell for cell, flag in zip(cells, spelt, strict=True) if not flag)
        return Transcriber(Entries.of_entries([Entry(0, "", "", "", tokens=text)]), Source(Path()))

    def _with_cell(self, word: Word, header: str, cell: str) -> Word:
        """Under the dataset's header, which the export may have had to change."""
        if header_key(header) not in self._headers and header in self._export.cells.words.columns:
            header = header.removeprefix("SOURCE_")
        return with_cell(word, self._headers.get(header_key(header), header), cell)
