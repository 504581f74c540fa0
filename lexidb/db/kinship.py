"""Which languages a run found related."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from lexidb.db import tables as t
from lexidb.db.load_lexicon import load_names
from lexidb.db.runs import StoredRun


class Relatives(NamedTuple):
    language_a: str
    language_b: str
    shared: float | None
    """The share of their common meanings, if any, in which they have cognates."""
    p_value: float


class FamilyMembership(NamedTuple):
    """Of a language in its family."""

    family_id: int
    """From 1, the largest family first."""
    family: str
    p_value: float | None
    role: str
    copy_of: str | None = None


def tested_pairs(connection: Connection, run: StoredRun) -> list[Relatives]:
    """Each pair of languages once. Runs that were stored in format 0001 tested none."""
    pair, names = t.distance.c, load_names(connection, run.seen)[0].name_of
    query = select(*pair["language_a", "language_b", "meanings", "cognate", "p_value"])
    query = query.where(pair.run_id == run.id, pair.p_value.is_not(None))
    rows = connection.execute(query.order_by(pair.language_a, pair.language_b)).all()
    return [
        Relatives(names[a], names[b], cognate / n if n else None, p) for a, b, n, cognate, p in rows
    ]


def family_rows(
    families: Mapping[str, FamilyMembership], language_ids: Mapping[str, int]
) -> Iterator[tuple[Any, ...]]:
    for name, own in families.items():
        yield language_ids[name], *own[:-1], own.copy_of and language_ids[own.copy_of]


def run_families(connection: Connection, run: StoredRun) -> dict[str, FamilyMembership]:
    """By the languages' names. It is empty if the run stored none."""
    names = load_names(connection, run.seen)[0].name_of
    query = select(*t.run_language.c[1:]).filter_by(run_id=run.id).order_by("language_id")
    return {
        names[key]: FamilyMembership._make([*row, original and names[original]])
        for key, *row, original in connection.execute(query)
    }
