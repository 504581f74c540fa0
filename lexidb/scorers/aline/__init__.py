"""ALINE (Kondrak 2000): local alignment by phonetic features, where one sound may match two.

The similarity is the best alignment's score over the mean of the two words' scores against
themselves, so that equal words score 1.
"""

import numpy as np

from lexidb.align.encoding import EncodedForms
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.trained import Model
from lexidb.numeric.compiled import kernel
from lexidb.scorers.aline.features import differences
from lexidb.scorers.pairwise import Pairwise, PairwiseScorer
from lexidb.scorers.protocol import Explanation, Scorer, ScorerOptions

THRESHOLD = 0.55
SKIP, SUBSTITUTION, EXPANSION, VOWEL = -10.0, 35.0, 45.0, 10.0


class Aline(Pairwise):
    def __init__(self, words: EncodedForms) -> None:
        super().__init__(words)
        delta, vowel = differences(words.symbols)
        self._delta = np.round(delta * 4) / 4  # Quarters add up exactly, in any order.
        self.is_vowel = vowel > 0
        self._vowel = VOWEL * vowel
        self._own = words.sums(SUBSTITUTION - 2 * self._vowel)

    def between(self, rows: Indices, columns: Indices) -> Scores:
        words = self.words
        a, row_of = np.unique(words.distinct[rows], return_inverse=True)
        b, column_of = np.unique(words.distinct[columns], return_inverse=True)
        best = np.zeros((len(a), len(b)))
        _best_scores(words.letters, words.starts, a, b, self._delta, self._vowel, best)
        return (2 * best / np.add.outer(self._own[a], self._own[b]))[np.ix_(row_of, column_of)]

    def explain(self, a: int, b: int) -> Explanation:
        own = self._own[self.words.distinct[[a, b]]].mean()
        best = self.between(np.array([a]), np.array([b]))[0, 0] * own
        steps = [
            f"With the chance to match one sound to two, the best alignment scores {best:.2f}.",
            f"That is divided by {own:.2f}, the mean of the words' own scores.",
        ]
        return Explanation(self.aligned(a, b, local=True), steps)

    def symbol_scores(self) -> Scores:
        scores = SUBSTITUTION - self._delta - self._vowel - self._vowel[:, None]
        return np.pad(scores, (0, 1), constant_values=SKIP)


def build(options: ScorerOptions, model: Model | None) -> Scorer:
    return PairwiseScorer(Aline, THRESHOLD, "phonetic")


@kernel
def _best_scores(
    letters: Indices,
    starts: Indices,
    rows: Indices,
    columns: Indices,
    delta: Scores,
    v: Scores,
    best: Scores,
) -> None:
    longest = 0
    for word in range(len(starts) - 1):
        longest = max(longest, starts[word + 1] - starts[word])
    s = np.zeros((longest + 1, longest + 1))
    for r in range(len(rows)):
        x = letters[starts[rows[r]] : starts[rows[r] + 1]]
        for c in range(len(columns)):
            y = letters[starts[columns[c]] : starts[columns[c] + 1]]
            for i in range(1, len(x) + 1):
                for j in range(1, len(y) + 1):
                    p, q = x[i - 1], y[j - 1]
                    cell = s[i - 1, j - 1] + SUBSTITUTION - delta[p, q] - v[p] - v[q]
                    cell = max(cell, s[i - 1, j] + SKIP, s[i, j - 1] + SKIP, 0.0)
                    if j > 1:
                        cost = delta[p, y[j - 2]] + delta[p, q] + v[p] + max(v[y[j - 2]], v[q])
                        cell = max(cell, s[i - 1, j - 2] + EXPANSION - cost)
                    if i > 1:
                        cost = delta[q, x[i - 2]] + delta[q, p] + v[q] + max(v[x[i - 2]], v[p])
                        cell = max(cell, s[i - 2, j - 1] + EXPANSION - cost)
                    s[i, j] = cell
                    best[r, c] = max(best[r, c], cell)
