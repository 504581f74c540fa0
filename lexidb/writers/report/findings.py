"""What a report shows."""

from dataclasses import dataclass
from enum import IntEnum

from lexidb.lexicon.arrays import Scores
from lexidb.writers.content import Content


class Verdict(IntEnum):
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


@dataclass(frozen=True)
class Findings:
    dataset: str
    run: int
    settings: dict[str, str]
    notes: list[str]
    content: Content
    inherited: Content
    """The same, with its loans unjudged."""
    families: list[tuple[int | None, list[tuple[int, int]]]]
    """For each word family, the word that is its morpheme alone, and each word and place of it."""
    given: list[bool]
    """For each word, whether the run was given its judgement or, in an induction, its meaning."""
    verdicts: list[Verdict]
    sound_scores: SoundScores | None
    """None if the run stored none, and this release cannot compute with its model."""
    curves: list[Curve]
    history: list[Evaluation]
