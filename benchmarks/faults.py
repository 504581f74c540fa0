"""100 kills on each database; and the rows from one thread, two threads and Dask."""

import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import lexidb
from benchmarks.cluster import local_cluster
from benchmarks.databases import fresh_postgres, fresh_sqlite
from benchmarks.generated import family
from benchmarks.harness import DATA, report
from benchmarks.kills import kill_trials, snapshot

KILLS = 100
STAGES = ("before the run", "during the run", "after the run")


def main() -> None:
    databases = {"SQLite": fresh_sqlite}
    if server := os.environ.get("LEXIDB_TEST_POSTGRES"):
        databases["Postgres"] = partial(fresh_postgres, server)
    with TemporaryDirectory() as folder:
        path = family(Path(folder) / "family.tsv", languages=12, meanings=40)
        stages = {name: kill_trials(fresh, path, KILLS) for name, fresh in databases.items()}
    rows = [(name, *(counts[stage] for stage in STAGES)) for name, counts in stages.items()]
    report("Kills, all recovered to the rows of an unbroken run", ("database", *STAGES), rows)
    with fresh_sqlite() as location, local_cluster(workers=2) as (address, _):
        db, path = lexidb.Database(location), DATA / "train/turkic"
        runs = [lexidb.run(db, path, jobs=1), lexidb.run(db, path, jobs=2)]
        runs.append(lexidb.run(db, path, scheduler=address))
        one, two, dask = (snapshot(db, run_id) for run_id in runs)
    assert one == two == dask
    count = sum(view.total() for view in one.values())
    print(f"\nOne thread, two threads and Dask gave the same {count:,} rows for Turkic.")
