"""What a report shows."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from lexidb.lexicon.arrays import Scores
from lexidb.writers.publication import Publication


class GoldVerdict(IntEnum):
    """What gold says of where a run has put a word. The page knows these numbers."""

    AGREES = 0
    DOES_NOT_BELONG = 1
    BELONGS_ELSEWHERE = 2


@dataclass(frozen=True)
class SoundScores:
    origin: str
    symbols: list[str]
    """The commonest sounds, and then the gap."""
    scores: Scores
    sounds: int
    """How many sounds there are in all."""


@dataclass(frozen=True)
class Curve:
    run: int
    scorer: str
    stored_pairs: str
    """`all`, or which of them: the curve stops where they do."""
    points: list[tuple[float, float, float]]
    """Recall, precision, and the lowest score that is taken for cognate."""


@dataclass(frozen=True)
class Evaluation:
    run: int
    date: str
    scorer: str
    threshold: float | None
    judgements: str | None
    languages: int
    remarks: list[str]
    metrics: dict[str, float]


class ExplainedSetting(NamedTuple):
    name: str
    value: str
    meaning: str
    """For a reader who does not know lexidb."""
    is_caveat: bool = False
    """It changes how the figures are to be read."""


@dataclass(frozen=True)
class Report:
    dataset: str
    run: int
    revision: int
    digest: str
    """These two say which state of the dataset a reader's decisions are about."""
    settings: list[ExplainedSetting]
    notes: list[str]
    publication: Publication
    no_tree: str
    """Why the publication has no phylogeny, if it has none."""
    kinship: str
    """Which languages are related, in a sentence or two."""
    family: list[int]
    """Each language's, if the run made sets."""
    families: list[tuple[int | None, list[tuple[int, int]]]]
    """For each word family, the word that is its morpheme alone, and each word and place of it."""
    marked_loans: dict[int, str]
    """The words that the list marks as loans, each with the source that it names, if any."""
    verdicts: list[GoldVerdict]
    gold_sets: list[int]
    """For each word, a number that its chain of cognates in gold has, or -1 if it is unjudged."""
    sound_scores: SoundScores | None
    """None if the run stored none, and this release cannot compute with its model."""
    curves: list[Curve]
    history: list[Evaluation]
