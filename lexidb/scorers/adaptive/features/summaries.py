"""From the columns of a pair's alignment to features: each score of a column, summed up in ways."""

from collections.abc import Sequence

import numpy as np

from lexidb.align.traceback import PairColumns
from lexidb.lexicon.arrays import Floats
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import (
    FLOAT_LANES,
    load,
    maximum,
    plus_product,
    splat,
    store,
)
from lexidb.scorers.adaptive.features import Features
from lexidb.scorers.adaptive.features.encoding import Encoded

SUMMARIES = (
    "mean",
    "best beginning",
    "best ending",
    "mean by surprise",
    "worst",
    "sum that favours the start",
)
_COUNT = len(SUMMARIES)


def summarised(
    words: Encoded, columns: PairColumns, names: Sequence[str], scores: Floats
) -> Features:
    """`scores` has a row for each column, with one score a lane."""
    out = np.empty((len(columns.start) - 1, _COUNT * FLOAT_LANES), np.float32)
    _summarise(columns, scores, words.surprise, out)
    return Features([f"{name}: {summary}" for summary in SUMMARIES for name in names], out)


@kernel
def _summarise(columns: PairColumns, scores: Floats, surprise: Floats, out: Floats) -> None:
    zero = splat(out, 0)
    for pair in range(len(out)):
        total = beginning = ending = weighted = loss = opening = zero
        first, end, weights = columns.start[pair], columns.start[pair + 1], np.float32(4)
        for column in range(end - 1, first - 1, -1):
            score = load(scores, column * FLOAT_LANES)
            weight = surprise[columns.upper[column]] + surprise[columns.lower[column]]
            total = total + score
            beginning, ending = maximum(beginning + score, zero), maximum(ending, total)
            weighted, weights = plus_product(weighted, score, splat(out, weight)), weights + weight
            loss = maximum(loss, zero - score)
            opening = plus_product(score, opening, splat(out, 0.6))
        mean = total * splat(out, 1 / (end - first))
        weighted, worst = weighted * splat(out, 1 / weights), zero - loss
        for place, value in enumerate((mean, beginning, ending, weighted, worst, opening)):
            store(out, (pair * _COUNT + place) * FLOAT_LANES, value)
