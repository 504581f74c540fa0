"""Where a run has put its words: each in a set, and each of its sounds in a column."""

from collections.abc import Sequence

import numpy as np

from lexidb.align.sets import Aligned
from lexidb.db.results import RunWord
from lexidb.evaluate.ranking import Flags
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import Indices
from lexidb.lexicon.trained import GAP
from lexidb.sounds.aligned import AlignedRow


class PlacedWords:
    """By the positions of a selection's words, and of their sounds end to end."""

    def __init__(self, selection: Selection, given: Flags) -> None:
        self._ids, self._sounds, self.given = (
            selection.word_ids,
            selection.words.coded.sounds,
            given,
        )
        self.sets, self.labels = np.zeros(len(given), np.int64), np.full(len(given), "", object)
        self.etyma = np.zeros(len(given), np.int64)
        """The first set of each word's etymon, which without etyma is its own."""
        self.confidence, self.gold_support = np.full((2, len(given)), np.nan)
        self.columns = np.zeros(len(self._sounds.values), np.int32)
        self.aside = np.zeros(len(self.columns), np.bool_)

    def put(self, words: Indices, sets: Indices, labels: np.ndarray, found: Aligned | None) -> None:
        self.sets[words], self.etyma[words], self.labels[words] = sets, sets, labels
        self.align(words, found)

    def align(self, words: Indices, found: Aligned | None) -> None:
        if found:
            places = self._sounds.places(words)
            self.columns[places], self.aside[places] = found

    def recall(self, rows: Sequence[RunWord]) -> Indices:
        """Put the words that were stored. Gives their positions."""
        words = self._ids.searchsorted([row.word_id for row in rows])
        columns, aside = [], []
        for row in rows:
            cells = row.alignment.split(" ") if row.alignment else ()
            own = [column for column, cell in enumerate(cells) if cell != GAP]
            bracketed = AlignedRow.stored("", row.set_aside).aside if row.set_aside else ()
            columns += own
            aside += [column in bracketed for column in own]
        aligned = Aligned(np.array(columns), np.array(aside)) if columns else None
        labels = np.array([row.label or "" for row in rows], object)
        self.put(words, np.array([row.set_id or 0 for row in rows]), labels, aligned)
        self.etyma[words] = [row.whole_set or 0 for row in rows]
        self.confidence[words] = np.array([row.confidence for row in rows], np.float64)
        self.gold_support[words] = np.array([row.gold_support for row in rows], np.float64)
        return words
