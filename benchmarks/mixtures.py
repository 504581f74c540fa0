"""Lists as people keep them: families pooled in one file, a part inside a whole, and synonyms."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import lexidb
from benchmarks.detection import Row, bcubed_f, found_sets, gold_of, lexicon_in, rows_of, write_rows
from benchmarks.harness import DATA, report
from lexidb.lexicon.model import Lexicon

SYNONYMS = (1, 2, 4)
ABVD_PARTS, ABVD_LANGUAGES = 3, 80


def main() -> None:
    families = by_concepticon(
        {path.stem: lexicon_in(path) for path in sorted((DATA / "train").iterdir())}
    )
    alone = {name: run(rows) for name, rows in families.items()}
    pooled = run([row for rows in families.values() for row in rows])
    table = []
    for name, rows in families.items():
        crowded = [run(with_synonyms(rows, count)) for count in SYNONYMS]
        f, *others = (bcubed_f(gold_of(rows), own) for own in (alone[name], pooled, *crowded))
        table.append((name, f, *(round(f - other, 4) for other in others)))
    table.append(("mean", *(mean(column) for column in list(zip(*table, strict=True))[1:])))
    columns = ("family", "alone", "pooled", *(f"synonyms: {count}" for count in SYNONYMS))
    report("B-cubed F alone, and what is lost of it", columns, table)
    abvd = rows_of("abvd", lexicon_in(DATA / "scale/abvd.tsv"))
    whole, table = run(abvd), []
    for seed in range(ABVD_PARTS):
        rows = some_languages(abvd, ABVD_LANGUAGES, seed)
        f, inside = bcubed_f(gold_of(rows), run(rows)), bcubed_f(gold_of(rows), whole)
        table.append((seed, f, inside, f - inside))
    report("80 languages of ABVD", ("seed", "alone", "inside the whole", "lost"), table)
    print(f"The whole list has {bcubed_f(gold_of(abvd), whole):.3f}.")


def run(rows: Iterable[Row]) -> dict[str, int]:
    """The default run, on a file without labels."""
    with TemporaryDirectory() as folder:
        db = lexidb.Database(Path(folder) / "db.sqlite")
        return found_sets(db, lexidb.run(db, write_rows(Path(folder) / "list.tsv", rows)))


def by_concepticon(lists: dict[str, Lexicon]) -> dict[str, list[Row]]:
    """Each list's rows, with one name for a concept. Lists that lack IDs use its glosses."""
    ids = {
        meaning.extra.get("Concepticon_Gloss"): meaning.concepticon_id
        for source in lists.values()
        for meaning in source.meanings.records().values()
    }
    found = {}
    for family, source in lists.items():
        names: dict[str, str] = {}
        for meaning in source.meanings.records().values():
            concept = meaning.concepticon_id or ids.get(meaning.name) or meaning.name
            taken = f"c{concept}" in names.values()
            names[meaning.name] = f"{family} {meaning.name}" if taken else f"c{concept}"
        found[family] = [
            row._replace(meaning=names[row.meaning]) for row in rows_of(family, source)
        ]
    return found


def some_languages(rows: Sequence[Row], count: int, seed: int) -> list[Row]:
    chosen = set(random.Random(seed).sample(sorted({row.language for row in rows}), count))
    return [row for row in rows if row.language in chosen]


def with_synonyms(rows: Sequence[Row], count: int) -> list[Row]:
    """Each word gets unjudged synonyms: one word of its language up to a cut, another from one."""
    chance, lexicons = random.Random(0), {}
    for row in rows:
        lexicons.setdefault(row.language, []).append([s for s in row.segments if s not in "+_"])
    made = []
    for row in rows:
        for number in range(count):
            head, tail = chance.choices(lexicons[row.language], k=2)
            spliced = (*head[: chance.randint(1, len(head))], *tail[chance.randrange(len(tail)) :])
            made.append(Row(f"{row.key}+{number}", row.language, row.meaning, spliced, None))
    return [*rows, *made]
