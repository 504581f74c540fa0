"""Putting files where the user asks: whole or not at all, and never over their own work."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from lexidb.db.engine import Database
from lexidb.db.sources import imported_files
from lexidb.errors import AlreadyExists, BadArgument, NotFound, command, option
from lexidb.system import files
from lexidb.writers.rows import WRITERS, write_xlsx

_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)', re.I)
"""A name with a colon is no error there: it writes a hidden part of another, empty file."""


def check_destination(db: Database, path: str | Path) -> Path:
    """Refuse, before any work is done, a path that not even `force` may write to."""
    if files.WINDOWS and (found := _NOT_ON_WINDOWS.search(Path(path).name)):
        raise BadArgument(
            f"Windows has no file names with {found[0]!r}. Give {option('path')} another name."
        )
    target = files.as_listed(Path(path).expanduser().resolve())
    database = Path(db.name).resolve()
    own = [files.folded(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
    exists = target.exists()
    is_linked = exists and database.exists() and target.samefile(database)
    if is_linked or files.folded(str(target)) in own:
        raise BadArgument(f"{path} is the database itself. Give {option('path')} another name.")
    if exists and not (target.is_file() or target.is_dir()):
        raise BadArgument(f"{path} is no ordinary file. Give {option('path')} the name of one.")
    if not target.parent.is_dir() or not target.name:
        raise NotFound(f"Cannot write {path}: there is no folder for it to be in.")
    return target


def write_rows(
    db: Database,
    path: str | Path,
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    format: str | None,
    force: bool,
) -> None:
    """By default in the format that the file's ending names."""
    form = format or Path(path).suffix[1:].lower()
    if form not in ("xlsx", *WRITERS):
        raise BadArgument(
            f"Give {Path(path).name} the ending xlsx, csv or json, or give {option('format')}."
        )
    with guarded_output(db, check_destination(db, path), force) as draft:
        if form == "xlsx":
            return write_xlsx(columns, rows, draft)
        # Without the mark, Excel does not take a CSV file for UTF-8.
        with draft.open(
            "w", encoding="utf-8-sig" if form == "csv" else "utf-8", newline=""
        ) as file:
            return WRITERS[form](columns, rows, file)


@contextmanager
def guarded_output(db: Database, target: Path, force: bool) -> Iterator[Path]:
    """A path to write a file or a folder to, and perhaps files beside it, which all then move.

    Without `force` they replace only their equals, or what lexidb wrote and nobody has changed.
    """
    with files.drafts_for(target) as folder:
        yield folder / target.name
        drafts = sorted(path for path in folder.rglob("*") if path.is_file())
        moves = {target.parent / path.relative_to(folder): path for path in drafts}
        hashes = {path: _sha256(draft) for path, draft in moves.items()}
        _check_kind(target, list(moves))
        if not force:
            _check_nothing_is_lost(db, target, hashes)
        files.put_in_place(moves if target.is_dir() else _entries(folder))
    for path, sha256 in hashes.items():
        with suppress(OSError):  # Without a receipt, replacing the file takes --force.
            _receipt(path).parent.mkdir(parents=True, exist_ok=True)
            _receipt(path).write_text(sha256, "ascii")


def _entries(folder: Path) -> dict[Path, Path]:
    return {folder.parent / entry.name: entry for entry in sorted(folder.iterdir())}


def _check_kind(target: Path, paths: list[Path]) -> None:
    if target.is_file() and target not in paths:
        raise AlreadyExists(
            f"{target} is a file, but this format is a folder. Give {option('path')} another name."
        )
    for path in paths:
        if path.is_dir():
            raise AlreadyExists(f"{path} is a folder. Give {option('path')} the name of a file.")


def _check_nothing_is_lost(db: Database, target: Path, hashes: dict[Path, str]) -> None:
    present = {path: _sha256(path) for path in hashes if path.exists()}
    if target.is_dir() and not present and any(p.name[0] != "." for p in target.iterdir()):
        raise AlreadyExists(
            f"The folder {target} holds other things. Give {option('path')} a new folder, or add "
            f"{option('force')} to write beside them."
        )
    with db.read() as connection:
        imported = imported_files(connection)
    for path, sha256 in present.items():
        if sha256 == hashes[path] or not path.stat().st_size:
            continue
        written = _written(path)
        if sha256 in imported:
            why = f"was imported into {imported[sha256]}"
        elif written is None:
            why = "exists, and is not known to be lexidb's own"
        elif written != sha256:
            why = "has been changed since lexidb wrote it"
        else:
            continue
        raise AlreadyExists(
            f"{path} {why}. Give {option('path')} another name. {option('force')} would replace it "
            f"for good, so first merge any corrections that it has, with {command('update')}."
        )


def _sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise files.failure("write", path, error) from None


def _receipt(path: Path) -> Path:
    """Where the hash of what was last written to a path is kept."""
    cache = Path(os.environ.get("LEXIDB_CACHE") or user_cache_path("lexidb"))
    return cache / "written" / hashlib.sha256(bytes(path)).hexdigest()


def _written(path: Path) -> str | None:
    with suppress(OSError):
        return _receipt(path).read_text("ascii", "replace")
    return None
