"""Importing a word list: as a new dataset, into one, or as a version of one's judgements."""

import gc
import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lexidb.db import sources
from lexidb.db import store_lexicon as store
from lexidb.db.engine import Connection, Database, Row
from lexidb.db.load_lexicon import StoredList, load_dataset
from lexidb.db.load_state import load_state
from lexidb.db.revisions import Revision, find_dataset, gold_versions
from lexidb.db.store_revision import NewRevision
from lexidb.errors import LexidbError, suggestion
from lexidb.jobs.importing.append_gold import Labels
from lexidb.jobs.importing.plans import Plan, plan_append, plan_judgements
from lexidb.jobs.importing.recall import file_name, printable, read_as_before
from lexidb.jobs.importing.report import ImportReport, Outcome
from lexidb.lexicon.names import unused_name
from lexidb.lexicon.records import Gold, WordList
from lexidb.readers import DEFAULTS, ReadOptions
from lexidb.readers.cells import clean
from lexidb.readers.source import Source

__all__ = ["ImportReport", "ReadOptions", "collector_paused", "import_file"]

SAMPLE = "sample"
FIRST_JUDGEMENTS = "original"


def import_file(
    db: Database,
    path: str | Path,
    *,
    name: str | None = None,
    append: bool = False,
    judgements: str | None = None,
    labels: Labels | None = None,
    dry_run: bool = False,
    options: ReadOptions = DEFAULTS,
    licence: str | None = None,
) -> ImportReport:
    """Import a file, whole or not at all. Nothing that is stored is ever overwritten.

    With no `name` the dataset is named after the file, and numbered (`list-2`) if another has that
    name. `append` adds the file's words to the dataset `name`; `judgements` stores its labels as
    the version of that name. `dry_run` makes the same report and stores nothing. `licence` is for
    a file that states none.
    """
    if append and judgements is not None:
        raise LexidbError("Give --append to add words or --judgements to relabel them, not both.")
    if labels and not append:
        raise LexidbError("--labels has a meaning only with --append.")
    name = name if name is None else _checked(name, "A dataset")
    source = Source(Path(path), options)
    creates = not append and judgements is None
    if creates and options == DEFAULTS and (known := _known_file(db, source, name)):
        return replace(known, dry_run=dry_run)
    with collector_paused():
        records = read_as_before(db, source.path, options)
        records.licence = records.licence or licence
        if not creates and not db.exists():
            raise LexidbError(f"Nothing is stored in {db.name} yet. Import the dataset first.")
        with db.read() if dry_run else db.write(f"{source.name} is imported.") as connection:
            job = _Import(connection, source.path, records, _fingerprint(records), dry_run)
            if judgements is not None:
                return job.judge(name, _checked(judgements, "A version of judgements"))
            return job.append(name, labels) if append else job.create(name)


@dataclass
class _Import:
    connection: Connection
    path: Path
    records: WordList
    fingerprint: str
    dry_run: bool

    def create(self, name: str | None) -> ImportReport:
        origins = sources.origins(self.connection)
        for row in origins:
            if row.fingerprint == self.fingerprint and name in (None, row.name):
                return replace(_unchanged(self.connection, row, self.path), dry_run=self.dry_run)
        taken = {row.name for row in origins}
        if name in taken:
            raise LexidbError(
                f"The dataset {name!r} holds another word list, and is never overwritten. Give "
                "another --name, or --append to add words. `lexidb update` merges an edited file."
            )
        if name is not None and _names_a_run(name):
            raise LexidbError(f"A dataset cannot be named {name!r}, which would mean a run.")
        wanted = name or self._default_name()
        name = unused_name(wanted, taken)
        plan = Plan(self.records, self.records.gold if self.records.gold.judged else None)
        if name != wanted:
            plan.remarks.append(
                f"The dataset {wanted!r} holds other words or labels and stays as it is, "
                f"so this one is named {name!r}. `lexidb update` merges an edited file instead."
            )
        dataset_id = 0 if self.dry_run else store.add_dataset(self.connection, name, self.records)
        nothing = WordList(self.records.format, self.records.notation, [], [], [])
        empty = StoredList(
            Revision(dataset_id, name, 0, "", nothing.notation, None), nothing, [], {}, {}
        )
        return self._carry_out(plan, empty, "created", FIRST_JUDGEMENTS)

    def append(self, name: str | None, labels: Labels | None) -> ImportReport:
        stored = self._target(name)
        plan = plan_append(self.records, stored.records, labels)
        versions = gold_versions(self.connection, stored.id)
        version = unused_name(
            f"with-{self._default_name()}" if versions else FIRST_JUDGEMENTS, versions
        )
        outcome: Outcome = "appended" if plan.records.words or plan.gold else "unchanged"
        return self._carry_out(plan, stored, outcome, version)

    def judge(self, name: str | None, version: str) -> ImportReport:
        stored = self._target(name)
        plan = plan_judgements(self.records, stored.records, file_name(self.path))
        gold_id = gold_versions(self.connection, stored.id).get(version)
        if gold_id is None:
            return self._carry_out(plan, stored, "judged", version)
        earlier = load_dataset(self.connection, stored.name, version).records.gold
        if _content(earlier) != _content(plan.gold):
            raise LexidbError(
                f"{stored.name} has other judgements named {version!r}, which are never "
                "overwritten. Give this version a new name."
            )
        if stored.revision.gold is None or gold_id != stored.revision.gold.id:
            plan.remarks.append(f"The judgements {version!r} are the current ones again.")
            if not self.dry_run:
                self._store(plan, stored, gold_id)
        return self._carry_out(replace(plan, gold=None), stored, "unchanged", version)

    def _target(self, name: str | None) -> StoredList:
        """The dataset to add to. Unnamed, it is the one named like the file, or the only one."""
        names = [row.name for row in sources.origins(self.connection)]
        if name is None:
            name = names[0] if len(names) == 1 else self._default_name()
            if name not in names:
                raise LexidbError(f"Say which dataset with --name.{suggestion('', names)}")
        return load_dataset(self.connection, find_dataset(self.connection, name).name)

    def _default_name(self) -> str:
        if self.records.format in ("dyen", "kessler"):
            return self.records.format
        path = self.path.absolute()
        if self.records.format == "cldf":
            folder = path.resolve() if path.is_dir() else path.resolve().parent
            name = (folder.parent if folder.name == "cldf" else folder).name
        else:
            name = path.stem
        name = clean(printable(name)) or "list"
        return f"list-{name}" if _names_a_run(name) else name

    def _carry_out(
        self, plan: Plan, stored: StoredList, outcome: Outcome, version: str
    ) -> ImportReport:
        new, old, gold = plan.records, stored.records, plan.gold or Gold()
        new.notes.sort(key=lambda note: (note.line is None, note.line or 0))
        if outcome != "unchanged" and not self.dry_run:
            self._store(plan, stored, version)
        return ImportReport(
            stored.name,
            file_name(self.path),
            new.format,
            outcome,
            len(old.languages) + len(new.languages),
            len(old.meanings) + len(new.meanings),
            len(old.words) + len(new.words),
            len(new.words),
            len(gold.judged),
            len(gold.sets),
            version if plan.gold else None,
            self.dry_run,
            plan.remarks,
            new.assumptions,
            new.notes,
            [language.name for language in new.languages],
        )

    def _store(self, plan: Plan, stored: StoredList, version: str | int) -> None:
        connection, new, head = self.connection, plan.records, stored.revision
        revision, name = NewRevision(connection, head), file_name(self.path)
        number = revision.number
        source_id = sources.add_source(
            connection, stored.id, number, name, new, fingerprint=self.fingerprint
        )
        languages, meanings = store.add_names(connection, stored.id, new, number)
        languages, meanings = stored.language_ids | languages, stored.meaning_ids | meanings
        added = store.add_words(connection, source_id, new.words, languages, meanings, number)
        revision.record(self.fingerprint, added[:1], version)
        if plan.gold and number == 1:
            revision.gold_id = store.add_version(connection, stored.id, str(version), number)
            store.add_gold(connection, revision.gold_id, plan.gold, added, meanings)
        elif plan.gold:
            old = load_state(connection, head._replace(number=number))
            judged = old.with_gold(plan.gold, stored.word_ids + added, meanings)
            revision.store(old, judged, version=version)
        what = "Append" if added else "Import the labels of"
        revision.finish(f"{'Import' if number == 1 else what} {name}", None)


def stored_origins(db: Database) -> list[Row]:
    if not db.exists():
        return []
    with db.read() as connection:
        return list(sources.origins(connection))


def _known_file(db: Database, source: Source, name: str | None) -> ImportReport | None:
    """The dataset that was made from these very bytes, with whatever options they needed."""
    for row in stored_origins(db) if source.path.is_file() else ():
        if row.sha256 == source.sha256 and name in (None, row.name):
            with db.read() as connection:
                return _unchanged(connection, row, source.path)
    return None


def _unchanged(connection: Connection, origin: Row, path: Path) -> ImportReport:
    counts = sources.count_lexicon(connection, origin.dataset_id)
    report = ImportReport(origin.name, file_name(path), origin.format, "unchanged", *counts)
    if origin.revisions > 1:
        report.remarks.append("The dataset has been added to or edited since: see `lexidb log`.")
    return report


def _fingerprint(records: WordList) -> str:
    """A hash of what a file says, whatever its encoding, separators and line numbers."""
    words = [
        (w.language, w.meaning, w.source_id, w.form, w.loan, w.extra,
         w.spelling and w.spelling.segments, w.phonetic and w.phonetic.segments)
        for w in records.words
    ]  # fmt: skip
    described = [repr(x) for x in (*records.languages, *records.meanings)]
    content = [records.notation, described, words, _content(records.gold)]
    return hashlib.sha256(json.dumps(content, check_circular=False).encode()).hexdigest()


def _content(gold: Gold | None) -> list[Any]:
    """Judgements in a form that does not depend on the order of their sets."""
    gold = gold or Gold()
    sets = [
        (s.meaning or "", s.label, s.makes_pairs,
         sorted((m.word, m.doubtful, m.morpheme or 0, m.segment_slice or "") for m in s.members))
        for s in gold.sets
    ]  # fmt: skip
    links = [(sets[x.set_a][:2], sets[x.set_b][:2], x.doubtful) for x in gold.links]
    return [sorted(gold.judged), sorted(sets), sorted(links)]


@contextmanager
def collector_paused() -> Iterator[None]:
    """Word lists are many objects and no cycles, so looking for cycles only slows a job."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _checked(name: str, what: str) -> str:
    if not clean(name):
        raise LexidbError(f"{what} needs a name that is not empty.")
    return clean(printable(name))


def _names_a_run(name: str) -> bool:
    return name.isdecimal() or name == "latest"
