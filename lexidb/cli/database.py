"""`lexidb sql` and `lexidb db upgrade`."""

from typing import Annotated

import typer

from lexidb.cli import common
from lexidb.cli.common import DbOption

app = typer.Typer(help="Look after the database itself.", no_args_is_help=True)


def sql(
    query: Annotated[str, typer.Argument(help="One SELECT statement.")],
    db: DbOption = None,
    form: common.RowFormat = None,
    output: common.RowFile = None,
    force: common.Force = False,
    parameters: Annotated[
        list[str] | None,
        typer.Option(
            "--param", metavar="NAME=VALUE", help="The text for :NAME in the query. Repeatable."
        ),
    ] = None,
) -> None:
    """Run a read-only SQL query.

    Example: lexidb sql "SELECT language, form FROM lexicon WHERE meaning = 'water'"
    """
    from lexidb.jobs.managing.querying import save_rows, streamed

    database = common.open_for_reading(db)
    values = dict(text.partition("=")[::2] for text in parameters or ()) or None
    if output is not None:
        save_rows(database, query, output, values, format=form, force=force)
        common.say(f"Wrote {output}.")
    else:
        printed = common.printed_format(form)
        with streamed(database, query, values) as (columns, rows):
            common.print_table(columns, rows, printed)


@app.command()
def upgrade(db: DbOption = None) -> None:
    """Bring a database from an older release to this release's format, whole or not at all.

    Example: lexidb db upgrade --db project.sqlite
    """
    database = common.open_database(db)
    before, after = database.upgrade()
    if before == after:
        common.show(f"{database.name} is up to date (format {after}).")
    elif before is None:
        common.show(f"Created {database.name} (format {after}).")
    else:
        common.show(f"Upgraded {database.name} from format {before} to {after}.")
