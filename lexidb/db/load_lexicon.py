"""Reading a stored word list back into plain records."""

import json
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, Text, cast, select

from lexidb.db import tables as t
from lexidb.errors import LexidbError, suggestion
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

    id: int
    name: str
    records: WordList
    word_ids: list[int]
    language_ids: dict[str, int]
    meaning_ids: dict[str, int]
    gold_id: int | None


def dataset_names(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(t.dataset.c.name)))


def find_dataset(connection: Connection, name: str) -> Row[Any]:
    row = connection.execute(select(t.dataset).where(t.dataset.c.name == name)).first()
    if row is None:
        hint = suggestion(name, dataset_names(connection))
        raise LexidbError(f"There is no dataset named {name!r}.{hint}")
    return row


def find_gold(connection: Connection, dataset: Row[Any], name: str) -> int:
    """The ID of a named version of a dataset's judgements."""
    query = select(t.gold.c.name, t.gold.c.id).where(t.gold.c.dataset_id == dataset.id)
    versions = {row.name: int(row.id) for row in connection.execute(query)}
    if name not in versions:
        hint = suggestion(name, versions)
        raise LexidbError(f"{dataset.name} has no judgements named {name!r}.{hint}")
    return versions[name]


def load_dataset(connection: Connection, name: str, judgements: str | None = None) -> StoredList:
    """A dataset as it is now, with the named version of its judgements or the current one."""
    dataset = find_dataset(connection, name)
    gold_id = dataset.gold_id if judgements is None else find_gold(connection, dataset, judgements)
    return _load(connection, dataset, gold_id, None)


def load_as_run_saw(connection: Connection, run: Row[Any]) -> StoredList:
    """The run's dataset without what has been imported since."""
    dataset = connection.execute(select(t.dataset).where(t.dataset.c.id == run.dataset_id)).one()
    return _load(connection, dataset, run.gold_id, run.last_word_id)


def load_gold(connection: Connection, gold_id: int | None, word_ids: list[int]) -> Gold:
    """A version of the judgements, for the words that have these IDs."""
    position = {word_id: i for i, word_id in enumerate(word_ids)}
    judged = select(t.gold_word.c.word_id).where(t.gold_word.c.gold_id == gold_id)
    gold = Gold({position[w] for w in connection.scalars(judged).all() if w in position})
    ours = t.gold_set.c.gold_id == gold_id
    sets = select(
        *t.gold_set.c["id", "label"], t.meaning.c.name, *t.gold_set.c["loan", "makes_pairs"]
    )
    sets = sets.outerjoin(t.meaning, t.meaning.c.id == t.gold_set.c.meaning_id)
    number = {}
    for key, label, *details in connection.execute(sets.where(ours).order_by(t.gold_set.c.id)):
        number[key] = len(gold.sets)
        gold.sets.append(GoldSet(label, [], *details))
    members = select(t.gold_member).join(t.gold_set).order_by(*t.gold_member.primary_key)
    for set_id, _, word_id, *details in connection.execute(members.where(ours)).all():
        if word_id in position:
            gold.sets[number[set_id]].members.append(Member(position[word_id], *details))
    links = select(t.gold_link).join(t.gold_set).order_by(*t.gold_link.primary_key)
    for set_a, set_b, doubtful in connection.execute(links.where(ours)):
        gold.links.append(Link(number[set_a], number[set_b], doubtful))
    return gold


def _load(
    connection: Connection, dataset: Row[Any], gold_id: int | None, last_word_id: int | None
) -> StoredList:
    language_rows, meaning_rows, sources = (
        connection.execute(
            select(table).where(table.c.dataset_id == dataset.id).order_by(table.c.id)
        ).all()
        for table in (t.language, t.meaning, t.source)
    )
    languages = {row.id: Language(row.name, row.glottocode, row.extra) for row in language_rows}
    meanings = {row.id: Meaning(row.name, row.concepticon_id, row.extra) for row in meaning_rows}
    # The extra cells are decoded as one text, which is much quicker than word by word.
    columns = [cast(c, Text) if c.name == "extra" else c for c in t.word.c]
    query = select(*columns).where(t.word.c.source_id.in_([source.id for source in sources]))
    if last_word_id is not None:
        query = query.where(t.word.c.id <= last_word_id)
    rows = connection.execute(query.order_by(t.word.c.id)).all()
    word = dict(zip(t.word.c.keys(), zip(*rows, strict=True), strict=True))
    words = map(
        Word,
        (languages[key].name for key in word["language_id"]),
        (meanings[key].name for key in word["meaning_id"]),
        word["source_key"],
        word["form"],
        word["raw"],
        map(_transcription, word["spelling"], word["spelling_segments"]),
        map(_transcription, word["phonetic"], word["phonetic_segments"]),
        word["loan"],
        word["line"],
        json.loads(f"[{','.join(word['extra'])}]"),
    )
    word_ids = list(word["id"])
    records = WordList(
        sources[0].format,
        dataset.notation,
        list(languages.values()),
        list(meanings.values()),
        list(words),
        load_gold(connection, gold_id, word_ids),
        dataset.citation,
    )
    return StoredList(
        dataset.id,
        dataset.name,
        records,
        word_ids,
        {language.name: key for key, language in languages.items()},
        {meaning.name: key for key, meaning in meanings.items()},
        gold_id,
    )


def _transcription(text: str | None, segments: str | None) -> Transcription | None:
    return None if segments is None else Transcription(text or "", tuple(segments.split(" ")))
