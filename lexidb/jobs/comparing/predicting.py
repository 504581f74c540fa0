"""`lexidb predict` and `lexidb reconstruct`. Each stores a run, and leaves the lexicon alone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import repeat
from pathlib import Path
from sys import intern

from lexidb.align.encoding import MAX_SYMBOLS
from lexidb.db import tables as t
from lexidb.db.engine import Database
from lexidb.db.load_lexicon import load_names
from lexidb.db.patterns import RunPrediction, add_patterns
from lexidb.db.results import Batch
from lexidb.db.runs import ActiveRun, Setting, StoredRun, finished_run, is_run
from lexidb.errors import BadArgument, OverLimit, command, option
from lexidb.history.predictions import ancestors
from lexidb.history.predictions.forms import Prediction
from lexidb.history.predictions.reflexes import predict_reflexes
from lexidb.jobs.comparing.ancestors import ancestors_of
from lexidb.jobs.detecting.asked import NamedLanguages
from lexidb.jobs.detecting.comparison import ComparedSets
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.detecting.witnesses import role_notes, with_roles
from lexidb.jobs.editing.opening import dataset_for
from lexidb.jobs.progress import Progress, silent
from lexidb.lexicon.arrays import sums
from lexidb.lexicon.names import Names, choose_languages, listed
from lexidb.lexicon.records import Language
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
    comparison, run, asked = _compared(db, source, language, witnesses, with_protos=True)
    names = choose_languages(language, _languages(comparison))
    cells = comparison.cells
    kin = dict(zip(cells.languages, cells.kin.tolist(), strict=True))
    if (count := sum(len(cells.sets_of_kin[kin[name]]) for name in names)) > MOST_PREDICTIONS:
        raise OverLimit(
            f"That is up to {count:,} words to predict, and a run takes at most "
            f"{MOST_PREDICTIONS:,}. Choose some languages with {option('language')}."
        )
    return _start(db, "predict", comparison, run, asked, names, jobs, progress)


@collector_paused()
def reconstruct(
    db: Database,
    source: int | str | Path,
    *,
    proto: str | None = None,
    witnesses: Names = None,
    progress: Progress = silent,
) -> int:
    """A proto-form for each set. `proto` is a language that has some. Gives the run's number."""
    comparison, run, asked = _compared(db, source, None if proto is None else [proto], witnesses)
    names = [] if proto is None else choose_languages([proto], _languages(comparison))
    if names[1:]:
        raise BadArgument(
            f"{option('proto')} names one language, but {proto} means {listed(names)}."
        )
    return _start(db, "reconstruct", comparison, run, asked, names, 1, progress)


def _compared(
    db: Database,
    source: int | str | Path,
    targets: Names,
    witnesses: Names,
    with_protos: bool = False,
) -> tuple[ComparedSets, StoredRun | None, NamedLanguages]:
    if isinstance(source, Path) or not is_run(source):
        selection = Selection.new(
            db,
            dataset_for(db, source if isinstance(source, Path) else str(source)),
            preferred="phonetic",
        )
        selection.need_two_languages()
        asked = NamedLanguages.of(selection.dataset.languages, targets, witnesses)
        asked = asked._replace(with_protos=with_protos)
        return ComparedSets.of_judgements(selection, asked), None, asked
    with db.read() as connection:
        run = finished_run(connection, source)
        languages = load_names(connection, run.seen)[0]
    asked = NamedLanguages.of(languages, targets, witnesses)._replace(with_protos=with_protos)
    return ComparedSets.of_run(db, run, asked), run, asked


def _languages(comparison: ComparedSets) -> list[Language]:
    present = set(comparison.cells.languages) - set(comparison.roles.protos)
    known = comparison.selection.dataset.languages.records().values()
    return [own for own in known if own.name in present]


def _start(
    db: Database,
    kind: str,
    comparison: ComparedSets,
    run: StoredRun | None,
    asked: NamedLanguages,
    names: list[str],
    jobs: int | None,
    progress: Progress,
) -> int:
    if (count := len(comparison.cells.symbols)) > MAX_SYMBOLS:
        raise OverLimit(
            f"The words have {count:,} distinct segments, and {command(kind)} takes at most "
            f"{MAX_SYMBOLS:,}. Are they cut into single sounds?"
        )
    selection, setting = comparison.whole, Setting("patterns", *[None] * 6)
    settings = replace(selection.settings, predicted=names, asked=asked)
    settings = with_roles(settings, comparison.roles)
    with ActiveRun.start(
        db, kind, selection.revision, settings, [setting], run.id if run else None
    ) as active:
        carry_out(active, comparison, settings, jobs, progress)
    return active.id


def comparison_of(db: Database, predictions: StoredRun) -> ComparedSets:
    """What a run of either kind went by."""
    asked = NamedLanguages(*predictions.settings.asked or [predictions.settings.predicted])
    if predictions.of_run_id is None:
        return ComparedSets.of_judgements(Selection.of_run(db, predictions), asked)
    with db.read() as connection:
        run = finished_run(connection, predictions.of_run_id)
    return ComparedSets.of_run(db, run, asked)


def carry_out(
    active: ActiveRun,
    comparison: ComparedSets,
    settings: RunSettings,
    jobs: int | None,
    progress: Progress,
) -> None:
    cells, names, rows = comparison.cells, list(settings.predicted or ()), Batch(active.id)
    add_patterns(rows, comparison.pattern_columns())
    if names:
        as_rows, numbers = _Rows(comparison), list(map(cells.languages.index, names))
        with threads(jobs) as pool:
            found = pool(partial(predict_reflexes, cells), numbers)
            for done, own in enumerate(found):
                progress("Predicting", done, len(names))
                rows.add(
                    t.run_prediction, as_rows(repeat(names[done]), _once_a_set(comparison, own))
                )
        notes = _few_examples(comparison, numbers)
    else:
        proposed, notes = proto_forms(comparison)
        rows.add(t.run_prediction, proposed)
    said = [*(("predictions", note) for note in notes), *role_notes(comparison.roles)]
    rows.add(t.run_note, ((number, *note) for number, note in enumerate(said)))
    with active.write(last=True) as connection:
        rows.store(connection)
        active.finish(connection, stored_pairs="none")


def proto_forms(comparison: ComparedSets) -> tuple[Iterator[RunPrediction], list[str]]:
    """Where none are given to learn from. Also gives notes."""
    proposed = ancestors.reconstruct(comparison.cells, comparison.patterns)
    ancestor, notes = ancestors_of(comparison, [own[0] for own in proposed])
    return _Rows(comparison)((ancestor[own[0]] for own in proposed), proposed), notes


def _once_a_set(comparison: ComparedSets, found: list[Prediction]) -> list[Prediction]:
    """A set that is compared in several families counts where the language's word is, or first."""
    kept: dict[int, Prediction] = {}
    for own in sorted(found, key=lambda own: own.attested is None):
        kept.setdefault(comparison.set_ids[own.cognate_set], own)
    return list(kept.values())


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


class _Rows:
    def __init__(self, comparison: ComparedSets) -> None:
        self._comparison, self._ids = comparison, comparison.word_ids.tolist()
        self._patterns = (comparison.patterns.pattern + 1).astype(str).tolist()

    def __call__(
        self, languages: Iterable[str], found: list[Prediction]
    ) -> Iterator[RunPrediction]:
        """`languages` has, for each prediction, the one whose forms these are.

        Relatives have many of the same forms, and to share their texts saves memory.
        """
        comparison, cells, ids = self._comparison, self._comparison.cells, self._ids
        for language, (number, forms, attested) in zip(languages, found, strict=False):
            for rank, form in enumerate(forms, 1):
                yield RunPrediction(
                    comparison.set_ids[number],
                    language,
                    rank,
                    ids[cells.first_row[number] if attested is None else attested],
                    comparison.labels[number],
                    intern(" ".join(map(cells.symbols.__getitem__, form.symbols))),
                    round(form.probability, 4),
                    intern(" ".join(map(self._patterns.__getitem__, form.columns))),
                    None if attested is None else ids[attested],
                )
