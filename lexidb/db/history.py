"""What has happened to a dataset: the files that it came from, and how its runs have fared."""

from typing import Any

from sqlalchemy import Connection, Row, select

from lexidb.db import tables as t
from lexidb.db.runs import FINISHED


def imported_files(connection: Connection) -> dict[str, str]:
    """For the hash of each imported file, the name of its dataset."""
    query = select(t.source.c.sha256, t.dataset.c.name).join(t.dataset).order_by(t.source.c.id)
    return {row.sha256: row.name for row in connection.execute(query)}


def gold_name(connection: Connection, gold_id: int | None) -> str | None:
    return connection.scalar(select(t.gold.c.name).filter_by(id=gold_id))


def finished_runs(connection: Connection, dataset_id: int) -> list[Row[Any]]:
    """Runs of every kind, oldest first, each with the name of its judgements."""
    query = select(t.run, t.gold.c.name.label("judgements"))
    query = query.outerjoin(t.gold, t.gold.c.id == t.run.c.gold_id).order_by(t.run.c.id)
    return list(connection.execute(query.where(FINISHED, t.run.c.dataset_id == dataset_id)))
