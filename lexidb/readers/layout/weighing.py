"""Candidates for a sheet's layout, weighed by what they make of its content."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import log2
from typing import NamedTuple

from lexidb.lexicon.names import name_key
from lexidb.readers.glosses import ENGLISH
from lexidb.readers.layout.contents import NAMES, NO_TEXT, Line, Look, spread
from lexidb.readers.layout.likeness import above_chance
from lexidb.readers.layout.model import SheetLayout

CLEAR = 2.5
"""The lead over any other reading that makes a winner, and the least weight that one has."""
CERTAIN = 100
"""The prior of a reading that needs no weighing."""
SAMPLED = 60
"""Of how many headings the words are weighed."""
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")


class Slot(NamedTuple):
    language: str
    meaning: str
    text: str


@dataclass(frozen=True)
class Candidate:
    table: SheetLayout
    prior: float
    """What headers and custom say for it, and what it leaves unread against it."""
    slots: Sequence[Slot]
    """A sample of its words, with every word of the meanings or languages that are sampled."""
    words: Hashable
    """Which cells it reads, and how it groups them. Candidates that agree in this are no rivals."""
    languages: Sequence[str]
    meanings: Sequence[str]
    doubt: str = ""
    """How it differs from the candidate that it is a variant of."""
    is_usual: bool = False
    """Whether usual headers or options vouch for it, so that it needs no weight of its own."""
    unread: int = 0
    """How many columns that look like words it passes over."""

    @property
    def size(self) -> float:
        """About how many words it reads."""
        sampled = [len({slot[i] for slot in self.slots}) or 1 for i in (0, 1)]
        return len(self.slots) * len(self.languages) / sampled[0] * len(self.meanings) / sampled[1]

    def shares_names(self, other: "Candidate") -> bool:
        return (
            max(_shared(self.languages, other.languages), _shared(self.meanings, other.meanings))
            >= 0.5
        )

    def overlap(self, other: "Candidate") -> float:
        """How far both have words for the same languages and meanings."""
        return _shared(self.languages, other.languages) * _shared(self.meanings, other.meanings)

    @cached_property
    def weight(self) -> float:
        """Log odds, roughly."""
        if not self.slots:
            return -100.0
        words = Line([slot.text for slot in self.slots])
        meanings = Line(self.meanings)
        return (
            self.prior
            - 2.5 * min(self.unread, 4)
            - self._repetition()
            + weigh_meanings(meanings)
            + weigh_languages(Line(self.languages))
            + _weigh_words(words, meanings)
            + _resemblance(self.slots)
            + weigh_grid([slot[:2] for slot in self.slots])
        )

    def _repetition(self) -> float:
        """A column that says the same in every row of a meaning is a gloss in a long table."""
        repeated = 1 - len(set(self.slots)) / len(self.slots)
        return min(12, 40 * repeated) * (self.table.rows == "meanings" and len(self.languages) < 4)


def rivals(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The best candidate, and the best of each other reading that comes close to it."""
    best: dict[Hashable, Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -candidate.weight):
        best.setdefault(candidate.words, candidate)
    ranked = list(best.values())
    return [candidate for candidate in ranked if candidate.weight > ranked[0].weight - CLEAR]


def weigh_meanings(meanings: Line) -> float:
    """Meanings are glosses, most often English ones, and are not transcribed or mere numbers."""
    glosses = 3 * min(len(meanings), 8) * _glossiness(meanings)
    glosses *= 1 if meanings.glosses[0] == ENGLISH else 0.8
    unlikely = 2 * meanings.share(Look.PHONETIC) + (not meanings.is_text)
    return glosses - min(len(meanings), 6) * unlikely


def weigh_languages(languages: Line) -> float:
    """Languages have names with capitals, which are no glosses."""
    likely = 0.7 * languages.share(*NAMES) - (2 - languages.share(*NAMES)) * _glossiness(languages)
    likely -= 0.2 * languages.share(Look.UPPER) + 0.5 * (languages.length < 3.5)  # As codes are.
    unlikely = languages.share(Look.PHONETIC) + 0.3 * languages.share(Look.NUMBER, Look.PROSE)
    # A name with a year may be a doculect's, but is more often a source.
    unlikely += 0.3 * sum(map(bool, map(_YEAR.search, languages.values))) / max(1, len(languages))
    return min(len(languages), 6) * (likely - unlikely)


def _weigh_words(words: Line, meanings: Line) -> float:
    """Words are many and varied, and are not glosses, names or prose."""
    variety = len(words.values) / max(1, len(words))
    unlikely = 0.5 * words.share(*NAMES) + 1.5 * words.share(Look.PROSE, *NO_TEXT)
    unlikely += 4 * max(0, 0.4 - variety)
    return -min(len(words), 8) * unlikely - 12 * max(0, _glossiness(words) - _glossiness(meanings))


def weigh_grid(slots: Sequence[tuple[str, str]]) -> float:
    """A language has about one word for a meaning, and a meaning has words in several."""
    distinct = set(slots)
    languages = Counter(meaning for _, meaning in distinct)
    shared = sum(count for count in languages.values() if count > 1) / len(distinct)
    is_one = len({language for language, _ in distinct}) == 1
    return (2 if is_one else 8 * shared - 5) - 8 * max(0, log2(len(slots) / len(distinct) / 1.25))


def _shared(a: Sequence[str], b: Sequence[str]) -> float:
    first, second = set(map(name_key, a)), set(map(name_key, b))
    return len(first & second) / max(1, min(len(first), len(second)))


def _glossiness(line: Line) -> float:
    """Short words of any language are glosses in some language by chance."""
    return max(0, line.glosses[1] - 0.3) / 0.7


def _resemblance(slots: Sequence[Slot]) -> float:
    """Words of one meaning resemble each other, but not their gloss.

    Those of one language are a little alike too, for it has one inventory.
    """
    by_meaning: dict[str, dict[str, str]] = defaultdict(dict)
    by_language: dict[str, dict[str, str]] = defaultdict(dict)
    for language, meaning, text in slots:
        by_meaning[meaning].setdefault(language, text)
        by_language[language].setdefault(meaning, text)
    cognates, fellows = (
        spread([pair for own in groups.values() for pair in pairwise(own.values())], 240)
        for groups in (by_meaning, by_language)
    )
    glossed = spread([(slot.meaning, slot.text) for slot in slots], 120)
    return (
        min(15, 1.5 * min(len(cognates), 60) * max(0, above_chance(cognates) - 0.06))
        + min(len(fellows), 100) * min(0.02, max(0, above_chance(fellows)))
        - min(10, min(len(glossed), 40) * max(0, above_chance(glossed) - 0.1))
    )
