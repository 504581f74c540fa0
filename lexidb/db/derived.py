"""What follows from a finished run and is slow to compute: its trees and its curve.

Each is stored when it is first asked for. A database that cannot be written stores nothing.
"""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection, func, select

from lexidb.db import tables as t
from lexidb.db.bulk import insert_rows
from lexidb.db.engine import Database
from lexidb.db.results import Batch
from lexidb.errors import DatabaseError
from lexidb.lexicon.arrays import NOWHERE
from lexidb.lexicon.trees import FamilyTree, Node


def load_tree(connection: Connection, run_id: int, made_from: str) -> list[FamilyTree]:
    """Its tips have the languages' IDs. It is empty if there is none yet."""
    key = select(t.tree.c.tree_id).filter_by(run_id=run_id, made_from=made_from).scalar_subquery()
    query = select(t.tree_node).filter_by(run_id=run_id, tree_id=key).order_by("node_id")
    families, root = list[FamilyTree](), 0
    for row in connection.execute(query):
        if row.parent_id is None:
            families.append(FamilyTree([], row.resamplings, row.by_likelihood))
            root = row.node_id
        parent = NOWHERE if row.parent_id is None else row.parent_id - root
        families[-1].nodes.append(Node(parent, row.length, row.language_id, row.support))
    return families


def store_tree(
    db: Database, run_id: int, made_from: str, outgroup: Sequence[str], families: list[FamilyTree]
) -> None:
    with suppress(DatabaseError), db.write() as connection:
        if _is_gone(connection, run_id) or load_tree(connection, run_id, made_from):
            return
        count = select(func.count()).where(t.tree.c.run_id == run_id)
        rows, key = Batch(run_id), connection.execute(count).scalar_one() + 1
        add_tree(rows, key, made_from, outgroup, families)
        rows.store(connection)


def add_tree(
    rows: Batch, key: int, made_from: str, outgroup: Sequence[str], families: list[FamilyTree]
) -> None:
    rows.add(t.tree, [(key, made_from, ", ".join(outgroup) or None)])
    root = 1
    for nodes, *counts in families:
        own = (
            (key, root + at, root + parent if at else None, *node, *counts)
            for at, (parent, *node) in enumerate(nodes)
        )
        rows.add(t.tree_node, own)
        root += len(nodes)


def load_curve(connection: Connection, run_id: int) -> list[tuple[float, float, float]]:
    query = select(*t.curve_point.c[2:]).filter_by(run_id=run_id).order_by("position")
    return [(recall, precision, score) for recall, precision, score in connection.execute(query)]


def store_curve(db: Database, run_id: int, points: Sequence[Sequence[float]]) -> None:
    with suppress(DatabaseError), db.write() as connection:
        if not (_is_gone(connection, run_id) or load_curve(connection, run_id)):
            rows = ((run_id, position, *point) for position, point in enumerate(points))
            insert_rows(connection, t.curve_point, rows)


def _is_gone(connection: Connection, run_id: int) -> bool:
    return connection.scalar(select(t.run.c.id).filter_by(id=run_id)) is None
