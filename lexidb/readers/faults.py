"""One error for everything that is wrong with a file."""

from collections.abc import Sequence
from typing import NamedTuple

from lexidb.errors import LexidbError, NeedsOption

_SPELT_OUT = 30


class Fault(NamedTuple):
    line: int
    message: str
    has_option: bool = False
    """Whether the message names an option that cures it."""


def refuse(name: str, faults: Sequence[Fault]) -> None:
    """Raise an error that names every bad line, if there is any."""
    if not faults:
        return
    ordered = sorted(faults)
    lines = [f"  line {line}: {message}" for line, message, _ in ordered[:_SPELT_OUT]]
    if rest := ordered[_SPELT_OUT:]:
        lines.append(f"  and lines {line_ranges([fault.line for fault in rest])}")
    error = NeedsOption if any(fault.has_option for fault in faults) else LexidbError
    raise error("\n".join([f"Cannot import {name}, so nothing was stored:", *lines]))


def line_ranges(lines: Sequence[int]) -> str:
    """Line numbers in short: 3, 7-12, 20."""
    runs: list[list[int]] = []
    for line in sorted(set(lines)):
        if runs and runs[-1][1] == line - 1:
            runs[-1][1] = line
        else:
            runs.append([line, line])
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
