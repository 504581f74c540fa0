"""The default run's loans, beside a closest match and LingRex, and where there should be few."""

from pathlib import Path
from tempfile import TemporaryDirectory

import lexidb
from benchmarks.harness import DATA, command, peer, report
from benchmarks.tables import table, write_table

FROM_SPANISH = "SELECT source_id FROM loans WHERE probability >= 0.5 AND donor_language = 'Spanish'"
SHARED = """SELECT source_id FROM loans WHERE probability >= 0.5 UNION
    SELECT s.source_id FROM loans l JOIN cognate_sets d ON d.word_id = l.donor_word_id
    JOIN cognate_sets s ON s.set_id = d.set_id WHERE l.probability >= 0.5"""
LISTS = (
    ("sabor", "LOAN", ("--donors", "Spanish"), FROM_SPANISH, "closest_match"),
    ("seabor", "SHARED", (), SHARED, "across_families"),
)


def scores(found: set[str], gold: set[str]) -> tuple[float, float, float]:
    right = len(found & gold)
    return right / max(len(found), 1), right / len(gold), 2 * right / (len(found) + len(gold))


def selected(location: str, query: str) -> set[str]:
    return {row["source_id"] for row in lexidb.sql(lexidb.Database(location), query)}


def main() -> None:
    results, shares = [], []
    with TemporaryDirectory() as folder:
        for name, column, options, query, method in LISTS:
            rows, location = table(DATA / f"loans/{name}.tsv"), f"{folder}/{name}.sqlite"
            gold = {row["ID"] for row in rows if row[column] == "1"}
            blind = write_table(Path(folder) / f"{name}.tsv", rows, without=[column])
            command(f"{folder}/compiling.sqlite", "run", blind, *options)
            cost = command(location, "run", blind, *options)
            results.append((name, "lexidb", *scores(selected(location, query), gold), cost.cpu))
            found, cost = peer(method, blind)
            results.append((name, method, *scores(set(map(str, found)), gold), cost.cpu))
        for path in [DATA / "cldf/iecor", *sorted((DATA / "train").iterdir())]:
            lexidb.run(lexidb.Database(location := f"{folder}/{path.stem}.sqlite"), path)
            words, marked, taken = (
                selected(location, f"SELECT source_id FROM {condition}")
                for condition in (
                    "lexicon",
                    "lexicon WHERE loan = 1",
                    "loans WHERE probability >= 0.5",
                )
            )
            shares.append((path.stem, len(words), len(marked), len(taken), len(taken & marked)))
    report("Loans", ("list", "method", "precision", "recall", "F", "CPU s"), results)
    report("With no donors named", ("list", "words", "marked", "taken", "both"), shares)
    unmarked = [(words, taken) for _, words, marked, taken, _ in shares if not marked]
    words, taken = map(sum, zip(*unmarked, strict=True))
    print(f"Of the words of the lists that mark none, {taken / words:.2%} are taken for loans.")
