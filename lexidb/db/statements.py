"""The user's sound laws, her names for patterns, and whose proto-forms she has accepted."""

from sqlalchemy import Connection, select

from lexidb.db import tables as t
from lexidb.db.revisions import Revision, as_of

ACCEPTED = "reconstruction"
"""The format of the source of those words that were accepted for a whole family's ancestor."""


def load_statements(connection: Connection, revision: Revision) -> dict[str, str]:
    rows = as_of(t.statement, revision.number, lambda x: x.c.dataset_id == revision.dataset_id)
    return dict(sorted(connection.execute(select(rows.c.name, rows.c.content)).all()))


def accepted_ancestors(connection: Connection, revision: Revision) -> list[int]:
    """The IDs of those languages."""
    sources = select(t.source.c.id).filter_by(dataset_id=revision.dataset_id, format=ACCEPTED)
    words = as_of(t.word, revision.number, lambda x: x.c.source_id.in_(sources))
    return sorted(connection.scalars(select(words.c.language_id).distinct()))
