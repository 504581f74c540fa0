"""The loans that a run finds when those of every fifth meaning are marked, and without marks."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.harness import DATA, command, report
from benchmarks.loans import scores, selected
from benchmarks.tables import table, write_table

LISTS = ("wold", "uralex", "sinotibetan", "iecor")
_GIVEN = ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "FAMILY", "LOAN")


def measured(folder: Path, name: str) -> tuple[float, ...]:
    """F without marks; precision, recall and F with them; and the ratio of the runs' CPU times."""
    rows = table(DATA / f"loans/marked/{name}.tsv")
    marked = set(sorted({row["CONCEPT"] for row in rows})[::5])
    others = {row["ID"] for row in rows if row["CONCEPT"] not in marked}
    gold = {row["ID"] for row in rows if row["LOAN"] == "1"} & others
    shown = [{x: row[x] * (x != "LOAN" or row["ID"] not in others) for x in _GIVEN} for row in rows]
    path, db, found, times = (
        write_table(folder / f"{name}.tsv", shown),
        f"{folder}/{name}.db",
        [],
        [],
    )
    command(db, "import", path)
    for run, options in enumerate(([], ["--keep-gold"]), 1):
        times.append(command(db, "run", name, *options).cpu)
        taken = f"SELECT source_id FROM loans WHERE probability >= 0.5 AND run_id = {run}"
        found.append(scores(selected(db, taken) & others, gold))
    return found[0][2], *found[1], times[1] / times[0]


def main() -> None:
    with TemporaryDirectory() as folder, ThreadPoolExecutor(2) as two_at_once:
        found = list(two_at_once.map(partial(measured, Path(folder)), LISTS))
    rows = [(name, *own) for name, own in zip(LISTS, found, strict=True)]
    rows.append(("mean of the last three", *map(mean, zip(*found[1:], strict=True))))
    columns = ("list", "F without marks", "precision", "recall", "F", "time")
    report("Loans of the other meanings, with a fifth of the meanings marked", columns, rows)
