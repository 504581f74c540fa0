"""The word that a language should have in a set, by what it has in the others.

Counts from the list propose a few outcomes for each column, and describe them. Two small networks,
which have learned on other families how far to trust each count, then rate them: the first by the
other languages, and the second also by what the first expects around the column.
"""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexidb.history.predictions.evidence import Features, by_the_others, in_hindsight
from lexidb.history.predictions.forms import Prediction, forms_of_sets, in_whole_list
from lexidb.history.predictions.target import Target
from lexidb.history.predictions.witnesses import Witnesses
from lexidb.history.sites import AlignedCells
from lexidb.lexicon.arrays import NOWHERE, Floats
from lexidb.numeric.network import Network
from lexidb.system.resources import SEEDS

PATH = SEEDS / "reflexes.json"
COVERED = 0.97
"""The chance that a column's outcome is among its candidates at all."""
SURE, DOUBTED = 0.75, 0.05
"""A word deviates where one outcome has the first chance, and its own less than the second."""


@cache
def shipped() -> list[Network]:
    return list(map(Network.from_data, json.loads(PATH.read_text(encoding="utf-8"))["networks"]))


class RatedOutcomes(NamedTuple):
    """For each of a target's columns, some outcomes and their chances."""

    witnesses: Witnesses
    chances: Floats

    @classmethod
    def of(cls, target: Target, networks: Sequence[Network] = ()) -> "RatedOutcomes":
        witnesses = Witnesses(target, np.arange(len(target.columns)))
        first, second = networks or shipped()
        features = by_the_others(witnesses)
        chances = rated(first, rows_of(features, witnesses))
        features |= in_hindsight(witnesses, chances)
        return cls(witnesses, rated(second, rows_of(features, witnesses)))

    def predictions(self, language: int, lacking: bool = True) -> list[Prediction]:
        """For the sets in which the language's word deviates, and those that are `lacking` it."""
        target, candidates, chances = self.witnesses.target, self.witnesses.candidates, self.chances
        cells, own = target.cells, (chances * (candidates == target.outcome[:, None])).sum(axis=1)
        is_lacking = target.outcome == NOWHERE
        deviates = (own < DOUBTED) & (chances.max(axis=1) >= SURE) & ~is_lacking
        wanted = np.isin(target.sets, target.sets[deviates | (is_lacking & lacking)])
        order = np.argsort(-chances[wanted], axis=1, kind="stable")[:, :4]
        outcomes, likely = (np.take_along_axis(x[wanted], order, 1) for x in (candidates, chances))
        options = [
            list(zip(map(target.outcomes.__getitem__, a), b, strict=True))
            for a, b in zip(outcomes.tolist(), np.multiply(likely, COVERED).tolist(), strict=True)
        ]
        rows = np.flatnonzero(cells.counts & (cells.language == language))
        attested = dict(zip(cells.sets[rows].tolist(), rows.tolist(), strict=True))
        found = forms_of_sets(target.sets[wanted], target.columns[wanted], options)
        with_rows = (x._replace(attested=attested.get(x.cognate_set)) for x in found)
        return [x for x in with_rows if not _is_attested(cells, x)]


def predict_reflexes(
    cells: AlignedCells, language: int, networks: Sequence[Network] = ()
) -> list[Prediction]:
    """For each of its relatives' sets that lacks the language, or in which its word deviates."""
    if not len(sets := cells.sets_of_kin[cells.kin[language]]):
        return []
    some, rows, columns = cells.of_sets(sets)
    if not (target := Target(some, language, cells.speaks)).outcome.clip(0).any():
        return []
    return in_whole_list(
        RatedOutcomes.of(target, networks).predictions(language), sets, rows, columns
    )


def _is_attested(cells: AlignedCells, prediction: Prediction) -> bool:
    """Its columns may deviate though the word does not, if it is aligned oddly."""
    if prediction.attested is None:
        return False
    own = cells.symbol[
        slice(*np.searchsorted(cells.row, [prediction.attested, prediction.attested + 1]))
    ]
    return prediction.forms[0].symbols == tuple(own[own > 0].tolist())


def rows_of(features: Features, witnesses: Witnesses) -> Floats:
    """For each column and candidate."""
    rows = np.empty((len(features), *witnesses.candidates.shape), np.float32)
    for row, values in zip(rows, features.values(), strict=True):
        row[:] = values
    return rows.transpose(1, 2, 0)


def rated(network: Network, rows: Floats) -> Floats:
    logits = network.logits(rows.reshape(-1, rows.shape[2])).reshape(rows.shape[:2])
    odds = np.exp(logits - logits.max(axis=1)[:, None])
    return odds / odds.sum(axis=1)[:, None]
