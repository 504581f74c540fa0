"""`lexidb update`, `edit`, `log` and `revert`."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexidb.cli import common, reading
from lexidb.cli.common import DbOption, Format, FormatOption, some
from lexidb.cli.options import option
from lexidb.cli.wording import with_flags
from lexidb.readers.options import DEFAULTS, ReadOptions

if TYPE_CHECKING:
    from lexidb.jobs.editing.revising import Revised
    from lexidb.lexicon.changes import Difference

_SHOWN = 40

Dataset = Annotated[str, typer.Argument(help="A stored dataset.")]
Message = Annotated[str | None, option("TEXT", "What to say of it in the log.", "-m", "--message")]
Author = Annotated[
    str | None, option("NAME", "Who made it. Default: LEXIDB_AUTHOR, else your login.", "--author")
]
Expected = Annotated[
    int | None, option("N", "Store nothing unless the dataset is still at this revision.")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the change, and store nothing.")]


@reading.with_options(for_update=True)
def update(
    dataset: Dataset,
    file: Annotated[
        Path, typer.Argument(help="An edited export, your own sheet, decisions or answers.")
    ],
    message: Message = None,
    author: Author = None,
    prefer: Annotated[
        Literal["file", "dataset"] | None, typer.Option(help="Which side wins where they clash.")
    ] = None,
    continues: Annotated[
        Path | None, option("FILE", "This file is a later state of FILE, which was merged before.")
    ] = None,
    separate: Annotated[
        bool, typer.Option("--separate", help="This file is another copy than any merged before.")
    ] = False,
    allow_deletions: Annotated[
        bool,
        typer.Option(
            "--allow-deletions", help="Delete all that the file lacks, even whole languages."
        ),
    ] = False,
    keep_missing: Annotated[
        bool, typer.Option("--keep-missing", help="Delete nothing: the file is only a part.")
    ] = False,
    dry_run: DryRun = False,
    expected_revision: Expected = None,
    options: ReadOptions = DEFAULTS,
    db: DbOption = None,
) -> None:
    """Merge an edited file into its dataset, as a new revision.

    Example: lexidb update oceanic sets.xlsx -m "Checked the numerals"
    """
    from lexidb.jobs.editing import updating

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
            continues=continues,
            separate=separate,
            allow_deletions=allow_deletions,
            keep_missing=keep_missing,
            dry_run=dry_run,
            expected_revision=expected_revision,
            options=options,
        )
    print_revised(revised)


def edit(
    dataset: Dataset,
    action: Annotated[str, typer.Argument(help="One of those above.")],
    arguments: Annotated[list[str] | None, typer.Argument(help="As above.")] = None,
    languages: Annotated[str | None, option("A,B", "For segment: only these languages.")] = None,
    meanings: Annotated[
        str | None, option("A,B", "Accept only these meanings, or find labels in them.")
    ] = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="For accept: also replace the judgements that there are."),
    ] = False,
    message: Message = None,
    author: Author = None,
    dry_run: DryRun = False,
    expected_revision: Expected = None,
    db: DbOption = None,
) -> None:
    """Make a small change, as a new revision.

    WORD is a word_id, or LANGUAGE:MEANING[:FORM]. SET is a label, or one of the set's words as
    LANGUAGE:MEANING[:FORM].

    \b
      set WORD FIELD=VALUE...    form, segments, loan, note, set, language, meaning...
      add LANGUAGE MEANING FORM
      move WORD TARGET           to a label's set, another word's, `new` or `none`
      merge-sets SET SET...      join sets, under the label of the last
      split WORD...              make these words a set of their own
      confirm SET...             mark sets that came from a run as checked
      answer WORD WORD ANSWER    say if two words are cognate: yes, no, unsure or none
      delete word|language|meaning NAME
      rename language|meaning|set NAME NEW_NAME
      merge language|meaning NAME OTHER
      segment PROFILE            cut the words again, by an orthography profile
      accept RUN                 take a run's sets for the words that have no judgement
      undo REVISION              take back one revision, and keep the later ones

    \b
      name-pattern RUN PATTERN SOUND            give it a proto-phoneme, ∅, or `none`
      merge-patterns RUN PATTERN PATTERN...     give all the proto-phoneme of the last
      split-pattern RUN PATTERN SOUND CONTEXT   name just its sites in a context, such as "_ i"
      accept-forms RUN [LABEL[=FORM]]...        take a run's proto-forms, or your corrections
      laws FILE|RUN                             store these sound laws with the dataset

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
            replace=replace,
            message=message,
            author=author,
            dry_run=dry_run,
            expected_revision=expected_revision,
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
    expected_revision: Expected = None,
    db: DbOption = None,
) -> None:
    """Make a new revision that is equal to an earlier one. Nothing is lost.

    Example: lexidb revert sample@1
    """
    from lexidb.jobs.editing import history

    database = common.open_for_reading(db)
    with common.telling_stops(database):
        revised = history.revert(
            database,
            revision,
            message=message,
            author=author,
            dry_run=dry_run,
            expected_revision=expected_revision,
        )
    print_revised(revised)


def print_revised(revised: "Revised", write: Callable[[str], None] = common.show) -> None:
    from lexidb.lexicon.changes import describe

    name, found = revised.dataset, revised.differences
    if not found and revised.file_differs:
        write(
            f"The file makes no difference to {name}, which stays at revision {revised.revision}."
        )
    elif not found:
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
    for line in (*map(with_flags, revised.remarks), *reading.account([], revised.notes, 10)):
        write(line)


def tally(found: "Sequence[Difference]") -> str:
    counts = Counter(difference.change for difference in found)
    nouns = {"changed": "change", "added": "addition", "deleted": "deletion"}
    return (
        ", ".join(some(counts[key], noun) for key, noun in nouns.items() if counts[key])
        or "no change"
    )
