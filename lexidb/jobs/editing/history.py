"""A dataset's revisions: listing them, comparing two, and going back to one."""

from datetime import datetime
from typing import NamedTuple

from lexidb.db.engine import Connection, Database
from lexidb.db.load_state import load_state
from lexidb.db.revisions import (
    Revision,
    dataset_names,
    find_revision,
    list_revisions,
    revision_of,
    revisions_of_word,
    split_revision,
)
from lexidb.db.statements import load_statements
from lexidb.db.store_revision import NewRevision
from lexidb.errors import BadArgument, NotFound, command
from lexidb.jobs.editing.restating import restated
from lexidb.jobs.editing.revising import Revised, check_revision
from lexidb.jobs.editing.targets import find_word
from lexidb.lexicon.changes import Difference, differences
from lexidb.lexicon.state import State


class LogEntry(NamedTuple):
    revision: int
    author: str
    created_at: datetime
    message: str
    differences: list[Difference]
    """Only in the log of one word."""


def log(db: Database, dataset: str, word: str | int | None = None) -> list[LogEntry]:
    """The revisions, oldest first; or those that changed one word, with what they changed."""
    with db.read() as connection:
        head = find_revision(connection, dataset)
        rows = list_revisions(connection, head.dataset_id)[: head.number]
        if word is None:
            return [LogEntry._make((*row, [])) for row in rows]
        text = str(word)
        key = (
            int(text)
            if text.isdecimal() and len(text) < 10
            else find_word(connection, head, text)[0]
        )
        numbers = [n for n in revisions_of_word(connection, key) if n <= head.number]
        entries = [
            LogEntry._make((*rows[n - 1], _of_word(connection, head, n, key))) for n in numbers
        ]
    if not any(entry.differences for entry in entries):
        raise NotFound(f"{head.dataset} has never had a word {key}.")
    return [entry for entry in entries if entry.differences]


def log_table(entries: list[LogEntry]) -> tuple[list[str], list[tuple[object, ...]]]:
    columns = list(LogEntry._fields[:4])
    heads = [
        (x.revision, x.author, x.created_at.replace(microsecond=0), x.message) for x in entries
    ]
    if not any(entry.differences for entry in entries):
        return columns, list(heads)
    rows = [
        (
            *head,
            found.field if found.change == "changed" else found.change,
            found.before,
            found.after,
        )
        for head, entry in zip(heads, entries, strict=True)
        for found in entry.differences
    ]
    return [*columns, "field", "before", "after"], list(rows)


def _of_word(connection: Connection, head: Revision, number: int, key: int) -> list[Difference]:
    old, new = (
        load_state(connection, revision_of(connection, head.dataset_id, n), id=[key])
        if n
        else State(head.notation)
        for n in (number - 1, number)
    )
    return [found for found in differences(old, new) if found.word_id == key]


def diff_revisions(db: Database, before: str, after: str | None = None) -> list[Difference]:
    """Between two revisions of a dataset, each `NAME@N` or `NAME`; by default to the newest."""
    with db.read() as connection:
        old = find_revision(connection, before)
        new = find_revision(connection, after or old.dataset)
        if old.dataset_id != new.dataset_id:
            raise BadArgument(f"{before} and {after} are not revisions of one dataset.")
        found = differences(load_state(connection, old), load_state(connection, new))
        return found + restatements(connection, old, new)


def restatements(connection: Connection, old: Revision, new: Revision) -> list[Difference]:
    """How the sound laws, the names of patterns and the answers differ between two revisions."""
    return restated(
        connection, new, load_statements(connection, old), load_statements(connection, new)
    )


def revert(
    db: Database,
    revision: str,
    *,
    message: str | None = None,
    author: str | None = None,
    dry_run: bool = False,
    expected_revision: int | None = None,
) -> Revised:
    """Make a new revision that is equal to `NAME@N`, with the same word_ids."""
    writes = db.exists() and not dry_run
    with db.write(f"The return to {revision} is stored.") if writes else db.read() as connection:
        target = find_revision(connection, revision)
        if split_revision(revision, dataset_names(connection))[1] is None:
            raise BadArgument(
                f"Say which revision, as in {revision}@1. {command('log')} lists them."
            )
        head = revision_of(connection, target.dataset_id)
        check_revision(head, expected_revision)
        old, new = load_state(connection, head), load_state(connection, target)
        found = differences(old, new) + restatements(connection, head, target)
        if found and not dry_run:
            next_one = NewRevision(connection, head)
            next_one.store(old, new, version=target.gold.id if target.gold else "")
            next_one.store_statements(*(load_statements(connection, x) for x in (head, target)))
            head = next_one.finish(message or f"Revert to revision {target.number}", author)
    return Revised(head.dataset, head.number, found, dry_run)
