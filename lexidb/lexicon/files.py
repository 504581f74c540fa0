"""What a reader finds in a file."""

from dataclasses import dataclass, field
from typing import Any

from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Note


@dataclass(frozen=True)
class ReadFile:
    lexicon: Lexicon
    """The IDs of each of its tables run from 1, in the order of the rows."""
    format: str
    assumptions: list[str] = field(default_factory=list)
    """What the reader took for granted, as sentences for the user."""
    notes: list[Note] = field(default_factory=list)
    sha256: str = ""
    """Of the file that was read or, for several files, of their hashes."""
    reading: dict[str, Any] = field(default_factory=dict)
    """The options, layout and profile that it was read with, as JSON."""
    stamps: list[str] = field(default_factory=list)
    """For each word of an export, which stored word it is. Other files may have none."""
