"""How the runs of a dataset have fared."""

from sqlalchemy import Connection, Row, select

from lexidb.db import tables as t
from lexidb.db.runs import FINISHED


def finished_runs(connection: Connection, dataset_id: int) -> list[Row]:
    """Runs of every kind, oldest first, each with the name of its judgements."""
    query = select(t.run, t.gold.c.name.label("judgements"))
    query = query.outerjoin(t.gold, t.gold.c.id == t.run.c.gold_id).order_by(t.run.c.id)
    return list(connection.execute(query.where(FINISHED, t.run.c.dataset_id == dataset_id)))
