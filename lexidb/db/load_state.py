"""Reading a revision, or a few of its words, as the state that edits and merges work on."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import Connection, select

from lexidb.db import tables as t
from lexidb.db.load_lexicon import load_with_empty_sets
from lexidb.db.revisions import Revision, Version, as_of, revision_of
from lexidb.lexicon.names import last_number
from lexidb.lexicon.state import State


def load_state(connection: Connection, revision: Revision, **only: Collection[int]) -> State:
    """All words or, by the keyword `id`, `language_id` or `meaning_id`, just some."""
    return State.of(load_with_empty_sets(connection, revision, **only))


def words_at(connection: Connection, dataset_id: int, revisions: Mapping[int, int]) -> State:
    """Some words, each as it was at a revision of its own."""
    found, keys = State("phonetic"), defaultdict(list)
    for key, number in revisions.items():
        keys[number].append(key)
    for number in sorted(keys):
        state = load_state(connection, revision_of(connection, dataset_id, number), id=keys[number])
        found.languages |= state.languages
        found.meanings |= state.meanings
        found.words |= state.words
    return found


def words_in_sets(connection: Connection, gold: Version, labels: Collection[str]) -> set[int]:
    """The words of the sets that have some labels."""
    sets = select(t.gold_set.c.id).filter_by(gold_id=gold.rows_id)
    sets = sets.where(t.gold_set.c.label.in_(labels))
    rows = as_of(t.gold_member, gold.revision, lambda table: table.c.set_id.in_(sets))
    return set(connection.scalars(select(rows.c.word_id)))


def last_source_id(connection: Connection, dataset_id: int) -> int:
    """The highest of the IDs that are numbers."""
    query = select(t.word.c.source_key).join(t.source).where(t.source.c.dataset_id == dataset_id)
    return last_number(connection.scalars(query))
