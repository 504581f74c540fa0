"""Recording what an export holds, and finding that again when the file comes back."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from lexidb.db import circulation
from lexidb.db.engine import Connection, Database, DatabaseError
from lexidb.db.etymologies import RunMorpheme
from lexidb.db.load_lexicon import load_with_empty_sets
from lexidb.db.results import RunWord
from lexidb.db.revisions import Revision, gold_version, revision_of
from lexidb.db.runs import StoredRun, finished_runs
from lexidb.jobs.editing.places import place_of
from lexidb.jobs.publications import RunSets, limited, load_run_sets, of_judgements, of_run
from lexidb.lexicon.export_cells import ExportCells, Tables, as_record, from_record
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.stamps import Origin
from lexidb.lexicon.state import State
from lexidb.readers.formats.export import as_written
from lexidb.writers import FORMATS


class Export(NamedTuple):
    origin: Origin
    cells: ExportCells
    revision: Revision
    lexicon: State
    """The dataset as the export showed it."""
    record: dict[str, Any]
    id: int = 0
    """Of its record, if that is stored."""


def record_export(
    db: Database, revision: Revision, dataset: Lexicon, origin: Origin, tables: Tables, path: Path
) -> None:
    """A database that cannot be written records nothing. Its exports are made again if need be."""
    record = _record(revision, dataset, as_written(tables))
    try:
        with db.write() as connection:
            circulation.add_export(connection, revision.dataset_id, str(origin), record)
            circulation.forget_place(connection, place_of(db, path))
    except DatabaseError:
        return


def keep_run(connection: Connection, run: StoredRun) -> None:
    """Before a run is deleted: all that can be edited in an export of it."""
    if run.status != "finished" or run.kind not in ("run", "induce"):
        return
    sets = load_run_sets(connection, run, patterns=False)
    if any(word.label for word in sets.words.values()):
        words = [(*x[:3], x.alignment, x.set_aside) for x in sets.words.values()]
        data = {
            "gold": _gold_of(run.seen),
            "notation": sets.notation,
            "words": list(zip(*words, strict=True)),
            "morphemes": list(zip(*(x[:5] for own in sets.morphemes for x in own), strict=True)),
            "morpheme_rows": sets.morpheme_rows,
        }
        circulation.add_deleted_run(connection, run.seen.dataset_id, run.id, data)


def recorded_exports(
    connection: Connection, head: Revision, origin: Origin | None
) -> Iterable[Export]:
    """Those of one origin, or all. Releases may differ in what they write for one origin."""
    load = lru_cache(1)(partial(_load, connection))
    found = circulation.exports_of(connection, head.dataset_id, origin and str(origin))
    for key, (text, record) in reversed(found.items()):
        own = Origin.parse(text)
        dataset, state = load(seen := _revision(connection, head, own.revision, record["gold"]))
        yield Export(own, from_record(record, dataset), seen, state, record, key)


def export_anew(
    connection: Connection,
    head: Revision,
    origin: Origin,
    run_id: int,
    labels: Mapping[int, str] = {},
) -> Export | None:
    """One that was never recorded, with the sets of `run_id`. None if that run left nothing."""
    sets = None
    gold: list[Any] | None = [origin.gold_id, origin.gold_revision] if origin.gold_id else None
    is_whole = True
    if run := next((x for x in finished_runs(connection, head.dataset_id) if x.id == run_id), None):
        is_whole = run_id == origin.run
        gold = _gold_of(run.seen)
        sets = load_run_sets(connection, run) if is_whole else _standing_in(connection, run, labels)
    elif kept := circulation.deleted_runs(connection, head.dataset_id, id=run_id).get(run_id):
        sets, gold, is_whole = _kept_sets(run_id, kept), kept["gold"], False
    elif run_id:
        return None
    revision = _revision(connection, head, origin.revision, gold)
    dataset, state = _load(connection, revision)
    whole = of_run(dataset, sets) if sets else of_judgements(revision, dataset)
    names = dataset.languages.name, dataset.meanings.name
    part = limited(whole, *map(_held, names, (origin.languages, origin.meanings)))
    cells = as_written(FORMATS[origin.format].tables(replace(part, origin=origin)))
    return Export(
        origin, cells, revision, state, _record(revision, dataset, cells) | {"is_whole": is_whole}
    )


def _load(connection: Connection, revision: Revision) -> tuple[Lexicon, State]:
    dataset = load_with_empty_sets(connection, revision)
    return dataset.without_empty_sets(), State.of(dataset)


def _record(revision: Revision, dataset: Lexicon, cells: ExportCells) -> dict[str, Any]:
    return as_record(cells, dataset) | {"gold": _gold_of(revision), "is_whole": True}


def _gold_of(revision: Revision) -> list[int | None]:
    return [revision.gold.id, revision.gold.revision] if revision.gold else [None, None]


def _revision(
    connection: Connection, head: Revision, number: int, gold: list[Any] | None
) -> Revision:
    revision = revision_of(connection, head.dataset_id, number)
    return revision._replace(gold=gold_version(connection, *gold)) if gold else revision


def _standing_in(connection: Connection, run: StoredRun, labels: Mapping[int, str]) -> RunSets:
    """Only what every release finds alike, with the labels that words are known to have had."""
    sets = load_run_sets(connection, run, patterns=False)
    ids = {label: -number for number, label in enumerate(labels.values(), 1)}
    words = {key: word._replace(set_aside=None) for key, word in sets.words.items()}
    for key in words.keys() & labels.keys():
        words[key] = words[key]._replace(set_id=ids[labels[key]], label=labels[key])
    return sets._replace(method="", words=words, morpheme_rows=(), loans={})


def _kept_sets(run_id: int, kept: dict[str, Any]) -> RunSets:
    """Format 0005 kept no brackets, and no alignments of morphemes."""
    fields = ("word_id", "set_id", "label", "alignment", "set_aside")
    rows = (dict(zip(fields, row, strict=False)) for row in zip(*kept["words"], strict=True))
    words = {row["word_id"]: RunWord(**row) for row in rows}
    morphemes: dict[int, list[RunMorpheme]] = {}
    for row in zip(*kept["morphemes"], strict=True):
        morphemes.setdefault(row[0], []).append(RunMorpheme._make((*row, False, None, None)))
    parts = list(morphemes.values()), kept.get("morpheme_rows", ())
    return RunSets(run_id, kept["notation"], "", words, *parts)


def _held(names: Iterable[str], bits: int) -> list[str]:
    return [name for bit, name in enumerate(names) if not bits or bits >> bit & 1]
