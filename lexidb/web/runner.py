"""Runs, each in a process of its own, which leaves the page quick and can be ended at once."""

import os
import signal
import threading
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Literal

from lexidb.api import Run
from lexidb.errors import Conflict, LexidbError
from lexidb.web.answers import plain


@dataclass
class RunState:
    number: int
    """It counts the runs that this server has started."""
    dataset: str
    status: Literal["running", "finished", "failed", "cancelled"] = "running"
    stage: str = "Starting"
    done: int = 0
    total: int | None = None
    run: int | None = None
    error: str = ""


class Runner:
    """One run at a time, since each uses every core."""

    def __init__(self) -> None:
        self.state: RunState | None = None
        self._process: BaseProcess | None = None
        self._lock = threading.Lock()

    def start(self, dataset: str, job: Callable[..., Run]) -> RunState:
        """`job` is pickled, and called with `progress`."""
        with self._lock:
            if self.state and self.state.status == "running":
                raise Conflict(f"A run on {self.state.dataset} is at work. Wait, or cancel it.")
            context = get_context("spawn")
            ours, theirs = context.Pipe(duplex=False)
            self._process = process = context.Process(target=_work, args=(job, theirs), daemon=True)
            process.start()
            theirs.close()
            self.state = state = RunState(self.state.number + 1 if self.state else 1, dataset)
        threading.Thread(target=_follow, args=(state, process, ours), daemon=True).start()
        return state

    def cancel(self) -> None:
        """What the run has stored stays, so that it can be resumed."""
        with self._lock:
            if self._process and self.state and self.state.status == "running":
                self.state.status = "cancelled"
                self._process.kill()
                self._process.join()


def _follow(state: RunState, process: BaseProcess, pipe: Any) -> None:
    with pipe:
        while True:
            try:
                vars(state).update(pipe.recv())
            except EOFError:
                break
    process.join()
    if state.status == "running":
        state.error = "The run stopped unexpectedly. The computer may have run out of memory."
        state.status = "failed"


def _work(job: Callable[..., Run], pipe: Connection) -> None:
    """If the server has gone, its next report fails, and so the run stops too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server ends it.
    if hasattr(os, "nice"):
        os.nice(5)

    def progress(stage: str, done: int, total: int | None) -> None:
        pipe.send({"stage": stage, "done": done, "total": total})

    try:
        pipe.send({"run": job(progress=progress).id, "status": "finished"})
    except LexidbError as error:
        pipe.send({"error": plain(error.message), "status": "failed"})
    except BrokenPipeError:
        pass
