"""Telling files apart by where they are, without storing the names of anybody's folders."""

import hashlib
from pathlib import Path

from lexidb.db.engine import Database
from lexidb.system import files


def place_of(db: Database, path: Path) -> str:
    """A file beside its database keeps its place when their folder is moved."""
    found = files.as_listed(path.expanduser().resolve())
    if found.name == "forms.csv" or found.name.endswith("metadata.json"):
        found = found.parent  # A CLDF dataset may be named by its folder or by one of its files.
    if (home := Path(db.name)).is_file() and found.is_relative_to(home.resolve().parent):
        found = found.relative_to(home.resolve().parent)
    return hashlib.sha256(found.as_posix().encode(errors="replace")).hexdigest()[:16]
