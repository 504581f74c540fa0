"""`lexidb export`."""

from typing import Annotated

import typer

from lexidb.cli import common, options
from lexidb.cli.common import DbOption, some
from lexidb.cli.wording import with_flags
from lexidb.writers import FORMATS

Output = Annotated[str, options.option("PATH", "Where to write.", "-o", "--output")]
Force = Annotated[
    bool, typer.Option("--force", help="Replace a file that is yours, or that you have changed.")
]


def command(
    source: Annotated[
        str, typer.Argument(metavar="RUN_OR_DATASET", help="A run's number, latest, or a dataset.")
    ],
    to: Annotated[str, options.choice("FORMAT", f"One of: {', '.join(FORMATS)}.")],
    output: Output,
    judgements: options.Judgements = None,
    languages: options.Languages = None,
    without: Annotated[str | None, options.option("A,B", "Leave out these languages.")] = None,
    meanings: options.Meanings = None,
    min_coverage: options.MinCoverage = None,
    outgroup: options.Outgroup = None,
    reference: options.Reference = None,
    loans: Annotated[
        str | None,
        options.choice(
            "keep|missing|merge",
            "For NEXUS, distances and trees: leave loans in their sets, count all as missing, or "
            "put -7 into 7. Default: those in their sources' sets are missing.",
        ),
    ] = None,
    witnesses: options.Witnesses = None,
    force: Force = False,
    db: DbOption = None,
) -> None:
    """Write a run's cognate sets, or a dataset's judgements, for another program.

    Example: lexidb export latest --to xlsx -o sets.xlsx
    """
    from lexidb.jobs.publishing.exporting import export

    done = export(
        common.open_for_reading(db),
        source,
        to,
        output,
        judgements=judgements,
        languages=languages,
        without=without,
        meanings=meanings,
        min_coverage=min_coverage,
        outgroup=outgroup,
        reference=reference,
        loans=loans,
        witnesses=witnesses,
        force=force,
    )
    size = f"{some(done.languages, 'language')}, {some(done.words, 'word')}"
    common.show(f"Wrote {output}: {done.title} ({size}).")
    for note in done.notes:
        common.say(f"Note: {with_flags(note)}")
