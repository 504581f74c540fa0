"""The guard that keeps a spreadsheet from taking a word such as =ni or -ku for a formula."""

import re
from collections.abc import Iterable
from decimal import Decimal

_RISKY = re.compile(r"'*[=+\-@]")
_RISKY_LINE = re.compile(f"\n{_RISKY.pattern}")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,3})?")


def looks_like_formula(cell: str) -> bool:
    return cell[:1] in ("=", "+", "-", "@") and not _NUMBER.fullmatch(cell)


def is_same_cell(a: str, b: str) -> bool:
    """Also as a spreadsheet saves it again, with TRUE for true or 0.5 for 0.50."""
    a, b = a.strip(), b.strip()
    if _NUMBER.fullmatch(a) and _NUMBER.fullmatch(b):
        return Decimal(a) == Decimal(b)
    return a == b or (a.lower() == b.lower() and a.lower() in ("true", "false"))


def guarded(cell: str) -> str:
    """With an apostrophe before it, if need be. So has a cell that would seem to be guarded."""
    return f"'{cell}" if _RISKY.match(cell) and not _NUMBER.fullmatch(cell) else cell


def may_need_guards(cells: Iterable[str]) -> bool:
    """A quick look at a whole column, most of which have no such cell."""
    return _RISKY_LINE.search("\n" + "\n".join(cells)) is not None


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _RISKY.match(cell) else cell
