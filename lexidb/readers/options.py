"""What a user can say about an unusual file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lexidb.records import Notation


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left at its default is worked out from the file."""

    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    """Which sheet of a workbook."""
    language: str | None = None
    """The language of a list that does not name it."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The header of the column that has a role, such as {"meaning": "Bedeutung"}."""
    notation: Notation | None = None
    """What a plain column of forms, or a wide sheet, is written in."""
    profile: Path | None = None
    """An orthography profile, which turns forms into segments."""
    no_meanings: bool = False
    """Words may lack a meaning. Each then gets a placeholder of its own."""


DEFAULTS = ReadOptions()
