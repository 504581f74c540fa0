"""A run's morphemes, as they are found and stored meaning by meaning."""

from collections.abc import Iterator

import numpy as np

from lexidb.db.etymologies import RunMorpheme
from lexidb.evaluate.etymologies import morpheme_metrics
from lexidb.evaluate.scoreboard import Metric
from lexidb.history.word_families import word_families
from lexidb.jobs.detecting.result_rows import set_ids
from lexidb.jobs.detecting.set_labels import Labeller
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import NOWHERE, Indices, Judgements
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
        self._known = known and morphemes.judgements(selection.corpus.words, known)
        self._given = self._known.judged if self._known else np.zeros(len(morphemes), np.bool_)
        self._families = word_families(morphemes)
        self._sets = np.zeros(len(morphemes), np.int64)
        done = morphemes.of_words(np.searchsorted(selection.word_ids, list(stored)))
        self._sets[done] = [row.set_id for rows in stored.values() for row in rows]

    def rows(self, words: Indices, sets: Indices, labeller: Labeller) -> Iterator[RunMorpheme]:
        """`sets` has that of each morpheme of the words."""
        morphemes = self._morphemes
        ids = self._selection.word_ids
        own = self._morphemes.of_words(words)
        self._sets[own] = set_ids(own, sets)
        labels = labeller.morpheme_labels(morphemes, own, sets, self._known)
        family, head = self._families.family[own].tolist(), self._families.head[own].tolist()
        return map(
            RunMorpheme,
            ids[morphemes.word[own]].tolist(),
            (morphemes.place[own] + 1).tolist(),
            self._sets[own].tolist(),
            map(labels.__getitem__, sets.tolist()),
            (" ".join(morphemes.parts.segments[part]) for part in own.tolist()),
            self._given[own].tolist(),
            (None if first == NOWHERE else first + 1 for first in family),
            (None if word == NOWHERE else int(ids[word]) for word in head),
        )

    def metrics(self) -> list[Metric]:
        return morpheme_metrics(self._selection.corpus, self._morphemes, self._sets, self._given)


def stored_morpheme_metrics(
    selection: Selection, stored: dict[int, list[RunMorpheme]]
) -> list[Metric]:
    if not stored:
        return []
    divided = [[tuple(row.segments.split(" ")) for row in rows] for rows in stored.values()]
    sets, given = zip(
        *((row.set_id, row.given) for rows in stored.values() for row in rows), strict=True
    )
    morphemes = Morphemes.given(selection.corpus.words, divided)
    return morpheme_metrics(selection.corpus, morphemes, np.array(sets), np.array(given))
