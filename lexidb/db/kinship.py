"""Reading back which languages a run found related."""

from typing import NamedTuple

from sqlalchemy import Connection, Row, select

from lexidb.db import tables as t
from lexidb.db.load_lexicon import load_names
from lexidb.db.revisions import as_run_saw


class Relatives(NamedTuple):
    language_a: str
    language_b: str
    shared: float | None
    """The share of their common meanings, if any, in which they have cognates."""
    p_value: float


def tested_pairs(connection: Connection, run: Row) -> list[Relatives]:
    """Each pair of languages once. Runs that were stored in format 0001 tested none."""
    pair, (languages, _) = t.distance.c, load_names(connection, as_run_saw(connection, run))
    query = select(*pair["language_a", "language_b", "meanings", "cognate", "p_value"])
    query = query.where(pair.run_id == run.id, pair.p_value.is_not(None))
    rows = connection.execute(query.order_by(pair.language_a, pair.language_b)).all()
    return [
        Relatives(languages[a].name, languages[b].name, cognate / n if n else None, p)
        for a, b, n, cognate, p in rows
    ]
