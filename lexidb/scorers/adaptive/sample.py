"""The part of a list that correspondences are learned from. Usually that is all of it."""

from dataclasses import dataclass

import numpy as np

from lexidb.scorers.adaptive.batches import pair_count
from lexidb.scorers.adaptive.encoding import CONSONANT, Encoded
from lexidb.scorers.adaptive.lanes import Floats
from lexidb.sounds.features import SOUNDS
from lexidb.words import Indices

MOST_LANGUAGES = 100
MOST_WORDS_OF_A_MEANING = 300
MOST_PAIRS = 1_000_000
_MEANINGS_TO_COMPARE = 256


@dataclass(frozen=True)
class Sample:
    delegates: Indices
    """The languages that are learned from, ascending."""
    delegate: Indices
    """For each language, its nearest among `delegates`, which speaks for it."""
    trust: Floats
    """For each language, how like its delegate it is: 1 for the delegate itself."""
    groups: list[Indices]
    """The words taken from each meaning."""


def take_sample(words: Encoded) -> Sample:
    count = len(words.languages)
    if count > MOST_LANGUAGES:
        delegates, delegate, trust = _elect(_signatures(words))
    else:
        delegates, delegate, trust = np.arange(count), np.arange(count), np.ones(count, np.float32)
    chosen = np.flatnonzero(np.isin(words.language, delegates))
    shared = chosen[np.bincount(words.meaning)[words.meaning[chosen]] > 1]
    groups = np.split(shared, np.flatnonzero(np.diff(words.meaning[shared])) + 1)
    groups = [g[:: -(-len(g) // MOST_WORDS_OF_A_MEANING)] for g in groups if len(g) > 1]
    share = MOST_PAIRS / max(sum(pair_count(len(group)) for group in groups), MOST_PAIRS)
    groups = [g for i, g in enumerate(groups) if int((i + 1) * share) > int(i * share)]
    return Sample(delegates, delegate, trust, groups)


def _signatures(words: Encoded) -> Indices:
    """For each language and common meaning, the groups of a word's first two consonants, or -1."""
    group = np.unique([sound.group for sound in SOUNDS], return_inverse=True)[1] + 1
    consonants = np.flatnonzero(words.kind == CONSONANT)
    signature = np.zeros(len(words.position), np.int64)
    for skip in (0, 1):
        token = np.append(consonants, [words.start[-1]] * 2)[
            np.searchsorted(consonants, words.start[:-1]) + skip
        ]
        inside = token < words.start[1:]
        signature *= len(SOUNDS)
        signature[inside] += group[words.symbol_basic[words.symbol[token[inside]]]]
    common = np.argsort(-np.bincount(words.meaning), kind="stable")[:_MEANINGS_TO_COMPARE]
    column = np.full(words.meaning.max() + 1, len(common))
    column[common] = np.arange(len(common))
    table = np.full((len(words.languages), len(common) + 1), -1)
    np.maximum.at(table, (words.language, column[words.meaning]), signature)
    return table[:, :-1]


def _elect(signatures: Indices) -> tuple[Indices, Indices, Floats]:
    """Choose, one by one, the well attested language that is least like those chosen so far."""
    attested = signatures >= 0
    size = attested.sum(axis=1)
    likeness = np.full(len(size), -1.0)
    nearest = np.zeros(len(size), np.int64)
    for _ in range(MOST_LANGUAGES):
        chosen = int(np.argmax((1 - likeness) * (size + 1)))
        both = attested & attested[chosen]
        like = (both & (signatures == signatures[chosen])).sum(axis=1) / (both.sum(axis=1) + 3)
        like[chosen] = 1
        nearest[like > likeness] = chosen
        likeness = np.maximum(likeness, like)
    delegates, delegate = np.unique(nearest, return_inverse=True)
    return delegates, delegate, likeness.astype(np.float32)
