"""`lexidb sql` and `lexidb db upgrade`."""

from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexidb.cli import common
from lexidb.cli.common import DbOption, Format
from lexidb.errors import LexidbError

if TYPE_CHECKING:
    from lexidb.db.engine import Database
    from lexidb.db.user_sql import Rows

app = typer.Typer(help="Look after the database itself.", no_args_is_help=True)


def sql(
    query: Annotated[str, typer.Argument(help="One SELECT statement.")],
    db: DbOption = None,
    form: Annotated[
        Literal["table", "csv", "json", "xlsx"] | None,
        typer.Option("--format", case_sensitive=False, help="Default: by -o's ending, else table."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write to a file.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that exists.")] = False,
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
    from lexidb.jobs.managing.querying import streamed

    database = common.open_for_reading(db)
    if output is None and form == "xlsx":
        raise LexidbError("--format xlsx needs a file: give -o FILE.xlsx.")
    values = dict(text.partition("=")[::2] for text in parameters or ())
    with streamed(database, query, values or None) as (columns, rows):
        if output is None:
            common.print_table(columns, rows, Format(form or "table"))
        else:
            _write(database, output, form or output.suffix[1:].lower(), force, (columns, rows))


def _write(database: "Database", path: Path, form: str, force: bool, result: "Rows") -> None:
    from lexidb.jobs.output import check_destination, guarded_output
    from lexidb.writers.rows import write_xlsx

    if form not in (*Format, "xlsx"):
        raise LexidbError(f"Give {path.name} the ending xlsx, csv or json, or give --format.")
    columns, rows = result
    with guarded_output(database, check_destination(database, path), force) as draft:
        if form == "xlsx":
            write_xlsx(columns, (list(map(common.plain, row)) for row in rows), draft)
        else:
            # Without the mark, Excel does not take a CSV file for UTF-8.
            encoding = "utf-8-sig" if form == "csv" else "utf-8"
            with draft.open("w", encoding=encoding, newline="") as file, redirect_stdout(file):
                common.print_table(columns, rows, Format(form))
    common.say(f"Wrote {path}.")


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
