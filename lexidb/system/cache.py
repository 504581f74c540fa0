"""What is slow to make and the same each time, kept in the user's cache folder."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from lexidb.errors import LexidbError
from lexidb.system.files import whole_file

_CHECKSUM = hashlib.sha256().digest_size


def cached(name: str, made_from: object, make: Callable[[], bytes]) -> bytes:
    """What `make` gives. The repr of `made_from` holds all that this depends on."""
    folder = cache_folder()
    path = folder / f"{name}-{hashlib.sha256(repr(made_from).encode()).hexdigest()[:24]}"
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[_CHECKSUM:]).digest() == stored[:_CHECKSUM]:
            return stored[_CHECKSUM:]
    content = make()
    with suppress(OSError, LexidbError):  # With no folder to write to, it is made each time.
        folder.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as draft:
            draft.write_bytes(hashlib.sha256(content).digest() + content)
    return content


def cache_folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or _usual_folder())


def is_writable(folder: Path) -> bool:
    """It is made if need be."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)


@cache
def _usual_folder() -> Path:
    return user_cache_path("lexidb") / "compiled"
