"""Storing new datasets, words and judgements, many rows at a time."""

from collections.abc import Mapping, Sequence
from json.encoder import encode_basestring as _quoted
from typing import Any

from sqlalchemy import Connection, Table, select

from lexidb.db import tables as t
from lexidb.db.bulk import insert_rows
from lexidb.db.engine import now, reserve
from lexidb.lexicon.records import Gold, Language, Meaning, Transcription, Word, WordList
from lexidb.lexicon.state import Lexeme


def add_dataset(connection: Connection, name: str, records: WordList) -> int:
    dataset_id = reserve(connection, "dataset")
    values = {"name": name, "notation": records.notation, "citation": records.citation}
    connection.execute(t.dataset.insert().values(id=dataset_id, **values))
    return dataset_id


def add_names(
    connection: Connection, dataset_id: int, records: WordList, revision: int
) -> tuple[dict[str, int], dict[str, int]]:
    """Gives the IDs of the languages and of the meanings."""

    def add(table: Table, items: Sequence[Language | Meaning]) -> dict[str, int]:
        numbered = list(enumerate(items, reserve(connection, table.name, len(items))))
        insert_rows(connection, table, (name_row(k, dataset_id, x, revision) for k, x in numbered))
        return {item.name: key for key, item in numbered}

    return add(t.language, records.languages), add(t.meaning, records.meanings)


def add_words(
    connection: Connection,
    source_id: int,
    words: Sequence[Word],
    languages: Mapping[str, int],
    meanings: Mapping[str, int],
    revision: int,
) -> list[int]:
    first = reserve(connection, "word", len(words))
    rows = (
        word_row(key, source_id, languages[word.language], meanings[word.meaning], word, revision)
        for key, word in enumerate(words, first)
    )
    insert_rows(connection, t.word, rows)
    return list(range(first, first + len(words)))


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


def add_gold(
    connection: Connection,
    gold_id: int,
    gold: Gold,
    word_ids: Sequence[int],
    meaning_ids: Mapping[str, int],
) -> None:
    """The judgements of a new dataset."""
    judged = ((gold_id, word_ids[word], None, 1) for word in sorted(gold.judged))
    insert_rows(connection, t.gold_word, judged)
    first = reserve(connection, "gold_set", len(gold.sets))
    sets = (
        (set_id, gold_id, s.label, s.meaning and meaning_ids[s.meaning], s.loan, s.makes_pairs)
        for set_id, s in enumerate(gold.sets, first)
    )
    insert_rows(connection, t.gold_set, sets)
    members = (
        (set_id, position, word_ids[m.word], m.doubtful, m.morpheme, m.segment_slice, 1)
        for set_id, gold_set in enumerate(gold.sets, first)
        for position, m in enumerate(gold_set.members)
    )
    insert_rows(connection, t.gold_member, members)
    links = sorted((first + x.set_a, first + x.set_b, x.doubtful, 1) for x in gold.links)
    insert_rows(connection, t.gold_link, links)


def name_row(key: int, dataset_id: int, item: Language | Meaning, since: int) -> tuple[Any, ...]:
    code = item.glottocode if isinstance(item, Language) else item.concepticon_id
    return key, dataset_id, item.name, code, _json(item.extra), since


def word_row(
    key: int, source_id: int, language_id: int, meaning_id: int, word: Word | Lexeme, since: int
) -> tuple[Any, ...]:
    return (
        *(key, source_id, language_id, meaning_id, word.source_id, word.line, word.form, word.raw),
        *_columns(word.spelling),
        *_columns(word.phonetic),
        *(word.loan, _json(word.extra), since),
    )


def _json(cells: Mapping[str, str]) -> str:
    """As `json.dumps` gives it, in a third of the time."""
    return "{" + ", ".join([f"{_quoted(k)}: {_quoted(v)}" for k, v in cells.items()]) + "}"


def _columns(transcription: Transcription | None) -> tuple[str | None, str | None]:
    if transcription is None:
        return None, None
    return transcription.text, " ".join(transcription.segments)
