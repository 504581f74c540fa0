"""lexidb import"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer

from lexidb.cli import common
from lexidb.cli.common import some
from lexidb.cli.options import option
from lexidb.errors import LexidbError
from lexidb.jobs.import_report import ImportReport
from lexidb.records import Notation, Note

_NOTES_A_KIND = 10
"""How many are spelt out. The rest are named by line."""
_FORMATS = {"cldf": "CLDF", "asjp": "ASJP", "dyen": "Dyen's cards", "kessler": "Kessler's XML"}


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
    language: Annotated[
        str | None, option("NAME", "The language of a list that does not name it.", "--language")
    ] = None,
    column: Annotated[
        list[str] | None,
        option("ROLE=HEADER", "Name a column, as in meaning=Bedeutung. Repeatable.", "--column"),
    ] = None,
    notation: Annotated[
        Notation | None, typer.Option(help="What plain forms are written in.")
    ] = None,
    profile: Annotated[Path | None, option("FILE", "An orthography profile.", "--profile")] = None,
    encoding: Annotated[str | None, option("NAME", "Such as cp1250.", "--encoding")] = None,
    sheet: Annotated[str | None, option("NAME", "Which sheet of a workbook.", "--sheet")] = None,
    file_format: Annotated[
        str | None, option("NAME", "long, wide, cldf, asjp, dyen or kessler.", "--format")
    ] = None,
    no_meanings: Annotated[
        bool, typer.Option("--no-meanings", help="Accept words that have no meaning.")
    ] = False,
    db: common.DbOption = None,
) -> None:
    """Read a word list, in whatever format, into the database.

    Example: lexidb import wordlist.xlsx --name oceanic
    """
    from lexidb.jobs.importing import ReadOptions, import_file

    columns = dict(map(_role_and_header, column or ()))
    options = ReadOptions(
        file_format, encoding, sheet, language, columns, notation, profile, no_meanings
    )
    with common.progress_bars() as progress:
        progress(f"Importing {path.name}", 0, None)
        report = import_file(
            common.open_database(db),
            path,
            name=name,
            append=append,
            judgements=judgements,
            labels=labels,
            dry_run=dry_run,
            options=options,
        )
    print_report(report, common.show)


def print_report(report: ImportReport, write: Callable[[str], None] = common.say) -> None:
    """The counts, what was assumed, and the rows that were skipped or doubtful; on stderr."""
    write("\n".join(_lines(report)))


def _role_and_header(pair: str) -> tuple[str, str]:
    role, _, header = pair.partition("=")
    if not header.strip():
        raise LexidbError(f"--column takes ROLE=HEADER, such as meaning=Bedeutung, not {pair!r}.")
    return role.strip().lower(), header


def _lines(report: ImportReport) -> Iterator[str]:
    yield _headline(report)
    if report.judgements:
        yield (
            f"Judgements {report.judgements!r}: {some(report.judged_words, 'judged word')}, "
            f"{some(report.sets, 'cognate set')}."
        )
    yield from report.remarks
    if report.assumptions:
        yield "Assumed:"
        yield from (f"  {assumption}" for assumption in report.assumptions)
    kinds: dict[str, list[Note]] = defaultdict(list)
    for note in report.notes:
        kinds[note.kind].append(note)
    stored = not report.dry_run and report.outcome != "unchanged"
    for kind, notes in kinds.items():
        yield f"{kind[0].upper()}{kind[1:]} ({len(notes):,}):"
        yield from _notes(notes, _NOTES_A_KIND if stored else len(notes))
    if kinds and stored:
        yield 'These rows are kept: lexidb sql "SELECT * FROM import_notes"'
    if report.dry_run:
        yield "This was a dry run: nothing was stored."


def _headline(report: ImportReport) -> str:
    file = f"{report.file_name} ({_FORMATS.get(report.format, report.format)})"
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


def _notes(notes: list[Note], spelt_out: int) -> Iterator[str]:
    from lexidb.readers.faults import line_ranges

    for note in notes[:spelt_out]:
        yield f"  line {note.line}: {note.message}" if note.line else f"  {note.message}"
    if rest := notes[spelt_out:]:
        lines = line_ranges([note.line for note in rest if note.line])
        lines = lines if len(lines) < 200 else lines[:200].rpartition(" ")[0] + " ..."
        yield f"  and {len(rest):,} more" + (f", on lines {lines}" if lines else "")
