"""What the experiments share: running a job, reading its rows back, and the published figures."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from lexidb.db.engine import Database
from lexidb.db.user_sql import view_of_run
from lexidb.jobs.detecting.sweeping import Grid, sweep
from lexidb.jobs.managing.querying import sql
from lexidb.jobs.progress import Progress
from lexidb.jobs.training import train
from lexidb.system.resources import SEEDS

Row = dict[str, Any]
PUBLISHED = tomllib.loads((SEEDS / "published.toml").read_text(encoding="utf-8"))
AS_PUBLISHED = "original"
"""The version of the judgements that the files came with, whatever the user has made current."""


class PaperFigure(NamedTuple):
    row: str
    column: str
    computed: float | str | None
    quoted: float | None = None
    run_id: int | None = None


class PaperComparison(NamedTuple):
    name: str
    title: str
    entries: list[PaperFigure]


@dataclass
class Bench:
    db: Database
    output: Path
    jobs: int | None
    progress: Progress
    figures: list[Path] = field(default_factory=list)

    def train(self, dataset: str, name: str, **options: Any) -> str:
        """Gives the scorer's name."""
        shared: Row = {"judgements": AS_PUBLISHED, "jobs": self.jobs, "progress": self.progress}
        return f"{train(self.db, dataset, name, **shared, **options).model.kind}:{name}"

    def sweep(self, dataset: str, grid: Grid, languages: list[str], notation: str) -> list[Row]:
        """Gives the sweep's rows of `evaluations`."""
        shared: Row = {"judgements": AS_PUBLISHED, "jobs": self.jobs, "progress": self.progress}
        run_id = sweep(self.db, dataset, grid, languages=languages, notation=notation, **shared)
        return self.rows("evaluations", run_id, "cell")

    def rows(self, view: str, run_id: int, order: str = "run_id") -> list[Row]:
        with self.db.read() as connection:
            query = view_of_run(connection, view)
        return sorted(sql(self.db, query, {"run": run_id}), key=lambda row: row[order])

    def figure(self, name: str) -> Path:
        self.figures.append(self.output / f"{name}.png")
        return self.figures[-1]


def where(rows: list[Row], **wanted: Any) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def best(rows: list[Row]) -> Row:
    return max(rows, key=lambda row: row["value"])
