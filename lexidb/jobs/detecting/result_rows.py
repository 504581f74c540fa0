"""From what was computed, by position, to rows with the database's IDs."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from lexidb.align.rows import Rows
from lexidb.align.sets import Aligned
from lexidb.db import tables as t
from lexidb.db.results import Batch, nullable
from lexidb.db.runs import ActiveRun
from lexidb.evaluate.distances import distances_by_sets
from lexidb.evaluate.ranking import Flags
from lexidb.history.kinship.pairs import SIGNIFICANT, PairTests
from lexidb.history.skeletons import Skeletons
from lexidb.jobs.detecting.meaning_task import Division, FoundSets
from lexidb.jobs.detecting.placed import PlacedWords
from lexidb.jobs.detecting.set_labels import Labeller
from lexidb.jobs.detecting.setup import ChosenScorer, Selection
from lexidb.lexicon.arrays import Indices, compacted
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.names import listed
from lexidb.partition.result import members
from lexidb.scorers.protocol import BoundScorer

MOST_LANGUAGES_IN_ALL_PAIRS = 1000


class ResultRows(Batch):
    def __init__(
        self,
        active: ActiveRun,
        selection: Selection,
        known: Judgements | None,
        given: Flags | None = None,
    ) -> None:
        """The words that were `given` are by default those that `known` judges."""
        super().__init__(active.id)
        self._selection = selection
        self._words = selection.words
        self.labeller = Labeller(active.db, selection, known)
        if given is None:
            given = known.judged if known else np.zeros(len(self._words), np.bool_)
        self.given = given
        ids = selection.dataset.languages.id_of
        self._language_ids = np.array([ids[name] for name in self._words.languages])
        self._notes = count()
        self.placed = PlacedWords(selection, given)

    def add_words(self, words: Indices) -> None:
        """Words that are in no set, because the run makes none."""
        ids, none = self._selection.word_ids[words], np.full(len(words), None)
        self.add_columns(t.run_word, ids, none, self.given[words], none, none, none, none)

    def add_sets(
        self, words: Indices, found: FoundSets, position: int, meaning: str | None
    ) -> None:
        """The sets of some words. `position` tells the run's partitions apart."""
        partition = found.partition
        meaning_id = None if meaning is None else self._selection.dataset.meanings.id_of[meaning]
        outcome = (partition.status, float(partition.objective), float(partition.bound))
        self.add(t.run_partition, [(position, meaning_id, *outcome)])
        ids, labels = (
            set_ids(words, partition.labels),
            self.labeller.labels(words, partition.labels),
        )
        self.add_columns(t.run_set, ids, labels, np.full(len(ids), None))
        placed = self.placed
        placed.put(words, ids[partition.labels], labels[partition.labels], found.aligned)
        placed.confidence[words], placed.gold_support[words] = found.confidence, found.gold_support
        self._add_placed(words, found.aligned)

    def put_etyma(
        self, etyma: Indices, keeps_labels: bool, realigned: Indices, aligned: Aligned | None
    ) -> None:
        """Store every word anew, with its etymon's label and alignment. Call this last."""
        placed, words = self.placed, np.arange(len(etyma))
        placed.etyma = set_ids(words, etyma)[etyma]
        placed.labels = self.labeller.labels(words, etyma, keeps_labels)[etyma]
        placed.align(realigned, aligned)
        self.replace(t.run_set, t.run_word, t.aligned_sound)
        ids, first = np.unique(placed.sets, return_index=True)
        self.add_columns(t.run_set, ids, placed.labels[first], placed.etyma[first])
        self._add_placed(words, Aligned(placed.columns.astype(np.int64), placed.aside))

    def _add_placed(self, words: Indices, aligned: Aligned | None) -> None:
        placed = self.placed
        self.add_columns(
            t.run_word,
            self._selection.word_ids[words],
            placed.sets[words],
            self.given[words],
            *(
                nullable(x[words], np.isnan(x[words]))
                for x in (placed.confidence, placed.gold_support)
            ),
            *self._align(words, placed.etyma[words], aligned),
        )

    def _align(self, words: Indices, sets: Indices, aligned: Aligned | None) -> np.ndarray:
        """Each word's row and its brackets. The cells that are evidence are also added."""
        texts = np.full((2, len(words)), None)
        if aligned is None:
            return texts
        rows = Rows.of(self._words.coded, words, sets, aligned)
        own, kept = compacted(sets), np.lexsort((rows.column, sets[rows.row]))
        kept = kept[(np.bincount(own)[own[rows.row[kept]]] > 1) & ~rows.aside[kept]]
        word = words[rows.row[kept]]
        self.add_columns(
            t.aligned_sound,
            sets[rows.row[kept]],
            rows.column[kept] + 1,
            self._selection.word_ids[word],
            self._language_ids[self._words.language[word]],
            rows.cells[kept],
        )
        texts[0] = list(map(" ".join, rows.cells_of_each()))
        for row, aside in rows.aside_of_each().items():
            texts[1, row] = " ".join([str(column + 1) for column in aside])
        return texts

    def add_distances(self, sets: Indices, loans: Flags, division: Division) -> None:
        """`sets` has the set of each word of the run. Its `loans` count as missing."""
        words, ids = self._words.only(~loans), self._language_ids
        tests = PairTests.of(Skeletons.of(words)).corrected()
        distances = distances_by_sets(words, sets[~loans])
        if len(ids) > MOST_LANGUAGES_IN_ALL_PAIRS:
            pairs = np.hstack([np.nonzero(distances.cognate), tests.below(SIGNIFICANT)])
            a, b = np.divmod(np.unique(pairs[0] * len(ids) + pairs[1]), len(ids))
            a, b = a[a < b], b[a < b]
            self.note(
                "distances",
                f"With over {MOST_LANGUAGES_IN_ALL_PAIRS:,} languages, distances and kinship are "
                "stored only for pairs that have a cognate or show kinship.",
            )
        else:
            a, b = np.triu_indices(len(ids), 1)
        counts = distances.meanings_of(a, b), distances.cognate[a, b]
        self.add_columns(t.distance, *np.sort(ids[[a, b]], axis=0), *counts, tests.p_values(a, b))
        if division.family.any():
            self.note("groups", _division_note(words.languages, division))

    def note(self, kind: str, message: str) -> None:
        self.add(t.run_note, [(next(self._notes), kind, message)])

    def note_scorer(self, chosen: ChosenScorer, bound: BoundScorer, evaluated: bool) -> None:
        """What the user should know of how the scorer fits these words."""
        words, wanted = self._words, chosen.scorer.notation
        if unknown := bound.unknown_symbols():
            self.note(
                "unknown symbols",
                f"The model has seldom or never seen {listed(unknown)}. Near sounds stood in.",
            )
        if chosen.model_id and wanted not in (None, words.notation):
            self.note(
                "notation", f"The model is for {wanted} forms, but these are {words.notation}."
            )
        if lacking := getattr(self._selection.lexicon.words, words.notation).tolist().count(None):
            self.note(
                "notation",
                f"{lacking:,} words have no {words.notation} form: their other was used.",
            )
        if evaluated and (seen := chosen.seen(self._selection)):
            self.note("seen in training", training_warning(chosen.name, seen))


def set_ids(words: Indices, labels: Indices) -> Indices:
    """For each set of some words or morphemes. It is numbered after its first, from 1."""
    return words[np.unique(labels, return_index=True)[1]] + 1


def _division_note(languages: Sequence[str], division: Division) -> str:
    families = sorted(members(division.family), key=lambda own: -len(own))
    names = [f"{min(languages[i] for i in own)} with {len(own) - 1:,} more" for own in families]
    across = "score at most 0.1" if division.across_families else "were not compared"
    return (
        f"The languages fall into {len(families):,} groups that are so unlike that the detector "
        f"learned from each on its own: {listed(names)}. Words of two groups {across}."
    )


def training_warning(scorer: str, seen: Sequence[str]) -> str:
    return f"{scorer} was trained on {listed(seen)}, so its scores against gold flatter it."
