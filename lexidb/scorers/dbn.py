"""The averaged context model of Kondrak and Sherif's dynamic Bayesian network (2006).

It is a transducer whose edits depend on the source word's previous symbol. Each word is taken for
the source in turn, and the logarithms of the two probabilities are averaged. Long words are less
probable, so each symbol of the longer word earns a bonus: the slope by which the scores of
cognates fall with length.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lexidb.align.encoding import EncodedForms, encode
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.trained import GAP, Cell, Model
from lexidb.scorers.alphabet import cells_of, matrix_from, scores_for, stand_ins
from lexidb.scorers.pairwise import Pairwise, trained_scorer
from lexidb.scorers.paths import DECIBANS, path_scores
from lexidb.scorers.protocol import Explanation, Scorer, ScorerOptions
from lexidb.scorers.training import best_threshold, training_set
from lexidb.scorers.transducer import FREE_MOVES, ROUNDS, edit_counts
from lexidb.system.parallel import Pool

CONTEXTS = 40
"""So many of the commonest symbols have a table of their own. The others share one."""
PRIOR = 100.0
"""Each table also gets so many counts, spread like the edits of all contexts."""
_LEAST_COUNT = 0.1
MOST_CELLS = 20_000_000


class Dbn(Pairwise):
    def __init__(self, model: Model, words: EncodedForms) -> None:
        super().__init__(words, alphabet := model.parameters["alphabet"])
        self._bonus = model.parameters["bonus"]
        self._scores = scores_for(words.symbols, alphabet, matrix_from(model, 1))
        codes = stand_ins(words.symbols, alphabet)
        strangers = np.flatnonzero(codes < 0)
        codes[strangers] = len(alphabet) + np.arange(len(strangers))
        self._letters = codes[words.letters]
        self._edits = np.log(edit_probabilities(stored_counts(model)))
        if len(strangers):
            symbols = [*alphabet, *(words.symbols[i] for i in strangers)]
            # With hundreds of strangers, memory allows only the commonest contexts and the last.
            own = self._edits[:-1][: MOST_CELLS // len(symbols) ** 2]
            tables = [scores_for(symbols, alphabet, table) for table in (*own, self._edits[-1])]
            self._edits = np.stack(tables)

    def between(self, rows: Indices, columns: Indices) -> Scores:
        return self.each_pair_once(rows, columns, self._pair_scores)

    def explain(self, a: int, b: int) -> Explanation:
        pair = self.words.distinct[[a, b]]
        there, back = self._decibans(np.array([pair, pair[::-1]]))
        steps = [
            "A column's score is 10 log10 of its odds against chance, whatever precedes it.",
            "Over all alignments, with each edit in its context, 10 log10 of the chance of the "
            f"second word given the first is {there:.2f}, and the other way round {back:.2f}.",
            f"Their mean gets {self._bonus:g} for each of the longer word's "
            f"{self.words.lengths[pair].max()} sounds.",
        ]
        return Explanation(self.aligned(a, b), steps)

    def symbol_scores(self) -> Scores:
        return self._scores

    def _pair_scores(self, pairs: Indices) -> Scores:
        mean = (self._decibans(pairs) + self._decibans(pairs[:, ::-1].copy())) / 2
        return mean + self._bonus * self.words.lengths[pairs].max(axis=1)

    def _decibans(self, pairs: Indices) -> Scores:
        starts = self.words.starts
        return DECIBANS * path_scores(self._letters, starts, pairs, FREE_MOVES, self._edits, False)


def build(options: ScorerOptions, model: Model | None) -> Scorer:
    assert model is not None
    return trained_scorer(partial(Dbn, model), model, model.parameters["threshold"])


def train(lexicons: Sequence[Lexicon], pool: Pool) -> Model:
    data = training_set(lexicons)
    alphabet = data.alphabet()
    pairs, symbols, parts = data.weighted_pairs(alphabet), [*alphabet, GAP], _parts(alphabet)
    anywhere = edit_counts(pairs, alphabet, pool)
    counts = np.stack([anywhere] * len(parts))
    for _ in range(ROUNDS):
        counts = pairs.both_ways().expect(pool, FREE_MOVES, np.log(edit_probabilities(counts)))[1]
    frequency = np.append(anywhere[:-1].sum(axis=1) / anywhere[:-1].sum(), 1)
    scores = DECIBANS * np.log(anywhere / anywhere.sum() / np.outer(frequency, frequency))
    cells = cells_of("score", symbols, symbols, scores, 2)
    cells += [
        Cell(parts[c], symbols[a], symbols[b], round(float(counts[c, a, b]), 2))
        for c, a, b in np.argwhere(counts >= _LEAST_COUNT).tolist()
    ]
    parameters = data.parameters()
    model = Model("dbn", parameters | {"bonus": 0.0}, cells, data.trained_on)
    plain = data.sample_scores(Dbn(model, encode(data.sounds)))
    lengths = np.array([len(word) for word in data.sounds])
    longer = np.concatenate([np.maximum(*lengths[g.words[[g.a, g.b]]]) for g in data.sample])
    line = np.column_stack([longer, np.ones(len(longer))])[data.cognate]
    bonus = round(-float(np.linalg.lstsq(line, plain[data.cognate])[0][0]), 2)
    threshold = best_threshold(np.round(plain + bonus * longer, 6), data.cognate)
    return replace(model, parameters=parameters | {"bonus": bonus, "threshold": threshold})


def edit_probabilities(counts: Scores) -> Scores:
    """In each context the transducer either inserts a symbol, or goes on to the source's next one,
    which it replaces or deletes. The last cell, which no path uses, is the chance of going on.
    """
    anywhere = counts.sum(axis=0)
    frequency = (anywhere.sum(axis=1) + 1) / (anywhere.sum() + len(anywhere))
    # No edit is impossible, and each symbol has been kept once.
    anywhere += len(anywhere) * np.outer(frequency, frequency) + np.eye(len(anywhere))
    anywhere[-1, -1] = 0
    counts = counts + PRIOR * anywhere / anywhere.sum()
    counts[:, -1, -1] = 0
    inserting = counts[:, -1] / counts.sum(axis=(1, 2))[:, None]
    going_on = 1 - inserting.sum(axis=1)
    probabilities = going_on[:, None, None] * counts / counts.sum(axis=2, keepdims=True)
    probabilities[:, -1] = inserting
    probabilities[:, -1, -1] = going_on
    return probabilities


def _parts(alphabet: Sequence[str]) -> list[str]:
    """The names of the tables, in the order that `paths` takes them."""
    return ["at the start", *(f"after {symbol}" for symbol in alphabet[:CONTEXTS]), "elsewhere"]


def stored_counts(model: Model) -> Scores:
    alphabet = model.parameters["alphabet"]
    number = {symbol: i for i, symbol in enumerate([*alphabet, GAP])}
    table = {part: i for i, part in enumerate(_parts(alphabet))}
    counts = np.zeros((len(table), len(number), len(number)))
    for cell in model.cells:
        if cell.part in table:
            counts[table[cell.part], number[cell.symbol_a], number[cell.symbol_b]] = cell.value
    return counts
