"""Writing a file whole or not at all."""

import os
import shutil
import socket
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lexidb.errors import LexidbError


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` only if nothing goes wrong."""
    with drafts_for(path) as folder:
        yield folder / path.name
        (folder / path.name).replace(path)


@contextmanager
def drafts_for(path: Path) -> Iterator[Path]:
    """A passing folder beside a path. Those that killed processes have left there are removed."""
    import psutil

    prefix = f".lexidb-{zlib.crc32(socket.gethostname().encode()):x}-"
    try:
        for left in path.parent.glob(f"{prefix}*-*"):
            process = left.name.removeprefix(prefix).partition("-")[0]
            if process.isdecimal() and not psutil.pid_exists(int(process)):
                shutil.rmtree(left, ignore_errors=True)
        with TemporaryDirectory(prefix=f"{prefix}{os.getpid()}-", dir=path.parent) as folder:
            yield Path(folder)
    except OSError as error:
        raise LexidbError(f"Cannot write {path}: {error.strerror or error}.") from None
