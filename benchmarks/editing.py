"""The time and the room that small edits take, and whether unchanged exports change anything."""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import openpyxl

import lexidb
from benchmarks.databases import fresh_sqlite
from benchmarks.harness import ABVD, DATA, command, report

REVISIONS = 1000
FORMATS = ("tsv", "xlsx", "cldf")


def main() -> None:
    small_edits()
    updates()
    round_trips()


def small_edits() -> None:
    imports, edits = [], []
    for turn in range(5):
        with fresh_sqlite() as location:
            imports.append(command(location, "import", ABVD).cpu)
            edits.append(command(location, "edit", "abvd", "set", turn + 1, "form=lima").cpu)
    rows = [("a whole process", min(imports), min(edits), min(edits) / min(imports))]
    with fresh_sqlite() as location:
        db, start = lexidb.Database(location), time.process_time()
        words = lexidb.import_file(db, ABVD).words
        imported, size, edits = time.process_time() - start, Path(location).stat().st_size, []
        for number, key in enumerate(random.Random(0).sample(range(1, words + 1), REVISIONS)):
            start = time.process_time()
            lexidb.edit(db, "abvd", "set", key, f"form=lim{'aeiou'[number % 5]}ka")
            edits.append(time.process_time() - start)
        growth = Path(location).stat().st_size / size - 1
    rows.append(("in Python", imported, median(edits), median(edits) / imported))
    report("Editing one word of ABVD", ("", "import, CPU s", "edit, CPU s", "ratio"), rows)
    print(f"\n{REVISIONS:,} such revisions grow the file of {size / 1e6:.1f} MB by {growth:.1%}.")


def updates() -> None:
    """What the record of an export adds to the database, and the time to merge one edit."""
    rows = []
    for to in FORMATS:
        with fresh_sqlite() as location, TemporaryDirectory() as folder:
            imported, size = command(location, "import", ABVD).cpu, Path(location).stat().st_size
            path = Path(folder) / f"export.{to}"
            exported = command(location, "export", "abvd", "--to", to, "-o", path).cpu
            growth = Path(location).stat().st_size / size - 1
            _edit_a_form(path)
            merged = command(location, "update", "abvd", path).cpu
            rows.append((to, f"{growth:.1%}", exported / imported, merged / imported))
    columns = ("format", "growth", "export / import", "update / import")
    report("An export of ABVD, in CPU time beside its import", columns, rows)


def _edit_a_form(path: Path) -> None:
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        book["Words"]["D2"] = "lima"
        book.save(path)
    else:
        file = path / "forms.csv" if path.is_dir() else path
        file.write_bytes(file.read_bytes().replace(b"savulusasa", b"lima", 1))


def round_trips() -> None:
    lists = [DATA / "dyen/iedata-with-intro.txt", DATA / "kessler/comparanda.xml"]
    lists += [metadata.parent for metadata in DATA.rglob("*metadata.json")]
    lists += [path for path in DATA.rglob("*.tsv") if path.parent not in lists]
    lists += DATA.glob("raw/*.xls*")
    with ProcessPoolExecutor() as pool:
        rows = sorted(pool.map(_round_trip, sorted(set(lists), key=lambda path: path != ABVD)))
    report("Changes that an unchanged export makes", ("list", "words", *FORMATS), rows)


def _round_trip(path: Path) -> tuple[object, ...]:
    name, changes = str(path.relative_to(DATA)), []
    with TemporaryDirectory() as folder:
        db = lexidb.Database(Path(folder) / "lexidb.sqlite")
        try:
            imported = lexidb.import_file(db, path)
        except lexidb.LexidbError:  # It is no word list.
            return name, *[None] * (1 + len(FORMATS))
        for to in FORMATS:
            lexidb.export(db, imported.dataset, to, target := Path(folder) / f"export.{to}")
            revised = lexidb.update(db, imported.dataset, target)
            changes.append(len(revised.differences) or int(revised.file_differs))
    return name, imported.words, *changes
