"""What a run found, in figures."""

from dataclasses import dataclass

import numpy as np

from lexidb.db import summaries
from lexidb.db.engine import Database, Row
from lexidb.db.etymologies import MorphemeCounts, loan_count, morpheme_counts
from lexidb.db.kinship import Relatives, tested_pairs
from lexidb.db.liveness import mark_dead_runs
from lexidb.db.models import model_versions
from lexidb.db.patterns import recurring_patterns
from lexidb.db.revisions import as_run_saw
from lexidb.db.runs import FINISHED, Setting, find_run, settings_of
from lexidb.history.kinship import SIGNIFICANT
from lexidb.history.loans.claims import TAKEN
from lexidb.partition.connected import linked
from lexidb.partition.result import members


@dataclass(frozen=True)
class Summary:
    run: Row
    dataset: str
    settings: list[Setting]
    model_versions: dict[int, int]
    words: int
    sets: int
    singletons: int
    partitions: int
    proven: int
    objective: float
    bound: float
    metrics: list[dict[str, float]]
    """For each setting, the metrics over all languages."""
    notes: list[tuple[str, str]]
    morphemes: MorphemeCounts
    loans: int
    patterns: int
    """That recur."""


@dataclass(frozen=True)
class Kinship:
    pairs: list[Relatives]
    possible: int
    """How many pairs of languages there are. A very large run does not store them all."""
    groups: list[list[str]]
    """The languages that chains of related pairs connect, the largest group first."""
    isolated: list[str]


def kinship_of(db: Database, run: Row) -> Kinship:
    with db.read() as connection:
        pairs = tested_pairs(connection, run)
    names = sorted(run.parameters["languages"])
    number = {name: i for i, name in enumerate(names)}
    related = [(number[a], number[b]) for a, b, _, p in pairs if p < SIGNIFICANT]
    a, b = np.array(related, np.int32).reshape(-1, 2).T
    found = members(linked(a, b, np.ones(len(names), np.int64)))
    groups = sorted(([names[i] for i in own] for own in found), key=lambda own: -len(own))
    return Kinship(
        pairs,
        len(names) * (len(names) - 1) // 2,
        [own for own in groups if len(own) > 1],
        [own[0] for own in groups if len(own) == 1],
    )


def summarise(db: Database, run: int | str) -> Summary:
    """An unfinished run has no results to sum up, however much of it is stored."""
    mark_dead_runs(db)
    with db.read() as connection:
        row = find_run(connection, run, FINISHED)
        key = row.id if row.status == "finished" else None
        settings = settings_of(connection, row.id)
        metrics: list[dict[str, float]] = [{} for _ in settings]
        for metric in summaries.overall_metrics(connection, key):
            metrics[metric.cell][metric.name] = metric.value
        sizes = summaries.set_sizes(connection, key)
        partitions = summaries.partitions(connection, key)
        return Summary(
            row,
            as_run_saw(connection, row).dataset,
            settings,
            model_versions(connection),
            sum(size for _, size in sizes),
            sum(set_id is not None for set_id, _ in sizes),
            sum(set_id is not None and size == 1 for set_id, size in sizes),
            len(partitions),
            sum(partition.status == "optimal" for partition in partitions),
            sum(partition.objective for partition in partitions),
            sum(partition.bound for partition in partitions),
            metrics,
            summaries.notes(connection, key),
            morpheme_counts(connection, key),
            loan_count(connection, key, TAKEN),
            recurring_patterns(connection, key),
        )
