"""What an import tells its user."""

from dataclasses import dataclass, field
from typing import Literal

from lexidb.lexicon.records import Note

Outcome = Literal["created", "appended", "judged", "unchanged"]


@dataclass
class ImportReport:
    dataset: str
    file_name: str
    format: str
    outcome: Outcome
    languages: int
    meanings: int
    words: int
    """The three counts are of the whole dataset, after the import."""
    added_words: int = 0
    judged_words: int = 0
    sets: int = 0
    judgements: str | None = None
    """The name of the version of judgements that was made."""
    dry_run: bool = False
    remarks: list[str] = field(default_factory=list)
    """What the user may not expect, such as another name for the dataset."""
    assumptions: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    added_languages: list[str] = field(default_factory=list)
