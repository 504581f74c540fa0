"""A first run's head start: a second process compiles its later kernels while it does the first."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import numpy as np

from lexidb.align.sets import SetAligner
from lexidb.history.patterns import find_patterns
from lexidb.history.sites import AlignedCells
from lexidb.lexicon.arrays import Words
from lexidb.numeric.compiled import before_compiling
from lexidb.partition.exact import partition_exact
from lexidb.system.parallel import cores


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
    """Partition a meaning that is hard enough to need every kernel, and align and compare a set."""
    scores = np.random.default_rng(0).random((8, 8))
    partition_exact(scores + scores.T, 1.0)
    each, one = np.arange(3), np.zeros(3, np.int64)
    words = Words(["a", "b", "c"], ["m"], each, one, [("p", "a")] * 3, "phonetic")
    no, columns = one.astype(np.bool_), SetAligner.of(words).align(each, one)
    find_patterns(AlignedCells.of(words, each, one, columns, no), no)


if __name__ == "__main__":
    rehearse()
