"""What the user's own proto-forms teach: a weight for each cue and each part of an outcome.

A cue is a daughter's sound in a column or near it. An outcome's parts are itself, its sounds and
their features, so that what a tone says of *b it also says of *d. The weights correct the chances
that were found without them, and so have little effect while there are few forms.
"""

from typing import NamedTuple

import numpy as np

from lexidb.history.predictions.tallies import cue_of
from lexidb.history.predictions.target import Target
from lexidb.history.sites import NOTHING, nearest
from lexidb.lexicon.arrays import NOWHERE, Floats, Indices, Ragged, compacted
from lexidb.numeric.compiled import kernel
from lexidb.sounds.distinctive import features_of

WITNESSES, KEPT = 12, 6
"""So many daughters are heard in a column, and so many outcomes are kept."""
_EPOCHS, _RATE, _SLOWING = 4, 0.07, 0.3
_TRUST, _UNFORESEEN = 0.8, 0.002
"""How far the earlier chances count, and the chance of an outcome that was not among them."""


class Outcomes(NamedTuple):
    """A few for each of a target's columns."""

    numbers: Indices
    chances: Floats


class _Model(NamedTuple):
    start: Indices
    cues: Indices
    """Column i has those from start[i] up to start[i + 1]."""
    first: Indices
    parts: np.ndarray
    """The same for each outcome."""
    weights: Floats


def corrected(target: Target, earlier: Outcomes) -> Outcomes:
    """The likeliest first. One outcome may come twice among the `earlier` ones."""
    column, cue = _cues(target)
    is_taught = np.bincount(cue, target.outcome[column] != NOWHERE) > 1
    column, cue = column[is_taught[cue]], compacted(cue[is_taught[cue]])
    parts, count = _parts(target), len(target.columns)
    weights = np.zeros((np.count_nonzero(is_taught), parts.values.max() + 1), np.float32)
    model = _Model(
        column.searchsorted(np.arange(count + 1)), cue, parts.start, parts.values, weights
    )
    random, known = np.random.default_rng(0), np.flatnonzero(target.outcome != NOWHERE)
    order = np.concatenate([random.permutation(known) for _ in range(_EPOCHS)])
    _learn(model, earlier, target.outcome, order)
    shape = count, min(KEPT, len(target.outcomes))
    _rate(model, earlier, found := Outcomes(np.zeros(shape, np.int64), np.zeros(shape, np.float32)))
    return found


def _cues(target: Target) -> tuple[Indices, Indices]:
    """Pairs of a column and a cue, by column."""
    cells, heard = target.cells, target.place < WITNESSES
    cell, column, language = target.sources[heard], target.column[heard], target.language[heard]
    is_vowel, is_tone = cells.of_kind(["vowel"]), cells.of_kind(["tone"])
    before, after = (cells.beside(side[cell]) for side in cells.neighbours)
    begins = (cells.neighbours[0] < 0) | is_tone[cells.beside(cells.neighbours[0])]
    far = (
        *nearest(is_vowel[cells.symbol], cells.row),
        nearest(is_tone[cells.symbol], cells.row)[1],
        nearest(begins & (cells.symbol != NOTHING), cells.row)[0],
    )
    is_first = target.around(target.usual, target.filled > 0.4)[0] == NOTHING
    symbol, kind = (
        cells.symbol[cell],
        ((is_vowel + 2 * is_tone)[target.usual] * 2 + is_first)[column],
    )
    cues = [
        (symbol, kind),
        *((language, own, kind) for own in (symbol, before, after)),
        *((language, cells.beside(own[cell]), kind) for own in far),
        *((language, symbol, own) for own in (before, after, (before == 0) + 2 * (after == 0))),
    ]
    numbers = np.column_stack([compacted(cue_of(*own)) for own in cues])
    return np.repeat(column, len(cues)), compacted(
        (numbers * len(cues) + np.arange(len(cues))).ravel()
    )


def _parts(target: Target) -> Ragged:
    number, rows = dict[object, int](), []
    for outcome in target.outcomes:
        features = [features_of(target.cells.symbols[own]) for own in outcome]
        main = features[:1] + [own for own in features if "vowel" in own]
        named = sorted({(name, "vowel" in own) for own in main for name in own})
        parts = (("all", outcome), ("count", len(outcome)), *sorted(set(outcome)), *named)
        rows.append([number.setdefault(own, len(number)) for own in parts])
    return Ragged.of(rows)


@kernel
def _chances(model: _Model, earlier: Outcomes, column: int, totals: Floats, found: Floats) -> None:
    first, end = model.start[column], model.start[column + 1]
    totals[:], found[:] = 0, _UNFORESEEN
    for at in range(first, end):
        row = model.weights[model.cues[at]]
        for part in range(len(totals)):
            totals[part] += row[part]
    for at in range(earlier.numbers.shape[1]):
        found[earlier.numbers[column, at]] += earlier.chances[column, at]
    scale = _scale(end - first)
    for outcome in range(len(found)):
        value = _TRUST * np.log(found[outcome])
        for at in range(model.first[outcome], model.first[outcome + 1]):
            value += scale * totals[model.parts[at]]
        found[outcome] = value
    found[:] = np.exp(found - found.max())
    found /= found.sum()


@kernel
def _scale(cues: int) -> float:
    """Many daughters say much the same, so their cues count as the root of their number."""
    return float((1 + cues / 11) ** -0.5)


@kernel
def _learn(model: _Model, earlier: Outcomes, outcome: Indices, order: Indices) -> None:
    """By AdaGrad, with one rate for each cue."""
    totals, slope = np.zeros((2, model.weights.shape[1]), np.float32)
    chances, moved = np.zeros(len(model.first) - 1, np.float32), np.ones(len(model.weights))
    for column in order:
        _chances(model, earlier, column, totals, chances)
        chances[outcome[column]] -= 1
        slope[:] = 0
        for own in range(len(chances)):
            for at in range(model.first[own], model.first[own + 1]):
                slope[model.parts[at]] += chances[own]
        scale = _scale(model.start[column + 1] - model.start[column])
        size = _SLOWING * scale**2 * (slope * slope).sum()
        for cue in model.cues[model.start[column] : model.start[column + 1]]:
            moved[cue] += size
            row, step = model.weights[cue], np.float32(_RATE * scale / np.sqrt(moved[cue]))
            for part in range(len(slope)):
                row[part] -= step * slope[part]


@kernel
def _rate(model: _Model, earlier: Outcomes, found: Outcomes) -> None:
    totals = np.zeros(model.weights.shape[1], np.float32)
    chances = np.zeros(len(model.first) - 1, np.float32)
    for column in range(len(found.numbers)):
        _chances(model, earlier, column, totals, chances)
        for rank in range(found.numbers.shape[1]):
            best = chances.argmax()
            found.numbers[column, rank], found.chances[column, rank] = best, chances[best]
            chances[best] = -1
