"""The command line. Each command parses its options, calls one job and prints the result."""

import io
import os
import sys

import typer

from lexidb.cli import common, database
from lexidb.errors import LexidbError

app = typer.Typer(
    help="Cognate detection for historical linguists. Start with: lexidb run sample",
    callback=common.use_database,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # They could show a password held in a variable.
)
app.command("sql")(database.sql)
app.add_typer(database.app, name="db")


def main() -> None:
    # No result depends on these threads, and starting them costs time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="lexidb")
    except (LexidbError, OSError) as error:
        common.say(f"Error: {error}")
        sys.exit(1)
