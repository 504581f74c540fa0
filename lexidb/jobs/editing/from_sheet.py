"""A user's own sheet beside the sheet as it was last read.

That is its words as first imported, and then the rows that each later reading changed. So what has
been edited in the dataset since is no difference between the two.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from lexidb.db.engine import Connection, Row
from lexidb.db.load_state import load_state
from lexidb.db.revisions import revision_of
from lexidb.db.sources import files_with_words, sources_of
from lexidb.jobs.editing.rows import Edited, FileRow, file_rows, has_ids, stored_rows
from lexidb.jobs.importing.matching import with_stored_names
from lexidb.lexicon.records import Word, WordList
from lexidb.lexicon.sets import paired
from lexidb.lexicon.state import Lexicon


@dataclass
class Sheet:
    sources: list[Row]
    """Each time that it was read, the first first."""
    is_appended: bool

    def load(self, connection: Connection) -> tuple[Lexicon, dict[int, FileRow]]:
        """Its rows, and each word as it was when its row last changed."""
        first, *later = self.sources
        base = load_state(connection, revision_of(connection, first.dataset_id, first.since))
        rows = stored_rows(base)
        rows = {key: rows[key] for key, word in base.words.items() if word.file == first.id}
        for source in later:
            changed = {int(key): data for key, data in source.changed_rows.items()}
            revision = revision_of(connection, first.dataset_id, source.since)
            state = load_state(connection, revision, id=list(changed))
            base.languages |= state.languages
            base.meanings |= state.meanings
            base.words |= state.words
            for key, data in changed.items():
                rows.pop(key, None)
                if data and key in base.words:
                    rows[key] = FileRow.from_data(data)
        return base, rows


def sheets_of(connection: Connection, dataset_id: int) -> list[Sheet]:
    """The files that were imported with words, the one read last first."""
    sources, with_words = (
        sources_of(connection, dataset_id),
        files_with_words(connection, dataset_id),
    )
    sheets = [
        Sheet(
            [first, *(row for row in sources if row.sheet_id == first.id)], first is not sources[0]
        )
        for first in sources
        if first.fingerprint and first.id in with_words
    ]
    return sorted(sheets, key=lambda sheet: -sheet.sources[-1].id)


def common_words(rows: dict[int, FileRow], records: WordList) -> int:
    return len({_whole(row.word) for row in rows.values()} & set(map(_whole, records.words)))


def edited_sheet(
    sheet: Sheet, base: Lexicon, before: dict[int, FileRow], records: WordList
) -> Edited:
    names = list(base.languages.values()), list(base.meanings.values())
    earlier = WordList("", base.notation, *names, [], reading=sheet.sources[-1].reading or {})
    if sheet.is_appended:
        records = with_stored_names(records, earlier)
    rows = file_rows(records)
    keys = _match([row.word for row in rows], before, has_ids(records))
    if sheet.is_appended and len(sheet.sources) == 1:
        before = _in_own_terms(before, base, rows, keys)
    after = {keys.get(at, -at - 1): row for at, row in enumerate(rows)}
    return Edited(base, before, after, earlier, records, is_appended=sheet.is_appended)


def changed_rows(
    before: dict[int, FileRow], after: dict[int, FileRow], ids: dict[int, int]
) -> dict[int, Any]:
    """What to store of this reading. `ids` has the words that new rows became."""
    rows = {ids.get(key, key): row for key, row in after.items() if ids.get(key, key) > 0}
    changed = {k: x.as_data() for k, x in rows.items() if k not in before or not x.says(before[k])}
    return dict.fromkeys(sorted(before.keys() - rows.keys())) | changed


def _whole(word: Word) -> tuple[str, str, str]:
    return word.language, word.meaning, word.form


def _match(words: Sequence[Word], before: dict[int, FileRow], by_id: bool) -> dict[int, int]:
    """For each position of a word, the ID of the row that it was; the surest evidence first."""
    keys: dict[int, int] = {}
    left = {key: row.word for key, row in before.items()}

    def pair(clue: Callable[[Word], Hashable], least: float = 0.0) -> None:
        waiting = defaultdict(list)
        for key, word in left.items():
            waiting[clue(word)].append(key)
        votes: Counter[tuple[int, int]] = Counter()
        for at, word in enumerate(words):
            for key in () if at in keys else waiting.get(clue(word), ()):
                if (alike := _likeness(word, left[key])) >= least:
                    votes[at, key] = round(1000 * alike)
        for at, key in paired(votes).items():
            keys[at] = key
            del left[key]

    if by_id:
        pair(lambda word: (word.source_id, _whole(word)))
    pair(_whole)
    for kind, other in (("language", "meaning"), ("meaning", "language")):
        names = _renamed([w for at, w in enumerate(words) if at not in keys], left, kind, other)
        for key, word in left.items():
            name = getattr(word, kind)
            left[key] = copy(word)
            setattr(left[key], kind, names.get(name, name))
        pair(_whole)
    if by_id:
        pair(lambda word: word.source_id, least=2)
    pair(lambda word: (word.language, word.meaning))
    pair(lambda word: (word.language, word.form))
    return keys


def _likeness(a: Word, b: Word) -> float:
    forms = 1.0 if a.form == b.form else SequenceMatcher(None, a.form, b.form).ratio()
    return (a.language == b.language) + (a.meaning == b.meaning) + forms


def _renamed(new: list[Word], old: dict[int, Word], kind: str, other: str) -> dict[str, str]:
    """The names most of whose unmatched words have turned up under another."""
    found = defaultdict(list)
    for word in new:
        found[getattr(word, other), word.form].append(getattr(word, kind))
    sizes = Counter(getattr(word, kind) for word in old.values())
    votes = Counter(
        (getattr(word, kind), name)
        for word in old.values()
        for name in found.get((getattr(word, other), word.form), ())
    )
    return {a: b for a, b in paired(votes).items() if 2 * votes[a, b] >= sizes[a]}


def _in_own_terms(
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
    others = {_whole(x.word): key for key, x in stored_rows(base).items() if key not in before}
    for at, row in enumerate(rows):
        if at not in keys and (key := others.pop(_whole(row.word), None)):
            keys[at], known[key] = key, row
    return known
