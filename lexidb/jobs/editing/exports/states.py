"""The words as a copy of an export has them: the export's own, with the cells that were edited."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lexidb.db.engine import Connection
from lexidb.db.load_state import words_at
from lexidb.db.sources import sources_of
from lexidb.jobs.editing.exports.changes import Cells
from lexidb.jobs.editing.exports.columns import CODES, ExportColumns
from lexidb.jobs.editing.exports.details import NAME, described
from lexidb.jobs.editing.exports.held import Held
from lexidb.jobs.editing.exports.records import Export
from lexidb.jobs.editing.exports.refusals import Refusals
from lexidb.jobs.editing.exports.words import ExportWords
from lexidb.jobs.editing.file_names import FileNames
from lexidb.jobs.editing.new_words import NewWords
from lexidb.jobs.editing.wording import Segmenting
from lexidb.lexicon.names import listed, name_key
from lexidb.lexicon.state import KINDS, State
from lexidb.readers.cells import clean
from lexidb.readers.formats.export import first_claim


class _FileState(NamedTuple):
    lexicon: State
    ids: dict[str, dict[str, int]]
    """For each "language" and "meaning" in the file."""
    words: ExportWords


class ExportStates:
    def __init__(
        self,
        connection: Connection,
        dataset_id: int,
        export: Export,
        columns: ExportColumns,
        dataset: State,
        before: Held,
    ) -> None:
        self._export, self._columns, self._dataset, self._before = export, columns, dataset, before
        self._places = {key: at for at, key in enumerate(export.cells.word_ids)}
        self._sources = sources_of(connection, dataset_id)
        added = words_at(connection, dataset_id, {k: x.revision for k, x in before.added.items()})
        self.original = original = export.lexicon.copy()
        original.languages = added.languages | original.languages
        original.meanings = added.meanings | original.meanings
        original.words |= {key: word.unjudged() for key, word in added.words.items()}
        self._names = {
            kind: FileNames(kind, original, dataset, self._first_names(kind).items())
            for kind in KINDS
        }
        self.remarks: list[str] = []

    def lexicons(self, after: Held, refusals: Refusals) -> tuple[State, State]:
        """The words before and now. In `after`, a row that the dataset has takes that word's ID."""
        for key, row in after.added.items():
            if not row.revision:
                refusals.check_new_row(after.lines[key], row.cells)
        for key, cells in after.words.items():
            earlier = self._before.words.get(key) or {}
            if cells and cells != earlier:
                title = self.original.title(self.original.words[key])
                refusals.check_row(after.lines[key], title, self._row(key, after), cells, earlier)
        refusals.raise_any()
        old, new = self._state(self._before, None), self._state(after, refusals)
        self._check_ids(after, old.lexicon, new.lexicon, refusals)
        refusals.raise_any()
        self._add_rows(after, old.lexicon, new)
        return old.lexicon, new.lexicon

    def _state(self, held: Held, refusals: Refusals | None) -> _FileState:
        """Without `refusals` it is an earlier state, of which there is nothing to say."""
        lexicon, keys = self.original.copy(), (*self._places, *self._before.added)
        lexicon.words = {k: lexicon.words[k] for k in keys if held.words.get(k, {}) is not None}
        ids = {
            kind: self._names[kind].resolve(self._name_pairs(kind, held), lexicon) for kind in KINDS
        }
        segmenting = Segmenting(self._sources, lexicon)
        words = ExportWords(self._export, self._columns, self._dataset, segmenting)
        for key, cells in self._with_realigned(held).items():
            word, segmenting.remarks = self.original.words[key], []
            for kind in KINDS:
                if name := clean(self._columns.cell(cells, kind)):
                    word = word.under(kind, ids[kind][name])
            lexicon.words[key] = words.edited(word, self._row(key, held), cells)
            if refusals and cells != self._before.words.get(key):
                self.remarks += segmenting.remarks
        for kind in KINDS:
            self._take_details(kind, held, lexicon, ids[kind])
            self._take_codes(kind, held, lexicon, ids[kind], refusals)
        return _FileState(lexicon, ids, words)

    def _take_details(self, kind: str, held: Held, lexicon: State, ids: dict[str, int]) -> None:
        items, loose = lexicon.named(kind), {name_key(name): key for name, key in ids.items()}
        for (own, name), cells in held.details.items():
            key = self._names[kind].earlier.get(name) or loose.get(name_key(name), 0)
            if own == kind and key in items:
                is_merged = ids.get(clean(cells.get(NAME, "")), key) != key
                if not is_merged or any(getattr(x, kind) == key for x in lexicon.words.values()):
                    items[key] = described(items[key], cells)

    def _take_codes(
        self,
        kind: str,
        held: Held,
        lexicon: State,
        ids: dict[str, int],
        refusals: Refusals | None,
    ) -> None:
        """A row that comes to a known language or meaning may have the code of its former one."""
        items, known, columns = lexicon.named(kind), self._export.lexicon.named(kind), self._columns
        codes: dict[int, dict[str, tuple[str, int]]] = defaultdict(dict)
        for word, cells in held.cells().items():
            for header in (header for header in cells if columns.role(header) == CODES[kind]):
                key = ids[clean(columns.cell(self._row(word, held) | cells, kind))]
                was_there = word in self._places and getattr(self.original.words[word], kind) == key
                if was_there or key not in known:
                    codes[key].setdefault(cells[header].strip(), (header, word))
        for key, found in codes.items():
            code, (header, word) = next(iter(found.items()))
            if refusals and len(found) > 1:
                fault = (
                    f"{items[key].name!r} is given several values of {header}: {listed([*found])}."
                )
                refusals.add(f"line {held.lines[word]}", fault)
            items[key] = described(items[key], {header: code})

    def _with_realigned(self, held: Held) -> dict[int, Cells]:
        """A run's alignment of a set is not the words' own. If one row is edited, all are kept."""
        found = {key: cells for key, cells in held.words.items() if cells}
        written, headers = self._export.cells.words.columns, self._columns.headers
        header = headers.get("alignment", "")
        edited = [key for key, cells in found.items() if cells.get(header, "").strip()]
        if not (self._export.origin.run and header in written and edited):
            return found

        by_morphemes = "WORD_ALIGNMENT" in written

        def sets_of(key: int) -> set[tuple[str, str]]:
            cells, at = found.get(key, {}), self._places[key]
            meaning, label, parts = (
                cells.get(h, written[h][at] if h in written else "")
                for h in (headers["meaning"], headers["cognates"], headers.get("partial", ""))
            )
            if by_morphemes:
                return {("", one) for one in parts.split()}
            return {(first_claim(meaning), first_claim(label))}

        sets = set().union(*(sets_of(key) for key in edited if key in self._places))
        outdating = {headers.get(role) for role in ("form", "ipa", "segments", "cognates")}
        outdating |= {headers.get("partial")} if by_morphemes else set()
        for key, at in self._places.items():
            cells = held.words.get(key, {})
            if cells is not None and outdating.isdisjoint(cells) and sets & sets_of(key):
                found[key] = {header: written[header][at]} | cells
        return found

    def _add_rows(self, after: Held, old: State, new: _FileState) -> None:
        fresh, cell = (
            NewWords(
                self._dataset,
                self.original,
                old,
                new.lexicon,
                after.lines.keys() | after.words.keys(),
            ),
            self._columns.cell,
        )
        for key, (cells, revision, copied) in list(after.added.items()):
            if revision:
                continue
            language, meaning = (new.ids[kind][clean(cell(cells, kind))] for kind in KINDS)
            if copied and cell(cells, "form").strip():
                like = self.original.words[copied]._replace(language=language, meaning=meaning)
                word = new.words.copied(like, self._row(copied, after), cells)
            else:
                word = new.words.new(language, meaning, cells)
            word = word._replace(source_id=cell(cells, "id").strip(), line=after.lines[key])
            after.added[fresh.add(key, word)] = after.added.pop(key)

    def _check_ids(self, after: Held, old: State, new: State, refusals: Refusals) -> None:
        now = {key: new.words[key].source_id for key, cells in after.words.items() if cells}
        if edited := [
            key for key in now if now[key] != old.words.get(key, new.words[key]).source_id
        ]:
            uses = Counter(word.source_id for word in (self._dataset.words | new.words).values())
            for key in (key for key in edited if uses[now[key]] > 1):
                refusals.add(f"line {after.lines[key]}", f"another word has the ID {now[key]}.")

    def _row(self, key: int, held: Held) -> Cells:
        """As it started."""
        if key in self._places:
            return self._export.cells.words.row(self._places[key])
        is_spelt = key in self.original.words and self.original.words[key].spelling
        notation = {self._columns.headers.get("notation", ""): "spelling"} if is_spelt else {}
        return held.added[key].cells | (notation if "notation" in self._columns.headers else {})

    def _first_names(self, kind: str) -> dict[int, str]:
        header = self._columns.headers[kind]
        names = dict(zip(self._places, self._export.cells.words.columns[header], strict=True))
        return names | {key: clean(row.cells[header]) for key, row in self._before.added.items()}

    def _name_pairs(self, kind: str, held: Held) -> Iterator[tuple[str | None, str]]:
        header = self._columns.headers[kind]
        for key, name in self._first_names(kind).items():
            if (cells := held.words.get(key, {})) is not None:
                yield name, clean(cells[header]) if header in cells else name
        yield from ((None, clean(x.cells[header])) for x in held.added.values() if not x.revision)
