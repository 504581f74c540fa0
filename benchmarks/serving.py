"""`lexidb serve` as a process, for the workbench's benchmark and tests."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple


class Server(NamedTuple):
    address: str
    process: subprocess.Popen


@contextmanager
def serving(
    db: object, *options: str, python: object = sys.executable, **how: Any
) -> Iterator[Server]:
    command = [str(python), "-m", "lexidb", "serve", "--db", str(db), *(options or ["--no-open"])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **how) as process:
        try:
            assert process.stdout
            yield Server(process.stdout.readline().strip(), process)
        finally:
            process.terminate()
