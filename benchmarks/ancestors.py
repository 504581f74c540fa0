"""Proto-forms with none given, after naming patterns, and with some of Middle Chinese given."""

from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import lexidb
from benchmarks.harness import DATA, report
from benchmarks.predictions import as_stored, distance
from benchmarks.tables import by_set, table, write_table
from lexidb.edits import NamePatterns
from lexidb.sounds.classes import is_tone, is_vowel, sound_class

LISTS = [
    *(f"ancestors/{x}" for x in ("panoan", "takanan", "germanic", "polynesian", "micronesian")),
    *("ancestors/chuukic", "proto/bai", "proto/burmish", "proto/lalo", "proto/purus"),
]
NAMED = 40
Forms = dict[str, list[str]]


def sounds(tokens: str) -> list[str]:
    return [own for own in as_stored(tokens) if not is_tone(own)]


def best_forms(run: lexidb.Run) -> dict[str, str]:
    found = run.table("predictions").query("rank == 1")
    return dict(zip(found["label"], found["segments"], strict=True))


def mean_distance(found: dict[str, str], truth: Forms) -> float:
    return mean(distance(sounds(found.get(label, "")), form) for label, form in truth.items())


def unaided(path: Path, folder: Path, named: int = NAMED) -> tuple[float, float, float]:
    """The distance of lexidb's forms, of the central daughter's, and of lexidb's after naming."""
    rows = table(path)
    ancestor = rows[0]["DOCULECT"]
    sets = by_set(daughters := [row for row in rows if row["DOCULECT"] != ancestor])
    truth = {
        row["COGID"]: sounds(row["TOKENS"])
        for row in reversed(rows)
        if row["DOCULECT"] == ancestor
        and len({own["DOCULECT"] for own in sets.get(row["COGID"], ())}) > 1
    }
    words = write_table(folder / f"{path.stem}.tsv", daughters, ["ALIGNMENT"])
    dataset = lexidb.open(folder / f"{path.stem}.sqlite").import_words(words)
    first = mean_distance(best_forms(run := dataset.reconstruct()), truth)
    for sound, patterns in _names(run, truth, named).items():
        dataset.edit(NamePatterns(run.id, patterns, sound))
    central = {label: _central([row["TOKENS"] for row in sets[label]]) for label in truth}
    after = best_forms(dataset.reconstruct())
    return first, mean_distance(central, truth), mean_distance(after, truth)


def _central(words: list[str]) -> str:
    return min(words, key=lambda x: sum(distance(sounds(x) or [x], sounds(y)) for y in words))


def _names(run: lexidb.Run, truth: Forms, count: int) -> dict[str, list[int]]:
    """The largest patterns, by the sound that the withheld forms most often have in them."""
    reflexes, columns = defaultdict[int, list[str]](list), defaultdict[str, list[int]](list)
    for own in run.table("patterns").itertuples():
        reflexes[own.pattern_id].append(own.segment)
    for own in run.table("pattern_sites").sort_values("position").itertuples():
        columns[own.label].append(own.pattern_id)
    seen = defaultdict[int, Counter[str]](Counter)
    for label, form in truth.items():
        own = tuple(tuple(reflexes[number]) for number in columns[label])
        for number, sound in zip(columns[label], _aligned(tuple(form), own)[1], strict=True):
            seen[number][sound] += 1
    found = defaultdict(list)
    for number in sorted(seen):
        if number <= count and not any(map(is_tone, reflexes[number])):
            found[seen[number].most_common(1)[0][0]].append(int(number))
    return found


@cache
def _aligned(
    form: tuple[str, ...], columns: tuple[tuple[str, ...], ...]
) -> tuple[float, list[str]]:
    """How alike a form and some columns are at best, and its sound for each column."""
    if not (form and columns):
        return 0, ["∅"] * len(columns)
    both, column, sound = (_aligned(form[a:], columns[b:]) for a, b in ((1, 1), (0, 1), (1, 0)))
    likeness = mean(_likeness(form[0], own) for own in columns[0])
    return max((both[0] + likeness, [form[0], *both[1]]), (column[0], ["∅", *column[1]]), sound)


def _likeness(a: str, b: str) -> float:
    if b == "-":
        return 0.05
    if is_tone(b) or is_vowel(a) != is_vowel(b):
        return -1
    return 1 if a == b else 0.7 if sound_class(a) == sound_class(b) else 0.3


def middle_chinese(folder: Path, every: int) -> tuple[float, float]:
    """The share of the test forms that are exactly right, and their mean probability."""
    rows = table(DATA / "ancestors/wikihan.tsv")
    own = [row for row in rows if row["DOCULECT"] == "MiddleChinese"]
    given = [row for row in own if row["PART"] == "train"][::every]
    kept = given + [row for row in rows if row["DOCULECT"] != "MiddleChinese"]
    words = write_table(folder / f"han{every}.tsv", kept, ["PART"])
    run = lexidb.open(folder / "han.sqlite").import_words(words).reconstruct(proto="MiddleChinese")
    found = run.table("predictions").query("rank == 1").set_index("label")
    tests = [row for row in own if row["PART"] == "test"]
    right = mean(
        as_stored(found["segments"].get(row["COGID"], "")) == as_stored(row["TOKENS"])
        for row in tests
    )
    return right, mean(found["probability"].get(row["COGID"], 0.0) for row in tests)


def main() -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        rows = [[Path(name).name, *unaided(DATA / f"{name}.tsv", folder)] for name in LISTS]
        rows.append(["mean", *map(mean, list(zip(*rows, strict=True))[1:])])
        report("No forms given", ["list", "lexidb", "central daughter", f"{NAMED} named"], rows)
        rows = [[f"1 in {every}", *middle_chinese(folder, every)] for every in (10, 1)]
        report("Middle Chinese", ["given", "exactly right", "mean probability"], rows)
