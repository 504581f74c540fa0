"""The labels that a run gives its sets."""

from collections import Counter

import numpy as np

from lexidb.db.engine import Database
from lexidb.db.load_lexicon import arrivals
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import Indices, best_of_each, matches, ranks
from lexidb.lexicon.columns import objects
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.names import unused_name
from lexidb.lexicon.sets import label_stems, paired
from lexidb.sounds.morphemes import Morphemes


class Labeller:
    """A set is named after its oldest word, as `hand-2`, unless it has a label in the given gold.

    That is the second word that 'hand' ever had, so words that come or go change no other's number.
    """

    def __init__(self, db: Database, selection: Selection, known: Judgements | None) -> None:
        dataset, words = selection.dataset, selection.lexicon.words
        with db.read() as connection:
            meaning, word = arrivals(connection, selection.revision)
        order, number = np.argsort(meaning, kind="stable"), np.empty(len(word), np.int64)
        number[order] = np.arange(1, len(word) + 1) - meaning[order].searchsorted(meaning[order])
        _, self._age = matches(words.id << 32 | words.meaning, word << 32 | meaning)
        stems = objects(label_stems(dataset.meanings.name).values())
        self._stem, self._number = (
            stems[dataset.meanings.position(words.meaning)],
            number[self._age],
        )
        self._taken = set(dataset.sets.label) if known else set()
        self._known = known

    def labels(self, words: Indices, sets: Indices, from_gold: bool = True) -> np.ndarray:
        """The label of each set that `sets` puts `words` in."""
        oldest = words[best_of_each(sets, -self._age[words])]
        return self._labels(self._names(oldest), words, sets, self._known if from_gold else None)

    def morpheme_labels(
        self, morphemes: Morphemes, own: Indices, sets: Indices, known: Judgements | None
    ) -> np.ndarray:
        """The same for morphemes: `hand-2_1` is the set of that word's first."""
        words, place = morphemes.word[own], morphemes.place[own]
        as_text = ranks([str(x + 1) for x in range(place.max() + 1)])
        oldest = best_of_each(sets, -(self._age[words] * len(as_text) + as_text[place]))
        parts = zip(self._names(words[oldest]), place[oldest].tolist(), strict=True)
        return self._labels([f"{name}_{x + 1}" for name, x in parts], own, sets, known)

    def _names(self, words: Indices) -> list[str]:
        return list(map("{}-{}".format, self._stem[words].tolist(), self._number[words].tolist()))

    def _labels(
        self, names: list[str], words: Indices, sets: Indices, known: Judgements | None
    ) -> np.ndarray:
        given = _gold_labels(known, words, sets) if known else {}
        return objects(given.get(number) or self._free(name) for number, name in enumerate(names))

    def _free(self, label: str) -> str:
        return unused_name(f"{label}b", self._taken) if label in self._taken else label


def _gold_labels(known: Judgements, words: Indices, sets: Indices) -> dict[int, str]:
    """Each gold label goes to the set that has most of its certain members."""
    votes = Counter(
        (number, known.label(gold_set))
        for number, word in sorted(zip(sets.tolist(), words.tolist(), strict=True))
        for gold_set, doubtful in known.sets(word)
        if not doubtful
    )
    return paired(votes)
