"""What is wrong with a file: a few bad rows are set aside, and anything worse is one error."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexidb.errors import BadFile, LexidbError, NeedsOption, OverLimit, worded
from lexidb.lexicon.records import Note
from lexidb.readers.options import flag

SET_ASIDE, REPEATED_ID, ABSENT = "set aside", "repeated ID", "absent table"
"""The kinds of note for a row that is left out, one that gets another ID, and a missing table."""
_SPELT_OUT = 30


class Fault(NamedTuple):
    line: int
    message: str
    error: type[LexidbError] = BadFile
    """It is `NeedsOption` if the message names an option that cures it."""
    row: str = ""
    """The text of the row, if the rest of the file can be read without it."""


@dataclass(kw_only=True)
class Remarks:
    """What there is to tell the user of a file."""

    assumptions: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


def are_few(bad: int, rows: int) -> bool:
    """Whether so many bad rows are slips. More of them put the whole file in doubt."""
    return bad <= max(min(10, rows / 5), rows / 50)


def set_aside(name: str, faults: Sequence[Fault], rows: int) -> list[Note]:
    """A note for each bad row, if they are few and nothing else is wrong. Otherwise an error."""
    if not (all(x.row for x in faults) and are_few(len({x.line for x in faults}), rows)):
        refuse(name, faults)
    reasons = ((x, worded(x.message, lambda mention: flag(*mention.options))) for x in faults)
    return [Note(x.line, SET_ASIDE, f"Not imported: {why}.", x.row) for x, why in reasons]


def refuse(name: str, faults: Sequence[Fault]) -> None:
    """Raise an error that names every bad line, if there is any."""
    if not faults:
        return
    ordered = sorted(faults, key=lambda fault: fault[:2])
    lines = [f"  line {fault.line}: {fault.message}" for fault in ordered[:_SPELT_OUT]]
    if rest := ordered[_SPELT_OUT:]:
        lines.append(f"  and lines {line_ranges([fault.line for fault in rest])}")
    errors = {fault.error for fault in faults}
    error = next(own for own in (NeedsOption, OverLimit, BadFile) if own in errors)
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
