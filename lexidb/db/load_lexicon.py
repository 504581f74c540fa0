"""Reading a stored word list, at any revision, back into plain records."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, Text, cast, select

from lexidb.db import tables as t
from lexidb.db.revisions import Condition, Revision, Version, as_of, as_run_saw, find_revision
from lexidb.lexicon.records import (
    Gold,
    GoldSet,
    Language,
    Link,
    Meaning,
    Member,
    Transcription,
    Word,
    WordList,
)


@dataclass(frozen=True)
class StoredList:
    """A word list with the database's IDs. Its words are in the order of their IDs."""

    revision: Revision
    records: WordList
    word_ids: list[int]
    language_ids: dict[str, int]
    meaning_ids: dict[str, int]

    @property
    def id(self) -> int:
        return self.revision.dataset_id

    @property
    def name(self) -> str:
        return self.revision.dataset

    def words_by_id(self) -> dict[int, Word]:
        return dict(zip(self.word_ids, self.records.words, strict=True))


def load_dataset(connection: Connection, name: str, judgements: str | None = None) -> StoredList:
    """`NAME` or `NAME@N`, with the named version of its judgements or its own."""
    return load_revision(connection, find_revision(connection, name, judgements))


def load_as_run_saw(connection: Connection, run: Row) -> StoredList:
    return load_revision(connection, as_run_saw(connection, run), run.of_run_id)


def load_revision(
    connection: Connection, revision: Revision, evaluated_run: int | None = None
) -> StoredList:
    """Words whose sets the `evaluated_run` itself proposed are unjudged."""
    languages, meanings = load_names(connection, revision)
    word = word_columns(connection, revision)
    words = map(
        Word,
        (languages[key].name for key in word["language_id"]),
        (meanings[key].name for key in word["meaning_id"]),
        *(word[x] for x in ("source_key", "form", "raw", "spelling", "phonetic", "loan", "line")),
        word["extra"],
    )
    word_ids = list(word["id"])
    scopes = {key: meaning.name for key, meaning in meanings.items()}
    first = select(t.source.c.format, t.dataset.c.citation).join(t.dataset)
    first = first.where(t.dataset.c.id == revision.dataset_id).order_by(t.source.c.id).limit(1)
    file_format, citation = connection.execute(first).one()
    records = WordList(
        file_format,
        revision.notation,
        list(languages.values()),
        list(meanings.values()),
        list(words),
        _load_gold(connection, revision.gold, word_ids, scopes, evaluated_run),
        citation,
        licence=_licence(connection, revision),
    )
    language_ids = {language.name: key for key, language in languages.items()}
    meaning_ids = {name: key for key, name in scopes.items()}
    return StoredList(revision, records, word_ids, language_ids, meaning_ids)


def load_names(
    connection: Connection, revision: Revision
) -> tuple[dict[int, Language], dict[int, Meaning]]:
    def ours(table: Table) -> ColumnElement[bool]:
        return table.c.dataset_id == revision.dataset_id

    languages, meanings = (
        connection.execute(select(as_of(table, revision.number, ours)).order_by("id")).all()
        for table in (t.language, t.meaning)
    )
    return (
        {row.id: Language(row.name, row.glottocode, row.extra) for row in languages},
        {row.id: Meaning(row.name, row.concepticon_id, row.extra) for row in meanings},
    )


def word_columns(
    connection: Connection, revision: Revision, where: Condition | None = None
) -> dict[str, Sequence[Any]]:
    """The dataset's words, or those that meet a condition, column by column."""
    files = select(t.source.c.id).filter_by(dataset_id=revision.dataset_id)

    def ours(table: Table) -> ColumnElement[bool]:
        if where is None:
            return table.c.source_id.in_(files)
        return where(table) & (table.c.source_id + 0).in_(files)  # Not by that index.

    words = as_of(t.word, revision.number, ours)
    # The extra cells are decoded as one text, which is much quicker than word by word.
    query = select(*(cast(c, Text) if c.name == "extra" else c for c in words.c))
    rows = connection.execute(query.order_by(words.c.id)).all()
    cells = list(zip(*rows, strict=True)) or [()] * len(words.c)
    columns: dict[str, Sequence[Any]] = dict(zip(words.c.keys(), cells, strict=True))
    for name in ("spelling", "phonetic"):
        columns[name] = list(map(_transcription, columns[name], columns[f"{name}_segments"]))
    return columns | {"extra": json.loads(f"[{','.join(columns['extra'])}]")}


def gold_rows(
    connection: Connection, table: Table, version: Version, word_ids: Sequence[int] | None = None
) -> Sequence[Row]:
    """A version's judged words, members or links; perhaps only those of some words."""
    sets = select(t.gold_set.c.id).filter_by(gold_id=version.rows_id)

    def ours(own: Table) -> ColumnElement[bool]:
        belongs: ColumnElement[bool]
        if table is t.gold_word:
            belongs = own.c.gold_id == version.rows_id
        elif table is t.gold_member and word_ids is None:
            belongs = own.c.set_id.in_(sets)
        else:  # There are far fewer such rows than sets.
            belongs = sets.where(t.gold_set.c.id == own.c[0]).exists()
        return belongs if word_ids is None else own.c.word_id.in_(word_ids) & belongs

    rows = as_of(table, version.revision, ours)
    return connection.execute(select(rows).order_by(rows.c[0], rows.c[1])).all()


def accepted_words(connection: Connection, revision: Revision) -> set[int]:
    """The IDs of those whose judgements were taken from a run."""
    rows = gold_rows(connection, t.gold_word, revision.gold) if revision.gold else ()
    return {word_id for _, word_id, proposed_by, _ in rows if proposed_by}


def arrivals(connection: Connection, revision: Revision) -> list[tuple[int, int]]:
    """Each meaning and word that it has ever had, in the order in which they came together."""
    files = select(t.source.c.id).filter_by(dataset_id=revision.dataset_id)
    rows: list[Any] = []
    for table in (t.word, t.PAST[t.word]):
        query = select(*table.c["since", "id", "meaning_id"]).where(table.c.source_id.in_(files))
        rows += map(tuple, connection.execute(query.where(table.c.since <= revision.number)).all())
    return list(dict.fromkeys((meaning, word) for _, word, meaning in sorted(rows)))


def _load_gold(
    connection: Connection,
    version: Version | None,
    word_ids: list[int],
    scopes: dict[int, str],
    evaluated_run: int | None,
) -> Gold:
    if version is None:
        return Gold()
    position = {word_id: i for i, word_id in enumerate(word_ids)}
    gold = Gold()
    for _, word_id, proposed_by, _ in gold_rows(connection, t.gold_word, version):
        if evaluated_run and proposed_by == evaluated_run:
            position.pop(word_id, None)
        elif word_id in position:
            gold.judged.add(position[word_id])
    members: dict[int, list[Member]] = {}
    for set_id, _, word_id, *details, _ in gold_rows(connection, t.gold_member, version):
        if word_id in position:
            members.setdefault(set_id, []).append(Member(position[word_id], *details))
    sets = select(t.gold_set).filter_by(gold_id=version.rows_id).order_by(t.gold_set.c.id)
    number = {}
    for key, _, label, scope, loan, makes_pairs in connection.execute(sets).all():
        if key in members:
            number[key] = len(gold.sets)
            meaning = scope and scopes.get(scope, f"#{scope}")
            gold.sets.append(GoldSet(label, members[key], meaning, loan, makes_pairs))
    for a, b, doubtful, _ in gold_rows(connection, t.gold_link, version):
        if a in number and b in number:
            gold.links.append(Link(number[a], number[b], doubtful))
    return gold


def _transcription(text: str | None, segments: str | None) -> Transcription | None:
    return None if segments is None else Transcription(text or "", tuple(segments.split(" ")))


def _licence(connection: Connection, revision: Revision) -> str | None:
    """Those of all the files that it has come from."""
    query = select(t.source.c.licence).filter_by(dataset_id=revision.dataset_id)
    query = query.where(t.source.c.since <= revision.number).order_by(t.source.c.id)
    stated = (one for own in connection.scalars(query) if own for one in own.split(" AND "))
    return " AND ".join(dict.fromkeys(stated)) or None
