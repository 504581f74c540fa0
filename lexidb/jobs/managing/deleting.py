"""Deleting a run, a dataset or a model. Each goes whole or not at all, and frees its space."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lexidb.db import deleting
from lexidb.db.engine import Connection, Database
from lexidb.db.liveness import mark_dead_runs
from lexidb.db.models import find_model, model_versions
from lexidb.db.revisions import find_dataset
from lexidb.db.runs import find_run
from lexidb.errors import BadArgument, Conflict, Unsuitable, option
from lexidb.jobs.editing.exports.records import keep_run
from lexidb.lexicon.names import listed


def delete_run(db: Database, run: int | str) -> int:
    """`latest` is the newest run, finished or not. Gives the run's number."""
    with _transaction(db) as connection:
        found = find_run(connection, run, latest=None)
        keep_run(connection, found)
        _delete_runs(connection, [found.id])
    return int(found.id)


def delete_dataset(db: Database, name: str, *, with_runs: bool = False) -> list[int]:
    """Delete the words, their judgements and their history. Gives the runs that went with them."""
    with _transaction(db) as connection:
        dataset = find_dataset(connection, name)
        runs = deleting.runs_of_dataset(connection, dataset.id)
        if runs and not with_runs:
            raise Unsuitable(
                f"{name} has runs ({listed(list(map(str, runs)))}), so nothing was deleted. "
                f"{option('with_runs')} deletes them too, with the words, your judgements and "
                "their history. That cannot be undone, so first make a copy of the database."
            )
        _delete_runs(connection, runs)
        deleting.delete_dataset(connection, dataset.id)
    return runs


def delete_model(db: Database, name: str, version: int | None = None) -> int:
    """Delete one version, which no run may refer to. Gives the version."""
    with _transaction(db) as connection:
        model = find_model(connection, name, version)
        versions = sorted(model_versions(connection, name).values())
        if version is None and len(versions) > 1:
            raise BadArgument(
                f"{name} has several versions. Name one, such as {name}@{versions[0]}."
            )
        if runs := deleting.runs_of_model(connection, model.id):
            numbers = listed(list(map(str, runs)))
            raise Unsuitable(
                f"{name}@{model.version} belongs to runs ({numbers}), and stays as long as they do."
            )
        deleting.delete_model(connection, model.id)
    return int(model.version)


@contextmanager
def _transaction(db: Database) -> Iterator[Connection]:
    """Where there is no database, the lookup fails and none is made."""
    mark_dead_runs(db)
    with db.write() if db.exists() else db.read() as connection:
        yield connection
    db.give_back_space()


def _delete_runs(connection: Connection, runs: Sequence[int]) -> None:
    for run_id in runs:
        if find_run(connection, run_id).status == "running":
            raise Conflict(f"Run {run_id} is still running. Stop it first.")
        deleting.delete_run(connection, run_id)
