"""A sheet's words in its own terms, before and after it was edited."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from lexidb.errors import BadFile, LexidbError
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Transcription
from lexidb.lexicon.rows import NamedWord
from lexidb.lexicon.state import State
from lexidb.readers.labels import Claim

_NOTATIONS = ("spelling", "phonetic")


class FileRow(NamedTuple):
    word: NamedWord
    claims: frozenset[Claim]

    def says(self, other: "FileRow") -> bool:
        """The same, on whichever line."""
        return self.claims == other.claims and self.word == other.word._replace(line=self.word.line)

    def as_data(self) -> dict[str, Any]:
        own = self.word._asdict()
        for name in _NOTATIONS:
            own[name] = own[name] and own[name]._asdict()
        return own | {"claims": sorted(self.claims, key=repr)}

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "FileRow":
        own = {name: data[name] for name in NamedWord._fields}
        claims = frozenset(Claim(*claim) for claim in data["claims"])
        for name in _NOTATIONS:
            own[name] = own[name] and Transcription(own[name]["text"], tuple(own[name]["segments"]))
        return FileRow(NamedWord(**own), claims)


@dataclass
class SheetRows:
    """A sheet as it was and as it is. Rows go by the IDs of their words; new ones are negative."""

    base: State
    """What the rows stood for."""
    before: dict[int, FileRow]
    after: dict[int, FileRow]
    earlier: Mapping[str, Any]
    """How it was read before."""
    records: ReadFile
    is_appended: bool = False

    def __post_init__(self) -> None:
        self._headers = _columns(self.records.reading)
        self._lost = set(_columns(self.earlier).values()) - set(self._headers.values())

    def lost(self, role: str) -> bool:
        """Whether the column for a role has been taken out, so that the file says nothing of it."""
        return bool(self._headers) and role in self._lost

    def lost_column(self, header: str) -> bool:
        is_long = "words" not in self._headers.values()
        return bool(self._headers) and is_long and header_key(header) not in self._headers


def file_rows(lexicon: Lexicon) -> dict[int, FileRow]:
    """By their IDs, the words as the file that they come from has them."""
    claims, sets = defaultdict(set), lexicon.sets[lexicon.member_sets]
    labels = zip(lexicon.members.rows(), sets.label.tolist(), sets.loan.tolist(), strict=True)
    for (_, word, doubtful, morpheme, part), label, loan in labels:
        claims[word].add(Claim(label, doubtful, morpheme or None, part or None, loan))
    words = zip(lexicon.words.id.tolist(), lexicon.named_words(), strict=True)
    return {key: FileRow(word, frozenset(claims[key])) for key, word in words}


def no_form(line: int | None, title: str) -> LexidbError:
    return BadFile(
        f"On line {line}, {title} has no form now, so nothing was stored. Type it again or, to "
        "delete the word, delete its whole row."
    )


def has_ids(records: ReadFile) -> bool:
    """Otherwise its words were just numbered."""
    return records.format in ("cldf", "lift") or "id" in _columns(records.reading).values()


def _columns(reading: Mapping[str, Any]) -> dict[str, str]:
    """Each header's role, if the file has a layout."""
    tables = reading.get("layout", {}).get("table", ())
    return {header_key(name): role for x in tables for name, role in x["columns"].items()}
