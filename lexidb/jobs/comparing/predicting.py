"""`lexidb predict` and `lexidb reconstruct`. Each stores a run, and leaves the lexicon alone."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lexidb.db import tables as t
from lexidb.db.engine import Database
from lexidb.db.patterns import add_patterns
from lexidb.db.results import Batch
from lexidb.db.runs import ActiveRun
from lexidb.errors import BadArgument, OverLimit, option
from lexidb.history.predictions.reflexes import predict_reflexes
from lexidb.jobs.comparing.prediction_rows import PredictionRows, once_a_set
from lexidb.jobs.comparing.reconstruction import Reconstruction
from lexidb.jobs.comparing.sources import Basis
from lexidb.jobs.comparing.subgroups import branch_with
from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.jobs.detecting.witnesses import role_notes
from lexidb.jobs.progress import Progress, silent
from lexidb.lexicon.arrays import sums
from lexidb.lexicon.names import Names, listed, unused_name
from lexidb.lexicon.settings import RunSettings
from lexidb.system.memory import collector_paused
from lexidb.system.parallel import threads

MOST_PREDICTIONS = 1_400_000
FEW_EXAMPLES = 30


@collector_paused()
def predict(
    db: Database,
    source: int | str | Path,
    *,
    language: Names = None,
    witnesses: Names = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> int:
    """The words that some languages, or all, lack in the sets of a run or of a dataset's
    judgements; and the expected forms of those that deviate. Gives the run's number.
    """
    basis = Basis.of(db, source)
    named = [] if language is None else basis.languages(language)
    comparison = basis.compared(settings := basis.settings(named, witnesses, with_protos=True))
    cells = comparison.cells
    kin = dict(zip(cells.languages, cells.kin.tolist(), strict=True))
    names = named or basis.languages([x for x in kin if x not in comparison.roles.protos])
    if (count := sum(len(cells.sets_of_kin[kin[name]]) for name in names)) > MOST_PREDICTIONS:
        raise OverLimit(
            f"That is up to {count:,} words to predict, and a run takes at most "
            f"{MOST_PREDICTIONS:,}. Choose some languages with {option('language')}."
        )
    with basis.start("predict", settings := replace(settings, predicted=names)) as active:
        store_predictions(active, comparison, settings, jobs, progress)
    return active.id


@collector_paused()
def reconstruct(
    db: Database,
    source: int | str | Path,
    *,
    proto: str | None = None,
    node: Names = None,
    subgroup: Names = None,
    witnesses: Names = None,
    progress: Progress = silent,
) -> int:
    """A proto-form for each set. Gives the run's number.

    `proto` is a language that has some. Or the ancestor is that of the tree's smallest branch with
    the languages in `node`, or that of just the languages in `subgroup`.
    """
    if sum(own is not None for own in (proto, node, subgroup)) > 1:
        raise BadArgument(
            f"{option('proto')}, {option('node')} and {option('subgroup')} each name the ancestor, "
            "so give just one."
        )
    basis, chosen = Basis.of(db, source), subgroup if node is None else node
    if chosen is None:
        settings = basis.for_ancestor(proto, witnesses, any_proto=False)
    else:
        settings = basis.settings([], witnesses)
    progress("Reconstructing", 0, None)
    comparison = basis.compared(settings)
    if chosen is not None:
        given = basis.languages(chosen)
        names = [comparison.roles.copies.get(name, name) for name in given]
        if len(set(given)) < 2 or not set(names) <= set(comparison.cells.languages):
            raise BadArgument("Name at least two attested languages that have words in the sets.")
        title = unused_name(f"Proto-{given[0]}-{given[-1]}", basis.selection.words.languages)
        names = given if node is None else branch_with(basis, comparison, names)
        settings = replace(settings, subgroup=names, subgroup_name=title)
    with basis.start("reconstruct", settings) as active:
        store_proto_forms(active, basis, comparison, settings)
    return active.id


def store_predictions(
    active: ActiveRun,
    comparison: ComparedSets,
    settings: RunSettings,
    jobs: int | None,
    progress: Progress,
) -> None:
    cells, names, rows = comparison.cells, list(settings.predicted or ()), Batch(active.id)
    add_patterns(rows, comparison.pattern_columns())
    as_rows, numbers = PredictionRows(comparison), list(map(cells.languages.index, names))
    with threads(jobs) as pool:
        for done, own in enumerate(pool(partial(predict_reflexes, cells), numbers)):
            progress("Predicting", done, len(names))
            rows.add(t.run_prediction, as_rows(names[done], once_a_set(comparison, own)))
    notes = [("predictions", note) for note in _few_examples(comparison, numbers)]
    finish(active, rows, [*notes, *role_notes(comparison.roles)])


def store_proto_forms(
    active: ActiveRun, basis: Basis, comparison: ComparedSets, settings: RunSettings
) -> None:
    found, rows = Reconstruction(basis, comparison, settings), Batch(active.id)
    notes = add_reconstruction(rows, found)
    if settings.subgroup:
        text = f"{settings.subgroup_name} is the ancestor of {listed(settings.subgroup, 40)}."
        notes.append(("predictions", text))
    finish(active, rows, notes)


def add_reconstruction(rows: Batch, found: Reconstruction) -> list[tuple[str, str]]:
    """Gives the kind and text of each note."""
    add_patterns(rows, found.comparison.pattern_columns())
    rows.add(t.run_phoneme, found.phonemes)
    rows.add(t.run_prediction, found.prediction_rows())
    notes = [("predictions", note) for note in (*found.advice(), *found.notes)]
    return [*notes, *role_notes(found.comparison.roles)]


def finish(active: ActiveRun, rows: Batch, notes: Iterable[tuple[str, str]]) -> None:
    rows.add(t.run_note, ((number, *note) for number, note in enumerate(notes)))
    with active.write(last=True) as connection:
        rows.store(connection)
        active.finish(connection, stored_pairs="none")


def _few_examples(comparison: ComparedSets, languages: list[int]) -> list[str]:
    cells = comparison.cells
    taught = sums(
        cells.language,
        cells.counts & (sums(cells.sets, cells.counts) > 1)[cells.sets],
        len(cells.languages),
    )
    few = [
        f"{cells.languages[own]} ({taught[own]:.0f})"
        for own in languages
        if taught[own] < FEW_EXAMPLES
    ]
    message = (
        f"Few words have cognates to learn from in {listed(few)}. Predictions there are weak, and "
        "use only the sounds of those words."
    )
    return [message] * bool(few)
