"""What the commands share: the database option, tables, messages and progress bars."""

import logging
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from lexidb.cli.wording import with_flags
from lexidb.errors import BadArgument
from lexidb.jobs.progress import Progress, silent
from lexidb.version import VERSION
from lexidb.writers.rows import WRITERS, printable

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
RowFormat = Annotated[
    Literal["table", "csv", "json", "xlsx"] | None,
    typer.Option("--format", case_sensitive=False, help="Default: by -o's ending, else table."),
]
RowFile = Annotated[
    Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write to a file.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that exists.")]


def printed_format(form: str | None) -> Format:
    """For rows that go to no file."""
    if form == "xlsx":
        raise BadArgument("--format xlsx needs a file: give -o FILE.xlsx.")
    return Format(form or "table")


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
    print(printable(with_flags(message)), file=sys.stderr)


def show(text: str = "") -> None:
    """A result, on stdout."""
    print(printable(text))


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
    WRITERS[form](columns, rows, sys.stdout)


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
        notes = list(map(with_flags, getattr(stop, "__notes__", [])))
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
            current[stage] = bars.add_task(printable(stage), total=total)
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
