"""A grid of settings, evaluated in one run; and picking a setting on other languages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product
from pathlib import Path
from typing import Any

from lexidb.db import tables as t
from lexidb.db.engine import Database
from lexidb.db.results import Batch
from lexidb.db.runs import ActiveRun, Setting, settings_of
from lexidb.db.summaries import overall_metrics
from lexidb.errors import BadArgument, NotFound, OverLimit, Unsuitable, option, suggestion
from lexidb.jobs.detecting.limits import check_meanings
from lexidb.jobs.detecting.meaning_task import METHODS
from lexidb.jobs.detecting.result_rows import training_warning
from lexidb.jobs.detecting.setup import ChosenScorer, Selection, metric_rows
from lexidb.jobs.detecting.sweep_cells import Scored, shared_options
from lexidb.jobs.editing.opening import dataset_for
from lexidb.jobs.progress import Progress, silent
from lexidb.lexicon.names import Names
from lexidb.lexicon.records import Notation
from lexidb.lexicon.settings import RunSettings
from lexidb.scorers import KINDS, ScorerName
from lexidb.scorers.protocol import ScorerOptions
from lexidb.system.parallel import Workers, start_workers

MAX_CELLS = 20_000
MAX_PAIRS = 20_000_000
"""A sweep holds one setting's scores in memory, so that its other settings can share them."""


@dataclass(frozen=True)
class Grid:
    """An empty axis has every value that the scorer takes. With no thresholds, pairs are only
    ranked; with some, they are also partitioned by each method."""

    scorers: Sequence[str] = ("lcsr",)
    powers: Sequence[int] = ()
    aligns: Sequence[str] = ()
    measures: Sequence[str] = ()
    thresholds: Sequence[float] = ()
    partitions: Sequence[str] = ("exact",)

    @property
    def usual_metric(self) -> str:
        if not self.thresholds:
            return "precision_11pt"
        return "pair_f" if "none" in self.partitions else "bcubed_f"


def sweep(
    db: Database,
    dataset: str | Path,
    grid: Grid,
    *,
    languages: Names = None,
    notation: str | None = None,
    judgements: str | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> int:
    """Evaluate every cell of the grid against gold. Gives the run's number."""
    opened = dataset_for(db, dataset)
    settings, preferred = _settings(db, grid)
    selection = Selection.new(db, opened, languages, notation, preferred, judgements)
    return _start(db, selection, settings, selection.settings, jobs, progress)


def pick_and_report(
    db: Database,
    dataset: str | Path,
    grid: Grid,
    *,
    languages: Names = None,
    pick_dataset: str | Path | None = None,
    pick_languages: Names = None,
    metric: str | None = None,
    notation: str | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> tuple[int, int]:
    """Sweep the languages to pick on, then evaluate the best cell on the others: the two runs."""
    opened = dataset_for(db, dataset)
    picked_on = opened if pick_dataset is None else dataset_for(db, pick_dataset)
    settings, preferred = _settings(db, grid)
    picking = Selection.new(db, picked_on, pick_languages, notation, preferred)
    reported = Selection.new(db, opened, languages, notation, preferred)
    if picked_on.name == opened.name:
        reported = _apart_from(db, picking, reported, named=languages is not None)
    first = _start(db, picking, settings, picking.settings, jobs, progress)
    metric = metric or grid.usual_metric
    best = settings[best_cell(db, first, metric)]
    picked = replace(reported.settings, picked_on_run=first, picked_by=metric)
    return first, _start(db, reported, [best], picked, jobs, progress)


def best_cell(db: Database, run_id: int, metric: str) -> int:
    """The cell with the highest value of a metric over all languages; the first, on a tie."""
    with db.read() as connection:
        rows = overall_metrics(connection, run_id)
    values = [(-value, cell) for name, value, cell in rows if name == metric]
    if not values:
        hint = suggestion(metric, {row.name for row in rows})
        raise NotFound(f"Run {run_id} has no metric {metric!r}.{hint}")
    return int(min(values)[1])


def carry_out(
    active: ActiveRun, selection: Selection, workers: Workers, progress: Progress
) -> None:
    """Evaluate the cells that the run has not stored yet, and finish it."""
    with active.db.read() as connection:
        settings = settings_of(connection, active.id)
        done = {metric.cell for metric in overall_metrics(connection, active.id)}
    rows, warnings = Batch(active.id), {}
    for key, group in groupby(enumerate(settings), lambda cell: shared_options(cell[1])):
        chosen = ChosenScorer.stored(active.db, *key)
        if seen := chosen.seen(selection):
            warnings[chosen.name] = training_warning(chosen.name, seen)
        if cells := {cell: setting for cell, setting in group if cell not in done}:
            scored = Scored(selection.lexicon, chosen.scorer, workers.local)
            for cell, metrics in zip(
                cells, workers.local(scored.metrics, cells.values()), strict=True
            ):
                progress("Sweeping", cell + 1, len(settings))
                rows.add(t.metric, metric_rows(cell, metrics, seen))
            with active.write() as connection:
                rows.store(connection)
    rows.add(t.run_note, ((i, "seen in training", w) for i, w in enumerate(warnings.values())))
    with active.write(last=True) as connection:
        rows.store(connection)
        active.finish(connection, stored_pairs="none")


def _start(
    db: Database,
    selection: Selection,
    cells: list[Setting],
    settings: RunSettings,
    jobs: int | None,
    progress: Progress,
) -> int:
    lexicon = selection.lexicon
    selection.need_two_languages()
    check_meanings(lexicon, any(cell.scorer.startswith("adaptive") for cell in cells))
    if not lexicon.judgements.judged.any():
        raise Unsuitable(f"A sweep needs judgements, and these words of {lexicon.name} have none.")
    if sum(len(words) ** 2 // 2 for words in lexicon.segmented.by_meaning) > MAX_PAIRS:
        raise OverLimit(
            f"A sweep takes at most {MAX_PAIRS:,} pairs. Choose fewer {option('languages')}."
        )
    with (
        start_workers(jobs, None) as workers,
        ActiveRun.start(db, "sweep", selection.revision, settings, cells) as active,
    ):
        carry_out(active, selection, workers, progress)
    return active.id


def _settings(db: Database, grid: Grid) -> tuple[list[Setting], Notation | None]:
    """The cells, and the notation that the first scorer with a preference prefers."""
    for method in grid.partitions:
        if method not in METHODS:
            raise BadArgument(
                f"{option('partitions')} cannot be {method!r}.{suggestion(method, METHODS)}"
            )
    decisions = list(product(grid.thresholds, grid.partitions))
    settings, preferred = [], None
    for chosen in _scorers(db, grid):
        preferred = preferred or chosen.scorer.notation
        settings += [chosen.setting(*decision) for decision in decisions]
        settings += [] if decisions else [chosen.setting(None, None)._replace(threshold=None)]
        if len(settings) > MAX_CELLS:
            raise OverLimit(f"The grid has more than {MAX_CELLS:,} cells, which is the limit.")
    return list(dict.fromkeys(settings)), preferred


def _scorers(db: Database, grid: Grid) -> Iterator[ChosenScorer]:
    """Each scorer with each of the grid's options that it takes."""
    axes: dict[str, Sequence[Any]] = {
        "power": grid.powers,
        "align": grid.aligns,
        "measure": grid.measures,
    }
    kinds = [KINDS[ScorerName.parse(text).kind] for text in grid.scorers]
    for axis, values in axes.items():
        for value in values:
            if not any(kind.takes(axis, value) for kind in kinds):
                raise BadArgument(f"None of the scorers takes the {axis} {value!r}.")
    for text, kind in zip(grid.scorers, kinds, strict=True):
        chosen = ChosenScorer.new(db, text, ScorerOptions())
        own = [
            [value for value in values if kind.takes(axis, value)]
            or kind.options.get(axis)
            or [None]
            for axis, values in axes.items()
        ]
        for options in product(*own):
            yield chosen.with_options(ScorerOptions(*options))


def _apart_from(db: Database, picking: Selection, reported: Selection, named: bool) -> Selection:
    """Unless the user has named the languages to report on, they are all the others."""
    used, languages = set(picking.words.languages), reported.words.languages
    others = [name for name in languages if name not in used]
    if not others or (named and len(others) < len(languages)):
        both = next(name for name in languages if name in used)
        raise BadArgument(f"{both} is among the languages both to pick on and to report on.")
    return Selection.of(
        reported.revision,
        reported.dataset,
        others,
        reported.words.notation,
        None,
        list(reported.words.meanings),
    )
