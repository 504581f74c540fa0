"""Finishing a run that was interrupted."""

from lexidb.db.engine import Database
from lexidb.db.runs import PREDICTING, ActiveRun
from lexidb.jobs.comparing import predicting
from lexidb.jobs.detecting import evaluating, inducing, running, sweeping
from lexidb.jobs.detecting.etyma import compare_dictionaries
from lexidb.jobs.detecting.setup import ChosenScorer, Selection
from lexidb.jobs.progress import Progress, silent
from lexidb.system.parallel import start_workers


def resume(
    db: Database,
    run: int | str = "latest",
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> int:
    """Finish a run with the words, gold and settings that it started with. Gives its number."""
    with start_workers(jobs, scheduler) as workers:
        active, row = ActiveRun.take_over(db, run)
        with active:
            selection = Selection.of_run(db, row)
            if row.kind == "sweep":
                sweeping.carry_out(active, selection, workers, progress)
            elif row.kind in PREDICTING:
                comparison = predicting.comparison_of(db, row)
                predicting.carry_out(active, comparison, row.settings, jobs, progress)
            elif row.kind == "evaluate":
                evaluating.carry_out(active, selection, row.of_run_id or 0)
            elif row.settings.of_dictionaries:
                compare_dictionaries(active, selection, row.settings, progress)
            else:
                job = running if row.kind == "run" else inducing
                chosen = ChosenScorer.of_run(db, row)
                job.carry_out(active, selection, chosen, row.settings, workers, progress)
    return active.id
