"""Where tasks run: on threads, or on a Dask cluster. Either way results come back in order."""

import os
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any

from lexidb.errors import BadArgument, option
from lexidb.system.extras import require
from lexidb.system.parallel.order import Pool, in_order

MAX_JOBS = 1024


def cores() -> int:
    """How many this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def threads(jobs: int | None) -> Iterator[Pool]:
    """A pool of `jobs` threads; by default, one for each core."""
    jobs = cores() if jobs is None else jobs
    if not 1 <= jobs <= MAX_JOBS:
        raise BadArgument(f"{option('jobs')} is from 1 to {MAX_JOBS}, not {jobs}.")
    if jobs == 1:
        yield map
        return
    executor = ThreadPoolExecutor(jobs)
    try:
        yield lambda task, items: map(
            _result, in_order(lambda item: executor.submit(task, item), items, 4 * jobs)
        )
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def _result(future: Future[Any]) -> Any:
    """It waits in short spells, since on Windows Ctrl-C does not end a wait."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=0.2)
    return future.result()


@dataclass(frozen=True)
class Workers:
    local: Pool
    """Threads of this process, for tasks that share its memory."""
    anywhere: Pool
    """For tasks that can be pickled: the cluster if there is one, else the same threads."""

    def for_tasks(self, slight: bool) -> Pool:
        """Threads only hinder each other in slight tasks, which are mostly Python."""
        return map if slight and self.anywhere is self.local else self.anywhere


@contextmanager
def start_workers(jobs: int | None, scheduler: str | None) -> Iterator[Workers]:
    with threads(jobs) as local, _cluster(scheduler) if scheduler else nullcontext(local) as pool:
        yield Workers(local, pool)


def _cluster(scheduler: str) -> AbstractContextManager[Pool]:
    require("dask")
    from lexidb.system.parallel.cluster import cluster

    return cluster(scheduler)
