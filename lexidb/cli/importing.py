"""lexidb import"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexidb.cli import common, reading
from lexidb.cli.common import some
from lexidb.cli.editing import print_revised
from lexidb.cli.options import option
from lexidb.readers.options import DEFAULTS, ReadOptions

if TYPE_CHECKING:
    from lexidb.db.engine import Database
    from lexidb.jobs.importing.report import ImportReport

_NOTES_A_KIND = 10
"""How many are spelt out. The rest are named by line."""


@reading.with_options()
def command(
    path: Annotated[Path, typer.Argument(help="A table, a workbook, a CLDF folder or other list.")],
    name: Annotated[
        str | None, option("N", "The dataset. Default: the file's name.", "--name")
    ] = None,
    append: Annotated[bool, typer.Option("--append", help="Add the words to the dataset.")] = False,
    judgements: Annotated[
        str | None,
        option(
            "VERSION", "Store only the labels, as a new version of the dataset's.", "--judgements"
        ),
    ] = None,
    labels: Annotated[
        Literal["shared", "separate"] | None,
        typer.Option(help="With --append: whether the file's labels name the dataset's sets."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")] = False,
    options: ReadOptions = DEFAULTS,
    db: common.DbOption = None,
) -> None:
    """Read a word list, in whatever format, into the database.

    Example: lexidb import wordlist.xlsx --name oceanic
    """
    from lexidb.jobs.importing import import_file

    database = common.open_database(db)
    with common.progress_bars(database) as progress:
        progress(f"Importing {path.name}", 0, None)
        report = import_file(
            database,
            path,
            name=name,
            append=append,
            judgements=judgements,
            labels=labels,
            dry_run=dry_run,
            options=options,
        )
    print_report(report, common.show)


def stored_dataset(database: "Database", name_or_path: str) -> str:
    """The dataset's name, or the file's if that has only a part of the dataset.

    If a file has to be read first, the user is told how that went.
    """
    from lexidb.jobs.editing.opening import dataset_for
    from lexidb.jobs.editing.revising import Revised

    name, report, lacking = dataset_for(database, name_or_path)
    if isinstance(report, Revised):
        print_revised(report, common.say)
    elif report is not None:
        print_report(report)
    return name_or_path if any(lacking.values()) else name


def print_report(report: "ImportReport", write: Callable[[str], None] = common.say) -> None:
    """The counts, what was assumed, and the rows that were skipped or doubtful; on stderr."""
    write("\n".join(_lines(report)))


def _lines(report: "ImportReport") -> Iterator[str]:
    from lexidb.lexicon.names import listed
    from lexidb.lexicon.records import UNUSED

    yield _headline(report)
    yield from reading.warnings(report.notes)
    if report.added_languages:
        which = "Languages" if report.outcome == "created" else "New languages"
        yield f"{which}: {listed(report.added_languages, 60)}."
    if report.judgements:
        yield (
            f"Judgements {report.judgements!r}: {some(report.judged_words, 'judged word')}, "
            f"{some(report.sets, 'cognate set')}."
        )
    yield from report.remarks
    stored = not report.dry_run and report.outcome != "unchanged"
    notes = [note for note in report.notes if note.kind != UNUSED]
    yield from reading.account(report.assumptions, notes, _NOTES_A_KIND if stored else None)
    if report.notes and stored:
        yield 'These rows are kept: lexidb sql "SELECT * FROM import_notes"'
    if report.dry_run:
        yield "This was a dry run: nothing was stored."


def _headline(report: "ImportReport") -> str:
    file = f"{report.file_name} ({reading.format_title(report.format)})"
    done = {
        "created": ("Imported", "Would import", f"{file} as"),
        "appended": ("Added", "Would add", f"{some(report.added_words, 'word')} from {file} to"),
        "judged": ("Imported", "Would import", f"the labels of {file} into"),
        "unchanged": ("Nothing new:", "Nothing new:", f"{file} is already in"),
    }[report.outcome]
    counts = zip(
        (report.languages, report.meanings, report.words),
        ("language", "meaning", "word"),
        strict=True,
    )
    sizes = ", ".join(some(*count) for count in counts)
    return f"{done[report.dry_run]} {done[2]} {report.dataset!r}: {sizes}."
