"""The guard that keeps a spreadsheet from taking a word such as =ni or -ku for a formula."""

import re

_RISKY = re.compile(r"'*[=+\-@]")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")


def looks_like_formula(cell: str) -> bool:
    return cell[:1] in ("=", "+", "-", "@") and not _NUMBER.fullmatch(cell)


def guarded(cell: str) -> str:
    """With an apostrophe before it, if need be. So has a cell that would seem to be guarded."""
    return f"'{cell}" if _RISKY.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _RISKY.match(cell) else cell
