"""Finishing a run that was interrupted."""

from lexidb.db.engine import Database
from lexidb.db.runs import PREDICTING, WITH_LAWS, ActiveRun, StoredRun
from lexidb.jobs.comparing import laws, predicting
from lexidb.jobs.comparing.descent import Descent
from lexidb.jobs.comparing.reconstruction import Reconstruction
from lexidb.jobs.comparing.sources import Basis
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
            if row.kind in PREDICTING + WITH_LAWS:
                _infer(active, row, jobs, progress)
                return active.id
            selection = Selection.of_run(db, row)
            if row.kind == "sweep":
                sweeping.carry_out(active, selection, workers, progress)
            elif row.kind == "evaluate":
                evaluating.carry_out(active, selection, row.of_run_id or 0)
            elif row.settings.of_dictionaries:
                compare_dictionaries(active, selection, row.settings, progress)
            else:
                job = running if row.kind == "run" else inducing
                chosen = ChosenScorer.of_run(db, row)
                job.carry_out(active, selection, chosen, row.settings, workers, progress)
    return active.id


def _infer(active: ActiveRun, run: StoredRun, jobs: int | None, progress: Progress) -> None:
    basis, settings = Basis.of_result(active.db, run), run.settings
    if run.kind == "derive":
        laws.store_derivations(active, *laws.derivations(basis, settings, "The laws"))
    elif run.kind == "predict":
        predicting.store_predictions(active, basis.compared(settings), settings, jobs, progress)
    elif run.kind == "reconstruct":
        predicting.store_proto_forms(active, basis, basis.compared(settings), settings)
    else:
        found = Reconstruction(basis, basis.compared(settings), settings, completes=False)
        descent = Descent.of_reconstruction(found)
        laws.store_laws(active, basis, found, descent, settings, jobs, progress)
