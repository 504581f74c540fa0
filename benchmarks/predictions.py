"""Predicted reflexes and proto-forms beside LingRex's: normalised edit distance, and CPU time."""

import time
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import lexidb
from benchmarks.harness import DATA, command, peer, report, start_up
from benchmarks.tables import by_set, table, write_table
from lexidb.lexicon.records import BOUNDARIES
from lexidb.sounds.segmenter import from_tokens

Forms = dict[str, dict[str, list[str]]]
"""By language and label."""
BEST = "SELECT label, segments FROM predictions WHERE rank = 1 AND run_id = :run"


def distance(a: list[str], b: list[str]) -> float:
    """Edits over the longer length."""
    row = list(range(len(b) + 1))
    for x in a:
        above, row = row, [row[0] + 1]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1] / max(len(a), len(b))


def as_stored(tokens: str) -> list[str]:
    """The segments as an import writes them, so without tie bars; and without boundaries."""
    return [own for own in from_tokens(tokens).segments if own not in BOUNDARIES]


def hidden(task: str, path: Path) -> Forms:
    rows, found = table(path), {}
    tenth = set(list(by_set(rows))[9::10])
    for row in rows:
        is_proto = row["DOCULECT"] == rows[0]["DOCULECT"] and row["COGID"] in tenth
        if is_proto if task == "proto" else row["PART"] == "test":
            found.setdefault(row["DOCULECT"], {})[row["COGID"]] = row["TOKENS"].split()
    return found


def mean_distance(found: Forms, truth: Forms) -> float:
    return mean(
        mean(distance(found[language].get(label, []), form) for label, form in forms.items())
        for language, forms in truth.items()
    )


_seconds = [0.0]
"""That the jobs have taken, without the imports."""


def ours(task: str, path: Path, folder: Path) -> Forms:
    rows, found = table(path), {}
    for number, (name, forms) in enumerate(hidden(task, path).items()):
        kept = [x for x in rows if x["DOCULECT"] != name or x["COGID"] not in forms]
        db = lexidb.Database(folder / f"{task}-{path.stem}-{number}.sqlite")
        lexidb.import_file(db, write_table(folder / "list.tsv", kept, ["PART"]))
        before = time.process_time()
        if task == "reflexes":
            run = lexidb.predict(db, "list", language=[name], jobs=1)
        else:
            run = lexidb.reconstruct(db, "list", proto=name)
        _seconds[0] += time.process_time() - before
        found[name] = {
            x["label"]: x["segments"].split() for x in lexidb.sql(db, BEST, {"run": run})
        }
    return found


def main() -> None:
    idle = start_up("lingrex.reconstruct")
    with TemporaryDirectory() as temporary:
        ours("proto", DATA / "proto/purus.tsv", Path(temporary))
        for task in ("reflexes", "proto"):
            (folder := Path(temporary) / task).mkdir()
            rows = []
            for path in sorted((DATA / task).glob("*.tsv")):
                truth, _seconds[0] = hidden(task, path), 0
                own, (theirs, cost) = (
                    mean_distance(ours(task, path, folder), truth),
                    peer(task, path),
                )
                row = [path.stem, own, _seconds[0], mean_distance(theirs, truth), cost.cpu - idle]
                rows.append(row)
            parts = enumerate(list(zip(*rows, strict=True))[1:])
            rows.append(["mean, or sum", *(sum(x) if i in (1, 3) else mean(x) for i, x in parts)])
            header = ["list", "lexidb", "CPU s", "LingRex", "its CPU s"]
            report(task, header, rows)
        whole = command(location := f"{temporary}/iecor.sqlite", "run", DATA / "cldf/iecor").cpu
        print(
            f"IE-CoR: its run takes {whole:.1f} s, of which the patterns {_patterns(location):.1f}."
        )


def _patterns(location: str) -> float:
    from lexidb.jobs.comparing.sources import Basis

    basis = Basis.of(lexidb.Database(location), 1)
    comparison = basis.compared(basis.settings([], None))
    before = time.process_time()
    comparison.pattern_rows()
    return time.process_time() - before
