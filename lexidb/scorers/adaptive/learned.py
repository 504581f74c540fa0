"""The correspondences that a run's last round was shown, as a model whose cells SQL can read."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices, Words
from lexidb.lexicon.trained import Cell, Model
from lexidb.scorers.adaptive.features.correspondences import frequencies, shrunk
from lexidb.scorers.adaptive.features.encoding import Alphabet
from lexidb.scorers.adaptive.features.family import Family, FamilyEvidence
from lexidb.scorers.adaptive.features.likeness import symbol_scores
from lexidb.scorers.adaptive.features.recurrences import STEPS_IN_A_COUNT
from lexidb.scorers.adaptive.model.parameters import Parameters, matrix_cells

KIND = "correspondences"
MOST_SYMBOLS = 100
MOST_PAIR_CELLS = 10_000
LEAST_COUNT = 2
FAMILY_PRIOR, PAIR_PRIOR = 6.0, 1.0


class Census(NamedTuple):
    """What one family's likely cognates have in their columns."""

    languages: list[str]
    symbols: list[str]
    counts: Floats
    expected: Floats
    """By chance."""
    special: Indices
    """What is far commoner in two languages than in the family: the two, and a symbol of each."""
    log_odds: Floats
    gain: Floats


class Learned(NamedTuple):
    symbols: np.ndarray
    """The list's, and last the gap."""
    matrix: Floats
    """Their log-odds."""
    pair_names: np.ndarray
    """For each cell of two languages: the two symbols, then the two languages. It is JSON, since
    an array would give each symbol the room of the longest name."""
    pair_scores: Floats

    def model(self, frequency: Indices) -> Model:
        common = np.sort(np.argsort(-frequency[:-1], kind="stable")[:MOST_SYMBOLS])
        shown = np.append(common, len(self.symbols) - 1)
        symbols, matrix = self.symbols[shown].tolist(), self.matrix[np.ix_(shown, shown)]
        cells = list(matrix_cells("score", symbols, matrix))
        for (x, y, a, b), score in zip(
            json.loads(self.pair_names.tobytes()), self.pair_scores.tolist(), strict=True
        ):
            cells.append(Cell("score", x, y, round(score, 4), 1, a, b))
        return Model(KIND, {"score": "natural logarithm of the odds against chance"}, cells)


def census_of(family: Family, evidence: FamilyEvidence) -> Census:
    words, inventory, size = family.words, family.inventory, len(family.words.symbols)
    share = frequencies(np.bincount(words.symbol[:-1], minlength=size))
    partner = inventory.partner_of_symbol
    seen = evidence.correspondences[:size, partner] * (share / np.bincount(partner, share)[partner])
    counts = (seen + seen.T).astype(np.float32)
    expected = counts.sum() * np.outer(share, share)
    odds = shrunk(counts, expected, np.exp(family.likeness.scores), FAMILY_PRIOR)
    return Census(
        words.languages, words.symbols, counts, expected, *_special(family, evidence, odds, share)
    )


def _special(
    family: Family, evidence: FamilyEvidence, odds: Floats, share: Floats
) -> tuple[Indices, Floats, Floats]:
    tables, counted = family.tables, evidence.recurrences
    cells = np.flatnonzero(counted.counts >= LEAST_COUNT * STEPS_IN_A_COUNT)
    table = tables.start.searchsorted(cells, "right") - 1
    a, b = (side[table] for side in np.nonzero(tables.of_languages >= 0))
    row, column = np.divmod(cells - tables.start[table], tables.size[b])
    x, y = tables.symbol[a, row], tables.symbol[b, column]
    counts = counted.counts.take(cells) * np.float32(1 / STEPS_IN_A_COUNT)
    chance = tables.share[a, row] * tables.share[b, column]
    own = shrunk(counts, counted.columns[table] * chance, odds[x, y], PAIR_PRIOR)
    usual = counted.columns[table] * odds[x, y] * share[x] * share[y]
    gain = counts * np.log(counts / usual) * ((chance > 0) & (own > 2) & (counts > 2 * usual))
    best = _best(gain)
    return np.stack([a, b, x, y], axis=1)[best], np.log(own[best]), gain[best]


def _best(gain: Floats) -> Indices:
    useful = np.flatnonzero(gain > 0)
    return useful[np.argsort(-gain[useful], kind="stable")[:MOST_PAIR_CELLS]]


def learned_from(parameters: Parameters, words: Words, families: Sequence[Census]) -> Learned:
    alphabet = Alphabet.of(words)
    counts, expected = np.zeros((2, len(alphabet.symbols), len(alphabet.symbols)), np.float32)
    for census in families:
        # A stand-in for rare symbols may be the family's alone.
        own = [*(i for i, s in enumerate(census.symbols[:-1]) if s in alphabet.code_of), -1]
        codes = [*(alphabet.code_of[census.symbols[i]] for i in own[:-1]), -1]
        np.add.at(counts, np.ix_(codes, codes), census.counts[np.ix_(own, own)])
        np.add.at(expected, np.ix_(codes, codes), census.expected[np.ix_(own, own)])
    general = np.exp(symbol_scores(parameters.general[alphabet.spelled], alphabet.basic))
    matrix = np.log(shrunk(counts, expected, general, FAMILY_PRIOR))
    best = _best(np.concatenate([census.gain for census in families]))
    family = np.repeat(np.arange(len(families)), [len(census.gain) for census in families])[best]
    special = np.concatenate([census.special for census in families])[best]
    names = [
        (own.symbols[x], own.symbols[y], own.languages[a], own.languages[b])
        for own, (a, b, x, y) in zip(
            map(families.__getitem__, family), special.tolist(), strict=True
        )
    ]
    scores = np.concatenate([census.log_odds for census in families])[best]
    text = np.frombuffer(json.dumps(names).encode(), np.uint8)
    return Learned(np.array(alphabet.symbols), matrix, text, scores)
