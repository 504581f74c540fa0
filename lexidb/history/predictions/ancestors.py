"""Proto-forms where none is given: in each pattern, the sound that needs the least change.

Changes cost less in their usual direction, and close relatives share one vote.
"""

from itertools import pairwise

import numpy as np

from lexidb.align.conventions import basic_codes, shipped
from lexidb.history.patterns import Patterns
from lexidb.history.predictions.forms import Prediction, likeliest_forms
from lexidb.history.sites import NOTHING, AlignedCells
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, matches, sums
from lexidb.sounds.features import Sound

LOSS, INSERTION = 0.5, 1.3
USUAL, UNUSUAL = 0.7, 1.3
"""A change of sound costs about 1, times one of these."""
ELSEWHERE = 0.5
"""A language that lacks a set votes with its reflex in the pattern, at this weight."""
SHARPNESS = 8.0
_WEAKNESS = {
    "stop": 0,
    "affricate": 1,
    "sibilant": 2,
    "fricative": 2,
    "lateral": 3,
    "trill": 3,
    "tap": 4,
    "glide": 5,
}
_HEIGHT = {"close": 0, "high": 1, "low": 2, "open": 3}


def reconstruct(cells: AlignedCells, patterns: Patterns) -> list[Prediction]:
    """For each set that two languages have inherited."""
    weight, costs = _votes(cells), change_costs(cells)
    own = np.flatnonzero(
        cells.counts[cells.row] & (sums(cells.sets, cells.counts) > 1)[cells.sets[cells.row]]
    )
    column, language, symbol = cells.column[own], cells.language[cells.row[own]], cells.symbol[own]
    columns, reflexes = np.unique(column), patterns.reflexes
    at, reflex = matches(
        patterns.pattern[columns], np.where(reflexes.attested > 1, reflexes.pattern, NOWHERE - 1)
    )
    count = len(cells.languages)
    lacking = ~np.isin(columns[at] * count + reflexes.language[reflex], column * count + language)
    at, reflex = at[lacking], reflex[lacking]
    column = np.append(np.searchsorted(columns, column), at)
    vote = np.append(weight[language], ELSEWHERE * weight[reflexes.language[reflex]])
    keys, which = np.unique(
        column * len(costs) + np.append(symbol, reflexes.symbol[reflex]), return_inverse=True
    )
    (column, symbol), vote = np.divmod(keys, len(costs)), sums(which, vote)
    a, b = matches(column, column)
    odds = np.exp(
        -SHARPNESS * sums(a, vote[b] * costs[symbol[a], symbol[b]]) / sums(column, vote)[column]
    )
    chance = odds / sums(column, odds)[column]
    options: list[list[tuple[tuple[int, ...], float]]] = [[] for _ in columns]
    for i in np.lexsort((-chance, column)).tolist():
        options[column[i]].append(((int(symbol[i]),) * int(symbol[i] != NOTHING), float(chance[i])))
    sets, numbers = cells.set_of_column[columns], columns.tolist()
    bounds = np.flatnonzero(np.diff(sets, prepend=-1, append=-1)).tolist()
    found = (
        Prediction(int(sets[a]), likeliest_forms(numbers[a:b], options[a:b]))
        for a, b in pairwise(bounds)
    )
    return [own for own in found if own.forms]


def change_costs(cells: AlignedCells) -> Scores:
    """From each symbol to each."""
    basic: Indices = basic_codes(cells.symbols)
    odds = shipped().general[np.ix_(basic, basic)]
    distance = np.clip((np.add.outer(odds.diagonal(), odds.diagonal()) / 2 - odds) / 3, 0.5, 1.5)
    distinct = list(dict.fromkeys(cells.sounds))
    number = [distinct.index(sound) for sound in cells.sounds]
    usual = np.array([[_direction(a, b) for b in distinct] for a in distinct])[
        np.ix_(number, number)
    ]
    costs = distance * np.choose(np.sign(usual - usual.T) + 1, (UNUSUAL, 1, USUAL))
    costs[:, NOTHING], costs[NOTHING] = LOSS, INSERTION
    np.fill_diagonal(costs, 0)
    return costs


def _direction(a: Sound, b: Sound) -> int:
    """How many usual changes lead from a to b."""
    if a.kind == b.kind == "vowel":
        return (b.group in "ƏY" and a.group not in "ƏY") + (_HEIGHT[b.manner] < _HEIGHT[a.manner])
    if not a.kind == b.kind == "consonant":
        return 0
    weakens = _WEAKNESS.get(b.manner, -1) > _WEAKNESS.get(a.manner, 9)
    palatalises = a.place in ("velar", "dental") and b.place in ("palatal", "alveolar")
    return weakens + palatalises + 2 * (b.place == "glottal" != a.place) + (b.voice and not a.voice)


def _votes(cells: AlignedCells) -> Scores:
    """Each language's: less for each close relative, which the tree would put on its branch."""
    count, own = len(cells.languages), np.flatnonzero(cells.counts[cells.row])
    language, key = cells.language[cells.row[own]], cells.column[own]
    step = int((np.bincount(key) ** 2).sum()) // 4_000_000 + 1
    own, language, key = (x[key % step == 0] for x in (own, language, key))
    a, b = matches(key, key)
    pair = language[a] * count + language[b]
    same = sums(pair, cells.symbol[own[a]] == cells.symbol[own[b]], count**2)
    alike = (same / (np.bincount(pair, minlength=count**2) + 5)).reshape(count, count)
    np.fill_diagonal(alike, 1)
    return 1 / (alike**4).sum(axis=1)
