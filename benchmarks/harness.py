"""What the benchmarks share: the data, whole processes and their cost, and printing."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, NamedTuple

from lexidb.cli.common import print_table

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("LEXIDB_DATA", ROOT.parent / "shared" / "data")).absolute()
ABVD = DATA / "scale/abvd.tsv"
RELEASE = "c48e7f8"


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: int


def python(*arguments: object, folder: Path = ROOT, **variables: str) -> Cost:
    """Run Python as a process of its own, with bytecode cached as in any installation."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with TemporaryFile() as output:
        start = time.monotonic()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            cwd=folder,
            env=environment | variables,
            stdout=output,
            stderr=output,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode, wall = os.waitstatus_to_exitcode(status), time.monotonic() - start
        if process.returncode:
            output.seek(0)
            raise RuntimeError(output.read()[-3000:].decode(errors="replace"))
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss // 1024)


def release(folder: Path) -> Path:
    """Release 0.2.0, taken from the repository's history into a folder."""
    (source := folder / "release").mkdir()
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "-x"], cwd=source, input=archive.stdout, check=True)
    return source


def command(db: str, *arguments: object) -> Cost:
    return python("-m", "lexidb", "--db", db, *arguments)


def peer(method: str, path: Path) -> tuple[Any, Cost]:
    """What a function of `benchmarks.peers` gives."""
    with TemporaryDirectory() as folder:
        cost = python("-m", "benchmarks.peers", method, path, result := Path(folder) / "result")
        return json.loads(result.read_text()), cost


def start_up(module: str) -> float:
    """The CPU seconds of a process that only imports it."""
    return min(python("-c", f"import {module}").cpu for _ in range(2))


def report(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n")
    print_table(columns, rows)
    sys.stdout.flush()
