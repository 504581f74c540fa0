"""Reading a stored word list, at any revision, or a few of its words."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Connection, Select, Subquery, Table, Text, cast, func, select

from lexidb.db import tables as t
from lexidb.db.bulk import MOST_NAMED, select_columns
from lexidb.db.revisions import Revision, Version, as_of
from lexidb.db.statements import load_statements
from lexidb.lexicon.answers import answers_in
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Transcription
from lexidb.lexicon.tables import (
    LanguageTable,
    LinkTable,
    MeaningTable,
    MemberTable,
    SetTable,
    WordTable,
)


def load_lexicon(connection: Connection, revision: Revision, **only: Collection[int]) -> Lexicon:
    """All words or, by the keyword `id`, `language_id` or `meaning_id`, just some."""
    return load_with_empty_sets(connection, revision, **only).without_empty_sets()


def load_with_empty_sets(
    connection: Connection, revision: Revision, **only: Collection[int]
) -> Lexicon:
    """A set keeps its row, and its links, even while it has no members."""
    files = select(*t.source.c["id", "since", "licence"]).filter_by(dataset_id=revision.dataset_id)
    licences = connection.execute(files.order_by("id")).all()
    stated = (x.licence.split(" AND ") for x in licences if x.licence and x[1] <= revision.number)
    lexicon = Lexicon(
        revision.notation,
        *load_names(connection, revision),
        _words(connection, revision, **only),
        name=revision.dataset,
        citation=connection.scalar(select(t.dataset.c.citation).filter_by(id=revision.dataset_id)),
        licence=" AND ".join(dict.fromkeys(one for own in stated for one in own)) or None,
    )
    if not only:
        lexicon = replace(lexicon, answers=answers_in(load_statements(connection, revision)))
    if revision.gold is None:
        return lexicon
    is_few = bool(only) and len(lexicon) <= MOST_NAMED
    return _judged(
        connection, revision.gold, lexicon, lexicon.words.id.tolist() if is_few else None
    )


def load_names(connection: Connection, revision: Revision) -> tuple[LanguageTable, MeaningTable]:
    def rows(table: Table) -> list[tuple[Any, ...]]:
        own = as_of(table, revision.number, lambda x: x.c.dataset_id == revision.dataset_id)
        found = connection.execute(_with_raw_extra(own).order_by("id")).all()
        extras = _decoded([row[4] for row in found])
        return [(key, name, code, extras[extra]) for key, _, name, code, extra, _ in found]

    return LanguageTable.of_rows(rows(t.language)), MeaningTable.of_rows(rows(t.meaning))


def load_sets(
    connection: Connection, rows_id: int, names: Collection[tuple[int | None, str]] | None = None
) -> SetTable:
    """All sets that have ever been, or at least those that have some scopes and labels."""
    query = select(t.gold_set).filter_by(gold_id=rows_id).order_by(t.gold_set.c.id)
    if names is not None and len(names) <= MOST_NAMED:
        scope, label = func.coalesce(t.gold_set.c.meaning_id, 0), t.gold_set.c.label
        scopes, labels = {own or 0 for own, _ in names}, {own for _, own in names}
        query = query.where(scope.in_(scopes), label.in_(labels))
    own = select_columns(connection, query)
    return SetTable.of(**own, meaning=(key or 0 for key in own["meaning_id"]))


def set_labels(connection: Connection, rows_id: int) -> Iterator[Sequence[Any]]:
    """How each set that has ever been starts as a `SetName`. They are fetched when first wanted."""
    own = t.gold_set.c
    query = select(func.coalesce(own.meaning_id, 0), own.label, own.loan, own.makes_pairs)
    yield from connection.execute(query.where(own.gold_id == rows_id)).all()


def arrivals(connection: Connection, revision: Revision) -> np.ndarray:
    """Two rows: each meaning and word that it has ever had, in the order in which they met."""
    files, parts = select(t.source.c.id).filter_by(dataset_id=revision.dataset_id), []
    for table in (t.word, t.PAST[t.word]):
        query = select(*table.c["meaning_id", "id", "since"]).where(table.c.source_id.in_(files))
        own = select_columns(connection, query.where(table.c.since <= revision.number))
        parts.append(np.array(list(own.values()), np.int64))
    rows = (rows := np.hstack(parts))[:2, np.lexsort(rows)]
    return rows[:, np.sort(np.unique(rows[1] << 32 | rows[0], return_index=True)[1])]


def _words(connection: Connection, revision: Revision, **only: Collection[int]) -> WordTable:
    ((column, values),) = only.items() or [("", ())]
    is_few = bool(only) and len(values) <= MOST_NAMED
    files = select(t.source.c.id).filter_by(dataset_id=revision.dataset_id)

    def ours(table: Table) -> ColumnElement[bool]:
        # The sum keeps the database from going by that index, and so out of the order of the IDs.
        found = (table.c.source_id + 0).in_(files) if is_few else table.c.source_id.in_(files)
        return table.c[column].in_(values) & found if is_few else found

    rows = as_of(t.word, revision.number, ours)
    own, cut = select_columns(connection, _with_raw_extra(rows)), cache(_transcription)
    none, extras = np.zeros(len(own["id"]), np.int64), _decoded(own["extra"])
    words = WordTable.of(
        **{name: own[name] for name in ("id", "form", "raw", "loan", "line")},
        **{x: map(cut, own[x], own[f"{x}_segments"]) for x in ("spelling", "phonetic")},
        language=own["language_id"],
        meaning=own["meaning_id"],
        source_id=own["source_key"],
        extra=map(extras.__getitem__, own["extra"]),
        file=own["source_id"],
        judged=none,
        proposed_by=none,
    )
    order = np.argsort(words.id)
    if only and not is_few:
        order = order[np.isin(np.array(own[column])[order], list(values))]
    return words[order]


def _with_raw_extra(rows: Subquery) -> Select:
    return select(*(cast(c, Text).label(c.name) if c.name == "extra" else c for c in rows.c))


def _decoded(extras: Sequence[str]) -> dict[str, Any]:
    """By their texts. They are decoded as one, which is much quicker than row by row."""
    texts = dict.fromkeys(extras)
    return dict(zip(texts, json.loads(f"[{','.join(texts)}]"), strict=True))


def _judged(
    connection: Connection, version: Version, lexicon: Lexicon, few: Sequence[int] | None
) -> Lexicon:
    ids, marks = lexicon.words.id, _gold_columns(connection, t.gold_word, version, few)
    keys = np.array(marks["word_id"], np.int64)
    present, proposed_by = np.isin(keys, ids), np.zeros_like(ids)
    runs = np.array([run or 0 for run in marks["proposed_by"]], np.int64)
    proposed_by[lexicon.words.position(keys[present])] = runs[present]
    own = _gold_columns(connection, t.gold_member, version, few)
    members = MemberTable.of(
        set=own["set_id"],
        word=own["word_id"],
        doubtful=own["doubtful"],
        morpheme=(place or 0 for place in own["morpheme"]),
        segment_slice=(part or "" for part in own["segment_slice"]),
    )
    members = members[np.lexsort((np.array(own["position"], np.int64), members.set))]
    links, labels = LinkTable.of(**_gold_columns(connection, t.gold_link, version)), None
    if few is not None and not len(links) and len(members) <= MOST_NAMED:
        used = t.gold_set.c.id.in_(set(own["set_id"]))
        names = select(*t.gold_set.c["meaning_id", "label"]).where(used)
        labels = [(scope, label) for scope, label in connection.execute(names)]
    return replace(
        lexicon,
        words=replace(lexicon.words, judged=np.isin(ids, keys), proposed_by=proposed_by),
        sets=load_sets(connection, version.rows_id, labels),
        members=members[np.isin(members.word, ids)],
        links=links[np.lexsort((links.set_b, links.set_a))],
    )


def _gold_columns(
    connection: Connection, table: Table, version: Version, word_ids: Sequence[int] | None = None
) -> dict[str, Sequence[Any]]:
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

    return select_columns(connection, select(as_of(table, version.revision, ours)))


def _transcription(text: str | None, segments: str | None) -> Transcription | None:
    return None if segments is None else Transcription(text or "", tuple(segments.split(" ")))
