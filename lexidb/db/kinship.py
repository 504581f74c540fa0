"""Reading back which languages a run found related."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from lexidb.db import tables as t


class Relatives(NamedTuple):
    language_a: str
    language_b: str
    shared: float | None
    """The share of their common meanings, if any, in which they have cognates."""
    p_value: float


def tested_pairs(connection: Connection, run_id: int) -> list[Relatives]:
    """Each pair of languages once. Runs that were stored in format 0001 tested none."""
    a, b, pair = t.language.alias(), t.language.alias(), t.distance.c
    query = select(a.c.name, b.c.name, pair.meanings, pair.cognate, pair.p_value)
    query = query.join_from(t.distance, a, a.c.id == pair.language_a)
    query = query.join(b, b.c.id == pair.language_b)
    query = query.where(pair.run_id == run_id, pair.p_value.is_not(None))
    rows = connection.execute(query.order_by(pair.language_a, pair.language_b)).all()
    return [Relatives(x, y, cognate / n if n else None, p) for x, y, n, cognate, p in rows]
