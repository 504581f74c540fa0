"""The labels that a run gives its sets."""

import hashlib
from collections import Counter

from lexidb.lexicon.arrays import Corpus, Indices, Judgements
from lexidb.lexicon.records import WordList
from lexidb.partition.result import members

_FIRST, _COUNT = 10_000_000, 90_000_000


class Labeller:
    """A set takes the number of its alphabetically first word, or the label that gold gave it.

    A word's number is a hash of its meaning, language and form, with eight digits so that EDICTOR
    and spreadsheets take it for an ordinary integer. It is the same in every run, and in an edited
    copy of the file. When two words would get one number, the later word takes the next free one.
    """

    def __init__(self, source: WordList, corpus: Corpus, known: Judgements | None) -> None:
        taken = {gold_set.label for gold_set in source.gold.sets} if known else set()
        numbers = []
        for word in source.words:
            key = "\t".join((word.meaning, word.language, word.form)).encode()
            number = int.from_bytes(hashlib.blake2b(key, digest_size=8).digest())
            while (label := str(_FIRST + number % _COUNT)) in taken:
                number += 1
            taken.add(label)
            numbers.append((word.language, word.form, label))
        self._numbers = [numbers[position] for position in corpus.positions]
        self._known = known

    def labels(self, words: Indices, sets: Indices) -> list[str]:
        """The label of each set that `sets` puts `words` in."""
        groups = [words[rows].tolist() for rows in members(sets)]
        labels = [min(self._numbers[word] for word in group)[2] for group in groups]
        for number, label in self._gold_labels(groups).items():
            labels[number] = label
        return labels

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
        chosen: dict[int, str] = {}
        used = set()
        for (number, label), _ in votes.most_common():
            if number not in chosen and label not in used:
                chosen[number] = label
                used.add(label)
        return chosen
