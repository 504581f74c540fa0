"""The words as a user's own sheet has them: as it was last read, with each row that was edited."""

from dataclasses import replace
from typing import Any

from lexidb.db.engine import Row
from lexidb.jobs.editing.file_names import FileNames
from lexidb.jobs.editing.new_words import NewWords
from lexidb.jobs.editing.sheets.rows import SheetRows, no_form
from lexidb.jobs.editing.wording import Segmenting, is_tokens, with_cell, without_stale_cells
from lexidb.lexicon.changes import attributes, fields
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Transcription
from lexidb.lexicon.rows import NamedWord
from lexidb.lexicon.state import State, Word
from lexidb.system.spreadsheets import is_same_cell


class FileWords:
    """Gives `theirs`. In `file`, a new row that the dataset has got since takes that word's ID."""

    def __init__(self, file: SheetRows, dataset: State, sources: list[Row], anew: bool) -> None:
        """With `anew`, it was read with other options, so equal texts may have other sounds."""
        self._file, self._dataset, self._anew = file, dataset, anew
        self.theirs = theirs = file.base.copy()
        self._languages, self._meanings = self._names("language"), self._names("meaning")
        self._segmenting = Segmenting(sources, theirs)
        self._headers = {header_key(h): h for word in dataset.words.values() for h in word.extra}
        for key in file.before.keys() - file.after.keys():
            del theirs.words[key]
        for key, row in file.after.items():
            if key in file.before and not row.says(file.before[key]):
                theirs.words[key] = self._edited(key, file.before[key].word, row.word)
        fresh = NewWords(dataset, file.base, file.base, theirs, file.before)
        for key in [key for key in file.after if key not in file.before]:
            stored = fresh.add(key, self._new_word(file.after[key].word))
            file.after[stored] = file.after.pop(key)
        self.remarks = self._segmenting.remarks
        if anew:
            theirs.notation = file.records.lexicon.notation

    def _names(self, kind: str) -> dict[str, int]:
        """The ID for each of the file's names. What is changed or new goes into `theirs`."""
        file, items = self._file, self.theirs.named(kind)
        before = {key: getattr(row.word, kind) for key, row in file.before.items()}
        names = FileNames(kind, file.base, self._dataset, before.items())
        rows = ((before.get(key), getattr(row.word, kind)) for key, row in file.after.items())
        ids = names.resolve(rows, self.theirs)
        for item in getattr(file.records.lexicon, f"{kind}s").records().values():
            key = ids[item.name]
            if key < 0:
                items[key] = item
            elif key in names.earlier.values():
                items[key] = self._described(items[key], file.base.named(kind)[key], item)
        return ids

    def _described(self, item: Any, before: Any, after: Any) -> Any:
        """With the details that were edited. Only a file that had them all can clear one."""
        file, old, new, own = self._file, fields(before), fields(after), fields(item)
        for name in (old | new).keys() - {"name"}:
            may_clear = not file.is_appended and not file.lost(name.removesuffix("_id"))
            if old.get(name) != new.get(name) and (new.get(name) or may_clear):
                own[name] = new.get(name)
        return replace(item, **attributes(own))

    def _edited(self, key: int, old: NamedWord, new: NamedWord) -> Word:
        file, word = self._file, self._file.base.words[key]
        for kind, ids in (("language", self._languages), ("meaning", self._meanings)):
            if ids[getattr(new, kind)] != ids[getattr(old, kind)]:
                word = word.under(kind, ids[getattr(new, kind)])
        if new.source_id != old.source_id:
            word = word._replace(source_id=new.source_id)
        if new.loan != old.loan and not file.lost("loan"):
            word = word._replace(loan=new.loan)
        told = len(self._segmenting.remarks)
        if _has_lost_form(old, new) and not file.lost("form"):
            raise no_form(new.line, file.base.title(word))
        if new.form != old.form and not file.lost("form"):
            word = self._segmenting.with_form(word, new.form)
        if new.raw != old.raw:
            word = word._replace(raw=new.raw)
        followed = word.phonetic
        word = self._with_sounds(self._with_cells(word, old, new), old, new)
        if word.phonetic != followed:
            del self._segmenting.remarks[told:]
        return without_stale_cells(file.base.words[key], word)

    def _with_sounds(self, word: Word, old: NamedWord, new: NamedWord) -> Word:
        if self._file.lost("segments") or self._file.lost("ipa"):
            return word
        if self._differs(old.spelling, new.spelling) and (new.spelling or new.phonetic):
            word = word._replace(spelling=new.spelling)
        if self._differs(old.phonetic, new.phonetic):
            word = word._replace(phonetic=new.phonetic)
        return word

    def _differs(self, old: Transcription | None, new: Transcription | None) -> bool:
        if old is None or new is None or self._anew:
            return old != new
        return old.text.split() != new.text.split()

    def _with_cells(self, word: Word, old: NamedWord, new: NamedWord) -> Word:
        before, after = ({header_key(h): (h, c) for h, c in w.extra.items()} for w in (old, new))
        for name, (header, _) in (before | after).items():
            was, cell = (cells.get(name, ("", ""))[1] for cells in (before, after))
            if is_same_cell(was, cell) or self._file.lost_column(header):
                continue
            if (
                name == "ipa"
                and cell.strip()
                and (old.form, old.phonetic) == (new.form, new.phonetic)
            ):
                sounds = self._segmenting.transcription(word, cell.strip(), "phonetic")
                word = word._replace(phonetic=sounds)
            word = with_cell(word, self._headers.get(name, header), cell)
        return word

    def _new_word(self, new: NamedWord) -> Word:
        ids = self._languages[new.language], self._meanings[new.meaning]
        word = Word(*ids, new.source_id, new.form, new.raw, new.spelling, new.phonetic, new.loan)
        for header, cell in new.extra.items():
            word = with_cell(word, self._headers.get(header_key(header), header), cell)
        return word._replace(line=new.line)


def _has_lost_form(old: NamedWord, new: NamedWord) -> bool:
    """Whether it is now read from the cell of its sounds, as it was not before."""
    if not (old.phonetic and new.phonetic) or old.raw.strip() == old.phonetic.text:
        return False
    is_cut = " " in new.phonetic.text and is_tokens(new.phonetic)
    return new.raw.strip() == new.phonetic.text and (
        is_cut or bool(old.spelling) > bool(new.spelling)
    )
