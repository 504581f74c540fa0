"""The dataset as an edited file would have it: its base, with each cell that was edited."""

from collections import defaultdict
from itertools import count

from lexidb.db.engine import Row
from lexidb.jobs.editing.file_labels import apply_labels
from lexidb.jobs.editing.file_names import name_ids
from lexidb.jobs.editing.rows import Edited, has_ids
from lexidb.jobs.editing.wording import (
    Segmenting,
    is_tokens,
    own_transcription,
    with_cell,
    without_stale_cells,
)
from lexidb.lexicon.names import header_key, last_number
from lexidb.lexicon.records import ALIGNMENTS, Transcription, Word
from lexidb.lexicon.stamps import OF_A_RUN
from lexidb.lexicon.state import Lexeme, Lexicon
from lexidb.spreadsheets import is_same_cell

_READ_OTHERWISE = ("glottocode", "concepticonid", "cogids", "sourcetokens")


class FileWords:
    """Gives `theirs`. In `file`, a new row that the dataset has got since takes that word's ID."""

    def __init__(self, file: Edited, dataset: Lexicon, sources: list[Row], anew: bool) -> None:
        """With `anew`, it was read with other options, so equal texts may have other sounds."""
        self._file, self._dataset, self._anew = file, dataset, anew
        self.theirs = theirs = file.base.copy()
        self._languages = name_ids(file, dataset, theirs, "language")
        self._meanings = name_ids(file, dataset, theirs, "meaning")
        self._segmenting = Segmenting(sources, theirs)
        self._has_ids = has_ids(file.records)
        self._headers = {header_key(h): h for word in dataset.words.values() for h in word.extra}
        self._realigned = self._realigned_sets()
        for key in file.before.keys() - file.after.keys():
            del theirs.words[key]
        for key, row in file.after.items():
            if key in file.before and (self._realigned or not row.says(file.before[key])):
                theirs.words[key] = self._edited(key, file.before[key].word, row.word)
        self._add_new_rows()
        self.remarks = self._segmenting.remarks + apply_labels(file, dataset, theirs)
        if anew and (file.records.notation != theirs.notation) and not file.export:
            theirs.notation = file.records.notation

    def _edited(self, key: int, old: Word, new: Word) -> Lexeme:
        file, word = self._file, self._file.base.words[key]
        if (
            new.language != old.language
            and self._languages[new.language] != self._languages[old.language]
        ):
            word = word._replace(language=self._languages[new.language])
        if (
            new.meaning != old.meaning
            and self._meanings[new.meaning] != self._meanings[old.meaning]
        ):
            word = word._replace(meaning=self._meanings[new.meaning])
        if new.source_id != old.source_id and self._has_ids:
            word = word._replace(source_id=new.source_id)
        if new.loan != old.loan and not file.lost("loan"):
            word = word._replace(loan=new.loan)
        told = len(self._segmenting.remarks)
        if new.form != old.form and not file.lost("form"):
            word = self._segmenting.with_form(word, new.form)
        if new.raw != old.raw and not file.export:
            word = word._replace(raw=new.raw)
        followed = word.phonetic
        word = self._with_sounds(self._with_cells(key, word, old, new), old, new)
        if word.phonetic != followed:
            del self._segmenting.remarks[told:]
        return without_stale_cells(file.base.words[key], word)

    def _with_sounds(self, word: Lexeme, old: Word, new: Word) -> Lexeme:
        file = self._file
        if file.lost("segments") or (file.lost("ipa") and not file.export):
            return word
        is_spelt = bool(word.spelling) and (file.export == "spelling" or not word.phonetic)
        if file.export:
            if is_spelt and new.spelling and _sounds(new.spelling) != _sounds(old.spelling):
                word = word._replace(spelling=Transcription(word.form, new.spelling.segments))
        elif self._differs(old.spelling, new.spelling) and (new.spelling or new.phonetic):
            word = word._replace(spelling=new.spelling)
        if not self._differs(old.phonetic, new.phonetic) or (file.lost("ipa") and is_spelt):
            return word
        if not file.export or is_spelt:
            return word._replace(phonetic=new.phonetic)
        if new.phonetic is None or not is_tokens(new.phonetic):  # The segments were cleared.
            return word._replace(
                phonetic=self._segmenting.transcription(word, word.form, "phonetic")
            )
        text, segments = own_transcription(word), new.phonetic.segments
        if text and new.phonetic.text == " ".join(segments):
            return word._replace(phonetic=Transcription(text, segments))
        return word._replace(phonetic=new.phonetic)

    def _differs(self, old: Transcription | None, new: Transcription | None) -> bool:
        if old is None or new is None or self._anew:
            return old != new
        return old.text.split() != new.text.split()

    def _with_cells(self, key: int, word: Lexeme, old: Word, new: Word) -> Lexeme:
        file = self._file
        before, after = ({header_key(h): (h, c) for h, c in w.extra.items()} for w in (old, new))
        for name, (header, _) in (before | after).items():
            was, cell = (cells.get(name, ("", ""))[1] for cells in (before, after))
            is_realigned = name in ALIGNMENTS and key in self._realigned
            if (is_same_cell(was, cell) and not is_realigned) or file.lost_column(header):
                continue
            is_own = any(header_key(own) == name for own in word.extra)
            if (
                name == "ipa"
                and cell.strip()
                and old.form == new.form
                and old.phonetic == new.phonetic
            ):
                word = word._replace(
                    phonetic=self._segmenting.transcription(word, cell.strip(), "phonetic")
                )
            if file.export and name == "value" and not is_own:
                word = word._replace(raw=cell or word.form)
            elif not (file.export and name == "ipa" and not is_own):
                word = self._with_cell(word, header, cell)
        return word

    def _with_cell(self, word: Lexeme, header: str, cell: str) -> Lexeme:
        """Unless it is one that an export made up."""
        file, name = self._file, header_key(header)
        if file.export and (name in _READ_OTHERWISE or (file.run and name in OF_A_RUN)):
            return word
        if file.export and name not in self._headers:
            header = header.removeprefix("SOURCE_")
        return with_cell(word, self._headers.get(header_key(header), header), cell)

    def _realigned_sets(self) -> set[int]:
        """A run's alignment of a set is not the words' own. If one row is edited, all are."""
        file, sets, edited = self._file, defaultdict(set), set()
        for key in file.before.keys() & file.after.keys() if file.run else ():
            rows = file.before[key], file.after[key]
            own = rows[1].word.meaning, frozenset(c for c in rows[1].claims if not c.morpheme)
            sets[own].add(key)
            cells = [
                [c for h, c in x.word.extra.items() if header_key(h) in ALIGNMENTS] for x in rows
            ]
            if cells[1] and cells[0] != cells[1]:
                edited.add(own)
        return {key for own in edited for key in sets[own]}

    def _add_new_rows(self) -> None:
        file, dataset = self._file, self._dataset
        if all(key in file.before for key in file.after):
            return
        unseen = {
            (*word[:2], word.form): k for k, word in dataset.words.items() if k not in file.before
        }
        taken = {word.source_id for word in (*dataset.words.values(), *self.theirs.words.values())}
        free = (x for x in map(str, count(last_number(taken) + 1)) if x not in taken)
        for key in [key for key in file.after if key not in file.before]:
            word = self._new_word(file.after[key].word)
            if same := unseen.pop((word.language, word.meaning, word.form), None):
                known = dataset.words[same]._replace(loan=False, extra={}).in_sets(frozenset())
                file.base.languages.setdefault(known.language, dataset.languages[known.language])
                file.base.meanings.setdefault(known.meaning, dataset.meanings[known.meaning])
                file.base.words[same], file.after[same] = known, file.after.pop(key)
                self.theirs.words[same] = known._replace(loan=word.loan, extra=word.extra)
                continue
            if word.source_id in taken and (file.export or not self._has_ids):
                word = word._replace(source_id=next(free))
            taken.add(word.source_id)
            self.theirs.words[key] = word

    def _new_word(self, new: Word) -> Lexeme:
        ids = self._languages[new.language], self._meanings[new.meaning]
        word = Lexeme(
            *ids,
            new.source_id,
            new.form,
            new.raw,
            new.spelling,
            new.phonetic,
            new.loan,
            line=new.line,
        )
        for header, cell in new.extra.items():
            word = self._with_cell(word, header, cell)
        if not self._file.export:
            return word
        typed = new.phonetic if new.phonetic and new.phonetic.text != new.form else None
        if self._file.export == "phonetic":
            sounds = typed or self._segmenting.transcription(word, new.form, "phonetic")
            return word._replace(phonetic=sounds)
        if typed and is_tokens(typed):
            return word._replace(spelling=Transcription(new.form, typed.segments), phonetic=None)
        letters = new.spelling or self._segmenting.transcription(word, new.form, "spelling")
        return word._replace(spelling=letters, phonetic=typed)


def _sounds(transcription: Transcription | None) -> tuple[str, ...]:
    return transcription.segments if transcription else ()
