"""From what was computed, by position, to rows with the database's IDs."""

from collections.abc import Sequence
from itertools import count
from math import isnan

import numpy as np

from lexidb.align.rows import Rows
from lexidb.align.sets import Aligned
from lexidb.db import tables as t
from lexidb.db.results import Batch, RunWord
from lexidb.db.runs import ActiveRun
from lexidb.evaluate.distances import distances_by_sets
from lexidb.evaluate.ranking import Flags
from lexidb.history.kinship.pairs import SIGNIFICANT, PairTests
from lexidb.history.skeletons import Skeletons
from lexidb.jobs.detecting.meaning_task import Division, FoundSets
from lexidb.jobs.detecting.set_labels import Labeller
from lexidb.jobs.detecting.setup import ChosenScorer, Selection
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.names import listed
from lexidb.partition.result import members, numbered
from lexidb.scorers.protocol import BoundScorer
from lexidb.sounds.aligned import AlignedRow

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
        self.placed: dict[int, RunWord] = {}
        """By their IDs, the words that are in sets so far."""

    def add_words(self, words: Indices) -> None:
        """Words that are in no set, because the run makes none."""
        ids, given = self._selection.word_ids[words].tolist(), self.given[words].tolist()
        self.add_run_words([RunWord(i, given=g) for i, g in zip(ids, given, strict=True)])

    def add_sets(
        self, words: Indices, found: FoundSets, position: int, meaning: str | None
    ) -> None:
        """The sets of some words. `position` tells the run's partitions apart."""
        partition = found.partition
        meaning_id = None if meaning is None else self._selection.dataset.meanings.id_of[meaning]
        outcome = (partition.status, float(partition.objective), float(partition.bound))
        self.add(t.run_partition, [(position, meaning_id, *outcome)])
        ids = set_ids(words, partition.labels)
        labels = self.labeller.labels(words, partition.labels)
        aligned = self._align(words, ids, found.aligned) if found.aligned else []
        aligned = aligned or [AlignedRow(())] * len(words)
        rows = map(
            RunWord,
            self._selection.word_ids[words].tolist(),
            ids.tolist(),
            map(labels.__getitem__, partition.labels.tolist()),
            self.given[words].tolist(),
            _or_null(found.confidence),
            _or_null(found.gold_support),
            (" ".join(row.cells) or None for row in aligned),
            (" ".join([str(x + 1) for x in sorted(row.aside)]) or None for row in aligned),
        )
        self.add_run_words(placed := list(rows))
        self.placed |= {row.word_id: row for row in placed}

    def _align(self, words: Indices, sets: Indices, aligned: Aligned) -> list[AlignedRow]:
        """The words' rows. The cells that are evidence of correspondences are also added."""
        rows = Rows.of([self._words.sounds[word] for word in words.tolist()], sets, aligned)
        own, kept = numbered(sets), np.lexsort((rows.column, sets[rows.row]))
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
        return rows.each()

    def add_distances(self, sets: Indices, loans: Flags, division: Division) -> None:
        """`sets` has the set of each word of the run. Its `loans` count as missing."""
        words, ids = self._words.only(~loans), self._language_ids
        distances = distances_by_sets(words, sets[~loans])
        p = PairTests.of(Skeletons.of(words)).corrected()
        kept = ids[:, None] < ids
        if len(ids) > MOST_LANGUAGES_IN_ALL_PAIRS:
            kept &= (distances.cognate > 0) | (p < SIGNIFICANT)
            self.note(
                "distances",
                f"With over {MOST_LANGUAGES_IN_ALL_PAIRS:,} languages, distances and kinship are "
                "stored only for pairs that have a cognate or show kinship.",
            )
        a, b = np.nonzero(kept)
        columns = (ids[a], ids[b], distances.meanings[a, b], distances.cognate[a, b], p[a, b])
        self.add(t.distance, zip(*(column.tolist() for column in columns), strict=True))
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
    """For each word, or morpheme. A set is numbered after its first, from 1."""
    return words[np.unique(labels, return_index=True)[1]][labels] + 1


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


def _or_null(values: Scores) -> list[float | None]:
    return [None if isnan(value) else value for value in values.tolist()]
