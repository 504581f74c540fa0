"""Scoring words whose symbols a model has not all seen."""

from collections.abc import Sequence

import numpy as np

from lexidb.models import GAP, Model
from lexidb.sounds.classes import UNKNOWN, plain, sound_class
from lexidb.words import Indices, Scores


def stand_ins(symbols: Sequence[str], alphabet: Sequence[str]) -> Indices:
    """Where each symbol, or the nearest thing to it, is in `alphabet`; -1 if nothing is near.

    The nearest is the same letter with other diacritics, else a sound of the same class. Among
    several the first is taken, and a model's alphabet lists its commonest symbols first.
    """
    same: dict[str, int] = {}
    letter: dict[str, int] = {}
    sound: dict[str, int] = {}
    for i, symbol in reversed(list(enumerate(alphabet))):
        same[symbol] = letter[plain(symbol)] = sound[sound_class(symbol)] = i
    sound.pop(UNKNOWN, None)
    nearest = (
        (same.get(s), same.get(plain(s)), letter.get(plain(s)), sound.get(sound_class(s)), -1)
        for s in symbols
    )
    return np.array([next(i for i in found if i is not None) for found in nearest], dtype=np.int64)


def matrix_from(model: Model, power: int) -> Scores:
    """A model's matrix, for its alphabet and then the gap. Missing cells are the identity's."""
    number = {symbol: i for i, symbol in enumerate([*model.parameters["alphabet"], GAP])}
    matrix = np.eye(len(number))
    for cell in model.cells:
        if cell.power == power and cell.part == "score":
            matrix[number[cell.symbol_a], number[cell.symbol_b]] = cell.value
    return matrix


def scores_for(symbols: Sequence[str], alphabet: Sequence[str], matrix: Scores) -> Scores:
    """A model's matrix (gap last) for other symbols. One with no stand-in gets typical scores."""
    letters = matrix[:-1, :-1]
    typical = np.pad(matrix, (0, 1), constant_values=np.median(letters))
    typical[-1, -2] = typical[-2, -1] = np.median(matrix[-1, :-1])
    rows = np.append(stand_ins(symbols, alphabet), len(alphabet))
    scores = typical[np.ix_(rows, rows)]
    strangers = np.flatnonzero(rows < 0)
    scores[strangers, strangers] = np.median(letters.diagonal())
    return scores
