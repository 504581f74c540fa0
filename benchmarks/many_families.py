"""10,000 evolved languages in 330 families: time and memory. Of 100, accuracy and Dask too."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import lexidb
from benchmarks.cluster import local_cluster
from benchmarks.detection import bcubed_f, found_sets, gold_of, write_rows
from benchmarks.evolved import Row, evolved_family
from benchmarks.harness import command, report
from benchmarks.kills import digest
from benchmarks.mixtures import run

SIZES = (25, 50, 100, 330)
CHECKED = 100
"""So many families are also run alone, and on Dask. They have 31 languages, and the others 30."""


def _family(number: int) -> Iterator[Row]:
    return evolved_family(number, 30 + (number < CHECKED))


def main() -> None:
    families = [list(_family(number)) for number in range(CHECKED)]
    with TemporaryDirectory() as folder:
        command(f"{folder}/compiling.sqlite", "run", "sample")
        costs = []
        for size in SIZES:
            rows = (row for number in range(size) for row in _family(number))
            path = write_rows(Path(folder) / f"evolved{size}.tsv", rows, labelled=True)
            cost = command(f"{folder}/{size}.sqlite", "run", path)
            costs.append((size, cost.wall, cost.cpu, cost.cpu / size, cost.megabytes))
        columns = ("families", "seconds", "CPU s", "CPU s a family", "peak MB")
        report("Whole processes: about 30 languages a family, 200 meanings", columns, costs)
        path, location = f"{folder}/evolved{CHECKED}.tsv", f"{folder}/{CHECKED}.sqlite"
        db = lexidb.Database(location)
        together = found_sets(db, 1)
        with local_cluster(workers=2) as (address, _):
            command(location, "run", path, "--scheduler", address)
        assert digest(db, 1) == digest(db, 2)
    alone = [bcubed_f(gold_of(rows), run(rows)) for rows in families]
    lost = [f - bcubed_f(gold_of(rows), together) for f, rows in zip(alone, families, strict=True)]
    print(f"\nAlone the families have a mean F of {mean(alone):.3f}.", end=" ")
    print(f"Together they lose {mean(lost):.4f} on average, and at most {max(lost):.4f}.")
    print("Two Dask workers gave the same rows.")
