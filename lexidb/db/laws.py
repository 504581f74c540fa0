"""A run's proto-phonemes, sound laws, derivations and innovations, as rows."""

from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, Table, select

from lexidb.db import tables as t
from lexidb.db.bulk import select_columns


class RunPhoneme(NamedTuple):
    pattern_id: int
    ancestor: str
    sound: str
    named: bool


class RunLaw(NamedTuple):
    language: str
    position: int
    law: str
    examples: int
    exceptions: int


class RunLawWord(NamedTuple):
    language: str
    position: int
    number: int
    """That of its derivation."""
    is_example: bool


class RunDerivation(NamedTuple):
    language: str
    number: int
    word_id: int
    """The ancestor's word or, if its form is only proposed, another of its set."""
    label: str
    ancestor: str
    segments: str
    attested_word_id: int | None
    follows: bool | None


class RunInnovation(NamedTuple):
    innovation_id: int
    group_id: int
    kind: str
    change: str
    examples: int
    sets: str
    weight: float
    origins: int
    node_id: int | None
    """None if it conflicts with the tree."""


class RunGroup(NamedTuple):
    group_id: int
    language: str


Rows = TypeVar("Rows", RunPhoneme, RunLaw, RunLawWord, RunDerivation, RunInnovation, RunGroup)

TABLES: dict[type, Table] = {
    RunPhoneme: t.run_phoneme,
    RunLaw: t.run_law,
    RunLawWord: t.run_law_word,
    RunDerivation: t.run_derivation,
    RunInnovation: t.run_innovation,
    RunGroup: t.run_group,
}


def run_rows(connection: Connection, kind: type[Rows], run_id: int) -> list[Rows]:
    """In the order of their keys."""
    query = select(*TABLES[kind].c[kind._fields]).filter_by(run_id=run_id)
    return sorted(map(kind, *select_columns(connection, query).values()))
