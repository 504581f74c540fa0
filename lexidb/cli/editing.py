"""`lexidb update`, `edit`, `log` and `revert`."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexidb.cli import common, reading
from lexidb.cli.common import DbOption, Format, FormatOption, some
from lexidb.cli.options import option

if TYPE_CHECKING:
    from lexidb.jobs.editing.revising import Revised
    from lexidb.lexicon.changes import Difference

_SHOWN = 40

Dataset = Annotated[str, typer.Argument(help="A stored dataset.")]
Message = Annotated[str | None, option("TEXT", "What to say of it in the log.", "-m", "--message")]
Author = Annotated[
    str | None, option("NAME", "Who made it. Default: LEXIDB_AUTHOR, else your login.", "--author")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the change, and store nothing.")]


def update(
    dataset: Dataset,
    file: Annotated[Path, typer.Argument(help="An edited export, your own sheet, or decisions.")],
    message: Message = None,
    author: Author = None,
    prefer: Annotated[
        Literal["file", "dataset"] | None, typer.Option(help="Which side wins where they clash.")
    ] = None,
    allow_deletions: Annotated[
        bool, typer.Option("--allow-deletions", help="Even if much of the dataset is deleted.")
    ] = False,
    dry_run: DryRun = False,
    column: reading.Columns = None,
    choice: reading.Reading = None,
    layout: reading.Layout = None,
    notation: reading.PlainNotation = None,
    marks: reading.Marks = None,
    profile: reading.Profile = None,
    encoding: reading.Encoding = None,
    sheet: reading.Sheet = None,
    db: DbOption = None,
) -> None:
    """Merge an edited file into its dataset, as a new revision.

    Example: lexidb update oceanic sets.xlsx -m "Checked the numerals"
    """
    from lexidb.jobs.editing import updating
    from lexidb.readers import ReadOptions

    options = ReadOptions(
        encoding=encoding,
        sheet=sheet,
        columns=reading.named_columns(column),
        notation=notation,
        profile=profile,
        reading=choice,
        layout=layout,
        marks=tuple(marks or ()),
    )
    database = common.open_for_reading(db)
    with common.progress_bars(database) as progress:
        progress(f"Merging {file.name}", 0, None)
        revised = updating.update(
            database,
            dataset,
            file,
            message=message,
            author=author,
            prefer=prefer,
            allow_deletions=allow_deletions,
            dry_run=dry_run,
            options=options,
        )
    print_revised(revised)


def edit(
    dataset: Dataset,
    action: Annotated[str, typer.Argument(help="One of those above.")],
    arguments: Annotated[list[str] | None, typer.Argument(help="As above.")] = None,
    languages: Annotated[str | None, option("A,B", "For segment: only these languages.")] = None,
    meanings: Annotated[str | None, option("A,B", "For accept: only these meanings.")] = None,
    message: Message = None,
    author: Author = None,
    dry_run: DryRun = False,
    db: DbOption = None,
) -> None:
    """Make a small change, as a new revision. WORD is a word_id, or LANGUAGE:MEANING[:FORM].

    \b
      set WORD FIELD=VALUE...    form, segments, loan, note, set, language, meaning...
      add LANGUAGE MEANING FORM
      move WORD TARGET           to a label's set, another word's, `new` or `none`
      delete word|language|meaning NAME
      rename language|meaning NAME NEW_NAME
      merge language|meaning NAME OTHER
      segment PROFILE            cut the words again, by an orthography profile
      accept RUN                 take a run's sets as judgements

    Example: lexidb edit sample set French:eye form=œil
    """
    from lexidb.jobs.editing import edits

    database = common.open_for_reading(db)
    with common.telling_stops(database):
        revised = edits.edit(
            database,
            dataset,
            action,
            *arguments or (),
            languages=languages,
            meanings=meanings,
            message=message,
            author=author,
            dry_run=dry_run,
        )
    print_revised(revised)


def log(
    dataset: Dataset,
    word: Annotated[
        str | None, option("WORD", "Only this word's changes: a word_id, or LANGUAGE:MEANING.")
    ] = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """List a dataset's revisions, or the changes to one word.

    Example: lexidb log sample --word French:eye
    """
    from lexidb.jobs.editing import history

    common.print_table(
        *history.log_table(history.log(common.open_for_reading(db), dataset, word)), form
    )


def revert(
    revision: Annotated[str, typer.Argument(metavar="DATASET@N", help="What to go back to.")],
    message: Message = None,
    author: Author = None,
    dry_run: DryRun = False,
    db: DbOption = None,
) -> None:
    """Make a new revision that is equal to an earlier one. Nothing is lost.

    Example: lexidb revert sample@1
    """
    from lexidb.jobs.editing import history

    database = common.open_for_reading(db)
    with common.telling_stops(database):
        revised = history.revert(
            database, revision, message=message, author=author, dry_run=dry_run
        )
    print_revised(revised)


def print_revised(revised: "Revised", write: Callable[[str], None] = common.show) -> None:
    name, found = revised.dataset, revised.differences
    if not found:
        write(f"Nothing changes: {name} stays at revision {revised.revision}.")
    elif revised.dry_run:
        write(f"This would change {name}: {tally(found)}. Nothing was stored.")
    else:
        write(f"{name} is at revision {revised.revision}: {tally(found)}.")
    shown = found if revised.dry_run else found[:_SHOWN]
    for difference in shown:
        write(f"  {describe(difference)}")
    if len(shown) < len(found):
        write(f"  See the rest with: lexidb diff {name}@{revised.revision - 1}")
    for line in (*revised.remarks, *reading.account([], revised.notes, 10)):
        write(line)


def describe(difference: "Difference") -> str:
    change, word_id, what, field, before, after = difference
    what += f" (word {word_id})" if word_id else ""
    if change == "changed":
        return f"{what}, {field}: {before or '(none)'} -> {after or '(none)'}"
    return f"{change} {what}" + (f", {field} {after}" if field else "")


def tally(found: "Sequence[Difference]") -> str:
    counts = Counter(difference.change for difference in found)
    nouns = {"changed": "change", "added": "addition", "deleted": "deletion"}
    return (
        ", ".join(some(counts[key], noun) for key, noun in nouns.items() if counts[key])
        or "no change"
    )
