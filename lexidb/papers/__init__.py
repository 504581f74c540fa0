"""The experiments of the two founding papers, through the ordinary jobs."""

from dataclasses import dataclass
from pathlib import Path

from lexidb.db.engine import Database
from lexidb.errors import NotFound
from lexidb.jobs.importing import import_file
from lexidb.jobs.importing.catalogue import entry
from lexidb.jobs.importing.fetching import download
from lexidb.jobs.progress import Progress, silent
from lexidb.papers import bergsma_kondrak, delmestri_cristianini
from lexidb.papers.bench import Bench, PaperComparison
from lexidb.papers.stems import import_stems
from lexidb.system.extras import require


@dataclass(frozen=True)
class Reproduction:
    tables: list[PaperComparison]
    figures: list[Path]


def reproduce(
    db: Database,
    output: Path,
    *,
    data: Path | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Reproduction:
    """Rerun both papers, and draw their figures in the folder `output`.

    Dyen's and Kessler's lists are taken from the folder `data`, or else downloaded.
    """
    require("reproduce")
    paths = [_source(name, data) for name in ("dyen", "kessler")]
    output.mkdir(parents=True, exist_ok=True)
    dyen, kessler = (import_file(db, path).dataset for path in paths)
    bench = Bench(db, output, jobs, progress)
    tables = delmestri_cristianini.reproduce(bench, dyen, kessler, import_stems(db, paths[1]))
    tables += bergsma_kondrak.reproduce(bench, dyen)
    return Reproduction(tables, bench.figures)


def _source(name: str, data: Path | None) -> Path:
    if data is None:
        return download(name)
    path = data / entry(name).path
    if not path.is_file():
        raise NotFound(f"{data} does not hold {entry(name).path}.")
    return path
