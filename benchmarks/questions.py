"""B-cubed F against the number of questions, each answered as the withheld COGID says.

python -m benchmarks questions                  the test lists; it also draws docs/questions.png
python -m benchmarks.questions WAY... --train   training families that the detector has not seen
"""

import argparse
import csv
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import lexidb
from benchmarks.accuracy import gold_in
from benchmarks.detection import bcubed_f, found_sets, rows_of, training_lists, write_rows
from benchmarks.families import RELATED
from benchmarks.harness import DATA, ROOT, report
from benchmarks.tables import table, write_table
from lexidb.writers.figures import Panel, draw_curves

Pairs = Iterator[tuple[int, int]]
Asker = Callable[[lexidb.Database, int, int], Pairs]


def by_lexidb(db: lexidb.Database, run: int, count: int) -> Pairs:
    return ((own.word_a, own.word_b or 0) for own in lexidb.ask(db, run, limit=count).questions)


def at_random(db: lexidb.Database, run: int, _count: int) -> Pairs:
    draw, meanings = random.Random(run), dict[str, list[int]]()
    words = lexidb.sql(db, "SELECT word_id, meaning FROM lexicon ORDER BY word_id")
    for word in words:
        meanings.setdefault(word["meaning"], []).append(word["word_id"])
    while True:
        if len(own := meanings[draw.choice(words)["meaning"]]) > 1:
            a, b = sorted(draw.sample(own, 2))
            yield a, b


def least_certain(db: lexidb.Database, run: int, _count: int) -> Pairs:
    """Each such word, with the likest word that it has not yet been asked with."""
    asked = {tuple(x.values()) for x in lexidb.sql(db, "SELECT word_a, word_b FROM answers")}
    query = "SELECT word_id FROM word_confidence WHERE run_id = :run ORDER BY confidence, word_id"
    pairs = lexidb.open(db.name).sql(
        "SELECT word_a, word_b, score FROM pair_scores WHERE run_id = :run", {"run": run}
    )
    a, b = pairs.sort_values("score", ascending=False, kind="stable").to_numpy(int).T[:2]
    for word in (row["word_id"] for row in lexidb.sql(db, query, {"run": run})):
        own = (a == word) | (b == word)
        if pair := next(
            (x for x in zip(a[own].tolist(), b[own].tolist(), strict=True) if x not in asked), None
        ):
            asked.add(pair)
            yield pair


class Way(NamedTuple):
    asker: Asker
    a_round: int
    """Questions for each 100 words."""
    rounds: int
    wrong: float = 0.0


WAYS = {
    "lexidb ask": Way(by_lexidb, 2, 10),
    "the same, in rounds of 4": Way(by_lexidb, 4, 5),
    "with 1 answer in 20 wrong": Way(by_lexidb, 2, 10, 0.05),
    "least certain words": Way(least_certain, 5, 4),
    "random pairs": Way(at_random, 5, 4),
}


class Point(NamedTuple):
    f: float
    estimate: float
    """Of the misplaced words, as a multiple of their true number."""


def interviewed(way: Way, path: Path, training: Sequence[Path] = ()) -> dict[int, Point]:
    """By the questions asked for each 100 words."""
    gold, draw, found = gold_in(path), random.Random(0), {}
    with TemporaryDirectory() as name:
        db, rows = lexidb.Database(Path(name, "db.sqlite")), table(path)
        labels = [key for key in rows[0] if key.startswith("COG")]
        lexidb.import_file(db, write_table(Path(name, "words.tsv"), rows, without=labels))
        scorer = "adaptive"
        if training:
            scorer += ":" + lexidb.train(db, training, "unseen", kind="adaptive").name
        words = lexidb.sql(db, "SELECT word_id, source_id FROM lexicon WHERE dataset = 'words'")
        label = {row["word_id"]: gold.get(row["source_id"]) for row in words}
        for step in range(way.rounds + 1):
            run = lexidb.run(db, "words", scorer=scorer, keep_gold=True, jobs=1)
            f, count = bcubed_f(gold, found_sets(db, run)), round(way.a_round * len(words) / 100)
            errors = lexidb.ask(db, run, limit=1).errors or 0 if step % 5 == 0 else 0
            found[step * way.a_round] = Point(f, errors / max((1 - f) * len(words), 1))
            with Path(name, "answers.csv").open("w", newline="") as file:
                (writer := csv.writer(file)).writerow(["word_a", "word_b", "answer"])
                for a, b in dict.fromkeys(islice(way.asker(db, run, count), count)):
                    is_cognate = (label[a] == label[b]) != (draw.random() < way.wrong)
                    is_known = label[a] and label[b]
                    writer.writerow([a, b, ("no", "yes")[is_cognate] if is_known else "unsure"])
            lexidb.update(db, "words", Path(name, "answers.csv"), prefer="file")
            lexidb.delete_run(db, run)
    return found


def _unseen(way: Way, paths: list[Path], path: Path) -> dict[int, Point]:
    family = next((own for own in RELATED if path.stem in own), (path.stem,))
    return interviewed(way, path, [own for own in paths if own.stem not in family])


def main(names: Sequence[str] = tuple(WAYS), train: bool = False) -> None:
    paths, curves = sorted((DATA / "test").glob("*.tsv")), {}
    with TemporaryDirectory() as folder, ProcessPoolExecutor(2) as pool:
        if train:
            lists = training_lists(DATA).items()
            paths = [
                write_rows(Path(folder, f"{x}.tsv"), rows_of(x, own), True) for x, own in lists
            ]
        for name in names:
            work = (
                partial(_unseen, WAYS[name], paths) if train else partial(interviewed, WAYS[name])
            )
            found = list(pool.map(work, paths))
            curves[name] = [(x, mean(own[x].f for own in found)) for x in found[0]]
            shown = [x for x in (0, 10, 20) if x in found[0]]
            rows = [
                (path.stem, *(own[x].f for x in shown))
                for path, own in zip(paths, found, strict=True)
            ]
            rows.append(("mean", *(f"{dict(curves[name])[x]:.4f}" for x in shown)))
            report(
                f"F after so many questions for each 100 words: {name}",
                ("list", *map(str, shown)),
                rows,
            )
            estimates = (f"{median(own[x].estimate for own in found):.2f}" for x in shown)
            if WAYS[name].a_round == 2:
                print("Estimated errors over true ones, on the median list:", *estimates)
    if len(curves) == len(WAYS) and not train:
        panel = Panel("The mean of the 11 test lists", curves)
        draw_curves(
            ROOT / "docs/questions.png", [panel], "questions for each 100 words", "B-cubed F"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("ways", nargs="+", choices=WAYS)
    parser.add_argument("--train", action="store_true")
    main(*vars(parser.parse_args()).values())
