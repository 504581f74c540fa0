"""The labels that a run gives its sets."""

from collections import Counter

from lexidb.db.engine import Database
from lexidb.db.load_lexicon import arrivals
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import Indices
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
        sizes, numbers = Counter[int](), {}
        with db.read() as connection:
            for age, (meaning, word_id) in enumerate(arrivals(connection, selection.revision)):
                sizes[meaning] += 1
                numbers[word_id, meaning] = age, sizes[meaning]
        stems = dict(
            zip(dataset.meanings.name_of, label_stems(dataset.meanings.name).values(), strict=True)
        )
        self._names = [
            (age, f"{stems[meaning]}-{number}")
            for key, meaning in zip(words.id.tolist(), words.meaning.tolist(), strict=True)
            for age, number in [numbers[key, meaning]]
        ]
        self._taken = set(dataset.sets.label) if known else set()
        self._known = known

    def labels(self, words: Indices, sets: Indices) -> list[str]:
        """The label of each set that `sets` puts `words` in."""
        return self._labels(
            [self._names[word] for word in words.tolist()], words, sets, self._known
        )

    def morpheme_labels(
        self, morphemes: Morphemes, own: Indices, sets: Indices, known: Judgements | None
    ) -> list[str]:
        """The same for morphemes: `hand-2_1` is the set of that word's first."""
        words = map(self._names.__getitem__, morphemes.word[own].tolist())
        places = zip(words, morphemes.place[own].tolist(), strict=True)
        names = [(age, f"{name}_{place + 1}") for (age, name), place in places]
        return self._labels(names, own, sets, known)

    def _labels(
        self, names: list[tuple[int, str]], words: Indices, sets: Indices, known: Judgements | None
    ) -> list[str]:
        given = _gold_labels(known, words, sets) if known else {}
        oldest = dict(sorted(zip(sets.tolist(), names, strict=True), reverse=True))
        return [given.get(number) or self._free(oldest[number][1]) for number in range(len(oldest))]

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
