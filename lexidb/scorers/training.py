"""What trained scorers learn from: the gold pairs, aligned, and a threshold picked on them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexidb.align.encoding import encode
from lexidb.align.traceback import ORDERS, align_pairs
from lexidb.errors import Unsuitable
from lexidb.evaluate.ranking import eleven_point_precision
from lexidb.lexicon.arrays import APART, CERTAIN, Indices, Scores
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import Notation, Segments
from lexidb.scorers.alphabet import stand_ins
from lexidb.scorers.paths import WeightedPairs
from lexidb.scorers.protocol import BoundScorer
from lexidb.sounds.classes import sound_class

COMMON_SYMBOLS = 200
"""Rarer ones are learned as their stand-ins. That bounds a model's size, and its noise."""
_PAIRS_AT_ONCE = 10_000 * len(ORDERS)
_THRESHOLD_PAIRS = 30_000


@dataclass(frozen=True)
class Group:
    """Some words of one meaning, and which pairs of them are judged cognate or not."""

    words: Indices
    a: Indices
    b: Indices
    cognate: NDArray[np.bool_]


@dataclass(frozen=True)
class TrainingSet:
    notation: Notation
    trained_on: dict[str, list[str]]
    sounds: list[Segments]
    """The words of all the lexicons."""
    pairs: Indices
    """The certain pairs of different languages."""
    sample: list[Group]
    """Meanings spread over the lexicons, for picking thresholds."""

    @property
    def cognate(self) -> NDArray[np.bool_]:
        """For each pair of the sample."""
        return np.concatenate([group.cognate for group in self.sample])

    def sample_scores(self, scorer: BoundScorer) -> Scores:
        return np.concatenate([scorer.within(g.words)[g.a, g.b] for g in self.sample])

    def precision(self, scores: Scores) -> float:
        """The 11-point precision of the sample's pairs in one list. In a tie, cognates are last."""
        cognate = self.cognate
        ranked = cognate[np.lexsort((cognate, -scores))]
        return float(eleven_point_precision(np.zeros(len(ranked), np.int64), ranked)[1].sum())

    def alphabet(self) -> list[str]:
        """The symbols of the pairs, commonest first."""
        counts = Counter(chain.from_iterable(self.sounds[w] for w in np.unique(self.pairs)))
        return sorted(counts, key=lambda symbol: (-counts[symbol], symbol))

    def parameters(self) -> dict[str, Any]:
        """What every model records."""
        return {"notation": self.notation, "alphabet": self.alphabet(), "pairs": len(self.pairs)}

    def weighted_pairs(self, alphabet: list[str]) -> WeightedPairs:
        """Each distinct pair once, with its symbols numbered as in `alphabet`."""
        used, pairs = np.unique(self.pairs, return_inverse=True)
        words = encode([self.sounds[word] for word in used])
        letters = np.array([alphabet.index(symbol) for symbol in words.symbols])[words.letters]
        pairs, repeats = np.unique(np.sort(words.distinct[pairs]), axis=0, return_counts=True)
        return WeightedPairs(letters, words.starts, pairs, repeats)

    def alignments(self, alphabet: list[str], scores: Scores) -> Iterator[tuple[Indices, Indices]]:
        """The result of `align_pairs`, for some of the pairs at a time."""
        number = {symbol: i for i, symbol in enumerate(alphabet)}
        used, pairs = np.unique(self.pairs, return_inverse=True)
        words = [[number[symbol] for symbol in self.sounds[word]] for word in used]
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            yield align_pairs(words, pairs[start : start + _PAIRS_AT_ONCE], scores)


def training_set(lexicons: Sequence[Lexicon], *, unlinked_only: bool = False) -> TrainingSet:
    """With `unlinked_only`, pairs are taken only from sets that have no link to another."""
    sounds: list[Segments] = []
    pairs, sample = [], []
    total = sum(
        len(words) ** 2 // 2 for lexicon in lexicons for words in lexicon.segmented.by_meaning
    )
    step = total // _THRESHOLD_PAIRS + 1
    for lexicon in lexicons:
        for number, words in enumerate(lexicon.segmented.by_meaning):
            levels = lexicon.judgements.levels(words)
            language = lexicon.segmented.language[words]
            across = np.triu(language[:, None] != language)
            usable = across & (levels == CERTAIN)
            if unlinked_only:
                usable &= np.array([not lexicon.judgements.is_linked(word) for word in words])
            pairs.append(words[np.argwhere(usable)] + len(sounds))
            a, b = np.nonzero(across & np.isin(levels, (CERTAIN, APART)))
            if number % min(step, len(lexicon.segmented.meanings) // 20 + 1) == 0:
                sample.append(Group(words + len(sounds), a, b, levels[a, b] == CERTAIN))
        sounds += lexicon.segmented.sounds
    if not any(len(found) for found in pairs):
        names = ", ".join(lexicon.name for lexicon in lexicons)
        raise Unsuitable(f"There is nothing to train on: no two languages of {names} share a set.")
    trained_on = {lexicon.name: list(lexicon.segmented.languages) for lexicon in lexicons}
    notation = lexicons[0].segmented.notation
    return TrainingSet(
        notation, trained_on, _common(sounds), np.concatenate(pairs), _thinned(sample)
    )


def best_threshold(scores: Scores, cognate: NDArray[np.bool_]) -> float:
    """The score above which pairs have the highest F0.5, midway between two scores that occur.

    Precision counts for more, because sets make up for a missed pair, but not for a false one.
    """
    values, rank = np.unique(-scores, return_inverse=True)
    found = np.cumsum(np.bincount(rank, weights=cognate))
    best = int(np.argmax(found / (np.cumsum(np.bincount(rank)) + cognate.sum() / 4)))
    below = values[best + 1] if best + 1 < len(values) else values[best] + 0.02
    return round(float(-(values[best] + below) / 2), 4)


def _common(sounds: list[Segments]) -> list[Segments]:
    counts = Counter(chain.from_iterable(sounds))
    ranked = sorted(counts, key=lambda symbol: (-counts[symbol], symbol))
    common, rare = ranked[:COMMON_SYMBOLS], ranked[COMMON_SYMBOLS:]
    first_of_class: dict[str, str] = {}
    replaced = {
        symbol: common[i] if i >= 0 else first_of_class.setdefault(sound_class(symbol), symbol)
        for symbol, i in zip(rare, stand_ins(rare, common), strict=True)
    }
    return [tuple(replaced.get(symbol, symbol) for symbol in word) for word in sounds]


def _thinned(groups: list[Group]) -> list[Group]:
    every = slice(None, None, sum(len(group.a) for group in groups) // _THRESHOLD_PAIRS + 1)
    return [replace(g, a=g.a[every], b=g.b[every], cognate=g.cognate[every]) for g in groups]
