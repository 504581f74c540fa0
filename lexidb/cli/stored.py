"""`lexidb list` and `lexidb delete`."""

from typing import Annotated

import typer

from lexidb.cli import common
from lexidb.cli.common import DbOption, Format, FormatOption


def list_stored(
    what: Annotated[
        str | None,
        typer.Argument(help="datasets, judgements, models, runs, views or catalogue."),
    ] = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """List what is stored: by default the datasets, models and runs.

    Example: lexidb list runs
    """
    from lexidb.jobs.managing.inspecting import listing

    about_lexidb = what in ("views", "catalogue")
    database = common.open_database(db) if about_lexidb else common.open_for_reading(db)
    if what is not None:
        common.print_table(*listing(database, what.lower()), form)
        return
    tables = {kind: listing(database, f"{kind}s") for kind in ("dataset", "model", "run")}
    if form == Format.table:
        for table in tables.values():
            if table.rows:
                common.print_table(*table)
                common.show()
        return
    columns = list(dict.fromkeys(name for table in tables.values() for name in table.columns))
    rows = (
        (kind, *map(dict(zip(table.columns, row, strict=True)).get, columns))
        for kind, table in tables.items()
        for row in table.rows
    )
    common.print_table(["what", *columns], rows, form)


def delete(
    target: Annotated[
        list[str],
        typer.Argument(metavar="[run|dataset|model] NAME", help="A model is NAME[@VERSION]."),
    ],
    with_runs: Annotated[
        bool, typer.Option("--with-runs", help="Delete a dataset's runs with it.")
    ] = False,
    db: DbOption = None,
) -> None:
    """Delete a run, a dataset or a version of a model.

    Example: lexidb delete run 3
    """
    from lexidb.jobs.managing import deleting
    from lexidb.jobs.managing.inspecting import identify

    database = common.open_for_reading(db)
    kind, name, version = identify(database, target)
    if kind == "run":
        common.show(f"Deleted run {deleting.delete_run(database, name)}.")
    elif kind == "dataset":
        runs = deleting.delete_dataset(database, name, with_runs=with_runs)
        common.show(f"Deleted the dataset {name} and {common.some(len(runs), 'run')}.")
    else:
        common.show(f"Deleted the model {name}@{deleting.delete_model(database, name, version)}.")
