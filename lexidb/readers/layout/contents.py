"""What the cells of a row or column look like."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from itertools import compress, pairwise
from typing import TypeVar

from lexidb.readers.cells import REFERENCE, is_missing, scored_part
from lexidb.readers.glosses import concepts_of, gloss_language, is_prose
from lexidb.sounds.letters import is_foreign, looks_phonetic

T = TypeVar("T")

_LABEL = r"[-!]?(?:\d{1,6}(?:\.0)?[a-z]?|[A-Z]{1,2}\d{1,2}|[A-Z]|[a-z])\??"
_LABELS = re.compile(rf"{_LABEL}(?:\s*[,;&/+]\s*{_LABEL})*")
_NUMBER = re.compile(r"[\W\d_]*\d[\W\d_]*(?:[eE][-+]\d+|[NSEW])?")
_CODE = re.compile(
    r"[A-Z]{0,6}[-_. ]?\d+[A-Za-z]?(?:[-_.:/][A-Za-z]?\d+[a-z]?)*|[a-z]{4}[1-9]\d{3}"
    r"|\w+://\S+|\S+\.(?:wav|mp3|WAV|jpe?g|png|pdf|eaf)|[A-Z]{2,}[-_]\w*\d\w*"
    r"|[A-Z].{1,30}?[ (](?:1[6-9]|20)\d\d[a-z]?\)?(?:: ?[\d, -]+)?"
)


class Look(IntEnum):
    BLANK = 0
    NUMBER = auto()
    LABEL = auto()
    """A capital, or a short mix of letters and digits: A, 2b, M1, 1&2."""
    LETTER = auto()
    """A single small letter, which may be a label or a word."""
    CODE = auto()
    CAPITAL = auto()
    UPPER = auto()
    LOWER = auto()
    PHONETIC = auto()
    SCRIPT = auto()
    """In a script other than Latin."""
    PROSE = auto()


LABELS = (Look.NUMBER, Look.LABEL, Look.LETTER)
NO_TEXT = (Look.NUMBER, Look.LABEL, Look.CODE)
NAMES = (Look.CAPITAL, Look.UPPER)


@lru_cache(maxsize=1 << 16)
def shape(cell: str) -> Look:
    text = cell.strip()[:300]
    if is_missing(text) or not any(map(str.isalnum, text)) or _refers(text):
        return Look.BLANK
    if _NUMBER.fullmatch(text):
        return Look.NUMBER
    if _LABELS.fullmatch(text):
        return Look.LETTER if text.islower() and not any(map(str.isdigit, text)) else Look.LABEL
    if _CODE.fullmatch(text):
        return Look.CODE
    first = scored_part(text)[0] or text
    words = first.split()
    if len(words) > 2 and len(first) < 2.8 * len(words) and not any(map(str.isdigit, first)):
        return Look.PHONETIC  # Segments between spaces.
    if len(words) > 6 or (len(words) > 1 and is_prose(first)):
        return Look.PROSE
    letters = [char for char in first if char.isalpha()]
    if 2 * sum(map(is_foreign, letters)) > len(letters) and not looks_phonetic(first):
        return Look.SCRIPT
    if letters and letters[0].isupper():
        return Look.UPPER if len(letters) > 1 and first.isupper() else Look.CAPITAL
    return Look.PHONETIC if looks_phonetic(first) else Look.LOWER


def _refers(text: str) -> bool:
    found = REFERENCE.fullmatch(text)
    return found is not None and (not found["other"] or bool(concepts_of(found["other"])))


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """At most so many of the items, in order. Even steps could hit only every second column."""
    return items if len(items) <= most else [items[i] for i in _scattered(len(items), most)]


@lru_cache(maxsize=1024)
def _scattered(count: int, most: int) -> list[int]:
    golden = (5**0.5 - 1) / 2
    return sorted({int((step + step * golden % 1) * count / most) for step in range(most)})


class Line:
    """A row or column. What takes time is found for a sample of its cells."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = cells
        filled = list(compress(range(len(cells)), map(str.strip, cells)))
        chosen = spread(filled, 120)
        self.sample = {i: cells[i].strip() for i in chosen if shape(cells[i])}
        """Cells that say something, by position."""
        self.shapes = Counter(map(shape, self.sample.values()))
        self.filled = len(filled) * len(self.sample) / max(1, len(chosen))
        self.fill = self.filled / max(1, len(cells))

    def __len__(self) -> int:
        return len(self.sample)

    def share(self, *shapes: Look) -> float:
        return sum(map(self.shapes.__getitem__, shapes)) / (len(self.sample) or 1)

    @cached_property
    def is_text(self) -> bool:
        return bool(self.sample) and self.share(*NO_TEXT) < 0.6 and not self._is_numbered

    @cached_property
    def values(self) -> list[str]:
        """The sample, each text once."""
        return list(dict.fromkeys(self.sample.values()))

    @cached_property
    def glosses(self) -> tuple[str, float]:
        """The language in which most values are glosses, and the share that are."""
        return gloss_language(spread(self.values, 60))

    @cached_property
    def phrases(self) -> float:
        """The share of cells that have several words, notes in brackets aside."""
        texts = [text for text in self.sample.values() if shape(text) is not Look.PHONETIC]
        return sum(" " in scored_part(text)[0] for text in texts) / max(1, len(self))

    @cached_property
    def length(self) -> float:
        return sum(map(len, self.sample.values())) / max(1, len(self))

    @cached_property
    def _is_numbered(self) -> bool:
        """Whether the cells differ only in their numbers, as item1 and item2 do."""
        stems = (re.sub(r"\d+[a-z]?", "", text) for text in self.values)
        are_same = len(self.values) > 2 and all(a == b for a, b in pairwise(stems))
        return are_same and self.share(Look.PHONETIC) < 0.5
