"""`lexidb run sample` beside release 0.2.0."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.harness import ROOT, python, release, report

TURNS = 9


def main() -> None:
    with TemporaryDirectory() as name:
        earlier = release(Path(name))

        def both(database: str) -> list[float]:
            return [
                python(
                    *("-m", "lexidb", "--db", f"{name}/{side}-{database}.sqlite", "run", "sample"),
                    folder=source,
                    NUMBA_CACHE_DIR=f"{name}/compiled-{side}",
                ).wall
                for side, source in enumerate((ROOT, earlier))
            ]

        times = {"first run, compiling": [both("kept")]}
        times["warm, new database"] = [both(str(turn)) for turn in range(TURNS)]
        times["warm, sample already imported"] = [both("kept") for _ in range(TURNS)]
    rows = [(title, *map(median, zip(*turns, strict=True))) for title, turns in times.items()]
    columns = ("lexidb run sample", "seconds", "release 0.2.0", "ratio")
    report("Start-up", columns, [(*row, row[1] / row[2]) for row in rows])
