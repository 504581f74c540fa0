"""The default run's morpheme sets beside those of LingPy's partial method."""

from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from unittest.mock import patch

import lexidb
from benchmarks.detection import LEFT_OUT, bcubed_f, part, training_lists
from benchmarks.harness import DATA, command, peer, report, start_up
from benchmarks.tables import table, write_table
from lexidb.lexicon.trained import Model, save_model
from lexidb.scorers import adaptive


def morpheme_f(rows: list[dict[str, str]], found: dict[str, object]) -> float:
    """Pooled B-cubed F. `found` has the set of each `ID.place`."""
    gold = {
        f"{row['ID']}.{place}": (row["CONCEPT"], label)
        for row in rows
        for place, label in enumerate(row["COGIDS"].split(), 1)
    }
    return bcubed_f(gold, found)


def found_morphemes(location: str) -> dict[str, object]:
    rows = lexidb.sql(lexidb.Database(location), "SELECT * FROM morpheme_sets")
    return {f"{row['source_id']}.{row['morpheme']}": row["set_id"] for row in rows}


def unseen(model: Model, folder: Path) -> list[float]:
    """By another detector than the shipped one, which has seen Bai's and Chinese's words."""
    save_model(model, saved := folder / "unseen.json")
    found = []
    for path in sorted((DATA / "partial/test").glob("*.tsv")):
        with patch.object(adaptive, "SHIPPED", saved):
            lexidb.run(lexidb.Database(location := f"{folder}/unseen-{path.stem}.sqlite"), path)
        found.append(morpheme_f(table(path), found_morphemes(location)))
    return found


def main() -> None:
    results = []
    with TemporaryDirectory() as folder:
        command(f"{folder}/compiling.sqlite", "run", DATA / "partial/test/tujia.tsv")
        for path in sorted((DATA / "partial/test").glob("*.tsv")):
            rows, location = table(path), f"{folder}/{path.stem}.sqlite"
            blind = write_table(Path(folder) / path.name, rows, without=["COGIDS"])
            cost, (labels, theirs) = command(location, "run", blind), peer("partial", blind)
            found = {f"{key}.{i}": x for key in labels for i, x in enumerate(labels[key], 1)}
            ours = morpheme_f(rows, found_morphemes(location))
            results.append((path.stem, ours, cost.cpu, morpheme_f(rows, found), theirs.cpu))
        tiny = write_table(Path(folder) / "tiny.tsv", rows[:10], without=["COGIDS"])
        idle = command(f"{folder}/tiny.sqlite", "run", tiny).cpu, start_up("lingpy")
        lists = [part(*own) for own in training_lists(DATA).items() if own[0] not in LEFT_OUT]
        without = unseen(adaptive.train(lists, map), Path(folder))
    _, f, cpu, their_f, their_cpu = zip(*results, strict=True)
    results.append(("mean, or sum", mean(f), sum(cpu), mean(their_f), sum(their_cpu)))
    columns = ("list", "lexidb", "CPU s", "LingPy", "its CPU s")
    report("Pooled B-cubed F over morphemes", columns, results)
    work = [sum(own) - len(own) * start for own, start in zip((cpu, their_cpu), idle, strict=True)]
    print(
        f"In 1/{sum(their_cpu) / sum(cpu):.1f} of the time, or "
        f"1/{work[1] / work[0]:.1f} without start-up."
    )
    print("Trained without", ", ".join(LEFT_OUT) + ":", *(f"{x:.3f}" for x in without))
