"""The public datasets that `lexidb fetch` knows."""

import os
import tomllib
from dataclasses import dataclass
from pathlib import Path

from lexidb.errors import BadFile, NotFound, suggestion
from lexidb.system.resources import SEEDS


@dataclass(frozen=True)
class PublicDataset:
    name: str
    description: str
    url: str
    sha256: str
    path: str
    """Where the file is in a folder of public word lists."""
    licence: str
    citation: str


def catalogue() -> dict[str, PublicDataset]:
    """The catalogue that ships with lexidb, or the one that LEXIDB_CATALOGUE names."""
    path = Path(os.environ.get("LEXIDB_CATALOGUE") or SEEDS / "catalogue.toml")
    try:
        entries = tomllib.loads(path.read_text(encoding="utf-8"))
        return {name: PublicDataset(name, **entry) for name, entry in entries.items()}
    except (OSError, ValueError, TypeError) as error:
        raise BadFile(f"Cannot read the catalogue {path}: {error}") from None


def entry(name: str) -> PublicDataset:
    known = catalogue()
    if name not in known:
        raise NotFound(f"The catalogue has no dataset named {name!r}.{suggestion(name, known)}")
    return known[name]
