"""The default run beside LexStat-Infomap on the test lists: pooled B-cubed F, and CPU time."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import lexidb
from benchmarks.detection import Gold, bcubed_f, found_sets
from benchmarks.harness import DATA, command, peer, python, release, report, start_up
from benchmarks.tables import table, write_table


def main() -> None:
    paths = sorted((DATA / "test").glob("*.tsv"))
    with TemporaryDirectory() as folder, ThreadPoolExecutor(2) as two_at_once:
        command(f"{folder}/compiling.sqlite", "run", paths[-1], "--keep-every", 8)
        ours = [_lexidb(path, Path(folder)) for path in paths]
        tiny = write_table(Path(folder) / "tiny.tsv", table(paths[0])[:10])
        idle = min(command(f"{folder}/tiny{x}.sqlite", "run", tiny).cpu for x in range(3))
        earlier = _released(paths, Path(folder))
        largest_first = sorted(paths, key=lambda path: -path.stat().st_size)
        results = two_at_once.map(_lexstat, largest_first)
        theirs = dict(zip(largest_first, results, strict=True))
    rows = [(path.stem, *own, *theirs[path]) for path, own in zip(paths, ours, strict=True)]
    _, f, gain, cpu, their_f, their_cpu = zip(*rows, strict=True)
    rows.append(("mean, or sum", mean(f), mean(gain), sum(cpu), mean(their_f), sum(their_cpu)))
    columns = ("list", "lexidb", "gain with 1/8 kept", "CPU s", "LexStat-Infomap", "its CPU s")
    report("Pooled B-cubed F, and the CPU time of whole processes", columns, rows)
    ahead = sum(a > b for a, b in zip(f, their_f, strict=True))
    print(f"Ahead on {ahead} of {len(f)} lists, in 1/{sum(their_cpu) / sum(cpu):.1f} of the time.")
    work = sum(cpu) - len(paths) * idle, sum(their_cpu) - len(paths) * start_up("lingpy")
    print(f"Without each program's start-up ({idle:.2f} s for lexidb): 1/{work[1] / work[0]:.1f}.")
    print(f"The last release takes {earlier:.1f} CPU s in all.")
    print("Shuffling COGID changed no set.")


def _released(paths: list[Path], folder: Path) -> float:
    """The first run, which compiles, does not count."""
    source = release(folder)
    costs = [
        python("-m", "lexidb", "--db", folder / f"released{x}.sqlite", "run", path, folder=source)
        for x, path in enumerate([paths[-1], *paths])
    ]
    return sum(cost.cpu for cost in costs[1:])


def gold_in(path: Path) -> Gold:
    judged = (row for row in table(path) if row["COGID"] not in ("", "0"))
    return {row["ID"]: (row["CONCEPT"], row["COGID"]) for row in judged}


def _lexidb(path: Path, folder: Path) -> tuple[float, float, float]:
    """F with no labels; what the other meanings gain if every eighth's are kept; CPU seconds."""
    location, gold = f"{folder}/{path.stem}.sqlite", gold_in(path)
    cost = command(location, "run", path)
    db = lexidb.Database(location)
    helped = found_sets(db, lexidb.run(db, path, keep_every=8))
    query = "SELECT DISTINCT source_id FROM word_confidence WHERE given = 1"
    plain = found_sets(db, 1)
    given = {row["source_id"] for row in lexidb.sql(db, query)}
    others = {key: value for key, value in gold.items() if key not in given}
    assert found_sets(db, lexidb.run(db, _shuffled(path, folder))) == plain
    return bcubed_f(gold, plain), bcubed_f(others, helped) - bcubed_f(others, plain), cost.cpu


def _shuffled(path: Path, folder: Path) -> Path:
    rows = table(path)
    labels = random.Random(0).sample([row["COGID"] for row in rows], len(rows))
    rows = [row | {"COGID": label} for row, label in zip(rows, labels, strict=True)]
    return write_table(folder / f"shuffled-{path.name}", rows)


def _lexstat(path: Path) -> tuple[float, float]:
    found, cost = peer("lexstat", path)
    return bcubed_f(gold_in(path), found), cost.cpu
