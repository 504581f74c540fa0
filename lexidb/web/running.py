"""The requests that start runs, follow them and show their results."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from lexidb.api import Dataset, Run
from lexidb.views.pages import inside_workbench
from lexidb.web.answers import answer
from lexidb.web.state import Bench, Number, Opened

router = APIRouter()


@dataclass
class RunRequest:
    keep_gold: bool = False
    threshold: float | None = None
    languages: list[str] | None = None
    donors: list[str] | None = None
    across_meanings: bool | None = None


@router.get("/api/status")
def status(bench: Bench, name: Annotated[str | None, Query(alias="list")] = None) -> Response:
    state = bench.runner.state and vars(bench.runner.state).copy()  # Before it may have moved on.
    newest = Dataset(bench.project.db, name).newest()._asdict() if name else None
    return answer({"running": state, "newest": newest})


@router.post("/api/run")
def start(bench: Bench, dataset: Opened, request: RunRequest) -> Response:
    name = dataset.find().dataset
    return answer(bench.runner.start(name, partial(dataset.run, **vars(request))))


@router.post("/api/learn")
def learn(bench: Bench, dataset: Opened, run: Number) -> Response:
    return answer(bench.runner.start(dataset.name, Run(dataset.db, run).again))


@router.post("/api/resume")
def resume(bench: Bench, dataset: Opened, run: Number) -> Response:
    return answer(bench.runner.start(dataset.name, partial(bench.project.resume, run)))


@router.post("/api/cancel")
def cancel(bench: Bench) -> Response:
    bench.runner.cancel()
    return answer(bench.runner.state)


@router.post("/api/results")
def prepare(bench: Bench, run: Number) -> Response:
    """So that the page can say that it waits, and stay in use, while a tree is made."""
    _report(bench, run)
    return answer(None)


@router.get("/results")
def results(bench: Bench, run: Number) -> Response:
    seen = bench.project.run(run).dataset.find()
    changes = bench.project[seen.dataset].revision - seen.number
    about = {"dataset": seen.dataset, "changes": changes}
    return HTMLResponse(inside_workbench(_report(bench, run), about))


def _report(bench: Bench, number: int) -> str:
    run: Run = bench.project.run(number)
    key = number, run.dataset.newest().run
    if (page := bench.reports.get(key)) is None:
        with TemporaryDirectory() as folder:
            page = run.report(Path(folder, "report.html")).read_text("utf-8")
        bench.reports = {key: page}
    return page
