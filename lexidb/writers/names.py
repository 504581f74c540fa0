"""Plain, distinct names for programs that take only ASCII letters, digits and underscores."""

import re
from collections.abc import Sequence
from pathlib import Path

from anyascii import anyascii

from lexidb.system.spreadsheets import guarded
from lexidb.writers.publication import write_lines

_LONGEST = 90
"""MrBayes takes 99 characters."""
_KEYWORDS = ("all", "end", "endblock", "matrix")
"""NEXUS would take these names for commands."""


def taxon_names(languages: Sequence[str]) -> list[str]:
    """The same in every format, so that a tree fits its matrix."""
    return plain_names(languages, "L")


def plain_names(names: Sequence[str], initial: str) -> list[str]:
    """Distinct in any letter case. One that would not start with a letter gets `initial`."""
    stems = [_plain(name, initial) for name in names]
    # A name that needs no cleaning has the first claim to itself.
    order = sorted(range(len(names)), key=lambda i: stems[i] != names[i])
    distinct = Distinct(_KEYWORDS)
    given = {i: distinct.name(stems[i]) for i in order}
    return [given[i] for i in range(len(names))]


class Distinct:
    """Gives out names, and numbers those that it has given before in any letter case."""

    def __init__(self, taken: Sequence[str] = ()) -> None:
        self._uses = dict.fromkeys(map(str.casefold, taken), 1)

    def name(self, wanted: str) -> str:
        name, key = wanted, wanted.casefold()
        while name.casefold() in self._uses:
            self._uses[key] += 1
            name = f"{wanted}_{self._uses[key]}"
        self._uses[name.casefold()] = 1
        return name


def slug(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "_", anyascii(text).replace("'", "")).strip("_")[:_LONGEST]


def write_name_map(path: Path, names: Sequence[str], labels: Sequence[str]) -> list[str]:
    """Beside a file, list the names that its labels stand for, unless that is plain to see."""
    changed = sum(a.replace(" ", "_") != b for a, b in zip(names, labels, strict=True))
    if not changed:
        return []
    beside = path.with_name(f"{path.name}.names.tsv")
    write_lines(
        beside, ["LABEL\tLANGUAGE", *map("\t".join, zip(labels, map(guarded, names), strict=True))]
    )
    return [f"Plain labels stand for {changed:,} of the languages: {beside.name} lists them."]


def _plain(name: str, initial: str) -> str:
    text = slug(name)
    return text if text[:1].isalpha() else f"{initial}{text}"
