"""Sound laws: how well they derive unseen words, and how long they take beside a default run."""

import random
from collections import Counter
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import lexidb
from benchmarks import planted_laws
from benchmarks.harness import DATA, command, report
from benchmarks.predictions import as_stored, distance
from benchmarks.tables import by_set, table, write_table

LISTS = [
    *(f"ancestors/{name}" for name in ("panoan", "germanic", "chuukic")),
    *(f"proto/{name}" for name in ("burmish", "lalo", "purus", "romance")),
]
Rows = list[dict[str, str]]


class Measured(NamedTuple):
    """Each is the mean over the daughters."""

    distance: float
    exactly_right: float
    laws: float


def measured(rows: Rows, folder: Path, name: str, fewest: int = 100) -> Measured:
    """Laws are found without every fifth set, and then derive those from their proto-forms."""
    ancestor, unseen = rows[0]["DOCULECT"], set(list(by_set(rows))[4::5])
    first = {(row["DOCULECT"], row["COGID"]): row["TOKENS"] for row in reversed(rows)}
    sizes = Counter(language for language, _ in first if language != ancestor)
    daughters = sorted(language for language, size in sizes.items() if size >= fewest)
    project, laws = lexidb.open(folder / f"{name}.sqlite"), folder / f"{name}.laws"
    seen = write_table(folder / "seen.tsv", [x for x in rows if x["COGID"] not in unseen])
    found = project.import_words(seen).laws(proto=ancestor, language=daughters, path=laws)
    older = [x for x in rows if x["COGID"] in unseen and x["DOCULECT"] == ancestor]
    dataset = project.import_words(write_table(folder / "unseen.tsv", older))
    distances: dict[str, list[float]] = {own: [] for own in daughters}
    derived = dataset.derive(proto=ancestor, laws=laws).table("predictions")
    for own in derived.drop_duplicates(["language", "label"]).itertuples():
        if attested := first.get((own.language, own.label)):
            distances[own.language].append(distance(as_stored(own.segments), as_stored(attested)))
    return Measured(
        mean(map(mean, distances.values())),
        mean(mean(x == 0 for x in own) for own in distances.values()),
        len(found.table("laws")) / len(daughters),
    )


def planted_family(seed: int, words: int = 1000, daughters: int = 4, laws: int = 8) -> Rows:
    forms = {"Proto": planted_laws.ancestral_words(chance := random.Random(seed), words)}
    for number in range(daughters):
        forms[f"L{number}"] = planted_laws.daughter(chance, forms["Proto"], laws)[1]
    return [
        {"DOCULECT": name, "CONCEPT": f"m{at}", "TOKENS": " ".join(form), "COGID": str(at)}
        for name, own in forms.items()
        for at, form in enumerate(own, 1)
        if form
    ]


def times(path: Path, folder: Path) -> list[float]:
    """CPU seconds of whole commands: a default run, and the laws of its sets."""
    db = str(folder / f"timed-{path.stem}.sqlite")
    run = command(db, "run", path).cpu
    return [run, laws := command(db, "laws", 1).cpu, laws / run]


def main() -> None:
    with TemporaryDirectory() as temporary:
        folder, paths = Path(temporary), [DATA / f"{x}.tsv" for x in (*LISTS, "ancestors/french")]
        rows = [[path.stem, *measured(table(path), folder, path.stem)] for path in paths]
        rows.insert(-1, ["mean of these", *map(mean, list(zip(*rows[:-1], strict=True))[1:])])
        planted = [measured(planted_family(seed), folder, f"planted{seed}") for seed in range(5)]
        rows.append(["five generated families", *map(mean, zip(*planted, strict=True))])
        report("Unseen words", ["list", "distance", "exactly right", "laws a daughter"], rows)
        paths += [DATA / "cldf/iecor", DATA / "test/austronesian.tsv"]
        rows = [[path.stem, *times(path, folder)] for path in paths]
        report("CPU seconds", ["list", "run", "laws", "ratio"], rows)
