"""Plain TSV files, as lists of rows."""

from collections.abc import Sequence
from pathlib import Path


def table(path: Path) -> list[dict[str, str]]:
    """A TSV's rows, by header."""
    lines = path.read_text(encoding="utf-8").splitlines()
    header, *rows = (x.split("\t") for x in lines if "\t" in x and not x.startswith("#"))
    return [dict(zip(header, row, strict=False)) for row in rows]


def write_table(path: Path, rows: Sequence[dict[str, str]], without: Sequence[str] = ()) -> Path:
    header = [name for name in rows[0] if name not in without]
    lines = [header, *([row.get(name, "") for name in header] for row in rows)]
    path.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")
    return path


def by_set(rows: Sequence[dict[str, str]]) -> dict[str, list[dict[str, str]]]:
    sets: dict[str, list[dict[str, str]]] = {}
    for row in rows:
        sets.setdefault(row["COGID"], []).append(row)
    return sets
