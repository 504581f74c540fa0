"""Storing and finding models. A version is never changed, and its number is never used again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, select

from lexidb.db import tables as t
from lexidb.db.bulk import insert_rows
from lexidb.db.engine import now, reserve
from lexidb.db.revisions import Revision
from lexidb.errors import NotFound, command, suggestion
from lexidb.lexicon.trained import Cell, Model


@dataclass(frozen=True)
class StoredModel:
    id: int
    name: str
    version: int
    model: Model


def store_model(
    connection: Connection, name: str, model: Model, lists: Sequence[Revision]
) -> StoredModel:
    """Store a model, made from `lists`, as the next version of `name`."""
    model_id, version = reserve(connection, "model"), reserve(connection, f"version of {name}")
    connection.execute(
        t.model.insert().values(
            id=model_id,
            name=name,
            version=version,
            kind=model.kind,
            content_hash=model.content_hash(),
            trained_on=model.trained_on,
            sources={revision.dataset: _source(connection, revision) for revision in lists},
            parameters=model.parameters,
            created_at=now(),
        )
    )
    insert_rows(connection, t.model_cell, ((model_id, i, *c) for i, c in enumerate(model.cells)))
    return StoredModel(model_id, name, version, model)


def model_names(connection: Connection) -> set[str]:
    return set(connection.scalars(select(t.model.c.name)))


def model_versions(connection: Connection, name: str | None = None) -> dict[int, int]:
    """By ID, of one model or of all."""
    query = select(t.model.c.id, t.model.c.version)
    rows = connection.execute(query if name is None else query.filter_by(name=name))
    return {row.id: row.version for row in rows}


def find_model(connection: Connection, name: str, version: int | None = None) -> Row:
    """A version of a model, by default its latest."""
    query = select(t.model).where(t.model.c.name == name).order_by(t.model.c.version)
    versions = {row.version: row for row in connection.execute(query)}
    if not versions:
        hint = suggestion(name, model_names(connection))
        raise NotFound(f"There is no model named {name!r}.{hint} {command('train')} makes one.")
    if version is not None and version not in versions:
        listed = ", ".join(map(str, versions))
        raise NotFound(f"Model {name} has no version {version}. It has: {listed}.")
    return versions[max(versions) if version is None else version]


def load_model(connection: Connection, model_id: int) -> StoredModel:
    row = connection.execute(select(t.model).where(t.model.c.id == model_id)).one()
    query = select(*(t.model_cell.c[field] for field in Cell._fields))
    query = query.where(t.model_cell.c.model_id == model_id).order_by(t.model_cell.c.position)
    cells = [Cell(*cell) for cell in connection.execute(query).all()]
    model = Model(row.kind, row.parameters, cells, row.trained_on)
    return StoredModel(row.id, row.name, row.version, model)


def store_learned(connection: Connection, model: Model, revision: Revision) -> int:
    """The ID of what a run has learned from a dataset. An equal model is not stored again."""
    name = f"{revision.dataset}-learned"
    earlier = select(t.model.c.content_hash, t.model.c.id).filter_by(name=name)
    ids = {row.content_hash: row.id for row in connection.execute(earlier)}
    same = ids.get(model.content_hash()) if ids else None
    return same or store_model(connection, name, model, [revision]).id


def _source(connection: Connection, revision: Revision) -> dict[str, Any]:
    """What identifies the data, even after the dataset has grown or gone."""
    files = (
        select(t.source.c.sha256).filter_by(dataset_id=revision.dataset_id).order_by(t.source.c.id)
    )
    gold = revision.gold
    files = files.where(t.source.c.since <= revision.number)
    hashes = list(filter(None, connection.scalars(files)))
    return {"sha256": hashes, "revision": revision.number, "judgements": gold and gold.name}
