"""Running tasks on a Dask cluster."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import call
from typing import Any

import cloudpickle
from distributed import Client, KilledWorker
from distributed.client import FutureCancelledError

from lexidb.errors import OutOfReach
from lexidb.system.parallel.order import Pool, in_order

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


@contextmanager
def cluster(address: str) -> Iterator[Pool]:
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise OutOfReach(f"No Dask scheduler answers at {address}.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise OutOfReach(f"The Dask scheduler at {address} has no workers.") from None
        yield partial(_map, client)


def _map(client: Client, task: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    # The task is sent once, as a step of its own. Unlike scattered data, the scheduler can make
    # that again when the workers that hold it are lost.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        shipped = client.submit(cloudpickle.loads, cloudpickle.dumps(task), pure=False)
    ahead = 4 * max(sum(client.nthreads().values()), 1)
    try:
        for future in in_order(partial(client.submit, call, shipped, pure=False), items, ahead):
            yield future.result()
    except (KilledWorker, FutureCancelledError) as error:
        raise ConnectionError(f"The Dask cluster gave up: {error}") from None
