"""A run's morphemes, as they are found and stored meaning by meaning."""

from collections.abc import Callable, Iterator

import numpy as np

from lexidb.align.rows import Rows
from lexidb.align.sets import SetAligner
from lexidb.db.etymologies import RunMorpheme
from lexidb.db.results import nullable
from lexidb.evaluate.etymologies import morpheme_metrics
from lexidb.evaluate.scoreboard import Metric
from lexidb.history.word_families import word_families
from lexidb.jobs.detecting.result_rows import set_ids
from lexidb.jobs.detecting.set_labels import Labeller
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import NOWHERE, Indices
from lexidb.lexicon.columns import objects
from lexidb.lexicon.judgements import Judgements
from lexidb.partition.result import numbered
from lexidb.sounds.morphemes import Morphemes


class MorphemeRows:
    def __init__(
        self,
        selection: Selection,
        morphemes: Morphemes,
        known: Judgements | None,
        stored: dict[int, list[RunMorpheme]],
    ) -> None:
        """`stored` is what an interrupted run has found already."""
        self._selection, self._morphemes = selection, morphemes
        self._known = known and morphemes.judgements(selection.words, known)
        self._given = self._known.judged if self._known else np.zeros(len(morphemes), np.bool_)
        self._families = word_families(morphemes)
        self._sets = np.zeros(len(morphemes), np.int64)
        done = morphemes.of_words(np.searchsorted(selection.word_ids, list(stored)))
        self._sets[done] = [row.set_id for rows in stored.values() for row in rows]
        self._labels = np.full(len(morphemes), "", object)
        self._labels[done] = [row.label for rows in stored.values() for row in rows]

    def columns(self, words: Indices, sets: Indices, labeller: Labeller) -> list[np.ndarray]:
        """Of `RunMorpheme`. `sets` has that of each morpheme of the words."""
        morphemes, ids = self._morphemes, self._selection.word_ids
        own = morphemes.of_words(words)
        self._sets[own] = set_ids(own, sets)[sets]
        self._labels[own] = labeller.morpheme_labels(morphemes, own, sets, self._known)[sets]
        family, head = self._families.family[own], self._families.head[own]
        return [
            ids[morphemes.word[own]],
            morphemes.place[own] + 1,
            self._sets[own],
            self._labels[own],
            objects(" ".join(morphemes.parts.segments[part]) for part in own.tolist()),
            self._given[own],
            nullable(family + 1, family == NOWHERE),
            nullable(ids[head], head == NOWHERE),
        ]

    def aligned(
        self, aligner: Callable[[], SetAligner], theirs: Indices, word_sets: Indices
    ) -> Iterator[tuple[int, int, str]]:
        """The rows of the sets that are not just sets of whole words, once all sets are known.

        `theirs` has each morpheme's place among the aligner's.
        """
        morphemes, sets = self._morphemes, self._whole_sets()
        of_word = word_sets[morphemes.word]
        both = numbered(of_word * len(sets) + sets)
        size = np.bincount(both)[both]
        differs = (size < np.bincount(of_word)[of_word]) | (size < np.bincount(sets)[sets])
        own = np.flatnonzero(differs | np.isin(of_word, word_sets[morphemes.count > 1]))
        if len(own):
            sets, coded = numbered(sets[own]), morphemes.parts.at(own).coded
            aligned = aligner().aligned(theirs[own], sets)
            rows = Rows.of(coded, np.arange(len(own)), sets, aligned).each()
            ids, places = self._selection.word_ids[morphemes.word[own]], morphemes.place[own] + 1
            yield from zip(ids.tolist(), places.tolist(), map(str, rows), strict=True)

    def _whole_sets(self) -> Indices:
        """A label of the user's may join sets of several meanings, unless her labels restart."""
        dataset = self._selection.dataset
        restart = dataset.sets.meaning[dataset.member_sets][dataset.members.morpheme != 0].any()
        parts, number = self._morphemes.parts, dict[str, int]()
        label = np.array([number.setdefault(own, len(number)) for own in self._labels.tolist()])
        return numbered(label * len(parts.meanings) + parts.meaning * restart)

    def metrics(self) -> list[Metric]:
        return morpheme_metrics(self._selection.lexicon, self._morphemes, self._sets, self._given)


def stored_morpheme_metrics(
    selection: Selection, stored: dict[int, list[RunMorpheme]]
) -> list[Metric]:
    if not stored:
        return []
    divided = [[tuple(row.segments.split(" ")) for row in rows] for rows in stored.values()]
    sets, given = zip(
        *((row.set_id, row.given) for rows in stored.values() for row in rows), strict=True
    )
    morphemes = Morphemes.given(selection.words, divided)
    return morpheme_metrics(selection.lexicon, morphemes, np.array(sets), np.array(given))
