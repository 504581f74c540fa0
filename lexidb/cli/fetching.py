"""lexidb fetch"""

from typing import Annotated

import typer

from lexidb.cli import common
from lexidb.cli.importing import print_report


def command(
    name: Annotated[
        str | None, typer.Argument(help="A dataset of the catalogue. Without it, list them.")
    ] = None,
    db: common.DbOption = None,
    form: common.FormatOption = common.Format.table,
) -> None:
    """Download a public dataset, check its hash and import it.

    Example: lexidb fetch dyen
    """
    from lexidb.jobs.importing.catalogue import catalogue
    from lexidb.jobs.importing.fetching import fetch

    if name is None:
        rows = [(x.name, x.description, x.licence) for x in catalogue().values()]
        common.print_table(["name", "description", "licence"], rows, form)
        return
    database = common.open_database(db)
    with common.progress_bars(database) as progress:
        progress(f"Fetching {name}", 0, None)
        report = fetch(database, name)
    print_report(report, common.show)
