"""What training finds, and how it is kept as a plain `Model`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexidb.errors import OtherModel, Unsuitable, command
from lexidb.lexicon.arrays import Floats
from lexidb.lexicon.trained import GAP, Cell, Model
from lexidb.numeric.network import Network, plain
from lexidb.scorers.adaptive.features import aligners
from lexidb.scorers.adaptive.features.encoding import Encoded
from lexidb.scorers.adaptive.features.likeness import WordLikeness
from lexidb.sounds.features import SOUNDS

KIND = "adaptive"
THRESHOLD = 0.4
FORMAT = 2
"""Raise this when the sounds or the features change: older models then no longer fit."""

_BASIC_SYMBOLS = [*(sound.symbol for sound in SOUNDS), GAP]
_PARTS = ("score", "spelling score")


@dataclass(frozen=True)
class Parameters:
    general: Sequence[Floats]
    """The log-odds of basic sounds, then those of letters."""
    aligner_weights: Floats
    networks: list[Network]
    """One for each round."""
    features: list[list[str]]
    """The names of each network's inputs."""

    @cached_property
    def aligner_table(self) -> Floats:
        return aligners.factors(self.aligner_weights)

    def likeness(self, words: Encoded) -> WordLikeness:
        return WordLikeness(words, self.general[words.spelled], self.aligner_table)

    def to_model(self, trained_on: dict[str, list[str]]) -> Model:
        parameters = {
            "format": FORMAT,
            "features": self.features,
            "aligners": plain(self.aligner_weights),
            "networks": [network.as_data() for network in self.networks],
        }
        cells = [
            cell
            for part, scores in zip(_PARTS, self.general, strict=True)
            for cell in matrix_cells(part, _BASIC_SYMBOLS, scores)
        ]
        return Model(KIND, parameters, cells, trained_on)

    @classmethod
    def from_model(cls, model: Model) -> "Parameters":
        if model.kind != KIND or "networks" not in model.parameters:
            raise Unsuitable(
                f"The adaptive scorer needs a model made by {command('train', kind='adaptive')}."
            )
        if model.parameters.get("format") != FORMAT:
            raise OtherModel(
                "This model is from another release of lexidb, whose detector looked at other "
                f"things. Train it again, with {command('train', kind='adaptive')}."
            )
        code = {symbol: number for number, symbol in enumerate(_BASIC_SYMBOLS)}
        general = np.zeros((len(_PARTS), len(code), len(code)), np.float32)
        for cell in model.cells:
            general[_PARTS.index(cell.part), code[cell.symbol_a], code[cell.symbol_b]] = cell.value
        networks = list(map(Network.from_data, model.parameters["networks"]))
        weights = np.array(model.parameters["aligners"], np.float32)
        return cls(list(general), weights, networks, model.parameters["features"])


def matrix_cells(part: str, symbols: Sequence[str], scores: Floats) -> Iterator[Cell]:
    for a, row in zip(symbols, plain(scores), strict=True):
        for b, score in zip(symbols, row, strict=True):
            if (a, b) != (GAP, GAP):
                yield Cell(part, a, b, score)
