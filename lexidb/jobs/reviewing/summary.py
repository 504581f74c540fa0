"""What a run found, in figures."""

from dataclasses import dataclass

from lexidb.db import summaries
from lexidb.db.engine import Database
from lexidb.db.etymologies import MorphemeCounts, loan_count, marked_loan_count, morpheme_counts
from lexidb.db.kinship import Relatives, run_families, tested_pairs
from lexidb.db.liveness import mark_dead_runs
from lexidb.db.models import model_versions
from lexidb.db.patterns import recurring_patterns
from lexidb.db.runs import FINISHED, Setting, StoredRun, find_run, settings_of
from lexidb.history.loans.claims import TAKEN
from lexidb.jobs.detecting.kinship import Families, families_of_run
from lexidb.lexicon.names import listed


@dataclass(frozen=True)
class Summary:
    run: StoredRun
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
    marked_loans: int
    patterns: int
    """That recur."""
    etyma: summaries.EtymonCounts


@dataclass(frozen=True)
class Relations:
    pairs: list[Relatives]
    possible: int
    """How many pairs of languages there are. A very large run does not store them all."""
    families: Families


def verdict_on_families(families: Families) -> str:
    """In a sentence or two."""
    found: dict[int, list[str]] = {}
    for name, own in sorted(families.items(), key=lambda item: item[1].family_id):
        if own.role == "witness":
            found.setdefault(own.family_id, []).append(name)
    groups = [own for own in found.values() if own[1:]]
    if not groups:
        return "No two languages are shown to be related."
    if len(found) == 1:
        return "All the languages are one family."
    text = f"{len(groups[0]):,} of the languages are one family."
    if groups[1:]:
        names = [f"{families[own[0]].family} ({len(own):,})" for own in groups]
        text = f"The languages make {len(groups):,} families: {listed(names)}."
    alone = sorted(own[0] for own in found.values() if not own[1:])
    return text + f" No relative is shown for {listed(alone)}." * bool(alone)


def relations_of(db: Database, run: StoredRun) -> Relations | None:
    """None if the run tested no languages."""
    with db.read() as connection:
        pairs, families = tested_pairs(connection, run), run_families(connection, run)
    if run.settings.of_dictionaries or not (pairs or families):
        return None
    count = len(run.settings.languages)
    return Relations(pairs, count * (count - 1) // 2, families or families_of_run(db, run))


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
            row.seen.dataset,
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
            marked_loan_count(connection, key),
            recurring_patterns(connection, key),
            summaries.etymon_counts(connection, key),
        )
