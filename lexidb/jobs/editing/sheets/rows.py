"""A sheet's words in its own terms, before and after it was edited."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from lexidb.errors import LexidbError
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import Transcription, Word, WordList
from lexidb.lexicon.state import State
from lexidb.readers.labels import Claim


class FileRow(NamedTuple):
    word: Word
    claims: frozenset[Claim]

    def says(self, other: "FileRow") -> bool:
        """The same, on whichever line."""
        return self.claims == other.claims and self.word == replace(other.word, line=self.word.line)

    def as_data(self) -> dict[str, Any]:
        return asdict(self.word) | {"claims": sorted(self.claims, key=repr)}

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "FileRow":
        own = dict(data)
        claims = frozenset(Claim(*claim) for claim in own.pop("claims"))
        for name in ("spelling", "phonetic"):
            own[name] = own[name] and Transcription(own[name]["text"], tuple(own[name]["segments"]))
        return FileRow(Word(**own), claims)


@dataclass
class SheetRows:
    """A sheet as it was and as it is. Rows go by the IDs of their words; new ones are negative."""

    base: State
    """What the rows stood for."""
    before: dict[int, FileRow]
    after: dict[int, FileRow]
    earlier: WordList
    """For its layout."""
    records: WordList
    is_appended: bool = False

    def __post_init__(self) -> None:
        self._headers = _columns(self.records)
        self._lost = set(_columns(self.earlier).values()) - set(self._headers.values())

    def lost(self, role: str) -> bool:
        """Whether the column for a role has been taken out, so that the file says nothing of it."""
        return bool(self._headers) and role in self._lost

    def lost_column(self, header: str) -> bool:
        is_long = "words" not in self._headers.values()
        return bool(self._headers) and is_long and header_key(header) not in self._headers


def file_rows(records: WordList) -> list[FileRow]:
    claims = defaultdict(set)
    for own in records.gold.sets:
        for m in own.members:
            claims[m.word].add(Claim(own.label, m.doubtful, m.morpheme, m.segment_slice, own.loan))
    return [FileRow(word, frozenset(claims[at])) for at, word in enumerate(records.words)]


def stored_rows(lexicon: State) -> dict[int, FileRow]:
    """Words as the file that they were imported from had them."""
    return {
        key: FileRow(
            Word(
                lexicon.languages[word.language].name,
                lexicon.meanings[word.meaning].name,
                *word[2:8],
                word.line,
                dict(word.extra),
            ),
            frozenset(
                Claim(name.label, doubtful, morpheme or None, part or None, name.loan)
                for name, doubtful, morpheme, part in word.sets
            ),
        )
        for key, word in lexicon.words.items()
    }


def no_form(line: int | None, title: str) -> LexidbError:
    return LexidbError(
        f"On line {line}, {title} has no form now, so nothing was stored. Type it again or, to "
        "delete the word, delete its whole row."
    )


def has_ids(records: WordList) -> bool:
    """Otherwise its words were just numbered."""
    return records.format in ("cldf", "lift") or "id" in _columns(records).values()


def _columns(records: WordList) -> dict[str, str]:
    """Each header's role, if the file has a layout."""
    tables = records.reading.get("layout", {}).get("table", ())
    return {header_key(name): role for x in tables for name, role in x["columns"].items()}
