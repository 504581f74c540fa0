"""The CPU time of each everyday command, as a whole process, beside release 0.2.0."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import ABVD, DATA, RELEASE, ROOT, python, release, report

LISTS = (DATA / "cldf/iecor", ABVD, DATA / "test/pama-nyungan.tsv")
TURNS = int(os.environ.get("LEXIDB_TURNS", 2))
FORMATS = ("tsv", "xlsx", "cldf")


def main() -> None:
    with TemporaryDirectory() as name:
        sides = ROOT, release(Path(name))
        for side in sides:  # Each compiles its kernels, and Python its modules.
            dict(session(side, ROOT / "seeds/sample.tsv"))
        for path in LISTS:
            turns = [[dict(session(side, path)) for side in sides] for _ in range(TURNS)]
            rows = []
            for title in turns[0][0]:
                ours, theirs = (min(turn[side][title] for turn in turns) for side in (0, 1))
                rows.append((title, ours, theirs, ours / theirs))
            report(f"CPU seconds on {path.stem}", ("command", "now", RELEASE, "ratio"), rows)


def session(source: Path, path: Path) -> Iterator[tuple[str, float]]:
    """One linguist's commands, in a new database, with the code in the folder `source`."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        database = folder / "lexidb.sqlite"

        def cpu(*arguments: object) -> float:
            command = "-m", "lexidb", "--db", database, *arguments
            return python(*command, folder=source, LEXIDB_CACHE=name).cpu

        yield "check", cpu("check", path)
        yield "import", cpu("import", path, "--name", "list")
        yield "run", cpu("run", "list")
        with closing(sqlite3.connect(database)) as connection:
            pair = connection.execute("SELECT word_a, word_b FROM pair_score").fetchone()
        yield "show --pair", cpu("show", 1, "--pair", *pair)
        yield "show --pair, again", cpu("show", 1, "--pair", *pair)
        yield "report, with a new tree", cpu("report", 1, "-o", folder / "first.html")
        yield "report", cpu("report", 1, "-o", folder / "second.html")
        for to in FORMATS:
            yield f"export to {to}", cpu("export", 1, "--to", to, "-o", folder / f"sets.{to}")
        _edit_a_form(folder / "sets.tsv")
        yield "update of one cell", cpu("update", "list", folder / "sets.tsv")


def _edit_a_form(path: Path) -> None:
    rows = [line.split("\t") for line in path.read_text("utf-8").split("\n")]
    rows[len(rows) // 2][rows[0].index("FORM")] += "a"
    path.write_text("\n".join(map("\t".join, rows)), "utf-8")
