"""What a run has learned from its words, so that resuming and explaining need not learn again."""

from io import BytesIO
from typing import Any, cast

import numpy as np
from sqlalchemy import Connection, select

from lexidb.db import tables as t
from lexidb.db.bulk import insert_rows

_BYTES_A_ROW = 1 << 24
"""Both databases limit the size of a value."""


def store_learning(connection: Connection, run_id: int, arrays: dict[str, np.ndarray]) -> None:
    np.savez(file := BytesIO(), **cast(Any, arrays))
    content = file.getbuffer()
    parts = (content[at : at + _BYTES_A_ROW] for at in range(0, len(content), _BYTES_A_ROW))
    for position, part in enumerate(parts):
        insert_rows(connection, t.learning, [(run_id, position, bytes(part))])


def forget_learning(connection: Connection, run_id: int) -> None:
    connection.execute(t.learning.delete().filter_by(run_id=run_id))


def load_learning(connection: Connection, run_id: int) -> dict[str, np.ndarray]:
    """Empty if the run has stored none."""
    query = select(t.learning.c.content).filter_by(run_id=run_id).order_by(t.learning.c.position)
    content = b"".join(connection.scalars(query))
    return dict(np.load(BytesIO(content), allow_pickle=False)) if content else {}
