"""11-point interpolated average precision, for each pair of languages."""

from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.arrays import Indices, Scores, Words

Flags = NDArray[np.bool_]

PAIRS_IN_MEMORY = 1_000_000
_PAIR = np.dtype([("a", np.int32), ("b", np.int32), ("score", np.float64), ("cognate", np.bool_)])


def eleven_point_precision(lists: Indices, cognate: Flags) -> tuple[Indices, Scores]:
    """The measure for several ranked lists that stand one after another, each best first.

    `lists` is ascending and says which list each pair is in. Lists with no cognate are left out.
    """
    ranks = np.flatnonzero(cognate)
    names, first, which, totals = np.unique(
        lists[ranks], return_index=True, return_inverse=True, return_counts=True
    )
    found = np.arange(len(ranks)) - first[which] + 1
    precision = found / (ranks - np.searchsorted(lists, names)[which] + 1)
    best = np.zeros((len(names), 11))
    np.maximum.at(best, (which, 10 * found // totals[which]), precision)
    return names, np.maximum.accumulate(best[:, ::-1], axis=1).mean(axis=1)


class Ranking:
    """Collects scored pairs. Past PAIRS_IN_MEMORY they wait in a temporary file.

    Ties are broken alphabetically by the two words, with the languages in alphabetical order.
    """

    def __init__(self, words: Words) -> None:
        self.languages = sorted(words.languages)
        self.language = _ranks(list(words.languages))[words.language]
        _, first, which = np.unique(words.coded.form, return_index=True, return_inverse=True)
        self._form = _ranks(["".join(words.sounds[word]) for word in first.tolist()])[which]
        self._waiting: list[np.ndarray] = []
        self._count = 0
        self._cleanup = ExitStack()
        self._file: IO[bytes] | None = None
        self._offsets: list[Indices] = []

    def add(self, a: Indices, b: Indices, scores: Scores, cognate: Flags) -> None:
        """Pairs of words of different languages."""
        pairs = np.empty(len(a), _PAIR)
        swap = self.language[a] > self.language[b]
        pairs["a"], pairs["b"] = np.where(swap, b, a), np.where(swap, a, b)
        pairs["score"], pairs["cognate"] = scores, cognate
        self._waiting.append(pairs)
        self._count += len(pairs)
        if self._count > PAIRS_IN_MEMORY:
            self._spill()

    def precisions(self) -> Iterator[tuple[int, Indices, Scores]]:
        """For each position in `languages`: later ones that it has cognates with, and the measure.

        This empties the ranking.
        """
        in_memory, bounds = self._take_waiting()
        with self._cleanup:
            for i in range(len(self.languages)):
                parts = [self._read(offsets[i], offsets[i + 1]) for offsets in self._offsets]
                pairs = _end_to_end([*parts, in_memory[bounds[i] : bounds[i + 1]]])
                other = self.language[pairs["b"]]
                order = self._best_first(pairs, other)
                yield i, *eleven_point_precision(other[order], pairs["cognate"][order])

    def _best_first(self, pairs: np.ndarray, other: Indices) -> Indices:
        """By the other language and the score. Only ties need the slow sort by several keys."""
        order = np.argsort(scores := -pairs["score"])
        order = order[self._by_language(other[order])]
        is_new = np.ones(len(order) + 1, np.bool_)
        is_new[1:-1] = (np.diff(scores[order]) != 0) | (np.diff(other[order]) != 0)
        tied = order[places := np.flatnonzero(~(is_new[:-1] & is_new[1:]))]
        forms = self._form[pairs["a"][tied]] * len(self._form) + self._form[pairs["b"][tied]]
        order[places] = tied[np.lexsort((tied, forms, np.cumsum(is_new[places])))]
        return order

    def _by_language(self, language: Indices) -> Indices:
        """numpy sorts narrow integers in linear time."""
        return np.argsort(language.astype(np.min_scalar_type(len(self.languages))), kind="stable")

    def _take_waiting(self) -> tuple[np.ndarray, Indices]:
        """The pairs in memory by their first language, and where each language's start."""
        pairs = _end_to_end([np.empty(0, _PAIR), *self._waiting])
        self._waiting, self._count = [], 0
        first = self.language[pairs["a"]]
        bounds = np.cumsum(np.bincount(first + 1, minlength=len(self.languages) + 1))
        return pairs.take(self._by_language(first)), bounds

    def _spill(self) -> None:
        if self._file is None:
            self._file = self._cleanup.enter_context(TemporaryFile())  # noqa: SIM115
        pairs, bounds = self._take_waiting()
        self._offsets.append(self._file.tell() + bounds * _PAIR.itemsize)
        self._file.write(pairs.data)

    def _read(self, start: int, end: int) -> np.ndarray:
        assert self._file is not None
        self._file.seek(start)
        return np.frombuffer(self._file.read(end - start), _PAIR)


def _end_to_end(parts: list[np.ndarray]) -> np.ndarray:
    """As bytes, since numpy joins records field by field."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(_PAIR)


def _ranks(texts: list[str]) -> Indices:
    rank = {text: i for i, text in enumerate(sorted(set(texts)))}
    return np.array([rank[text] for text in texts], dtype=np.int64)
