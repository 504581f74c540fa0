"""The weight of the correspondences and a threshold, by judgements; and the average log-odds."""

from collections.abc import Sequence

import numpy as np

from lexidb.align.encoding import encode
from lexidb.lexicon.arrays import Indices
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.trained import GAP, Model
from lexidb.scorers.alphabet import cells_of
from lexidb.scorers.cordi.scoring import Cordi
from lexidb.scorers.training import best_threshold, training_set
from lexidb.system.parallel import Pool

WEIGHTS = [n / 20 for n in range(21)]


def train(lexicons: Sequence[Lexicon], pool: Pool) -> Model:
    data = training_set(lexicons)
    words = encode(data.sounds)
    parameters, symbols = data.parameters() | {"alphabet": words.symbols}, [*words.symbols, GAP]
    blank = cells_of("score", symbols, symbols, np.zeros((len(symbols), len(symbols))), 2)
    bound = Cordi(
        Model("cordi", parameters | {"weight": 1.0}, blank), words, *_end_to_end(lexicons)
    )
    phonetic, regular = data.sample_scores(bound.aline), data.sample_scores(bound)
    joined = {weight: (1 - weight) * phonetic + weight * regular for weight in WEIGHTS}
    weight = max(joined, key=lambda weight: data.precision(joined[weight]))
    threshold = best_threshold(joined[weight], data.cognate)
    parameters |= {"weight": weight, "threshold": threshold}
    cells = cells_of("score", symbols, symbols, bound.averaged(), 2)
    return Model("cordi", parameters, cells, data.trained_on)


def _end_to_end(lexicons: Sequence[Lexicon]) -> tuple[Indices, list[Indices]]:
    """Each word's language, and each meaning's words, numbered as a `TrainingSet` has them."""
    language, meanings = [], []
    languages = words = 0
    for lexicon in lexicons:
        language.append(lexicon.segmented.language + languages)
        meanings += [group + words for group in lexicon.segmented.by_meaning]
        languages, words = (
            languages + len(lexicon.segmented.languages),
            words + len(lexicon.segmented),
        )
    return np.concatenate(language), meanings
