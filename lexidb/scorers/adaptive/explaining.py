"""Why two words got their probability."""

import numpy as np

from lexidb.align.traceback import NONE, Columns
from lexidb.lexicon.arrays import Floats, Indices
from lexidb.numeric.network import probability
from lexidb.scorers.adaptive.features.correspondences import AT_PLACE
from lexidb.scorers.adaptive.features.encoding import Encoded
from lexidb.scorers.adaptive.features.likeness import Likeness, align
from lexidb.scorers.adaptive.method import Verdict
from lexidb.scorers.protocol import Column, Explanation

_ALONE = "By their sounds alone, the words are cognate with probability {:.2f}."
_LEARNED = "With this list's correspondences and the meaning's other words, that becomes {:.2f}."
_AGAIN = "With the correspondences counted again from those probabilities, it is {:.2f}."
_BY_PARTS = "They are likest in an affix or classifier. By their other morphemes it is {:.2f}."


def explain_in_family(verdict: Verdict, both: Indices, score: float) -> Explanation:
    """Two words of one meaning, by their positions among the family's."""
    family, words = verdict.family, verdict.family.words
    pair = words.rank[both]
    first, second = np.sort(pair)[:, None]
    comparison = next(own for own in verdict.comparisons if own.pairs.bounds[-1] > first[0])
    earlier, later = comparison.pairs.words()
    at = np.argmax((earlier == first) & (later == second))
    chances = [probability(comparison.logits(n))[at] for n in range(len(comparison.rounds))]
    aligned = family.aligned(comparison)
    weights = family.weights(comparison.before_last_round(), aligned)[0]
    profiles = family.profiles(aligned, weights, verdict.evidence)
    columns = align(words, family.likeness.scores, first, second)
    recurrences = verdict.evidence.recurrences.elsewhere(
        family.tables, first, second, columns, weights[at : at + 1]
    )
    scores = profiles.log_odds(words, family.inventory, columns, recurrences)[:, AT_PLACE]
    steps = list(map(str.format, [_ALONE, _LEARNED, *[_AGAIN] * len(chances)], chances))
    steps += [_BY_PARTS.format(score)] * bool(score < chances[-1] - 0.005)
    legend = "A column's score is the log-odds that its sounds correspond in these two languages."
    return Explanation(_columns(words, pair, columns, scores), [legend, *steps])


def explain_alone(
    likeness: Likeness, a: int, b: int, chance: float, across_families: float | None = None
) -> Explanation:
    """Two words that nothing was learned for: of two meanings, or of two families."""
    words = likeness.words
    pair = words.rank[[a, b]]
    columns = align(words, likeness.scores, *np.sort(pair)[:, None])
    scores = likeness.scores[words.symbol[columns.upper], words.symbol[columns.lower]]
    steps = ["A column's score is the log-odds that its sounds correspond in any family."]
    steps.append(_ALONE.format(chance))
    if across_families is not None:
        steps.append(f"Their languages show no sign of kinship, so it is {across_families:.2f}.")
    return Explanation(_columns(words, pair, columns, scores), steps)


def _columns(words: Encoded, pair: Indices, columns: Columns, scores: Floats) -> list[Column]:
    sides = [columns.upper, columns.lower]
    top, bottom = (
        [None if token == NONE else int(token - words.start[word]) for token in side]
        for word, side in zip(pair, sides if pair[0] <= pair[1] else sides[::-1], strict=True)
    )
    return list(map(Column, top, bottom, scores.tolist()))
