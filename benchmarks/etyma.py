"""Etyma: their accuracy, what strangers and invented words do to it, and the time they take."""

import random
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import lexidb
from benchmarks.detection import bcubed_f
from benchmarks.generated import dictionaries
from benchmarks.harness import DATA, command, report

LISTS = ("dictionaries/micronesian", "dictionaries/takanan", "lists/panotacanan", "lists/iecor")
SIZES = (2_000, 20_000)


def main() -> None:
    scale()
    accuracy()


def scale() -> None:
    with TemporaryDirectory() as folder:
        costs = [
            command(f"{folder}/{size}.sqlite", "run", dictionaries(Path(folder, "x.tsv"), 5, size))
            for size in SIZES
        ]
    rows = [(size, *own, own.cpu / costs[0].cpu) for size, own in zip(SIZES, costs, strict=True)]
    report("Five generated dictionaries", ("entries", "CPU s", "seconds", "MB", "ratio"), rows)


def accuracy() -> None:
    tables = {
        name: pd.read_csv(
            DATA / f"etyma/{name}.tsv", sep="\t", dtype=str, na_filter=False, quoting=3
        )
        for name in LISTS
    }
    rows = []
    for name, table in tables.items():
        is_list = name.startswith("lists")
        found, within = etyma_of(table, is_list or None), etyma_of(table, False)
        diluted = None if is_list else f_of(table, etyma_of(with_invented_words(table)))
        rows.append(
            (name, f_of(table, within), f_of(table, found), f_across(table, found), diluted)
        )
    columns = ("list", "within meanings", "etyma", "pairs across meanings", "diluted")
    report("B-cubed F over etyma", columns, rows)
    both = pd.concat(tables[name].assign(ID=name + " " + tables[name].ID) for name in LISTS[:2])
    families = both.ID.str.split().str[0].groupby(both.ID.map(etyma_of(both)).to_numpy())
    mixed = (families.transform("nunique") > 1).mean()
    print(f"\nIn one file, {mixed:.2%} of the words are in an etymon with the other family.")


def etyma_of(table: pd.DataFrame, across_meanings: bool | None = None) -> dict[str, object]:
    """By the file's IDs. The run gets no labels."""
    words = table.drop(columns=[name for name in table if name.startswith("COGID")])
    with TemporaryDirectory() as folder:
        words.to_csv(path := Path(folder, "words.csv"), index=False)
        dataset = lexidb.open(Path(folder, "db.sqlite")).import_words(path, "words")
        run = dataset.run(across_meanings=across_meanings)
        view, key = (
            ("cognate_sets", "set_id") if across_meanings is False else ("etyma", "etymon_id")
        )
        found = run.table(view)
    return dict(zip(found.source_id, found[key], strict=True))


def f_of(table: pd.DataFrame, found: dict[str, object]) -> float:
    return bcubed_f({x.ID: ("", x.COGID) for x in table.itertuples()}, found)


def f_across(table: pd.DataFrame, found: dict[str, object]) -> float:
    """Over the pairs whose meanings differ."""
    meaning = table["GLOSS" if "GLOSS" in table else "CONCEPT"]
    ours = [found.get(key, key) for key in table.ID]

    def pairs(*keys: object) -> int:
        every, same = (Counter(zip(*own, strict=True)) for own in (keys, (*keys, meaning)))
        return sum(n * n for n in every.values()) - sum(n * n for n in same.values())

    return 2 * pairs(ours, table.COGID) / (pairs(ours) + pairs(table.COGID))


def with_invented_words(table: pd.DataFrame) -> pd.DataFrame:
    """As many again. Each is spliced from two words of its language, with the gloss of a third."""
    chance, lexicons = random.Random(0), defaultdict(list)
    for row in table.itertuples():
        lexicons[row.DOCULECT].append((row.TOKENS.split(), row.GLOSS))
    made = []
    for row in table.itertuples():
        (head, _), (tail, _), (_, gloss) = chance.choices(lexicons[row.DOCULECT], k=3)
        head, tail = ([x for x in own if x not in "+_"] for own in (head, tail))
        sounds = head[: (len(head) + 1) // 2] + tail[len(tail) // 2 :]
        made.append((f"{row.ID}+", row.DOCULECT, gloss, "".join(sounds), " ".join(sounds)))
    invented = pd.DataFrame(made, columns=["ID", "DOCULECT", "GLOSS", "FORM", "TOKENS"])
    return pd.concat([table, invented]).fillna("")
