"""For each word, the likest words of other languages for its meaning, and how they differ."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import Indices, Scores, compacted, sums
from lexidb.partition.result import members

MOST_LOOKALIKES, LEAST_CHANCE = 32, 0.03


class Lookalikes(NamedTuple):
    word: Indices
    other: Indices
    chance: Scores
    """That the two have one origin."""
    likeness: Scores
    closeness: Scores
    """Of their languages: the share of the first's words that have such a word in the second."""
    pair: Indices
    own: Indices
    theirs: Indices
    """These three are for each column of their alignments: its pair and its two symbols."""

    @classmethod
    def of(
        cls, tokens: Tokens, group: Indices, scores: Callable[[Indices], Scores]
    ) -> "Lookalikes":
        """Only the words of one `group` are compared."""
        language, found = tokens.words.language, []
        for words in members(compacted(tokens.words.meaning * (group.max() + 1) + group)):
            chance = scores(words) * (language[words, None] != language[words])
            a, b = np.nonzero(chance > LEAST_CHANCE)
            order = np.lexsort((-chance[a, b], a))
            a, b = a[order], b[order]
            kept = np.arange(len(a)) - a.searchsorted(a) < MOST_LOOKALIKES
            found.append((words[a[kept]], words[b[kept]], chance[a, b][kept]))
        word, other, chance = map(np.concatenate, zip(*found, strict=True))
        route = compacted(language[word] << 32 | language[other])
        closeness = sums(route, chance)[route] / np.bincount(language)[language[word]]
        columns = tokens.align(word, other, tokens.scores)
        return cls(
            *(word, other, chance, tokens.likeness(columns), np.minimum(closeness, 1)),
            columns.spread(np.arange(len(word))),
            *(tokens.symbol[side].astype(np.int64) for side in columns[1:]),
        )
