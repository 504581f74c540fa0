"""`lexidb serve`."""

import gc
import sys
from typing import Annotated

import typer

from lexidb.cli import common


def command(
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, metavar="N", show_default=False, help="By default, any free port."
        ),
    ] = 0,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Print the address, but do not open a browser.")
    ] = False,
    db: common.DbOption = None,
) -> None:
    """Start the workbench, where you import, review and export a word list in your browser.

    Only this computer can reach it, and only with the key in the address that is printed.

    Example: lexidb serve
    """
    from lexidb import api
    from lexidb.web.server import serve

    gc.freeze()
    gc.set_threshold(50_000)  # Unlike the other commands, this one runs for days.
    project = api.open(db)

    def announce(address: str) -> None:
        common.show(address)
        sys.stdout.flush()
        common.say(
            f"The workbench is at this address, and saves every change in {project.db.name}.\n"
            "Leave this window open while you work. Ctrl-C stops it."
        )

    serve(project, port, not no_open, announce)
