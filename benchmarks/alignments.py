"""The share of cognate sets that are aligned exactly as the experts did, beside LingPy.

Each family is aligned by scores that were fitted to the other six.
"""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import lexidb
from benchmarks.harness import DATA, peer, report, start_up
from benchmarks.tables import by_set, table, write_table


def columns(rows: Sequence[Sequence[str]]) -> set[frozenset[tuple[int, int]]]:
    """Which sounds of which words stand together. Boundaries do not count."""
    found = defaultdict(set)
    for word, row in enumerate(rows):
        sounds = (column for column, cell in enumerate(row) if cell not in "-_+")
        for sound, column in enumerate(sounds):
            found[column].add((word, sound))
    return set(map(frozenset, found.values()))


def agreement(path: Path, found: Mapping[str, Sequence[str]]) -> list[bool]:
    return [
        columns([found[row["ID"]] for row in rows])
        == columns([row["ALIGNMENT"].split() for row in rows])
        for rows in by_set(table(path)).values()
    ]


def share_right(path: Path, location: str, folder: Path) -> list[bool]:
    """For each set, by a run that is given the sets."""
    db = lexidb.Database(location)
    blind = write_table(folder / path.name, table(path), ["ALIGNMENT"])
    query = """SELECT source_id, alignment FROM alignments JOIN lexicon USING (word_id)
        WHERE run_id = :run"""
    rows = lexidb.sql(db, query, {"run": lexidb.run(db, blind, keep_gold=True)})
    return agreement(path, {row["source_id"]: row["alignment"].split() for row in rows})


def main() -> None:
    from benchmarks.alignment_fitting import experts, fit

    lists, rows, idle = experts(), [], start_up("lingpy")
    with TemporaryDirectory() as folder:
        for name, own in lists.items():
            path = DATA / f"alignments/{name}.tsv"
            scores = fit([lists[x] for x in lists if x != name])
            with patch("lexidb.align.sets.shipped", return_value=scores):
                in_run = share_right(path, f"{folder}/{name}.sqlite", Path(folder))
            before, alone = time.process_time(), own.right(scores)
            cpu, (theirs, cost) = time.process_time() - before, peer("alignments", path)
            right = sum(agreement(path, theirs))
            rows.append((name, len(in_run), sum(in_run), sum(alone), cpu, right, cost.cpu - idle))
    sums = [sum(column) for column in list(zip(*rows, strict=True))[1:]]
    header = ("family", "sets", "in a run", "the aligner alone", "CPU s", "LingPy", "its CPU s")
    report("Sets aligned as the experts did", header, [*rows, ("all", *sums)])
    print("Shares:", *(f"{sums[i] / sums[0]:.3f}" for i in (1, 2, 4)))
