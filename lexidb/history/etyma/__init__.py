"""Etyma: the words that come from one ancestral word, whatever they mean now."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lexidb.history.etyma.joining import Barriers, WordGroups, shape_terms
from lexidb.history.etyma.learning import WordModel
from lexidb.lexicon.arrays import Indices, Words
from lexidb.lexicon.senses import senses_of
from lexidb.partition.result import Partition, numbered

THRESHOLD = 0.5
BETWEEN_SETS = 0.9
"""The bar for joining the sets of a word list, whose words may share a root and still be apart."""
_EARLY_ROUNDS = (0.8, 0.6)
_UNSHARED, _SPARSE, _OVERLAPPING = 0.3, 0.35, 0.1
_MANY_MEANINGS, _FEW_LANGUAGES = 1500, 50


def has_free_glosses(words: Words) -> bool:
    """Whether the languages have glosses of their own, and not those of one list of meanings.

    A short list may just be patchy, so there the glosses must also overlap in their senses.
    """
    size = len(words.meanings)
    language, meaning = np.divmod(np.unique(words.language * size + words.meaning), size)
    others = np.bincount(meaning)[meaning] - 1
    unshared = np.sort(np.bincount(language, others == 0) / np.bincount(language))
    is_sparse = others.mean() < _SPARSE * (len(unshared) - 1) and len(unshared) <= _FEW_LANGUAGES
    is_own = unshared[(len(unshared) - 1) // 2] > _UNSHARED
    if size >= _MANY_MEANINGS:
        return bool(is_own or is_sparse)
    senses = [set(senses_of(gloss.casefold())) for gloss in words.meanings] if is_own else []
    uses = Counter(sense for own in senses for sense in own)
    return sum(any(uses[sense] > 1 for sense in own) for own in senses) > _OVERLAPPING * size


def rounds_down_to(threshold: float) -> list[float]:
    return [*(own for own in _EARLY_ROUNDS if own > threshold), threshold, threshold]


def find_etyma(
    model: WordModel,
    start: Indices,
    thresholds: list[float],
    barriers: Barriers,
    effort: float = 1.0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Partition:
    """Of the words. Those that share a number in `start` stay together. There is a round for each
    threshold, and the objective and the bound are the sums of the rounds'.
    """
    shapes, found = shape_terms(model.words), Partition(numbered(start), "optimal", 0.0, 0.0)
    for done, threshold in enumerate(thresholds):
        progress(done, len(thresholds))
        own = WordGroups(model, found.labels).joined(shapes, threshold, barriers, effort)
        found = replace(
            found,
            labels=numbered(own.labels[found.labels]),
            status=own.status if found.status == "optimal" else found.status,
            objective=found.objective + own.objective,
            bound=found.bound + own.bound,
        )
    return found
