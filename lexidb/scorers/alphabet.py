"""Scoring words whose symbols a model has not all seen."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.trained import GAP, Cell, Model
from lexidb.scorers.seed import latin_letter
from lexidb.sounds.classes import UNKNOWN, plain, sound_class


def stand_ins(symbols: Sequence[str], alphabet: Sequence[str]) -> Indices:
    """Where each symbol, or the nearest thing to it, is in `alphabet`; -1 if nothing is near.

    The nearest is the same letter with other diacritics, else a sound of the same class, else one
    that is spelt alike. Among several the first is taken: an alphabet has its commonest first.
    """
    found = np.full(len(symbols), -1, dtype=np.int64)
    for likeness in (latin_letter, sound_class, plain, str):
        first = {likeness(symbol): i for i, symbol in reversed(list(enumerate(alphabet)))}
        if likeness in (latin_letter, sound_class):
            first.pop(UNKNOWN, None)
        for i, symbol in enumerate(symbols):
            found[i] = first.get(likeness(symbol), found[i])
    return found


def matrix_from(model: Model, power: int) -> Scores:
    """A model's matrix, for its alphabet and then the gap. Missing cells are the identity's."""
    number = {symbol: i for i, symbol in enumerate([*model.parameters["alphabet"], GAP])}
    matrix = np.eye(len(number))
    for cell in model.cells:
        if cell.power == power and cell.part == "score":
            matrix[number[cell.symbol_a], number[cell.symbol_b]] = cell.value
    return matrix


def cells_of(
    part: str, rows: Sequence[str], columns: Sequence[str], values: Scores, decimals: int
) -> list[Cell]:
    rounded = (np.round(values, decimals) + 0.0).ravel().tolist()
    return [Cell(part, *key, v) for key, v in zip(product(rows, columns), rounded, strict=True)]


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
