"""Undoing one revision, however old, as a new revision that leaves later work alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexidb.db.bulk import MOST_NAMED
from lexidb.db.engine import Connection, Row
from lexidb.db.load_state import load_state, words_in_sets
from lexidb.db.reviewing import meanings_of_words, revision_rows, words_changed
from lexidb.db.revisions import revision_of
from lexidb.db.statements import load_statements
from lexidb.errors import BadArgument, Conflict, NotFound, StaleRevision, Unsuitable
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.revising import checked_differences
from lexidb.jobs.editing.sets.wording import named
from lexidb.lexicon.answers import words_of
from lexidb.lexicon.merge import merge
from lexidb.lexicon.names import listed
from lexidb.lexicon.state import State
from lexidb.lexicon.statements import LAWS


@dataclass(frozen=True)
class Undo:
    revision: int | None = None
    """By default the author's last change that still stands."""
    redo: bool = False
    """Without a `revision`: undo the author's last undo instead."""

    def apply(self, loaded: Loaded) -> str:
        head = loaded.head
        rows = revision_rows(loaded.connection, head.dataset_id)
        number = self._chosen(loaded, rows) if self.revision is None else self.revision
        if number == 1:
            raise BadArgument("Revision 1 made the dataset, so there is nothing before it.")
        before, after = states_around(loaded.connection, head.dataset_id, number)
        _take_back(loaded, number, before, after)
        loaded.undoes, loaded.relied_on = number, set()
        first, is_redo = number, False
        while earlier := rows[first - 1].undoes:
            first, is_redo = earlier, not is_redo
        return f"{'Redo' if is_redo else 'Undo'} revision {first}: {rows[first - 1].message}"

    def _chosen(self, loaded: Loaded, rows: Sequence[Row]) -> int:
        steps = UndoSteps.of(rows)
        numbers = steps.undone if self.redo else steps.done
        own = [number for number in numbers if rows[number - 1].author == loaded.author]
        if not own:
            raise NotFound(f"You have nothing to {'redo' if self.redo else 'undo'}.")
        if loaded.seen is not None and own[-1] > loaded.seen:
            raise StaleRevision(loaded.head.dataset, loaded.seen, loaded.head.number)
        return own[-1]


class UndoSteps(NamedTuple):
    done: list[int]
    """The changes that still stand, oldest first. One that was redone goes by that revision."""
    undone: list[int]
    """The undos that have not been redone, since their author's last new change."""

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "UndoSteps":
        done, undone, is_undo = dict[int, str](), dict[int, str](), dict[int, bool]()
        for row in rows[1:]:
            is_undo[row.number] = bool(row.undoes) and not is_undo[row.undoes]
            (undone if is_undo[row.number] else done)[row.number] = row.author
            if row.undoes:
                (done if is_undo[row.number] else undone).pop(row.undoes, None)
            else:
                undone = {number: by for number, by in undone.items() if by != row.author}
        return cls(list(done), list(undone))


def states_around(connection: Connection, dataset_id: int, number: int) -> tuple[State, State]:
    """The words that a revision changed, as they were before it and after it."""
    revision = revision_of(connection, dataset_id, number)
    if number == 1:
        return State(revision.notation), load_state(connection, revision)
    keys = words_changed(connection, dataset_id, number - 1, number)
    after = load_state(connection, revision, id=keys)
    return load_state(connection, revision_of(connection, dataset_id, number - 1), id=keys), after


def _take_back(loaded: Loaded, number: int, before: State, after: State) -> None:
    judged = [
        key
        for key, word in after.words.items()
        if key in before.words and word.judgement != before.words[key].judgement
    ]
    restated = _unstate(loaded, number)
    asked = (word for key in loaded.stated for word in words_of(key))
    loaded.load(id=sorted({*before.words, *after.words, *asked}))
    merged, clashes = merge(after, loaded.old, before)
    in_the_way = [clash.what for clash in clashes]
    for key in judged:
        if (word := merged.words.get(key)) is None:
            continue
        if loaded.old.words[key].judgement in (x.words[key].judgement for x in (before, after)):
            merged.words[key] = word.judged_as(before.words[key])
        else:
            in_the_way.append(f"{after.title(after.words[key])} (word {key})")
    in_the_way += restated
    if not in_the_way and number < loaded.head.number:
        in_the_way += _stranded(loaded, number, before, after)
    if in_the_way:
        raise Conflict(
            f"Revision {number} cannot be undone by itself, because of later changes to "
            f"{listed(list(dict.fromkeys(in_the_way)), 4)}. Nothing was stored. Undo those changes "
            f"first, or go back to revision {number - 1}."
        )
    merged.links = merged.links - (after.links - before.links) | (before.links - after.links)
    if not checked_differences(loaded.old, merged, is_whole=False) and not loaded.stated:
        raise Unsuitable(f"What revision {number} changed has been taken back already.")
    loaded.new = merged


def _unstate(loaded: Loaded, number: int) -> list[str]:
    """Take back a revision's statements. Gives those that have been changed again since."""
    before, after = (
        load_statements(
            loaded.connection, revision_of(loaded.connection, loaded.head.dataset_id, n)
        )
        for n in (number - 1, number)
    )
    now = loaded.old_statements
    keys = [key for key in before | after if after.get(key) != before.get(key) != now.get(key)]
    loaded.stated = {key: before.get(key) for key in keys}
    changed = (key for key in keys if now.get(key) != after.get(key))
    return list(map(_statement_title, changed))


def _statement_title(key: str) -> str:
    if key == LAWS:
        return "the sound laws"
    return "an answer" if words_of(key) else "the name of a pattern"


def _stranded(loaded: Loaded, number: int, before: State, after: State) -> list[str]:
    """The words that have since joined words which the undo would take out of their set."""
    earlier = before.members()
    left = {
        name
        for name, keys in after.members().items()
        if (keys & before.words.keys()) - earlier.get(name, set())
    }
    if not left:
        return []
    connection, dataset = loaded.connection, loaded.head.dataset_id
    keys = words_changed(connection, dataset, number, loaded.head.number)
    if all(name.meaning for name in left) and len(keys) <= MOST_NAMED:
        meanings, of_word = {x.meaning for x in left}, meanings_of_words(connection, dataset, keys)
        keys = {key for key, meaning in of_word.items() if meaning in meanings}
    elif loaded.head.gold and len(left) <= MOST_NAMED:
        keys &= words_in_sets(connection, loaded.head.gold, {name.label for name in left})
    then = load_state(connection, revision_of(connection, dataset, number), id=keys).members()
    now = load_state(connection, loaded.head, id=keys)
    members = now.members()
    joined = {key for name in left for key in members.get(name, set()) - then.get(name, set())}
    return [named(now, [key]) for key in sorted(joined)]
