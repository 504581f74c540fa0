"""What gold says of one meaning, and which of it an evaluation may count."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexidb.evaluate.ranking import Flags
from lexidb.lexicon.arrays import CERTAIN, Indices, chained
from lexidb.lexicon.judgements import Judgements


@dataclass(frozen=True)
class Answers:
    """The judged words of one meaning. Only certain pairs are cognate."""

    rows: Indices
    """Where the judged words are among the meaning's words."""
    words: Indices
    cognate: Flags
    given: Flags
    """The words whose judgements the run was given."""

    @staticmethod
    def of(gold: Judgements, words: Indices, given: Flags | None = None) -> "Answers":
        rows = np.flatnonzero(gold.judged[words])
        judged = words[rows]
        cognate = gold.levels(judged) == CERTAIN
        told = np.zeros(len(rows), np.bool_) if given is None else given[judged]
        return Answers(rows, judged, cognate, told)

    @cached_property
    def pairs(self) -> tuple[Indices, Indices]:
        """The pairs that count, as positions in `words`: all but those that the run was given."""
        a, b = np.nonzero(np.triu(~np.outer(self.given, self.given), 1))
        return a, b

    @cached_property
    def sets(self) -> Indices:
        """The sets that chains of cognates make."""
        return chained(self.cognate)
