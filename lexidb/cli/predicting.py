"""`lexidb predict` and `lexidb reconstruct`."""

from typing import Annotated

import typer

from lexidb.cli import common
from lexidb.cli import options as o
from lexidb.cli.common import DbOption, Format, FormatOption
from lexidb.cli.importing import stored_dataset
from lexidb.cli.summary import print_summary

Source = Annotated[
    str,
    typer.Argument(metavar="RUN_OR_DATASET", help="A run's sets, or a dataset's judgements."),
]


def predict(
    source: Source,
    language: Annotated[str | None, o.option("A,B", "Predict only these. Default: all.")] = None,
    witnesses: o.Witnesses = None,
    jobs: o.Jobs = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Predict the words that languages lack in each cognate set, and name those that deviate.

    Example: lexidb predict sample --language Dutch
    """
    from lexidb.db.runs import is_run
    from lexidb.jobs.comparing import predicting

    database = common.open_database(db)
    source = source if is_run(source) else stored_dataset(database, source)
    with common.progress_bars(database) as progress:
        run = predicting.predict(
            database, source, language=language, witnesses=witnesses, jobs=jobs, progress=progress
        )
    print_summary(database, run, form)


def reconstruct(
    source: Source,
    proto: Annotated[
        str | None, o.option("NAME", "The language that has your proto-forms so far.")
    ] = None,
    node: Annotated[
        str | None, o.option("A,B", "Reconstruct the tree's smallest branch with these languages.")
    ] = None,
    subgroup: Annotated[
        str | None, o.option("A,B,C", "Reconstruct the ancestor of just these languages.")
    ] = None,
    witnesses: o.Witnesses = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Propose a proto-form for each cognate set.

    Example: lexidb reconstruct latest --proto Proto-Polynesian
    """
    from lexidb.db.runs import is_run
    from lexidb.jobs.comparing import predicting

    database = common.open_database(db)
    source = source if is_run(source) else stored_dataset(database, source)
    with common.progress_bars(database) as progress:
        run = predicting.reconstruct(
            database,
            source,
            proto=proto,
            node=node,
            subgroup=subgroup,
            witnesses=witnesses,
            progress=progress,
        )
    print_summary(database, run, form)
