"""An edited export beside the export as it was, which is made again and read back.

Whatever a format cannot express is lost on both sides alike, and so makes no difference.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from lexidb import readers
from lexidb.db.engine import Database
from lexidb.db.load_lexicon import load_revision
from lexidb.db.load_state import load_state
from lexidb.db.results import run_words
from lexidb.db.revisions import Revision, as_run_saw, gold_version, has_revision, revision_of
from lexidb.db.runs import finished_run
from lexidb.errors import LexidbError
from lexidb.jobs.content import gold_content, limited, run_content, stamped
from lexidb.jobs.editing.rows import Edited, FileRow, file_rows
from lexidb.lexicon.records import WordList
from lexidb.lexicon.stamps import HEADER, Origin, read_stamp
from lexidb.writers import FORMATS

_AS_SHEET = f"To compare it with the dataset's own sheet instead, delete its column {HEADER}."


def origin_of(records: WordList, name: str) -> Origin | None:
    """Which export a file is, if any."""
    stamps = {word.stamp.rpartition("-")[0]: word.stamp for word in records.words}
    origins = {found[0] for found in map(read_stamp, stamps.values()) if found}
    if len(origins) > 1:
        raise LexidbError(f"{name} has rows of several exports. Update from each on its own.")
    return origins.pop() if origins else None


def edited_export(
    db: Database, head: Revision, origin: Origin, records: WordList, name: str
) -> Edited:
    with db.read() as connection:
        if not has_revision(connection, head.dataset_id, origin.revision, origin.digest):
            raise LexidbError(
                f"{name} was exported from another dataset than {head.dataset}, or from a copy of "
                f"it that has gone its own way. {_AS_SHEET}"
            )
        revision = revision_of(connection, head.dataset_id, origin.revision)
        if origin.gold_id:
            gold = gold_version(connection, origin.gold_id, origin.gold_revision)
            revision = revision._replace(gold=gold)
        if origin.run:
            try:
                run = finished_run(connection, origin.run)
            except LexidbError:
                raise LexidbError(
                    f"{name} was exported from run {origin.run}, which is gone. {_AS_SHEET}"
                ) from None
            revision = as_run_saw(connection, run)
        stored, base = load_revision(connection, revision), load_state(connection, revision)
        given = {key for key, word in run_words(connection, origin.run).items() if word.given}
    content = run_content(db, run, stored) if origin.run else gold_content(stored)
    held = _held(stored.language_ids, origin.languages), _held(stored.meaning_ids, origin.meanings)
    content = stamped(limited(content, *held), origin)
    with TemporaryDirectory() as folder:
        path = Path(folder) / f"export.{origin.format}"
        FORMATS[origin.format].write(content, path)
        earlier = readers.read(path)
    before = {_word_id(row): row for row in file_rows(earlier)}
    after = _by_word(file_rows(records), before)
    notation, parts = content.records.notation, content.evidence and content.evidence.has_morphemes
    return Edited(base, before, after, earlier, records, notation, origin.run, given, bool(parts))


def _held(names: Iterable[str], bits: int) -> list[str]:
    return [name for bit, name in enumerate(names) if not bits or bits >> bit & 1]


def _by_word(rows: list[FileRow], before: dict[int, FileRow]) -> dict[int, FileRow]:
    """Of a row and its copies, the one most like the word is that word. The others are new."""
    copies = defaultdict(list)
    for at, row in enumerate(rows):
        copies[_word_id(row)].append(at)
    keys = {}
    for key, places in copies.items():
        if key in before:
            keys[max(places, key=lambda at: _likeness(rows[at], before[key]))] = key
    return {keys.get(at, -at - 1): row for at, row in enumerate(rows)}


def _likeness(a: FileRow, b: FileRow) -> int:
    names = ("source_id", "language", "meaning", "form")
    return sum(getattr(a.word, name) == getattr(b.word, name) for name in names)


def _word_id(row: FileRow) -> int:
    number = row.word.stamp.rpartition("-w")[2]
    return int(number) if number.isdecimal() else 0
