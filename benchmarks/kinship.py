"""Kinship on the test lists: with branches named as families, and among unrelated languages."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import lexidb
from benchmarks.detection import Row, bcubed_f, found_sets, gold_of, lexicon_in, rows_of, write_rows
from benchmarks.harness import DATA, report
from benchmarks.mixtures import by_concepticon
from benchmarks.tables import table, write_table
from lexidb.lexicon.columns import objects
from lexidb.lexicon.model import Lexicon
from lexidb.readers.formats.reference_tree import read_reference
from lexidb.readers.glosses import concepts_of
from lexidb.writers.names import taxon_names

UNRELATED = (
    ("austro-asiatic", "bahnaric"),
    ("austronesian",),
    ("chinese", "sino-tibetan", "tujia"),
    ("huon",),
    ("indo-european", "romance"),
    ("pama-nyungan",),
    ("uralic",),
)
"""The test lists, family by family."""
DRAWS = 100
LOANS = "SELECT count(*) FROM loans WHERE probability >= 0.5"
FAMILIES = "SELECT count(DISTINCT family_id) FROM families"


def main() -> None:
    columns = ("list", "branches", "families", "without", "F", "without", "loans %", "without")
    rows = map(_with_branches, sorted((DATA / "trees").glob("*.nwk")))
    report("With the top branches named as families, and without", columns, rows)
    lists = by_concepticon(
        {x.stem: _linked(lexicon_in(x)) for x in sorted((DATA / "test").iterdir())}
    )
    counts = [
        (size, *map(sum, zip(*map(_false_kinship, _draws(lists, size)), strict=True)))
        for size in (1, 5)
    ]
    columns = ("languages of each family", "a pair across them", "two joined", "either")
    report(f"Of {DRAWS} draws from 3 to 7 unrelated families, those with", columns, counts)


def top_branches(source: Lexicon, tree: Path) -> dict[str, str]:
    """By language, a name that says nothing. Languages that the tree lacks have none."""
    names = [language.name for language in source.languages.records().values()]
    parents, tips = read_reference(
        tree, list(source.languages.records().values()), taxon_names(names)
    )
    paths: list[list[int]] = []
    for node, parent in enumerate(parents):
        paths.append([*(paths[parent] if parent >= 0 else ()), node])
    found = {names[x]: [*paths[node], -1 - x] for node, own in enumerate(tips) for x in own}
    depth = next(i for i in range(len(parents) + 1) if len({x[i] for x in found.values()}) > 1)
    return {name: f"Branch {path[depth]}".replace("-", "x") for name, path in found.items()}


def _with_branches(tree: Path) -> tuple[object, ...]:
    source = lexicon_in(DATA / "test" / f"{tree.stem}.tsv")
    branches, rows = top_branches(source, tree), rows_of("", source)
    with TemporaryDirectory() as name:
        plain = write_rows(Path(name) / "plain.tsv", rows)
        cells = [x | {"FAMILY": branches.get(x["DOCULECT"].strip(), "")} for x in table(plain)]
        found = []
        for path in (write_table(Path(name) / "named.tsv", cells), plain):
            db = lexidb.Database(path.with_suffix(".sqlite"))
            f = bcubed_f(gold_of(rows), found_sets(db, lexidb.run(db, path)))
            found.append((_count(db, FAMILIES), f, 100 * _count(db, LOANS) / len(rows)))
    return (
        tree.stem,
        len({*branches.values()}),
        *(x for two in zip(*found, strict=True) for x in two),
    )


def _linked(source: Lexicon) -> Lexicon:
    """With a concept for each meaning whose gloss names one."""
    names = source.meanings
    found = (concepts_of(name).get("en") or [None] for name in names.name)
    codes = objects(code or ids[0] for code, ids in zip(names.code, found, strict=True))
    return replace(source, meanings=replace(names, code=codes))


def _draws(lists: dict[str, list[Row]], size: int) -> Iterator[list[Sequence[Row]]]:
    """Each has, for each of some families, the words of so many languages of one of its lists."""
    for chance in map(random.Random, range(DRAWS)):
        drawn = []
        for family in chance.sample(UNRELATED, chance.randint(3, len(UNRELATED))):
            rows = lists[chance.choice(family)]
            chosen = chance.sample(sorted({row.language for row in rows}), size)
            drawn.append([row for row in rows if row.language in chosen])
        yield list(drawn)


def _false_kinship(families: Iterable[Sequence[Row]]) -> tuple[bool, bool, bool]:
    rows = [
        row._replace(language=f"{number} {row.language}")
        for number, own in enumerate(families)
        for row in own
    ]
    across = (
        "SELECT count(*) FROM kinship WHERE substr(language_a, 1, 1) < substr(language_b, 1, 1)"
    )
    with TemporaryDirectory() as name:
        db = lexidb.Database(Path(name) / "db.sqlite")
        lexidb.run(db, write_rows(Path(name) / "list.tsv", rows))
        pair, joined = (
            _count(db, f"{across} AND {x}") > 0 for x in ("p_value < 0.05", "related = 1")
        )
    return pair, joined, pair or joined


def _count(db: lexidb.Database, query: str) -> int:
    ((count,),) = (row.values() for row in lexidb.sql(db, query))
    return int(count)
