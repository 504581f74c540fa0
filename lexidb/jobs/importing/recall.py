"""Reading an edited file as it was read before."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lexidb import readers
from lexidb.db import sources
from lexidb.db.engine import Database
from lexidb.errors import LexidbError, option
from lexidb.lexicon.files import ReadFile
from lexidb.readers import Reading, ReadOptions
from lexidb.readers.options import flag
from lexidb.system.files import as_listed


def read_as_before(db: Database, path: Path, options: ReadOptions) -> ReadFile:
    """With the layout, profile and options of the last file of this name, if this is that file."""
    name = file_name(path)
    if not db.exists():
        return readers.read(path, options)
    with db.read() as connection:
        last = sources.last_of_name(connection, name)
        cells = sources.raw_cells(connection, last.dataset_id) if last and last.reading else None
    if last is None or cells is None or "layout" not in last.reading:
        return readers.read(path, options)
    dataset, earlier = last.name, Reading.from_data(last.reading)
    try:
        records = readers.read(path, options, earlier)
    except LexidbError as error:
        records = readers.read(path, options)
        if _has_cells(records, cells):
            how = f"It was read as it had been for {dataset!r}{_with(earlier, option)}."
            raise type(error)(f"{error.message}\n{how}") from None
        return records
    if not _has_cells(records, cells):
        return readers.read(path, options)
    records.assumptions.insert(
        0, f"The file is read as it was for {dataset!r}{_with(earlier, flag)}."
    )
    return records


def file_name(path: Path) -> str:
    return printable(as_listed(path).name or path.resolve().name)


def printable(name: str) -> str:
    """A file's name may hold bytes that are no text."""
    return name.encode(errors="replace").decode()


def _has_cells(records: ReadFile, cells: set[str]) -> bool:
    own = set(records.lexicon.words.raw)
    return 3 * len(own & cells) >= min(len(own), len(cells))


def _with(reading: Reading, word: Callable[[str, Any], str]) -> str:
    given = reading.options.given().items()
    shown = [word(name, own if isinstance(own, str | Path) else None) for name, own in given]
    return f", with {' '.join(shown)}" if shown else ""
