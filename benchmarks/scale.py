"""Whole processes on large inputs: ABVD beside a part of it, and induction on big lexicons."""

import os
import random
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import lexidb
from benchmarks.databases import fresh_postgres, fresh_sqlite
from benchmarks.generated import descendant, root
from benchmarks.harness import ABVD, DATA, Cost, command, report

DYEN = DATA / "dyen/iedata-with-intro.txt"
COLUMNS = ("job", "pairs", "proven", "seconds", "CPU s", "CPU µs a pair", "peak MB")


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        part, lexicons = _some_languages(folder, 200), _lexicons(folder, 50_000)
        command(f"{name}/compiling.sqlite", "run", "sample")
        command(f"{name}/compiling.sqlite", "induce", "sample", "--languages", "Dutch,German")
        lcsr = ("run", DYEN, "--scorer", "lcsr", "--threshold", 0.5)
        rows = [
            _row("ABVD, 640 languages", "run", ABVD),
            _row("the same, one thread", "run", ABVD, "--jobs", 1),
            _row("200 of its languages", "run", part),
            _row("induction, 2 x 50,000 words", "induce", lexicons),
            _row("Dyen, LCSR at 0.5", *lcsr),
        ]
        if server := os.environ.get("LEXIDB_TEST_POSTGRES"):
            rows.append(_row("the same on Postgres", *lcsr, server=server))
    report("Whole processes, with import and storage", COLUMNS, rows)


def _row(name: str, *arguments: object, server: str | None = None) -> tuple[object, ...]:
    with (partial(fresh_postgres, server) if server else fresh_sqlite)() as location:
        cost, db = command(location, *arguments), lexidb.Database(location)
        pairs = lexidb.sql(db, "SELECT pair_count FROM runs")[0]["pair_count"]
        statuses = [row["status"] for row in lexidb.sql(db, "SELECT status FROM partitions")]
    proven = f"{statuses.count('optimal')} of {len(statuses)}"
    return name, pairs, proven, cost.wall, cost.cpu, 1e6 * cost.cpu / pairs, cost.megabytes


def _import(path: Path) -> Cost:
    with fresh_sqlite() as location:
        return command(location, "import", path)


def _some_languages(folder: Path, count: int) -> Path:
    header, *rows = ABVD.read_text(encoding="utf-8").splitlines()
    chosen = set(random.Random(0).sample(sorted({row.split("\t")[0] for row in rows}), count))
    kept = [row for row in rows if row.split("\t")[0] in chosen]
    (folder / "part.tsv").write_text("\n".join([header, *kept]), encoding="utf-8")
    return folder / "part.tsv"


def _lexicons(folder: Path, size: int) -> Path:
    """Two languages, in which half of the meanings have cognate words."""
    chance = random.Random(0)
    rows = ["DOCULECT\tCONCEPT\tFORM\tCOGID"]
    for meaning in range(1, size + 1):
        word, cognate = root(chance), chance.random() < 0.5
        other = descendant(chance, word) if cognate else root(chance)
        rows.append(f"A\tM{meaning}\t{word}\t{meaning}")
        rows.append(f"B\tM{meaning}\t{other}\t{meaning if cognate else size + meaning}")
    (folder / "lexicons.tsv").write_text("\n".join(rows), encoding="utf-8")
    return folder / "lexicons.tsv"
