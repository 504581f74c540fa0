"""The life of a run: started, at work, and then finished, interrupted or failed."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, select

from lexidb.db import tables as t
from lexidb.db.bulk import insert_rows
from lexidb.db.engine import Database, now, reserve
from lexidb.db.liveness import HEARTBEAT_SECONDS, clock, mark_dead_runs, this_process
from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.revisions import Revision, find_dataset, gold_version, revision_of
from lexidb.errors import (
    Conflict,
    DatabaseError,
    LexidbError,
    Message,
    NotFound,
    Unsuitable,
    command,
)
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.settings import RunSettings
from lexidb.version import VERSION

PREDICTING = ("predict", "reconstruct")
WITH_LAWS = ("laws", "derive")
FINISHED = t.run.c.status == "finished"
WITH_RESULTS = FINISHED & t.run.c.kind.in_(("run", "induce"))


def finished_of_kind(*kinds: str, dataset_id: int | None = None) -> ColumnElement[bool]:
    found = FINISHED & t.run.c.kind.in_(kinds)
    return found if dataset_id is None else found & (t.run.c.dataset_id == dataset_id)


@dataclass(frozen=True)
class StoredRun:
    id: int
    kind: str
    status: str
    seen: Revision
    """The words and the judgements that it saw."""
    scorer: str
    settings: RunSettings
    of_run_id: int | None
    """The run whose sets it evaluates, or predicts from."""
    learned_model_id: int | None
    pair_count: int | None
    stored_pairs: str | None
    program_version: str
    host: str
    error: str | None
    started_at: datetime
    finished_at: datetime | None

    @classmethod
    def of(cls, connection: Connection, row: Row) -> "StoredRun":
        gold = gold_version(connection, row.gold_id, row.gold_revision)
        seen = revision_of(connection, row.dataset_id, row.revision)._replace(gold=gold)
        own: dict[str, Any] = row._asdict()
        own |= {"seen": seen, "settings": RunSettings.from_data(row.parameters)}
        return cls(*(own[field.name] for field in fields(cls)))

    def check_dataset(self, revision: Revision) -> None:
        if self.seen.dataset_id != revision.dataset_id:
            raise Unsuitable(f"Run {self.id} is of another dataset than {revision.dataset}.")


class Setting(NamedTuple):
    """What an evaluation is of. A sweep has many."""

    scorer: str
    model_id: int | None
    power: int | None
    align: str | None
    measure: str | None
    threshold: float | None
    method: str | None


def is_run(name: int | str) -> bool:
    """Rather than a dataset."""
    return str(name).isdecimal() or str(name).lower() == "latest"


def find_run(
    connection: Connection, name: int | str, latest: ColumnElement[bool] | None = WITH_RESULTS
) -> StoredRun:
    """A run by its number, or for "latest" the newest that meets the condition."""
    text = str(name).strip().lower()
    if text == "latest":
        newest = select(func.max(t.run.c.id))
        number = connection.scalar(newest if latest is None else newest.where(latest))
    else:
        number = int(text) if text.isdecimal() and len(text) < 10 else None
    row = connection.execute(select(t.run).where(t.run.c.id == number)).first()
    if row is None:
        missing = "No run fits 'latest'" if text == "latest" else f"There is no run {name}"
        raise NotFound(f"{missing}. {command('list', 'runs')} shows the runs.")
    return StoredRun.of(connection, row)


def finished_run(connection: Connection, name: int | str) -> StoredRun:
    """A finished run that has words and results of its own."""
    run = find_run(connection, name)
    if run.status != "finished":
        raise Unsuitable(
            f"Run {run.id} has not finished. If it was stopped, {command('resume', run.id)} "
            "finishes it."
        )
    if run.kind in PREDICTING + WITH_LAWS:
        held = "predictions" if run.kind in PREDICTING else "sound laws"
        raise Unsuitable(f"Run {run.id} holds {held}, and no cognate sets of its own.")
    if run.kind not in ("run", "induce"):
        raise Unsuitable(f"Run {run.id} is of the kind {run.kind}, which stores only metrics.")
    return run


def finished_runs(connection: Connection, dataset_id: int) -> list[StoredRun]:
    """Runs of every kind, oldest first."""
    query = select(t.run).where(FINISHED, t.run.c.dataset_id == dataset_id).order_by(t.run.c.id)
    return [StoredRun.of(connection, row) for row in connection.execute(query).all()]


def load_as_run_saw(connection: Connection, run: StoredRun) -> Lexicon:
    return without_own_sets(load_lexicon(connection, run.seen), run.of_run_id)


def without_own_sets(lexicon: Lexicon, run_id: int | None) -> Lexicon:
    """Sets that were accepted from a run are no test of that run."""
    if not run_id:
        return lexicon
    return lexicon.judged_only(lexicon.words.proposed_by != run_id).without_empty_sets()


def settings_of(connection: Connection, run_id: int) -> list[Setting]:
    query = select(*(t.setting.c[field] for field in Setting._fields))
    query = query.where(t.setting.c.run_id == run_id).order_by(t.setting.c.cell)
    return [Setting(*row) for row in connection.execute(query)]


class ActiveRun:
    """A run that this process works on. While its `with` block lasts, it shows signs of life."""

    def __init__(self, db: Database, run_id: int) -> None:
        self.db = db
        self.id = run_id
        self._owner = this_process()
        self._over = threading.Event()
        self._result = f"Run {run_id} had finished, and is stored."

    @classmethod
    def start(
        cls,
        db: Database,
        kind: str,
        seen: Revision,
        settings: RunSettings,
        cells: Sequence[Setting],
        of_run_id: int | None = None,
    ) -> "ActiveRun":
        with db.write() as connection:
            if find_dataset(connection, seen.dataset).id != seen.dataset_id:
                raise Conflict(f"{seen.dataset} was replaced while the run was starting.")
            run_id, gold = reserve(connection, "run"), seen.gold
            row = t.run.insert().values(
                id=run_id,
                kind=kind,
                dataset_id=seen.dataset_id,
                revision=seen.number,
                gold_id=gold and gold.id,
                gold_revision=gold and gold.revision,
                of_run_id=of_run_id,
                scorer=",".join(dict.fromkeys(setting.scorer for setting in cells)),
                parameters=settings.as_data(),
                program_version=VERSION,
                status="running",
                started_at=now(),
                heartbeat=clock(connection),
                **this_process(),
            )
            connection.execute(row)
            insert_rows(connection, t.setting, ((run_id, i, *s) for i, s in enumerate(cells)))
        return cls(db, run_id)

    @classmethod
    def take_over(cls, db: Database, name: int | str) -> tuple["ActiveRun", StoredRun]:
        """Claim a run that was interrupted or has failed."""
        mark_dead_runs(db)
        stopped = t.run.c.status.in_(("interrupted", "failed"))
        with db.write() if db.exists() else db.read() as connection:
            run = find_run(connection, name, stopped)
            if run.status in ("finished", "running"):
                state = "has finished" if run.status == "finished" else f"is running on {run.host}"
                raise Unsuitable(f"Run {run.id} {state}, so there is nothing to resume.")
            if run.program_version != VERSION:
                raise Unsuitable(
                    f"Run {run.id} was started by lexidb {run.program_version}, whose results "
                    "could differ from this release's. Start a new run."
                )
            claim = {"status": "running", "error": None, "heartbeat": clock(connection)}
            connection.execute(
                t.run.update().where(t.run.c.id == run.id).values(claim | this_process())
            )
        return cls(db, run.id), run

    def __enter__(self) -> "ActiveRun":
        threading.Thread(target=self._beat, daemon=True).start()
        return self

    def __exit__(self, _kind: Any, error: BaseException | None, _traceback: Any) -> None:
        self._over.set()
        if error is None or self.db.last_result == self._result:
            return
        outside = isinstance(error, KeyboardInterrupt | DatabaseError | OSError | MemoryError)
        if outside:
            error.add_note(Message(f"{command('resume', self.id)} finishes the run."))
        outcome = {"status": "interrupted" if outside else "failed", "error": str(error) or None}
        # If this fails too, the run is found dead when its process has gone.
        with suppress(LexidbError), self.db.write() as connection:
            self._update(connection, outcome)

    @contextmanager
    def write(self, last: bool = False) -> Iterator[Connection]:
        """A transaction, if the run is still this process's."""
        with self.db.write(self._result * last) as connection:
            if not self._update(connection, {"status": "running", "heartbeat": clock(connection)}):
                raise Conflict(f"Run {self.id} was deleted or taken over by another process.")
            yield connection

    def finish(self, connection: Connection, **values: Any) -> None:
        """Make the results visible. This is the last statement of the run's last transaction."""
        self._update(connection, {"status": "finished", "finished_at": now(), **values})

    def _update(self, connection: Connection, values: dict[str, Any]) -> bool:
        update = t.run.update().filter_by(id=self.id, **self._owner).where(~FINISHED)
        return connection.execute(update.values(values)).rowcount == 1

    def _beat(self) -> None:
        while not self._over.wait(HEARTBEAT_SECONDS):
            with suppress(LexidbError), self.db.write() as connection:
                self._update(connection, {"heartbeat": clock(connection)})
