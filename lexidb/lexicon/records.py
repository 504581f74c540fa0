"""Plain records of a word list: what readers make, the database keeps and writers take."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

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


@dataclass(slots=True)
class Word:
    """The unit that the source judged. It has a spelling, a phonetic form, or both."""

    language: str
    meaning: str
    source_id: str
    form: str
    """What a person would call the word."""
    raw: str
    """The source's cell, untouched."""
    spelling: Transcription | None = None
    phonetic: Transcription | None = None
    loan: bool = False
    line: int | None = None
    extra: dict[str, str] = field(default_factory=dict)
    """The source's other cells, by header."""
    stamp: str = field(default="", compare=False)
    """In an export, which stored word it is and at which revision."""

    def written(self, notation: Notation) -> Transcription:
        """In a notation or, if it lacks that, in its other."""
        own = self.phonetic if notation == "phonetic" else self.spelling
        found = own or self.spelling or self.phonetic
        assert found is not None
        return found


@dataclass(frozen=True, slots=True)
class Member:
    word: int
    """The word's position in the list that the gold belongs to."""
    doubtful: bool = False
    morpheme: int | None = None
    """For a partial cognate, which morpheme (from 1), where the source counts morphemes."""
    segment_slice: str | None = None
    """For a partial cognate, which segments, as CLDF's Segment_Slice."""


@dataclass(slots=True)
class GoldSet:
    label: str
    members: list[Member]
    meaning: str | None = None
    """The meaning within which the label is unique; None when labels are global."""
    loan: bool = False
    """A set of loans from the set that it names: label -7 holds the loans from set 7."""
    makes_pairs: bool = True
    """False for morpheme sets that are kept beside whole-word labels, which then decide."""


@dataclass(frozen=True, slots=True)
class Link:
    """Every word of one set is cognate with every word of another. Both are positions in `sets`."""

    set_a: int
    set_b: int
    doubtful: bool = False


@dataclass(slots=True)
class Gold:
    """Cognate judgements.

    Two words of one meaning are a gold pair when they share a set or their sets are one link apart.
    The pair is certain when some such route has no doubtful member or link. A judged word in no
    pair has no cognate; of a word outside `judged` nothing is known.
    """

    judged: set[int] = field(default_factory=set)
    sets: list[GoldSet] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)

    def only(self, words: Iterable[int]) -> "Gold":
        """The same judgements, with every other word unjudged."""
        kept = set(words)
        sets = [replace(s, members=[m for m in s.members if m.word in kept]) for s in self.sets]
        return Gold(self.judged & kept, sets, self.links)


@dataclass(frozen=True, slots=True)
class Note:
    """A row that was skipped or is doubtful."""

    line: int | None
    kind: str
    message: str
    raw: str = ""


@dataclass(slots=True)
class WordList:
    format: str
    notation: Notation
    """The notation that is shown and scored unless another is asked for."""
    languages: list[Language]
    meanings: list[Meaning]
    words: list[Word]
    gold: Gold = field(default_factory=Gold)
    citation: str | None = None
    assumptions: list[str] = field(default_factory=list)
    """What the reader took for granted, as sentences for the user."""
    notes: list[Note] = field(default_factory=list)
    sha256: str = ""
    """Of the file that was read or, for several files, of their hashes."""
    licence: str | None = field(default=None, kw_only=True)
    reading: dict[str, Any] = field(default_factory=dict)
    """The options, layout and profile that it was read with, as JSON."""

    def loans(self) -> set[int]:
        """The words that are marked as loans, by themselves or by their set."""
        sets = (own for own in self.gold.sets if own.loan and own.makes_pairs)
        marked = {position for position, word in enumerate(self.words) if word.loan}
        return marked.union(member.word for own in sets for member in own.members)
