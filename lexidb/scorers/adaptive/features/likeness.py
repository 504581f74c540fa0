"""What two words show by themselves, before anything is learned from their list."""

import numpy as np

from lexidb.align.traceback import PairColumns, Rules, trace
from lexidb.lexicon.arrays import Codes, Floats, Indices
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import FLOAT_LANES, load, store
from lexidb.scorers.adaptive.features import Features, aligners, joined
from lexidb.scorers.adaptive.features.encoding import CONSONANT, NOTHING, TONE, VOWEL, Encoded
from lexidb.scorers.adaptive.features.summaries import summarised
from lexidb.sounds.features import SOUNDS

_GAP_COST = 1.0
"""Taken off the log-odds of a gap when aligning. Without it unlike sounds would never meet."""
_COUNTED = ("sounds", "consonants", "vowels", "tones", "surprise")
_SHAPES = [*(f"{x} in the word with {y}" for y in ("less", "more") for x in _COUNTED), "spelled"]
_GROUP = np.append(np.unique([sound.group for sound in SOUNDS], return_inverse=True)[1], -1)


def symbol_scores(general: Floats, basic: Codes) -> Floats:
    """For symbols with these basic sounds. A symbol is liker itself than its variants."""
    scores = general[np.ix_(basic, basic)]
    variants = (basic[:, None] == basic) & ~np.eye(len(basic), dtype=np.bool_)
    scores -= np.float32(0.4) * variants
    np.fill_diagonal(scores, np.maximum(scores.diagonal(), 1.0))
    return scores


def for_aligning(scores: Floats) -> Floats:
    scores = scores.copy()
    scores[-1, :] -= _GAP_COST
    scores[:, -1] -= _GAP_COST
    return scores


def align(words: Encoded, scores: Floats, a: Indices, b: Indices) -> PairColumns:
    """The best alignment of each pair, as columns of tokens. `scores` are log-odds of symbols."""
    return trace(words.symbol, words.start, a, b, for_aligning(scores), Rules())


def word_shapes(words: Encoded, a: Indices, b: Indices) -> Features:
    one, other = words.shapes.take(a, axis=0), words.shapes.take(b, axis=0)
    spelled = np.full((len(a), 1), words.spelled, np.float32)
    return Features(_SHAPES, np.minimum(one, other), np.maximum(one, other), spelled)


class WordLikeness:
    """The general model, applied to the symbols of some words."""

    def __init__(self, words: Encoded, general: Floats, aligner_table: Floats) -> None:
        self.words, self._aligner_table = words, aligner_table
        self.scores = symbol_scores(general, words.symbol_basic)
        basic, kind = words.symbol_basic, words.symbol_kind
        gap = (kind == NOTHING)[:, None] | (kind == NOTHING)
        has = [(kind == one)[:, None] | (kind == one) for one in (CONSONANT, VOWEL, TONE)]
        group = _GROUP[basic][:, None] == _GROUP[basic]
        scores = {
            "general odds": self.scores,
            "general odds without gaps": self.scores * ~gap,
            "general odds of vowels": self.scores * has[1],
            "same segment": 2 * np.eye(len(basic)) - 1,
            "same basic sound": np.where(gap, -0.3, 2.0 * (basic[:, None] == basic) - 1),
            "same consonant group": has[0] * np.where(gap, -0.5, 2.0 * group - 1),
            "matched": 1 - 2.0 * gap,
            "matched syllable": (has[1] | has[2]) * (1 - 2.0 * gap),
        }
        self._names = list(scores)
        self._table = np.stack([s.ravel() for s in scores.values()], axis=1, dtype=np.float32)

    def sums(self, a: Indices, b: Indices) -> Floats:
        return aligners.log_sums(self._aligner_table, self.words.tokens, a, b)

    def features(self, a: Indices, b: Indices, columns: PairColumns, sums: Floats) -> Features:
        words = self.words
        scores = np.empty((len(columns.upper), FLOAT_LANES), np.float32)
        _score_columns(columns, words.symbol, len(words.symbols), self._table, scores)
        return joined(
            Features(aligners.NAMES, sums),
            word_shapes(words, a, b),
            summarised(words, columns, self._names, scores),
        )


@kernel
def _score_columns(
    columns: PairColumns, symbol: Codes, symbols: int, table: Floats, out: Floats
) -> None:
    for column in range(len(out)):
        cell = symbol[columns.upper[column]] * symbols + symbol[columns.lower[column]]
        store(out, column * FLOAT_LANES, load(table, cell * FLOAT_LANES))
