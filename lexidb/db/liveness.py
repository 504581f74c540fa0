"""Telling a run that is at work from one whose process has died."""

import socket
from contextlib import suppress
from typing import Any

import psutil
from sqlalchemy import ColumnElement, Connection, Double, literal_column, select

from lexidb.db import tables as t
from lexidb.db.engine import Database, DatabaseError

HEARTBEAT_SECONDS = 15
_SILENT_SECONDS = 120
"""A run counts as dead after this long with no heartbeat. The `runs` view agrees."""
_CLOCK = {
    "sqlite": "(julianday('now') - 2440587.5) * 86400",
    "postgresql": "extract(epoch FROM clock_timestamp())",
}


def clock(connection: Connection) -> ColumnElement[Any]:
    """Seconds since 1970 by the database's clock, which all hosts share."""
    return literal_column(_CLOCK[connection.dialect.name], Double)


def this_process() -> dict[str, str]:
    """The `host` and `process` columns of a run that this process works on."""
    process = psutil.Process()
    return {"host": socket.gethostname(), "process": f"{process.pid} {process.create_time()}"}


def mark_dead_runs(db: Database) -> None:
    """Give the status `interrupted` to runs whose process is gone."""
    with db.read() as connection:
        if not _dead_runs(connection):
            return
    # A full disk, or leave only to read, must not stop anybody reading.
    with suppress(DatabaseError), db.write() as connection:
        dead = t.run.c.id.in_(_dead_runs(connection))
        connection.execute(t.run.update().where(dead).values(status="interrupted"))


def _dead_runs(connection: Connection) -> list[int]:
    silent = t.run.c.heartbeat < clock(connection) - _SILENT_SECONDS
    running = select(t.run.c.id, t.run.c.host, t.run.c.process, silent)
    return [
        run_id
        for run_id, host, process, is_silent in connection.execute(
            running.where(t.run.c.status == "running")
        )
        if is_silent or (host == socket.gethostname() and not _is_alive(process))
    ]


def _is_alive(process: str) -> bool:
    """Process numbers are used again, so the start time must agree too."""
    pid, started = process.split()
    try:
        found = psutil.Process(int(pid))
        same = abs(found.create_time() - float(started)) < 5  # It moves when the clock is set.
        return bool(same and found.status() != psutil.STATUS_ZOMBIE)
    except psutil.AccessDenied:
        return True
    except psutil.NoSuchProcess:
        return False
