"""The command line. Each command parses its options, calls one job and prints the result."""

import atexit
import gc
import io
import logging
import os
import signal
import sys
import threading
from importlib import import_module

import typer

from lexidb.cli import common
from lexidb.cli.wording import with_flags
from lexidb.errors import LexidbError

COMMANDS = {
    "serve": "serving.command",
    "run": "running.run",
    "import": "importing.command",
    "check": "checking.command",
    "ask": "asking.command",
    "update": "editing.update",
    "edit": "editing.edit",
    "log": "editing.log",
    "revert": "editing.revert",
    "fetch": "fetching.command",
    "show": "showing.command",
    "report": "reporting.command",
    "export": "exporting.command",
    "diff": "diffing.command",
    "predict": "predicting.predict",
    "reconstruct": "predicting.reconstruct",
    "laws": "laws.laws",
    "derive": "laws.derive",
    "evaluate": "running.evaluate",
    "train": "training.command",
    "induce": "running.induce",
    "sweep": "sweeping.command",
    "reproduce": "reproducing.command",
    "list": "stored.list_stored",
    "sql": "database.sql",
    "resume": "running.resume",
    "delete": "stored.delete",
}
"""Each command's module and function."""


def application(arguments: list[str]) -> typer.Typer:
    """With just the command that the arguments name, if any: to set up the others takes time."""
    app = typer.Typer(
        help="Cognate detection for historical linguists. Start with: lexidb serve",
        callback=common.shared_options,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,  # They could show a password held in a variable.
    )
    named = arguments[2:3] if arguments[:1] == ["--db"] else arguments[:1]
    wanted = [name for name in named if name in COMMANDS]
    for name in wanted or COMMANDS:
        module, function = COMMANDS[name].split(".")
        app.command(name)(getattr(import_module(f"{__name__}.{module}"), function))
    if not wanted:
        app.add_typer(import_module(f"{__name__}.database").app, name="db")
    return app


def main() -> None:
    # No result depends on these threads, and starting them costs time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Libraries and word lists are many objects and few cycles, so looking for those seldom pays.
    gc.set_threshold(2_000_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logger = logging.getLogger("lexidb")
    logger.handlers, logger.propagate = [common.Messages()], False
    logger.setLevel(logging.INFO)
    # It logs a traceback when it closes a broken connection, and the error is reported anyway.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
    if threading.current_thread() is threading.main_thread():
        for stop in signal.Signals:
            if stop.name in ("SIGTERM", "SIGBREAK"):  # The second is Ctrl-Break, on Windows.
                signal.signal(stop, signal.default_int_handler)  # So that it tidies up.
    try:
        # On Windows, typer would take a form such as *a for a pattern of files, and %a% for a
        # variable. It leaves alone the arguments that it is handed.
        application(sys.argv[1:])(sys.argv[1:], prog_name="lexidb")
    except (LexidbError, OSError, MemoryError) as error:
        cause = "There is not enough memory." if isinstance(error, MemoryError) else error
        lines = map(with_flags, [cause, *getattr(error, "__notes__", [])])
        common.say("Error: " + "\n".join(lines))
        sys.exit(1)
