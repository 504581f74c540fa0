"""Writing files whole or not at all, alike on Linux, macOS and Windows."""

import os
import shutil
import socket
import time
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from lexidb.errors import LexidbError, OutOfReach

WINDOWS = os.name == "nt"
_PAUSES = (0.05, 0.2, 0.75)
"""On Windows a virus scanner or an indexer holds a new file for a moment."""


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` only if nothing goes wrong."""
    with drafts_for(path) as folder:
        yield folder / path.name
        _replace(path, folder / path.name)


@contextmanager
def drafts_for(path: Path) -> Iterator[Path]:
    """A passing folder beside a path. Those that killed processes have left there are removed.

    On Windows it is not private, as tempfile's are: what is made in it would stay so after moving.
    """
    import psutil

    prefix = f".lexidb-{zlib.crc32(socket.gethostname().encode()):x}-"
    folder = path.parent / f"{prefix}{os.getpid()}-{os.urandom(4).hex()}"
    try:
        for left in path.parent.glob(f"{prefix}*-*"):
            process = left.name.removeprefix(prefix).partition("-")[0]
            if process.isdecimal() and not psutil.pid_exists(int(process)):
                shutil.rmtree(left, ignore_errors=True)
        folder.mkdir(0o777 if WINDOWS else 0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise OutOfReach(f"Cannot write {path}: {error.strerror or error}.") from None


def put_in_place(drafts: Mapping[Path, Path]) -> None:
    """Move to each path its draft. If one cannot move, the earlier ones are taken back."""
    with ExitStack() as undo:
        for count, (path, draft) in enumerate(drafts.items(), 1):
            spare = None
            if count < len(drafts) and path.exists():
                spare = shutil.copyfile(path, draft.with_name(os.urandom(8).hex()))
            _replace(path, draft)
            if spare:
                undo.callback(_replace, path, spare)
            else:
                undo.callback(path.replace, draft)
        undo.pop_all()


def failure(verb: str, path: Path, error: OSError) -> LexidbError:
    """Why a file cannot be read or written. Windows denies access to one that Excel has open."""
    message = f"Cannot {verb} {path}: {error.strerror or error}."
    if WINDOWS and isinstance(error, PermissionError):
        message += " If Excel or another program has it open, close it there and try again."
    return OutOfReach(message)


def takes_new_files(folder: Path) -> bool:
    """On Windows `os.access` says yes of every folder, so there it has to be tried."""
    if not WINDOWS:
        return os.access(folder, os.W_OK)
    with suppress(LexidbError), drafts_for(folder / "trial"):
        return True
    return False


def folded(name: str) -> str:
    """The same for names that Windows or macOS takes for one."""
    return unicodedata.normalize("NFD", name).casefold()


def as_listed(path: Path) -> Path:
    """With the name that the file has in its folder, however that was typed."""
    with suppress(OSError):
        alike = [x for x in path.parent.iterdir() if folded(x.name) == folded(path.name)]
        if len(alike) == 1 and path.exists():
            return alike[0]
    return path


def _replace(path: Path, draft: Path) -> None:
    """A file that is replaced hands on its mode."""
    if not WINDOWS:
        with suppress(OSError):  # There may be no such file, or a disk that has no modes.
            shutil.copymode(path, draft)
    for pause in _PAUSES if WINDOWS else ():
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    try:
        draft.replace(path)
    except OSError as error:
        raise failure("write", path, error) from None
