"""Finding a dataset's revisions, and its rows as they were at one."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Subquery, Table, func, select, union_all

from lexidb.db import tables as t
from lexidb.errors import BadArgument, NotFound, command, suggestion
from lexidb.lexicon.records import Notation

Condition = Callable[[Table], ColumnElement[bool]]

_NUMBERED = re.compile(r"(.+)@([0-9]{1,9})", re.DOTALL)


class Version(NamedTuple):
    """Of the judgements: the rows that are kept under `rows_id`, as they were at a revision."""

    id: int
    name: str
    rows_id: int
    revision: int


class Revision(NamedTuple):
    dataset_id: int
    dataset: str
    number: int
    digest: str
    notation: Notation
    gold: Version | None

    def __str__(self) -> str:
        return f"{self.dataset}@{self.number}"


def dataset_names(connection: Connection) -> list[str]:
    return sorted(connection.scalars(select(t.dataset.c.name)))


def split_revision(name: str, known: list[str]) -> tuple[str, int | None]:
    """From `NAME@N`, unless that is itself the name of a dataset."""
    found = None if name in known else _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def find_dataset(connection: Connection, name: str) -> Row:
    row = connection.execute(select(t.dataset).where(t.dataset.c.name == name)).first()
    if row is None:
        names = dataset_names(connection)
        if (whole := split_revision(name, names)[0]) in names:
            raise BadArgument(
                f"{name} is a revision, which never changes. Name the dataset {whole} itself; "
                f"{command('revert', name)} goes back to that revision."
            )
        raise NotFound(f"There is no dataset named {name!r}.{suggestion(name, names)}")
    return row


def find_revision(connection: Connection, name: str, judgements: str | None = None) -> Revision:
    """`NAME@N`, or the newest of `NAME`; with the named judgements in place of its own."""
    name, number = split_revision(name, dataset_names(connection))
    found = revision_of(connection, find_dataset(connection, name).id, number)
    if judgements is None:
        return found
    versions = gold_versions(connection, found.dataset_id)
    if judgements not in versions:
        hint = suggestion(judgements, versions)
        raise NotFound(f"{name} has no judgements named {judgements!r}.{hint}")
    return found._replace(gold=gold_version(connection, versions[judgements]))


def revision_of(connection: Connection, dataset_id: int, number: int | None = None) -> Revision:
    """By default the newest."""
    newest = connection.scalar(
        select(func.max(t.revision.c.number)).filter_by(dataset_id=dataset_id)
    )
    name = connection.execute(select(t.dataset.c.name).filter_by(id=dataset_id)).scalar_one()
    wanted = newest if number is None else number
    row = connection.execute(
        select(t.revision).filter_by(dataset_id=dataset_id, number=wanted)
    ).first()
    if row is None:
        raise NotFound(f"{name} has no revision {number}. Its newest is {newest}.")
    gold = gold_version(connection, row.gold_id)
    if gold and gold.revision > row.number:
        gold = gold._replace(revision=row.number)
    return Revision(dataset_id, name, row.number, row.digest, row.notation, gold)


def datasets_with_revision(connection: Connection, number: int, digest: str) -> list[str]:
    query = select(t.dataset.c.name).join(t.revision).filter_by(number=number, digest=digest)
    return sorted(connection.scalars(query))


def gold_versions(connection: Connection, dataset_id: int) -> dict[str, int]:
    query = select(t.gold.c.name, t.gold.c.id).where(t.gold.c.dataset_id == dataset_id)
    return {row.name: row.id for row in connection.execute(query)}


def gold_version(
    connection: Connection, gold_id: int | None, revision: int | None = None
) -> Version | None:
    row = connection.execute(select(t.gold).filter_by(id=gold_id)).first()
    return None if row is None else Version(row.id, row.name, row.rows_id, revision or row.revision)


def as_of(table: Table, revision: int, where: Condition) -> Subquery:
    """The rows of a table that meet a condition, as they were at a revision."""
    past = t.PAST[table]
    earlier = select(*(past.c[column.name] for column in table.c)).where(past.c.until > revision)
    return union_all(
        select(table).where(table.c.since <= revision, where(table)),
        earlier.where(past.c.since <= revision, where(past)),
    ).subquery()


def list_revisions(connection: Connection, dataset_id: int) -> list[Row]:
    query = select(*t.revision.c["number", "author", "created_at", "message"])
    return list(connection.execute(query.filter_by(dataset_id=dataset_id).order_by("number")))


def revisions_of_word(connection: Connection, word_id: int) -> list[int]:
    """Those at which the word or its judgement may have changed."""
    numbers: set[int] = set()
    for table, key in ((t.word, "id"), (t.gold_word, "word_id"), (t.gold_member, "word_id")):
        past = t.PAST[table]
        for column in (table.c.since, past.c.since, past.c.until):
            numbers.update(connection.scalars(select(column).where(column.table.c[key] == word_id)))
    return sorted(numbers)
