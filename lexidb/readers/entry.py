"""A word as its file gives it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lexidb.readers.labels import Claim


@dataclass(slots=True)
class Entry:
    line: int
    source_id: str
    language: str
    meaning: str
    form: str = ""
    """In spelling or in IPA: the file's forms as a whole decide."""
    ipa: str = ""
    tokens: str = ""
    tokens_are_spelling: bool = False
    raw: str = ""
    """The whole cell, where the form is a part of it."""
    loan: bool = False
    label: str = ""
    """In a table, the text that `claims` are read from."""
    claims: Sequence[Claim] = ()
    alone: bool = False
    """It is judged to have no cognate, and has no label to say so."""
    morpheme_claims: Sequence[Claim] = ()
    morphemes: int = 0
    """How many morphemes the file labels, counting those labelled 0."""
    extra: dict[str, str] = field(default_factory=dict)
    row: Sequence[str] = ()
    """The cells to quote in a note."""

    stamp: str = ""

    def quoted(self) -> str:
        return "\t".join(self.row).rstrip("\t")
