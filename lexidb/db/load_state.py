"""Reading a revision, or a few of its words, as the state that edits and merges work on."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, select

from lexidb.db import tables as t
from lexidb.db.load_lexicon import gold_rows, load_names, word_columns
from lexidb.db.revisions import Revision, Version, as_of, revision_of
from lexidb.lexicon.names import last_number
from lexidb.lexicon.state import GLOBAL, Lexeme, Membership, SetLink, SetName, State

MOST_NAMED = 5_000
"""More values than this are not spelt out in one statement."""
_COLUMNS = ("language_id", "meaning_id", "source_key", "form", "raw", "spelling", "phonetic")


def load_state(connection: Connection, revision: Revision, **only: Collection[int]) -> State:
    """All words or, by the keyword `id`, `language_id` or `meaning_id`, just some."""
    ((column, values),) = only.items() or [("", ())]
    is_few = bool(only) and len(values) <= MOST_NAMED
    word = word_columns(
        connection, revision, (lambda table: table.c[column].in_(values)) if is_few else None
    )
    lexemes = map(Lexeme, *(word[x] for x in (*_COLUMNS, "loan", "extra", "source_id", "line")))
    words = dict(zip(word["id"], lexemes, strict=True))
    if only and not is_few:
        wanted = set(values)
        keys = zip(word["id"], word[column], strict=True)
        words = {key: words[key] for key, value in keys if value in wanted}
    state = State(revision.notation, *load_names(connection, revision), words)
    if revision.gold and words:
        _add_judgements(connection, revision.gold, state, bool(only))
    return state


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


def set_names(
    connection: Connection, rows_id: int, labels: Collection[str] | None = None
) -> dict[int, SetName]:
    """Of all sets that have ever been, or of those that have some labels."""
    query = select(t.gold_set).filter_by(gold_id=rows_id).order_by(t.gold_set.c.id)
    if labels is not None and len(labels) <= MOST_NAMED:
        query = query.where(t.gold_set.c.label.in_(labels))
    names = {}
    twins: Counter[tuple[object, ...]] = Counter()
    for key, _, label, scope, loan, makes_pairs in connection.execute(query).all():
        own = scope or GLOBAL, label, loan, makes_pairs
        names[key] = SetName(*own, twins[own])
        twins[own] += 1
    return names


def last_source_id(connection: Connection, dataset_id: int) -> int:
    """The highest of the IDs that are numbers."""
    query = select(t.word.c.source_key).join(t.source).where(t.source.c.dataset_id == dataset_id)
    return last_number(connection.scalars(query))


def _add_judgements(connection: Connection, gold: Version, state: State, is_part: bool) -> None:
    words = state.words
    few: Sequence[int] | None = list(words) if is_part and len(words) <= MOST_NAMED else None
    members = gold_rows(connection, t.gold_member, gold, few)
    links = gold_rows(connection, t.gold_link, gold)
    labels = None
    if few is not None and not links and len(members) <= MOST_NAMED:
        used = t.gold_set.c.id.in_({row.set_id for row in members})
        labels = set(connection.scalars(select(t.gold_set.c.label).where(used)))
    names = set_names(connection, gold.rows_id, labels)
    sets = defaultdict(list)
    for set_id, _, word_id, doubtful, morpheme, part, _ in members:
        sets[word_id].append(Membership(names[set_id], doubtful, morpheme or 0, part or ""))
    judged = {row[1]: row[2] for row in gold_rows(connection, t.gold_word, gold, few)}
    for key in words.keys() & (sets.keys() | judged.keys()):
        words[key] = Lexeme(*words[key][:11], frozenset(sets[key]), key in judged, judged.get(key))
    state.links = frozenset(SetLink(names[a], names[b], doubtful) for a, b, doubtful, _ in links)
