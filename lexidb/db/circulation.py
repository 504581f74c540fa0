"""The records by which files come back: of exports, of merged files and of deleted runs."""

import json
import zlib
from typing import Any

from sqlalchemy import Connection, select

from lexidb.db import tables as t
from lexidb.db.engine import reserve
from lexidb.lexicon.lines import MergedFile

_LEVEL = 3
"""Twice as quick as zlib's usual level, and a tenth larger."""


def add_export(connection: Connection, dataset_id: int, origin: str, cells: Any) -> int:
    """Gives the record's ID. An export that equals an earlier one shares its record."""
    row: dict[str, Any] = {"dataset_id": dataset_id, "origin": origin}
    text = _text(cells)
    for key, known in connection.execute(select(*t.export.c["id", "cells"]).filter_by(**row)):
        if zlib.decompress(known) == text:
            return int(key)
    key = reserve(connection, "export")
    connection.execute(t.export.insert().values(id=key, cells=zlib.compress(text, _LEVEL), **row))
    return key


def exports_of(
    connection: Connection, dataset_id: int, origin: str | None = None
) -> dict[int, tuple[str, Any]]:
    """Each record's origin and cells by its ID, the oldest first."""
    query = select(t.export).filter_by(dataset_id=dataset_id).order_by(t.export.c.id)
    rows = connection.execute(query if origin is None else query.filter_by(origin=origin))
    return {row.id: (row.origin, _unpacked(row.cells)) for row in rows}


def add_merged_file(
    connection: Connection, dataset_id: int, origin: str, run: int, file: MergedFile
) -> None:
    row = {name: getattr(file, name) for name in ("id", "line", "parent", "place", "author")}
    row |= {"dataset_id": dataset_id, "origin": origin, "run": run, "held": _packed(file.held)}
    connection.execute(t.merged_file.insert().values(row))


def merged_files(connection: Connection, dataset_id: int, **only: str | int) -> list[MergedFile]:
    """Those of one `origin`, `run` or `id`, the oldest first."""
    file, source = t.merged_file.c, t.source.c
    query = select(t.merged_file, source.file_name, source.since)
    query = query.join(t.source, source.id == file.id).where(file.dataset_id == dataset_id)
    query = query.where(*(file[name] == value for name, value in only.items()))
    return [
        MergedFile(
            x.id, x.line, x.parent, x.file_name, x.place, x.author, x.since, _unpacked(x.held)
        )
        for x in connection.execute(query.order_by(file.id))
    ]


def forget_place(connection: Connection, place: str) -> None:
    """A new export has replaced the file that was there, and starts a new line of work."""
    connection.execute(t.merged_file.update().filter_by(place=place).values(place=""))


def add_deleted_run(connection: Connection, dataset_id: int, run_id: int, sets: Any) -> None:
    row = {"id": run_id, "dataset_id": dataset_id, "sets": _packed(sets)}
    connection.execute(t.deleted_run.insert().values(row))


def deleted_runs(connection: Connection, dataset_id: int, **only: int) -> dict[int, Any]:
    query = select(t.deleted_run).filter_by(dataset_id=dataset_id, **only)
    return {row.id: _unpacked(row.sets) for row in connection.execute(query.order_by("id"))}


def _text(data: Any) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _packed(data: Any) -> bytes:
    return zlib.compress(_text(data), _LEVEL)


def _unpacked(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))
