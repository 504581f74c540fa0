"""Edits in a sheet that are likelier to be slips than to be meant."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from lexidb.db.circulation import deleted_runs
from lexidb.db.engine import Connection
from lexidb.db.results import run_words
from lexidb.db.runs import finished_runs
from lexidb.db.sources import notes_of
from lexidb.errors import BadFile, NeedsChoice, option
from lexidb.jobs.editing.row_matching import identity
from lexidb.jobs.editing.sets.labels import Labels
from lexidb.jobs.editing.sheets.rows import SheetRows, no_form
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.lines import FEW
from lexidb.lexicon.sets import paired
from lexidb.readers.cells import is_missing
from lexidb.readers.faults import ABSENT, REPEATED_ID, SET_ASIDE

_RUNS_COMPARED = 10
_AS_A_RUN = 0.9
"""The share of a sheet's words that must be in a run's sets, for it to count as that run's."""


def check_cleared(file: SheetRows) -> None:
    """In a table with a row for each word, an emptied form may be a slip."""
    gone = {
        identity(file.before[key].word)[:2]: key for key in file.before.keys() - file.after.keys()
    }
    for note in file.records.notes if gone and file.records.format == "long table" else ():
        cells = [cell.strip() for cell in note.raw.split("\t")]
        if note.kind == "missing" and not any(cell and is_missing(cell) for cell in cells):
            for key in filter(None, (gone.get((a, b)) for a in cells for b in cells)):
                raise no_form(note.line, file.base.title(file.base.words[key]))


def check_rows(connection: Connection, dataset_id: int, name: str, records: ReadFile) -> None:
    """An import passes over a few bad rows. One that has gone bad since would lose its words."""
    bad = [note for note in records.notes if note.kind in (SET_ASIDE, REPEATED_ID, ABSENT)]
    if not bad:
        return
    known = {(note.kind, note.raw) for note in notes_of(connection, dataset_id)}
    if new := [note for note in bad if (note.kind, note.raw) not in known]:
        lines = (f"  line {x.line}: {x.message}" if x.line else f"  {x.message}" for x in new[:20])
        start = f"{name} has faults that it did not have before, so nothing was stored:"
        raise BadFile("\n".join([start, *lines, "Correct them, and update again."]))


def check_labels(
    connection: Connection, dataset_id: int, name: str, file: SheetRows, labels: Labels
) -> None:
    """A run's export without its own columns looks like a sheet that was all judged anew."""
    if len(labels.edited()) <= max(FEW, len(file.after) / 5):
        return
    shown = {
        k: frozenset(x for x, _ in own if not x.of_morphemes) for k, own in labels.after.items()
    }
    shown = {key: own for key, own in shown.items() if own and key > 0}

    def agreement(sets: dict[int, Any]) -> int:
        meanings = {key: file.base.words[key].meaning for key in shown.keys() & sets.keys()}
        votes = Counter(
            ((x, shown[key]), (x, sets[key])) for key, x in meanings.items() if sets[key]
        )
        return sum(votes[pair] for pair in paired(votes).items())

    own = agreement(
        {k: frozenset(x for x, _ in y if not x.of_morphemes) for k, y in labels.before.items()}
    )
    for run, sets in _runs(connection, dataset_id):
        if len(shown) > 10 * FEW and agreement(sets) > max(own, _AS_A_RUN * len(shown)):
            raise NeedsChoice(
                f"Nearly all the labels in {name} are the sets of run {run}. They would all be "
                "taken for your judgements, so nothing was stored. If the file is an export of "
                "that run, put back the columns that were taken out of it. If you have checked "
                f"all these sets, and they are to replace yours, add {option('prefer', 'file')}."
            )


def _runs(connection: Connection, dataset_id: int) -> Iterator[tuple[int, dict[int, Any]]]:
    """The labels that the latest runs gave, deleted ones too."""
    for run in finished_runs(connection, dataset_id)[: -_RUNS_COMPARED - 1 : -1]:
        yield run.id, {key: word.label for key, word in run_words(connection, run.id).items()}
    for key, kept in deleted_runs(connection, dataset_id).items():
        yield key, dict(zip(kept["words"][0], kept["words"][2], strict=True))
