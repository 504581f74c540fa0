"""The files that a dataset came from, and how each was read."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, func, select

from lexidb.db import tables as t
from lexidb.db.bulk import insert_rows
from lexidb.db.engine import now, reserve
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Note


def origins(connection: Connection) -> Sequence[Row]:
    """Each dataset's name, first file and number of revisions; the newest dataset first."""
    files = (
        select(func.min(t.source.c.id).label("first")).group_by(t.source.c.dataset_id).subquery()
    )
    revisions = select(func.count()).where(t.revision.c.dataset_id == t.dataset.c.id)
    query = (
        select(t.dataset.c.name, t.source, revisions.scalar_subquery().label("revisions"))
        .select_from(t.source.join(t.dataset).join(files, files.c.first == t.source.c.id))
        .order_by(t.dataset.c.id.desc())
    )
    return connection.execute(query).all()


def last_of_name(connection: Connection, file_name: str) -> Row | None:
    """The last file of this name that was read, with the name of its dataset."""
    query = select(t.dataset.c.name, t.source).join(t.dataset)
    query = query.where(t.source.c.file_name == file_name).order_by(t.source.c.id.desc())
    return connection.execute(query).first()


def raw_cells(connection: Connection, dataset_id: int) -> set[str]:
    cells = select(t.word.c.raw).join(t.source).where(t.source.c.dataset_id == dataset_id)
    return set(connection.scalars(cells))


def as_read(connection: Connection, dataset_id: int, lexicon: Lexicon) -> ReadFile:
    """A stored list, with what was assumed and noted in reading its files."""
    sources = sources_of(connection, dataset_id)
    assumptions = list(dict.fromkeys(x for row in sources for x in row.assumptions))
    notes, reading = notes_of(connection, dataset_id), sources[0].reading or {}
    return ReadFile(lexicon, sources[0].format, assumptions, notes, reading=reading)


def notes_of(connection: Connection, dataset_id: int) -> list[Note]:
    query = select(*t.source_note.c["line", "kind", "message", "raw"]).join(t.source)
    query = query.where(t.source.c.dataset_id == dataset_id).order_by(*t.source_note.primary_key)
    return [Note(*row) for row in connection.execute(query)]


def count_lexicon(connection: Connection, dataset_id: int) -> tuple[int, int, int]:
    """A dataset's languages, meanings and words."""
    word = t.word.c
    query = (
        select(
            func.count(word.language_id.distinct()),
            func.count(word.meaning_id.distinct()),
            func.count(),
        )
        .select_from(t.word)
        .join(t.source)
    )
    languages, meanings, words = connection.execute(
        query.where(t.source.c.dataset_id == dataset_id)
    ).one()
    return languages, meanings, words


def sources_of(connection: Connection, dataset_id: int) -> Sequence[Row]:
    """Oldest first."""
    query = select(t.source).filter_by(dataset_id=dataset_id).order_by(t.source.c.id)
    return connection.execute(query).all()


def files_with_words(connection: Connection, dataset_id: int) -> set[int]:
    """The sources that brought words, even if those are gone."""
    ours = select(t.source.c.id).filter_by(dataset_id=dataset_id)
    has_words = select(t.word.c.id).where(t.word.c.source_id == t.source.c.id).exists()
    had_words = t.source.c.id.in_(select(t.PAST[t.word].c.source_id))
    return set(connection.scalars(ours.where(has_words | had_words)))


def set_changed_rows(connection: Connection, source_id: int, rows: dict[int, Any]) -> None:
    connection.execute(t.source.update().filter_by(id=source_id).values(changed_rows=rows))


def imported_files(connection: Connection) -> dict[str, str]:
    """For the hash of each imported file, the name of its dataset."""
    query = select(t.source.c.sha256, t.dataset.c.name).join(t.dataset).order_by(t.source.c.id)
    return {row.sha256: row.name for row in connection.execute(query)}


def add_source(
    connection: Connection,
    dataset_id: int,
    revision: int,
    file_name: str,
    file: ReadFile,
    **details: Any,
) -> int:
    """Record a file, with what was assumed and noted while reading it."""
    source_id = reserve(connection, "source")
    row = {
        "id": source_id,
        "dataset_id": dataset_id,
        "file_name": file_name,
        "format": file.format,
        "sha256": file.sha256,
        "fingerprint": "",
        "assumptions": file.assumptions,
        "imported_at": now(),
        "reading": file.reading,
        "since": revision,
        "licence": file.lexicon.licence,
    }
    connection.execute(t.source.insert().values(row | details))
    notes = ((source_id, i, n.line, n.kind, n.message, n.raw) for i, n in enumerate(file.notes))
    insert_rows(connection, t.source_note, notes)
    return source_id
