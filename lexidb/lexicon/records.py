"""Plain records of a word list: what readers make, the database keeps and writers take."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Notation = Literal["spelling", "phonetic"]
Segments = tuple[str, ...]

BOUNDARIES = frozenset("+_")
"""The segments that end a morpheme and a word. They are kept, and never scored."""
ALIGNMENTS = ("alignment", "cognatealignment")
"""The keys of the headers under which a word keeps the user's own alignment."""
UNUSED = "unused judgements"
"""The kind of note on what looks like cognate judgements, but was not read as such."""


@dataclass(slots=True)
class Language:
    name: str
    glottocode: str | None = None
    extra: dict[str, str] = field(default_factory=dict)

    @property
    def code(self) -> str | None:
        return self.glottocode


@dataclass(slots=True)
class Meaning:
    name: str
    concepticon_id: str | None = None
    extra: dict[str, str] = field(default_factory=dict)

    @property
    def code(self) -> str | None:
        return self.concepticon_id


class Transcription(NamedTuple):
    """A word in one notation: its text, and the segments that are scored (no spaces in any)."""

    text: str
    segments: Segments


@dataclass(frozen=True, slots=True)
class Note:
    """A row that was skipped or is doubtful."""

    line: int | None
    kind: str
    message: str
    raw: str = ""
