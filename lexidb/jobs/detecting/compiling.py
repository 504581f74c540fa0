"""A first run's head start: a second process compiles its later kernels while it does the first."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import numpy as np

from lexidb.align.multiple import align_sets
from lexidb.jit.calling import before_compiling
from lexidb.parallel import cores
from lexidb.partition.exact import partition_exact


@contextmanager
def compiling_ahead(jobs: int | None) -> Iterator[None]:
    """The process starts only if a kernel has to be compiled, and ends with the block."""
    with ExitStack() as stack:

        def start() -> None:
            with suppress(OSError):
                command, silent = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
                helper = subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent)
                stack.enter_context(helper)
                stack.callback(helper.kill)

        before_compiling[:] = [start] * (min(jobs or 2, cores()) > 1)
        stack.callback(before_compiling.clear)
        yield


def rehearse() -> None:
    """Partition and align a meaning that is hard enough to need every kernel."""
    scores = np.random.default_rng(0).random((8, 8))
    labels = partition_exact(scores + scores.T, 1.0).labels
    align_sets([[0]] * len(labels), labels, np.eye(2))


if __name__ == "__main__":
    rehearse()
