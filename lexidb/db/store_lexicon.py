"""Storing word lists and their judgements. Nothing stored here is ever changed."""

from collections.abc import Mapping, Sequence
from json.encoder import encode_basestring as _quoted
from typing import Any

from sqlalchemy import Connection, Row, Table, func, select

from lexidb.db import tables as t
from lexidb.db.bulk import insert_rows
from lexidb.db.engine import now, reserve
from lexidb.lexicon.records import Gold, Language, Meaning, Note, Transcription, Word, WordList


def origins(connection: Connection) -> Sequence[Row[Any]]:
    """Each dataset's name, first file and number of files; the newest dataset first."""
    files = (
        select(func.min(t.source.c.id).label("first"), func.count().label("files"))
        .group_by(t.source.c.dataset_id)
        .subquery()
    )
    query = (
        select(t.dataset.c.name, t.source, files.c.files)
        .select_from(t.source.join(t.dataset).join(files, files.c.first == t.source.c.id))
        .order_by(t.dataset.c.id.desc())
    )
    return connection.execute(query).all()


def last_reading(connection: Connection, file_name: str) -> tuple[str, Any, set[str]] | None:
    """Of the last file of this name: its dataset, how it was read, and the dataset's raw cells."""
    query = select(t.dataset.c.name, t.source.c.dataset_id, t.source.c.reading).join(t.dataset)
    query = query.where(t.source.c.file_name == file_name).order_by(t.source.c.id.desc())
    row = connection.execute(query).first()
    if row is None or not row.reading:
        return None
    cells = select(t.word.c.raw).join(t.source).where(t.source.c.dataset_id == row.dataset_id)
    return row.name, row.reading, set(connection.scalars(cells))


def add_history(connection: Connection, dataset_id: int, records: WordList) -> None:
    """Give a loaded list what was assumed and noted in reading its files."""
    ours = t.source.c.dataset_id == dataset_id
    sources = connection.execute(select(t.source).where(ours).order_by(t.source.c.id)).all()
    records.reading = sources[0].reading or {}
    records.assumptions = list(dict.fromkeys(x for row in sources for x in row.assumptions))
    notes = select(*t.source_note.c["line", "kind", "message", "raw"]).join(t.source).where(ours)
    records.notes = [
        Note(*row) for row in connection.execute(notes.order_by(*t.source_note.primary_key))
    ]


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


def gold_versions(connection: Connection, dataset_id: int) -> dict[str, int]:
    query = select(t.gold.c.name, t.gold.c.id).where(t.gold.c.dataset_id == dataset_id)
    return {row.name: row.id for row in connection.execute(query)}


def add_dataset(connection: Connection, name: str, records: WordList) -> int:
    dataset_id = reserve(connection, "dataset")
    values = {"name": name, "notation": records.notation, "citation": records.citation}
    connection.execute(t.dataset.insert().values(id=dataset_id, **values))
    return dataset_id


def add_source(
    connection: Connection, dataset_id: int, file_name: str, fingerprint: str, records: WordList
) -> int:
    """Record a file, with what was assumed and noted while reading it."""
    source_id = reserve(connection, "source")
    connection.execute(
        t.source.insert().values(
            id=source_id,
            dataset_id=dataset_id,
            file_name=file_name,
            format=records.format,
            sha256=records.sha256,
            fingerprint=fingerprint,
            assumptions=records.assumptions,
            imported_at=now(),
            reading=records.reading,
        )
    )
    notes = ((source_id, i, n.line, n.kind, n.message, n.raw) for i, n in enumerate(records.notes))
    insert_rows(connection, t.source_note, notes)
    return source_id


def add_languages(
    connection: Connection, dataset_id: int, languages: Sequence[Language]
) -> dict[str, int]:
    rows = [(x.name, x.glottocode, _json(x.extra)) for x in languages]
    return _add_named(connection, t.language, dataset_id, rows)


def add_meanings(
    connection: Connection, dataset_id: int, meanings: Sequence[Meaning]
) -> dict[str, int]:
    rows = [(x.name, x.concepticon_id, _json(x.extra)) for x in meanings]
    return _add_named(connection, t.meaning, dataset_id, rows)


def add_words(
    connection: Connection,
    source_id: int,
    words: Sequence[Word],
    language_ids: Mapping[str, int],
    meaning_ids: Mapping[str, int],
) -> list[int]:
    first = reserve(connection, "word", len(words))
    rows = (
        (
            word_id,
            source_id,
            language_ids[word.language],
            meaning_ids[word.meaning],
            word.source_id,
            word.line,
            word.form,
            word.raw,
            *_columns(word.spelling),
            *_columns(word.phonetic),
            word.loan,
            _json(word.extra),
        )
        for word_id, word in enumerate(words, first)
    )
    insert_rows(connection, t.word, rows)
    return list(range(first, first + len(words)))


def add_gold(
    connection: Connection,
    dataset_id: int,
    name: str,
    gold: Gold,
    word_ids: Sequence[int],
    meaning_ids: Mapping[str, int],
) -> None:
    """Store a new version of a dataset's judgements, and make it the current one."""
    gold_id = reserve(connection, "gold")
    version = {"id": gold_id, "dataset_id": dataset_id, "name": name, "created_at": now()}
    connection.execute(t.gold.insert().values(version))
    insert_rows(connection, t.gold_word, ((gold_id, word_ids[w]) for w in sorted(gold.judged)))
    first = reserve(connection, "gold_set", len(gold.sets))
    sets = (
        (set_id, gold_id, s.label, s.meaning and meaning_ids[s.meaning], s.loan, s.makes_pairs)
        for set_id, s in enumerate(gold.sets, first)
    )
    insert_rows(connection, t.gold_set, sets)
    members = (
        (set_id, position, word_ids[m.word], m.doubtful, m.morpheme, m.segment_slice)
        for set_id, gold_set in enumerate(gold.sets, first)
        for position, m in enumerate(gold_set.members)
    )
    insert_rows(connection, t.gold_member, members)
    links = sorted((first + x.set_a, first + x.set_b, x.doubtful) for x in gold.links)
    insert_rows(connection, t.gold_link, links)
    make_current(connection, dataset_id, gold_id)


def make_current(connection: Connection, dataset_id: int, gold_id: int) -> None:
    connection.execute(t.dataset.update().filter_by(id=dataset_id).values(gold_id=gold_id))


def _add_named(
    connection: Connection, table: Table, dataset_id: int, rows: Sequence[tuple[Any, ...]]
) -> dict[str, int]:
    numbered = list(enumerate(rows, reserve(connection, table.name, len(rows))))
    insert_rows(connection, table, ((key, dataset_id, *row) for key, row in numbered))
    return {row[0]: key for key, row in numbered}


def _json(cells: Mapping[str, str]) -> str:
    """As `json.dumps` gives it, in a third of the time."""
    return "{" + ", ".join([f"{_quoted(k)}: {_quoted(v)}" for k, v in cells.items()]) + "}"


def _columns(transcription: Transcription | None) -> tuple[str | None, str | None]:
    if transcription is None:
        return None, None
    return transcription.text, " ".join(transcription.segments)
