"""A user's own sheet as it was read each time.

That is its words as first imported, and then the rows that each later reading changed. So what has
been edited in the dataset since is no difference between the sheet and a later state of it.
"""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from lexidb.db.engine import Connection, Row
from lexidb.db.load_lexicon import load_with_empty_sets
from lexidb.db.load_state import load_state
from lexidb.db.revisions import revision_of
from lexidb.db.sources import files_with_words, sources_of
from lexidb.jobs.editing.row_matching import identity
from lexidb.jobs.editing.sheets.rows import FileRow, file_rows
from lexidb.jobs.editing.wording import with_cell, without_stale_cells
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import header_key, name_key
from lexidb.lexicon.rows import NamedWord
from lexidb.lexicon.sets import paired
from lexidb.lexicon.state import State, Word

Rows = dict[int, FileRow]

_SOUNDS = ("form", "raw", "spelling", "phonetic")


@dataclass
class ImportedSheet:
    sources: list[Row]
    """Each time that it or a copy of it was read, the first first."""
    is_appended: bool

    def headers(self) -> set[str]:
        """The keys of those that it was imported with."""
        tables = (self.sources[0].reading or {}).get("layout", {}).get("table", ())
        return {header_key(header) for table in tables for header in table["columns"]}

    def first(self, connection: Connection) -> tuple[Lexicon, Rows]:
        """The dataset when the sheet was imported, and the sheet's rows."""
        first = self.sources[0]
        revision = revision_of(connection, first.dataset_id, first.since)
        base = load_with_empty_sets(connection, revision)
        return base, file_rows(base.subset(base.words.file == first.id))


def later_rows(rows: Rows, later: Sequence[Row]) -> Rows:
    rows = dict(rows)
    for source in later:
        for key, data in source.changed_rows.items():
            rows.pop(int(key), None)
            rows |= {int(key): FileRow.from_data(data)} if data else {}
    return rows


def later_words(
    connection: Connection,
    base: State,
    rows: Rows,
    later: Sequence[Row],
    recorded: Container[int],
) -> State:
    """The words as the sheet had them. The `recorded` readings keep track of their judgements."""
    base = base.copy()
    for source in later:
        now, keys = later_rows(rows, [source]), list(map(int, source.changed_rows))
        revision = revision_of(connection, source.dataset_id, source.since)
        state = load_state(connection, revision, id=keys)
        base.languages |= state.languages
        base.meanings |= state.meanings
        for key in now.keys() & keys:
            if key in rows and key in base.words:
                stored = state.words.get(key, base.words[key])
                word = _followed(base, base.words[key], stored, rows[key].word, now[key].word)
                is_judged = source.id not in recorded and rows[key].claims != now[key].claims
                base.words[key] = word.judged_as(stored) if is_judged else word
            elif key in state.words:
                base.words[key] = state.words[key]
        rows = now
    return base


def _followed(names: State, word: Word, stored: Word, old: NamedWord, new: NamedWord) -> Word:
    """With what a row's edits made of it, which was `stored` unless the dataset was preferred."""
    for kind in ("language", "meaning"):
        name = names.named(kind)[key := getattr(stored, kind)].name
        if getattr(old, kind) != getattr(new, kind) and name_key(name) == name_key(
            getattr(new, kind)
        ):
            word = word.under(kind, key)
    before, after = ({header_key(h): (h, c) for h, c in own.extra.items()} for own in (old, new))
    edited = word._replace(loan=new.loan if old.loan != new.loan else word.loan)
    if old.source_id != new.source_id:
        edited = edited._replace(source_id=new.source_id)
    if any(getattr(old, x) != getattr(new, x) for x in _SOUNDS) or before.get("ipa") != after.get(
        "ipa"
    ):
        is_taken = all(
            getattr(new, x) in (getattr(old, x), getattr(stored, x)) for x in ("form", "phonetic")
        )
        edited = edited._replace(**{x: getattr(stored if is_taken else new, x) for x in _SOUNDS})
    headers = {header_key(header): header for header in stored.extra}
    for name, (header, _) in (before | after).items():
        if before.get(name) != after.get(name):
            edited = with_cell(edited, headers.get(name, header), after.get(name, ("", ""))[1])
    return without_stale_cells(word, edited)


def sheets_of(connection: Connection, dataset_id: int) -> list[ImportedSheet]:
    """The files that were imported with words, the one read last first."""
    sources, with_words = (
        sources_of(connection, dataset_id),
        files_with_words(connection, dataset_id),
    )
    sheets = [
        ImportedSheet(
            [first, *(row for row in sources if row.sheet_id == first.id)], first is not sources[0]
        )
        for first in sources
        if first.fingerprint and first.id in with_words
    ]
    return sorted(sheets, key=lambda sheet: -sheet.sources[-1].id)


def common_words(rows: dict[int, FileRow], records: ReadFile) -> int:
    return len(
        {identity(row.word) for row in rows.values()}
        & set(map(identity, records.lexicon.named_words()))
    )


def changed_rows(before: Rows, after: Rows) -> dict[int, Any]:
    """What to store of a reading."""
    changed = {k: x.as_data() for k, x in after.items() if k not in before or not x.says(before[k])}
    return dict.fromkeys(sorted(before.keys() - after.keys())) | changed


def in_own_terms(
    before: dict[int, FileRow], base: Lexicon, rows: list[FileRow], keys: dict[int, int]
) -> dict[int, FileRow]:
    """An appended file's sets may have got other labels, and some of its words were not new."""
    votes = Counter(
        ((before[key].word.meaning, old.label), (before[key].word.meaning, new.label))
        for at, key in keys.items()
        for old in sorted(before[key].claims, key=repr)
        for new in sorted(rows[at].claims, key=repr)
        if old.morpheme == new.morpheme
    )
    labels = {old: new[1] for old, new in paired(votes).items()}

    def relabelled(row: FileRow) -> FileRow:
        own = (
            c._replace(label=labels.get((row.word.meaning, c.label), f"\t{c.label}"))
            for c in row.claims
        )
        return row._replace(claims=frozenset(own))

    known = {key: relabelled(row) for key, row in before.items()}
    others = {identity(x.word): key for key, x in file_rows(base).items() if key not in before}
    for at, row in enumerate(rows):
        if at not in keys and (key := others.pop(identity(row.word), None)):
            keys[at], known[key] = key, row
    return known
