"""Recording what an export holds, and finding that again when the file comes back."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from lexidb.db import circulation
from lexidb.db.engine import Connection, Database, DatabaseError, Row
from lexidb.db.etymologies import RunMorpheme
from lexidb.db.history import finished_runs
from lexidb.db.load_lexicon import StoredList, load_revision
from lexidb.db.load_state import load_state
from lexidb.db.results import RunWord
from lexidb.db.revisions import Revision, gold_version, revision_of
from lexidb.jobs.content import RunSets, gold_content, limited, load_run_sets, stamped, with_run
from lexidb.jobs.editing.places import place_of
from lexidb.lexicon.export_cells import ExportCells, StoredWord, Tables, as_record, from_record
from lexidb.lexicon.stamps import Origin
from lexidb.lexicon.state import State
from lexidb.readers.formats.export import as_written
from lexidb.writers import FORMATS


class Export(NamedTuple):
    origin: Origin
    cells: ExportCells
    lexicon: State
    """The dataset as the export showed it."""
    record: dict[str, Any]
    id: int = 0
    """Of its record, if that is stored."""


def record_export(
    db: Database, stored: StoredList, origin: Origin, tables: Tables, path: Path
) -> None:
    """A database that cannot be written records nothing. Its exports are made again if need be."""
    record = _record(stored, as_written(tables))
    try:
        with db.write() as connection:
            circulation.add_export(connection, stored.id, str(origin), record)
            circulation.forget_place(connection, place_of(db, path))
    except DatabaseError:
        return


def keep_run(connection: Connection, run: Row) -> None:
    """Before a run is deleted: all that can be edited in an export of it."""
    if run.status != "finished" or run.kind not in ("run", "induce"):
        return
    sets = load_run_sets(connection, run, patterns=False)
    if any(word.label for word in sets.words.values()):
        words = [(*x[:3], x.alignment, x.set_aside) for x in sets.words.values()]
        data = {
            "gold": [run.gold_id, run.gold_revision],
            "notation": sets.notation,
            "words": list(zip(*words, strict=True)),
            "morphemes": list(zip(*(x[:5] for own in sets.morphemes for x in own), strict=True)),
            "morpheme_rows": sets.morpheme_rows,
        }
        circulation.add_deleted_run(connection, run.dataset_id, run.id, data)


def recorded_exports(
    connection: Connection, head: Revision, origin: Origin | None
) -> Iterable[Export]:
    """Those of one origin, or all. Releases may differ in what they write for one origin."""
    states: dict[Revision, State] = {}
    found = circulation.exports_of(connection, head.dataset_id, origin and str(origin))
    for key, (text, record) in reversed(found.items()):
        own = Origin.parse(text)
        revision = _revision(connection, head, own.revision, record["gold"])
        states = {revision: states.get(revision) or load_state(connection, revision)}
        state = states[revision]
        words = {
            key: StoredWord(state.languages[x.language].name, state.meanings[x.meaning].name, x)
            for key, x in state.words.items()
        }
        yield Export(own, from_record(record, words), state, record, key)


def export_anew(
    connection: Connection,
    head: Revision,
    origin: Origin,
    run_id: int,
    labels: Mapping[int, str] = {},
) -> Export | None:
    """One that was never recorded, with the sets of `run_id`. None if that run left nothing."""
    sets, gold = None, [origin.gold_id, origin.gold_revision] if origin.gold_id else None
    is_whole = True
    if run := next((x for x in finished_runs(connection, head.dataset_id) if x.id == run_id), None):
        is_whole = run_id == origin.run
        gold = [run.gold_id, run.gold_revision]
        sets = load_run_sets(connection, run) if is_whole else _standing_in(connection, run, labels)
    elif kept := circulation.deleted_runs(connection, head.dataset_id, id=run_id).get(run_id):
        sets, gold, is_whole = _kept_sets(run_id, kept), kept["gold"], False
    elif run_id:
        return None
    revision = _revision(connection, head, origin.revision, gold)
    stored = load_revision(connection, revision)
    content = with_run(stored, sets) if sets else gold_content(stored)
    held = _held(stored.language_ids, origin.languages), _held(stored.meaning_ids, origin.meanings)
    cells = as_written(FORMATS[origin.format].tables(stamped(limited(content, *held), origin)))
    record = _record(stored, cells) | {"is_whole": is_whole}
    return Export(origin, cells, load_state(connection, revision), record)


def _record(stored: StoredList, cells: ExportCells) -> dict[str, Any]:
    words = {key: StoredWord(x.language, x.meaning, x) for key, x in stored.words_by_id().items()}
    gold = stored.revision.gold
    about = {"gold": [gold.id, gold.revision] if gold else [None, None], "is_whole": True}
    return as_record(cells, words) | about


def _revision(
    connection: Connection, head: Revision, number: int, gold: list[Any] | None
) -> Revision:
    revision = revision_of(connection, head.dataset_id, number)
    return revision._replace(gold=gold_version(connection, *gold)) if gold else revision


def _standing_in(connection: Connection, run: Row, labels: Mapping[int, str]) -> RunSets:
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
