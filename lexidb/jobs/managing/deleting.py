"""Deleting a run, a dataset or a model. Each goes whole or not at all."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from sqlalchemy import Connection, select

from lexidb.db import tables as t
from lexidb.db.engine import Database
from lexidb.db.liveness import mark_dead_runs
from lexidb.db.load_lexicon import find_dataset
from lexidb.db.models import find_model
from lexidb.db.runs import find_run
from lexidb.errors import LexidbError
from lexidb.lexicon.names import listed


def delete_run(db: Database, run: int | str) -> int:
    """`latest` is the newest run, finished or not. Gives the run's number."""
    with _transaction(db) as connection:
        run_id = int(find_run(connection, run, latest=None).id)
        _delete_runs(connection, [run_id])
    return run_id


def delete_dataset(db: Database, name: str, *, with_runs: bool = False) -> list[int]:
    """Delete the words and all their judgements. Gives the runs that went with them."""
    with _transaction(db) as connection:
        dataset = find_dataset(connection, name)
        runs = sorted(connection.scalars(select(t.run.c.id).filter_by(dataset_id=dataset.id)))
        if runs and not with_runs:
            raise LexidbError(
                f"{name} has runs ({listed(list(map(str, runs)))}). --with-runs deletes them too."
            )
        _delete_runs(connection, runs)
        connection.execute(t.dataset.delete().filter_by(id=dataset.id))
    return runs


def delete_model(db: Database, name: str, version: int | None = None) -> int:
    """Delete one version, which no run may refer to. Gives the version."""
    with _transaction(db) as connection:
        model = find_model(connection, name, version)
        versions = sorted(connection.scalars(select(t.model.c.version).filter_by(name=name)))
        if version is None and len(versions) > 1:
            raise LexidbError(
                f"{name} has several versions. Name one, such as {name}@{versions[0]}."
            )
        runs = {
            *connection.scalars(select(t.setting.c.run_id).filter_by(model_id=model.id)),
            *connection.scalars(select(t.run.c.id).filter_by(learned_model_id=model.id)),
        }
        if runs:
            numbers = listed(list(map(str, sorted(runs))))
            raise LexidbError(
                f"{name}@{model.version} belongs to runs ({numbers}). Delete them first."
            )
        connection.execute(t.model.delete().filter_by(id=model.id))
    return int(model.version)


def _transaction(db: Database) -> AbstractContextManager[Connection]:
    """Where there is no database, the lookup fails and none is made."""
    mark_dead_runs(db)
    return db.write() if db.exists() else db.read()


def _delete_runs(connection: Connection, runs: Sequence[int]) -> None:
    for run_id in runs:
        if find_run(connection, run_id).status == "running":
            raise LexidbError(f"Run {run_id} is still running. Stop it first.")
        for table in (t.pair_score, t.aligned_sound, t.distance):
            connection.execute(table.delete().filter_by(run_id=run_id))
        connection.execute(t.run.delete().filter_by(id=run_id))
