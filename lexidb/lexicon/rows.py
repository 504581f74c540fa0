"""Single rows of a lexicon, for the few jobs that go through words or sets one by one."""

from collections.abc import Mapping
from typing import NamedTuple

from lexidb.lexicon.records import Notation, Transcription


class NamedWord(NamedTuple):
    """A word in the terms of a file or a message, which know names and no IDs."""

    language: str
    meaning: str
    source_id: str
    form: str
    raw: str = ""
    spelling: Transcription | None = None
    phonetic: Transcription | None = None
    loan: bool = False
    line: int | None = None
    extra: Mapping[str, str] = {}

    def written(self, notation: Notation) -> Transcription:
        """In a notation or, if it lacks that, in its other."""
        own = self.phonetic if notation == "phonetic" else self.spelling
        found = own or self.spelling or self.phonetic
        assert found is not None
        return found


class Member(NamedTuple):
    word: int
    """The word's position."""
    doubtful: bool = False
    morpheme: int = 0
    segment_slice: str = ""


class CognateSet(NamedTuple):
    label: str
    meaning: int
    loan: bool
    makes_pairs: bool
    members: list[Member]

    @property
    def stem(self) -> str:
        return stem(self.label, self.loan)


def stem(label: str, loan: bool) -> str:
    """A set's label or, for a set of loans, that of the set that they came from."""
    return label.removeprefix("-") if loan else label
