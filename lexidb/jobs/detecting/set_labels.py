"""The labels that a run gives its sets."""

from collections import Counter

from lexidb.db.engine import Database
from lexidb.db.load_lexicon import arrivals
from lexidb.jobs.detecting.setup import Selection
from lexidb.lexicon.arrays import Indices, Judgements
from lexidb.lexicon.names import unused_name
from lexidb.lexicon.sets import label_stems, paired
from lexidb.partition.result import members


class Labeller:
    """A set is named after its oldest word, as `hand-2`, unless it has a label in the given gold.

    That is the second word that 'hand' ever had, so words that come or go change no other's number.
    """

    def __init__(self, db: Database, selection: Selection, known: Judgements | None) -> None:
        stored, sizes, numbers = selection.stored, Counter[int](), {}
        with db.read() as connection:
            for age, (meaning, word_id) in enumerate(arrivals(connection, stored.revision)):
                sizes[meaning] += 1
                numbers[meaning, word_id] = age, sizes[meaning]
        stems = label_stems(stored.meaning_ids)
        self._names = []
        for position in selection.corpus.positions:
            name = stored.records.words[position].meaning
            age, number = numbers[stored.meaning_ids[name], stored.word_ids[position]]
            self._names.append((age, f"{stems[name]}-{number}"))
        self._taken = {gold_set.label for gold_set in stored.records.gold.sets} if known else set()
        self._known = known

    def labels(self, words: Indices, sets: Indices) -> list[str]:
        """The label of each set that `sets` puts `words` in."""
        groups = [words[rows].tolist() for rows in members(sets)]
        given = self._gold_labels(groups)
        own = (min(self._names[word] for word in group)[1] for group in groups)
        return [given.get(number) or self._free(label) for number, label in enumerate(own)]

    def _free(self, label: str) -> str:
        return unused_name(f"{label}b", self._taken) if label in self._taken else label

    def _gold_labels(self, groups: list[list[int]]) -> dict[int, str]:
        """Each gold label goes to the set that has most of its certain members."""
        if self._known is None:
            return {}
        votes = Counter(
            (number, self._known.label(gold_set))
            for number, group in enumerate(groups)
            for word in group
            for gold_set, doubtful in self._known.sets(word)
            if not doubtful
        )
        return paired(votes)
