"""Importing a word list: as a new dataset, into one, or as a version of one's judgements."""

import hashlib
import json
from dataclasses import dataclass, replace
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from typing import Any

from lexidb.db import sources
from lexidb.db import store_lexicon as store
from lexidb.db.engine import Connection, Database, Row
from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.load_state import load_state
from lexidb.db.revisions import Revision, find_dataset, find_revision, gold_versions, revision_of
from lexidb.db.store_revision import NewRevision
from lexidb.errors import AlreadyExists, BadArgument, NotFound, command, option, suggestion
from lexidb.jobs.importing.append_gold import Labels
from lexidb.jobs.importing.plans import Plan, judgements_of, plan_append, plan_judgements
from lexidb.jobs.importing.recall import file_name, printable, read_as_before
from lexidb.jobs.importing.report import ImportReport, Outcome
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import unused_name
from lexidb.readers import DEFAULTS, ReadOptions
from lexidb.readers.cells import clean
from lexidb.readers.source import Source
from lexidb.system.memory import collector_paused
from lexidb.system.resources import SEEDS

__all__ = ["ImportReport", "ReadOptions", "import_file"]

SAMPLE = "sample"
FIRST_JUDGEMENTS = "original"
_WORDS_AT_ONCE = 1000


@collector_paused()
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
        raise BadArgument(
            f"Give {option('append')} to add words or {option('judgements')} to relabel them, "
            "not both."
        )
    if labels and not append:
        raise BadArgument(f"{option('labels')} has a meaning only with {option('append')}.")
    name = name if name is None else _checked(name, "A dataset")
    source = Source(Path(path), options)
    creates = not append and judgements is None
    if creates and options == DEFAULTS and (known := _known_file(db, source, name)):
        return replace(known, dry_run=dry_run)
    records = read_as_before(db, source.path, options)
    lexicon = replace(records.lexicon, licence=records.lexicon.licence or licence)
    records = replace(records, lexicon=lexicon)
    if not creates and not db.exists():
        raise NotFound(f"Nothing is stored in {db.name} yet. Import the dataset first.")
    with db.read() if dry_run else db.write(f"{source.name} is imported.") as connection:
        job = _Import(connection, source.path, records, _fingerprint(lexicon), dry_run)
        if judgements is not None:
            return job.judge(name, _checked(judgements, "A version of judgements"))
        return job.append(name, labels) if append else job.create(name)


def import_sample(db: Database, judged: bool = True) -> ImportReport:
    if judged:
        return import_file(db, SEEDS / "sample.tsv", name=SAMPLE)
    with TemporaryDirectory() as folder:  # Under its own name, it is not read as the other was.
        path = copyfile(SEEDS / "sample.tsv", Path(folder, "practice.tsv"))
        return import_file(db, path, options=ReadOptions(ignore=["COGID"]))


@dataclass
class _Import:
    connection: Connection
    path: Path
    records: ReadFile
    fingerprint: str
    dry_run: bool

    def create(self, name: str | None) -> ImportReport:
        origins = sources.origins(self.connection)
        for row in origins:
            if row.fingerprint == self.fingerprint and name in (None, row.name):
                return replace(_unchanged(self.connection, row, self.path), dry_run=self.dry_run)
        taken = {row.name for row in origins}
        if name in taken:
            raise AlreadyExists(
                f"The dataset {name!r} holds another word list, and is never overwritten. Give "
                f"another {option('name')}, or {option('append')} to add words. "
                f"{command('update')} merges an edited file."
            )
        if name is not None and _names_a_run(name):
            raise BadArgument(f"A dataset cannot be named {name!r}, which would mean a run.")
        wanted = name or self._default_name()
        name, lexicon = unused_name(wanted, taken), self.records.lexicon
        plan = Plan(self.records, lexicon, bool(lexicon.words.judged.any()))
        if name != wanted:
            plan.remarks.append(
                f"The dataset {wanted!r} holds other words or labels and stays as it is, "
                f"so this one is named {name!r}. `lexidb update` merges an edited file instead."
            )
        dataset_id = 0 if self.dry_run else store.add_dataset(self.connection, name, lexicon)
        head = Revision(dataset_id, name, 0, "", lexicon.notation, None)
        return self._carry_out(plan, head, Lexicon.empty(), "created", FIRST_JUDGEMENTS)

    def append(self, name: str | None, labels: Labels | None) -> ImportReport:
        head, stored = self._target(name)
        plan = plan_append(self.records, stored, labels)
        versions = gold_versions(self.connection, head.dataset_id)
        version = unused_name(
            f"with-{self._default_name()}" if versions else FIRST_JUDGEMENTS, versions
        )
        is_news = len(plan.whole) > len(stored) or plan.judges
        return self._carry_out(plan, head, stored, "appended" if is_news else "unchanged", version)

    def judge(self, name: str | None, version: str) -> ImportReport:
        head, stored = self._target(name)
        plan = plan_judgements(self.records, stored, file_name(self.path))
        gold_id = gold_versions(self.connection, head.dataset_id).get(version)
        if gold_id is None:
            return self._carry_out(plan, head, stored, "judged", version)
        earlier = load_lexicon(
            self.connection, find_revision(self.connection, stored.name, version)
        )
        if judgements_of(earlier) != judgements_of(plan.whole):
            raise AlreadyExists(
                f"{stored.name} has other judgements named {version!r}, which are never "
                "overwritten. Give this version a new name."
            )
        if head.gold is None or gold_id != head.gold.id:
            plan.remarks.append(f"The judgements {version!r} are the current ones again.")
            if not self.dry_run:
                self._store(plan, head, stored, gold_id)
        return self._carry_out(replace(plan, judges=False), head, stored, "unchanged", version)

    def _target(self, name: str | None) -> tuple[Revision, Lexicon]:
        """The dataset to add to. Unnamed, it is the one named like the file, or the only one."""
        names = [row.name for row in sources.origins(self.connection)]
        if name is None:
            name = names[0] if len(names) == 1 else self._default_name()
            if name not in names:
                raise BadArgument(
                    f"Say which dataset with {option('name')}.{suggestion('', names)}"
                )
        head = revision_of(self.connection, find_dataset(self.connection, name).id)
        return head, load_lexicon(self.connection, head)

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
        self, plan: Plan, head: Revision, stored: Lexicon, outcome: Outcome, version: str
    ) -> ImportReport:
        file, whole = plan.file, plan.whole
        file.notes.sort(key=lambda note: (note.line is None, note.line or 0))
        if outcome != "unchanged" and not self.dry_run:
            self._store(plan, head, stored, version)
        return ImportReport(
            head.dataset,
            file_name(self.path),
            file.format,
            outcome,
            len(whole.languages),
            len(whole.meanings),
            len(whole),
            len(whole) - len(stored),
            int(whole.words.judged.sum()) * plan.judges,
            len(whole.sets) * plan.judges,
            version if plan.judges else None,
            self.dry_run,
            plan.remarks,
            file.assumptions,
            file.notes,
            whole.languages.name[len(stored.languages) :].tolist(),
        )

    def _store(self, plan: Plan, head: Revision, stored: Lexicon, version: str | int) -> None:
        connection, key = self.connection, head.dataset_id
        revision, name = NewRevision(connection, head), file_name(self.path)
        number = revision.number
        source_id = sources.add_source(
            connection, key, number, name, plan.file, fingerprint=self.fingerprint
        )
        whole = store.add_new_rows(connection, key, source_id, number, plan.whole, stored)
        added = whole.words.id[len(stored) :][:1].tolist()
        revision.record(self.fingerprint, added, version)
        if plan.judges and number == 1:
            revision.gold_id = store.add_version(connection, key, str(version), number)
            store.add_gold(connection, revision.gold_id, whole)
        elif plan.judges:
            old = load_state(connection, head._replace(number=number))
            revision.store(old, old.judged_as(whole), version=version)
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


def _fingerprint(lexicon: Lexicon) -> str:
    """A hash of what a file says, whatever its encoding, separators and line numbers."""
    names = *lexicon.languages.records().values(), *lexicon.meanings.records().values()
    # It is that of one JSON list: the notation, the names, the words and the judgements.
    digest = hashlib.sha256(_json([lexicon.notation, list(map(repr, names))])[:-1] + b", [")
    for start in range(0, len(lexicon), _WORDS_AT_ONCE):
        own = lexicon.words[rows := slice(start, start + _WORDS_AT_ONCE)]
        cells = lexicon.language_names[rows], lexicon.meaning_names[rows], own.source_id, own.form
        sounds = ([x and x.segments for x in column] for column in (own.spelling, own.phonetic))
        words = zip(*(x.tolist() for x in (*cells, own.loan, own.extra)), *sounds, strict=True)
        digest.update(b", " * bool(start) + _json(list(words))[1:-1])
    digest.update(b"], " + _json(judgements_of(lexicon)) + b"]")
    return digest.hexdigest()


def _json(content: list[Any]) -> bytes:
    return json.dumps(content, check_circular=False).encode()


def _checked(name: str, what: str) -> str:
    if not clean(name):
        raise BadArgument(f"{what} needs a name that is not empty.")
    return clean(printable(name))


def _names_a_run(name: str) -> bool:
    return name.isdecimal() or name == "latest"
