"""What the commands share: the database option, tables, messages and progress bars."""

import csv
import json
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date
from decimal import Decimal
from enum import StrEnum
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexidb.jobs.progress import Progress, silent
from lexidb.lexicon.names import distinct_columns
from lexidb.system.spreadsheets import guarded
from lexidb.version import VERSION

if TYPE_CHECKING:
    from lexidb.db.engine import Database


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


DbOption = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH_OR_URL",
        help="An SQLite file or a Postgres URL. Default: LEXIDB_DB, else ./lexidb.sqlite.",
    ),
]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")
]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def open_database(location: str | None) -> "Database":
    from lexidb.db.engine import Database

    return Database(location)


def open_for_reading(location: str | None) -> "Database":
    """As `open_database`, but say so when there is none, in case the name was mistyped."""
    database = open_database(location)
    if not database.exists():
        say(f"Nothing is stored in {database.name} yet.")
    return database


def say(message: str) -> None:
    """A message, on stderr."""
    print(_printable(message), file=sys.stderr)


def show(text: str = "") -> None:
    """A result, on stdout."""
    print(_printable(text))


def cell_len(text: str) -> int:
    """The width on a terminal."""
    if text.isascii():
        return len(text)
    from rich import cells

    return cells.cell_len(text)


def some(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


class Messages(logging.Handler):
    """Shows what the library logs."""

    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def print_table(
    columns: Sequence[str], rows: Iterable[Sequence[Any]], form: Format = Format.table
) -> None:
    """Rows on stdout. No cell is ever cut short."""
    values = ([plain(value) for value in row] for row in rows)
    if form == Format.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        for row in chain([columns], values):
            writer.writerow([guarded(cell) if isinstance(cell, str) else cell for cell in row])
    elif form == Format.json:
        keys = distinct_columns(columns)
        sys.stdout.write("[")
        for i, row in enumerate(values):
            record = json.dumps(dict(zip(keys, row, strict=True)), ensure_ascii=False, default=str)
            sys.stdout.write(f"{',' if i else ''}\n  {record}")
        sys.stdout.write("\n]\n")
    else:
        _print_aligned(columns, list(values))


@contextmanager
def progress_bars(database: "Database") -> Iterator[Progress]:
    """One bar on stderr for the stage that a job is in. It shows on a terminal only."""
    with telling_stops(database), _bars() if sys.stderr.isatty() else nullcontext(silent) as bars:
        yield bars


@contextmanager
def telling_stops(database: "Database") -> Iterator[None]:
    """At Ctrl-C, say what is stored all the same, or how to go on."""
    try:
        yield
    except KeyboardInterrupt as stop:
        notes = getattr(stop, "__notes__", [])
        say(
            " ".join(["Stopped.", *notes])
            if notes or not database.last_result
            else f"{database.last_result} Nothing more was done."
        )
        raise


@contextmanager
def _bars() -> Iterator[Progress]:
    """While they last, rich puts what is written to stderr above them."""
    from rich import progress as rich
    from rich.console import Console

    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = (rich.TextColumn("{task.description}", markup=False), rich.BarColumn())
    counters = (rich.TaskProgressColumn(), rich.TimeElapsedColumn())
    bars = rich.Progress(*columns, *counters, console=console, transient=True)
    current: dict[str, rich.TaskID] = {}

    def update(stage: str, done: int, total: int | None) -> None:
        if stage not in current:
            while current:
                bars.remove_task(current.popitem()[1])
            current[stage] = bars.add_task(_printable(stage), total=total)
        bars.update(current[stage], completed=done, total=total)

    with bars:
        yield update


def _show_version(asked: bool) -> None:
    if asked:
        show(f"lexidb {VERSION}")
        raise typer.Exit


def shared_options(
    db: DbOption = None,
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the release."),
    ] = False,
) -> None:
    """Lets `--db` stand before the command as well as after it."""
    if db is not None:
        os.environ["LEXIDB_DB"] = db


def _printable(text: str) -> str:
    """Users' text cannot steer the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def plain(value: Any) -> Any:
    """The same value whichever database gave it."""
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    if isinstance(value, date):
        return str(value)
    return value.hex() if isinstance(value, bytes) else value


def _print_aligned(columns: Sequence[str], rows: list[list[Any]]) -> None:
    cells = [list(columns), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    numeric = [any(isinstance(row[i], int | float) for row in rows) for i in range(len(columns))]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        pads = (" " * (width - cell_len(cell)) for width, cell in zip(widths, row, strict=True))
        padded = (p + c if right else c + p for c, p, right in zip(row, pads, numeric, strict=True))
        show("  ".join(padded).rstrip())


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3g}" if 0 < abs(value) < 0.001 else f"{value:.3f}"
    return "" if value is None else re.sub(r"[\t\n]", " ", str(value))
