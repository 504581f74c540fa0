"""Storing new datasets, words and judgements, many rows at a time."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from json.encoder import encode_basestring as _quoted
from typing import Any

import numpy as np
from sqlalchemy import Column, Connection, MetaData, Table, select

from lexidb.db import tables as t
from lexidb.db.bulk import insert_columns, insert_rows
from lexidb.db.engine import now, reserve
from lexidb.lexicon.columns import Indices, KeyedTable
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.tables import NameTable, WordTable

_WORDS_AT_ONCE = 5_000
"""Their cells are made for the database, and are many times the size of the lexicon's columns."""


def add_dataset(connection: Connection, name: str, lexicon: Lexicon) -> int:
    dataset_id = reserve(connection, "dataset")
    values = {"name": name, "notation": lexicon.notation, "citation": lexicon.citation}
    connection.execute(t.dataset.insert().values(id=dataset_id, **values))
    return dataset_id


def add_new_rows(
    connection: Connection, dataset_id: int, file: int, since: int, whole: Lexicon, old: Lexicon
) -> Lexicon:
    """Store the languages, meanings and words that follow the `old` ones. Gives them their IDs."""

    def renumbered(table: Table, own: KeyedTable, known: int, *uses: Indices) -> list[Indices]:
        passing = own.id[known:]
        first = reserve(connection, table.name, len(passing))
        return [
            np.where(np.isin(ids, passing), first + np.searchsorted(passing, ids), ids)
            for ids in (own.id, *uses)
        ]

    words, sets, members = whole.words, whole.sets, whole.members
    languages, language = renumbered(
        t.language, whole.languages, len(old.languages), words.language
    )
    meanings, meaning, scope = renumbered(
        t.meaning, whole.meanings, len(old.meanings), words.meaning, sets.meaning
    )
    ids, member = renumbered(t.word, words, len(old), members.word)
    files = np.append(old.words.file, np.full(len(ids) - len(old), file))
    whole = replace(
        whole,
        languages=replace(whole.languages, id=languages),
        meanings=replace(whole.meanings, id=meanings),
        words=replace(words, id=ids, language=language, meaning=meaning, file=files),
        sets=replace(sets, meaning=scope),
        members=replace(members, word=member),
    )
    for table, names in (
        (t.language, whole.languages[len(old.languages) :]),
        (t.meaning, whole.meanings[len(old.meanings) :]),
    ):
        insert_rows(connection, table, name_rows(dataset_id, names, since))
    for start in range(len(old), len(whole), _WORDS_AT_ONCE):
        add_words(connection, whole.words[start : start + _WORDS_AT_ONCE], since)
    return whole


def add_words(connection: Connection, words: WordTable, since: int) -> None:
    named = words.id, words.file, words.language, words.meaning, words.source_id, words.line
    columns = [column.tolist() for column in (*named, words.form, words.raw)]
    for written in (words.spelling.tolist(), words.phonetic.tolist()):
        columns.append([own and own.text for own in written])
        columns.append([own and " ".join(own.segments) for own in written])
    columns += [(words.loan + 0).tolist(), list(map(_json, words.extra)), [since] * len(words)]
    _insert(connection, t.word, columns)


def add_version(
    connection: Connection, dataset_id: int, name: str, revision: int, follows_edits: bool = False
) -> int:
    """Name the judgements of a revision. A dataset's first version gets all their rows."""
    gold_id = reserve(connection, "gold")
    rows_id = connection.scalar(select(t.dataset.c.rows_id).filter_by(id=dataset_id)) or gold_id
    version = {"id": gold_id, "dataset_id": dataset_id, "name": name, "created_at": now()}
    rows = {"rows_id": rows_id, "revision": revision, "follows_edits": follows_edits}
    connection.execute(t.gold.insert().values(version | rows))
    connection.execute(t.dataset.update().filter_by(id=dataset_id).values(rows_id=rows_id))
    return gold_id


def add_gold(connection: Connection, gold_id: int, lexicon: Lexicon) -> None:
    """The judgements of a new dataset."""
    words, sets = lexicon.words, lexicon.sets
    judged = words.id[words.judged].tolist()
    gold, runs, since = ([own] * len(judged) for own in (gold_id, None, 1))
    _insert(connection, t.gold_word, [gold, judged, runs, since])
    first = reserve(connection, "gold_set", len(sets))
    rows = (
        (key, gold_id, label, scope or None, loan, makes_pairs)
        for key, (_, label, scope, loan, makes_pairs) in enumerate(sets.rows(), first)
    )
    insert_rows(connection, t.gold_set, rows)
    members, place = lexicon.members, lexicon.member_sets
    position = np.arange(len(place)) - np.searchsorted(place, place)
    columns = [
        own.tolist() for own in (first + place, position, members.word, members.doubtful + 0)
    ]
    columns += [[x or None for x in own.tolist()] for own in members.columns()[3:]]
    _insert(connection, t.gold_member, [*columns, [1] * len(members)])
    pairs = ((first + a, first + b, doubtful, 1) for a, b, doubtful in lexicon.links_by_position())
    insert_rows(connection, t.gold_link, sorted(pairs))


def name_rows(dataset_id: int, names: NameTable, since: int) -> Iterable[tuple[Any, ...]]:
    return [(key, dataset_id, *own, _json(extra), since) for key, *own, extra in names.rows()]


def _insert(connection: Connection, table: Table, columns: list[list[Any]]) -> None:
    """Without the columns that are all NULL. sqlite3 is slow to take None, as it is with bools."""
    kept = {
        x.name: own
        for x, own in zip(table.c, columns, strict=True)
        if not own or any(cell is not None for cell in own)
    }
    part = Table(table.name, MetaData(), *map(Column, kept))
    insert_columns(connection, part, list(kept.values()))


def _json(cells: Mapping[str, str]) -> str:
    """As `json.dumps` gives it, in a third of the time."""
    return "{" + ", ".join([f"{_quoted(k)}: {_quoted(v)}" for k, v in cells.items()]) + "}"
