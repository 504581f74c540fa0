"""The command line. Each command parses its options, calls one job and prints the result."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Callable

import typer

from lexidb.cli import (
    common,
    database,
    diffing,
    exporting,
    fetching,
    importing,
    reporting,
    reproducing,
    running,
    showing,
    stored,
    sweeping,
    training,
)
from lexidb.errors import LexidbError

app = typer.Typer(
    help="Cognate detection for historical linguists. Start with: lexidb run sample",
    callback=common.use_database,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # They could show a password held in a variable.
)
COMMANDS: dict[str, Callable[..., None]] = {
    "run": running.run,
    "import": importing.command,
    "fetch": fetching.command,
    "show": showing.command,
    "report": reporting.command,
    "export": exporting.command,
    "diff": diffing.command,
    "evaluate": running.evaluate,
    "train": training.command,
    "induce": running.induce,
    "sweep": sweeping.command,
    "reproduce": reproducing.command,
    "list": stored.list_stored,
    "sql": database.sql,
    "resume": running.resume,
    "delete": stored.delete,
}
for name, command in COMMANDS.items():
    app.command(name)(command)
app.add_typer(database.app, name="db")


def main() -> None:
    # No result depends on these threads, and starting them costs time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Libraries and word lists are many objects and few cycles, so looking for those seldom pays.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logger = logging.getLogger("lexidb")
    logger.handlers, logger.propagate = [common.Messages()], False
    logger.setLevel(logging.INFO)
    # It logs a traceback when it closes a broken connection, and the error is reported anyway.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
    try:
        app(prog_name="lexidb")
    except (LexidbError, OSError, MemoryError) as error:
        cause = "There is not enough memory." if isinstance(error, MemoryError) else str(error)
        common.say("\n".join([f"Error: {cause}", *getattr(error, "__notes__", [])]))
        sys.exit(1)
