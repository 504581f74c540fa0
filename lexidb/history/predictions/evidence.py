"""What the networks are told of each outcome that a column might have."""

import numpy as np

from lexidb.history.predictions.neighbours import SHARPNESS, ColumnTraits, votes
from lexidb.history.predictions.tallies import Tally, cue_of
from lexidb.history.predictions.witnesses import Witnesses
from lexidb.lexicon.arrays import NOWHERE, Floats, Indices

_COMPARED = 12
"""So many languages say how alike two columns are. Together they weigh 1,"""
_SURROUNDINGS = (0.12, 0.12, 0.05, 0.08, 0.03, 0.03, 0.03, 0.03)
"""beside these: the neighbours, the edges, the vowels around, the onset and the tone."""

Features = dict[str, np.ndarray]
"""Each has a row for each column that is asked about, and a column for each of its candidates."""
Cues = dict[str, tuple[np.ndarray, ...]]


def by_the_others(own: Witnesses) -> Features:
    return _by_sounds(own) | _by_contexts(own) | _by_columns(own)


def in_hindsight(own: Witnesses, chances: Floats) -> Features:
    """By the first network's chances, and the target's sounds around each column by those."""
    target, kind = own.target, own.basic[own.target.usual]
    predicted = target.outcome.clip(0)
    predicted[own.asked] = own.candidates[np.arange(len(chances)), chances.argmax(axis=1)]
    is_vowel = target.cells.of_kind(["vowel"])
    vowel = np.array([bool(sounds) and is_vowel[sounds[-1]] for sounds in target.outcomes])

    def cues(outcome: Indices) -> Cues:
        left, right = target.around(outcome, outcome > 0)
        last, following = target.around(outcome + 1, np.ones(len(outcome), np.bool_))
        return {
            "its sound before": (kind, left),
            "its sound after": (kind, right),
            "its vowel before": (kind, target.around(outcome, vowel[outcome])[0]),
            "its gaps around": (kind, np.minimum(last, 2), np.minimum(following, 2)),
            "any sound after its last": (left, right == 0),
            "any sound before its next": (right, left == 0),
            "any sound between the two": (left, right),
        }

    first = {
        "first chance": np.log(chances + 1e-4),
        "best first chance": chances.max(axis=1)[:, None],
    }
    return first | _by_cues(own, cues(target.outcome.clip(0)), cues(predicted))


def _by_sounds(own: Witnesses) -> Features:
    target, chance, first = own.target, own.chance, own.first
    symbol, copy = own.symbol[own.heard, None], own.copy[own.candidates]
    same, count = copy[own.row] == symbol, np.bincount(own.row)[:, None]
    alike = (copy >= 0)[own.row] & (own.basic[copy.clip(0)][own.row] == own.basic[symbol])
    return {
        "frequency": np.log(own.frequency)[own.candidates],
        "is a gap": own.candidates == 0,
        "is several sounds": copy < 0,
        "share of the column that is filled": target.filled[own.asked, None],
        "witnesses": np.log(count),
        "weight of the best witness": np.log(target.weight)[
            target.language[own.heard[first]], None
        ],
        "sightings": own.mean(np.log1p(own.seen)),
        "mean chance": np.log(own.plain),
        "mean log-chance": own.mean(np.log(chance)),
        "the same, unweighted": np.add.reduceat(np.log(chance), first) / count,
        "best chance": np.log(np.maximum.reduceat(chance, first)),
        "best witness's chance": np.log(chance[first]),
        "witnesses with the same sound": own.mean(same),
        "any has the same sound": np.maximum.reduceat(same, first),
        "witnesses with the same basic sound": own.mean(alike),
    }


def _by_contexts(own: Witnesses) -> Features:
    """Each witness's sound among its neighbours."""
    target, cells = own.target, own.target.cells
    before, after = (side[target.sources] for side in cells.neighbours)
    left, right = cells.beside(before), cells.beside(after)
    far_left = np.where(before < 0, 0, cells.beside(cells.neighbours[0][before]))
    far_right = np.where(after < 0, 0, cells.beside(cells.neighbours[1][after]))
    kind = cells.of_kind(["vowel"]) + 2 * cells.of_kind(["consonant", "unknown"])
    contexts: Cues = {
        "kinds of neighbours": (kind[left], kind[right]),
        "sound before": (left,),
        "sound after": (right,),
        "both neighbours": (left, right),
        "two sounds before": (left, far_left),
        "two sounds after": (right, far_right),
    }
    features, outcome = {}, target.outcome[target.column]
    for name, context in contexts.items():
        tally = Tally(cue_of(own.reflex, *context), outcome, len(target.outcomes))
        chance = tally.chances(own.heard, tally.cue[own.heard], own.candidates[own.row], own.chance)
        features[f"mean chance by {name}"] = np.log(own.mean(chance) / own.plain)
        features[f"mean log-chance by {name}"] = own.mean(np.log(chance / own.chance))
    return features


def _by_columns(own: Witnesses) -> Features:
    """The column's usual sound among those of the other columns."""
    target, cells, usual = own.target, own.target.cells, own.target.usual
    filled, vowel, is_tone = target.filled > 0.4, cells.of_kind(["vowel"]), cells.of_kind(["tone"])
    left, right = target.around(usual, filled)
    vowels = target.around(usual, filled & vowel[usual])
    onset = target.around(usual, filled & (is_tone[left] | (left == 0)))[0]
    tone = target.around(usual, is_tone[usual])[1]
    fill = np.digitize(target.filled, (0.15, 0.5, 0.85))
    best, two = np.zeros((2, len(usual)), np.int64), target.place < 2
    best[target.place[two], target.column[two]] = own.reflex[two] + 1
    cues: Cues = {
        "its place and fill": (usual, left == 0, right == 0, fill),
        "the two best witnesses": (best[0], best[1]),
        "the column before": (usual, left),
        "the column after": (usual, right),
        "both columns": (usual, left, right),
        "the vowel before": (usual, vowels[0], right == 0),
        "the vowel after": (usual, vowels[1]),
        "the onset": (usual, onset),
        "the tone": (usual, tone),
        "the end alone": (right == 0, left == 0, fill, vowel[usual]),
    }
    around = np.stack([left, right, left == 0, right == 0, *vowels, onset, tone], axis=1)
    return _by_cues(own, cues, cues) | _by_likest_columns(own, around)


def _by_likest_columns(own: Witnesses, around: Indices) -> Features:
    target, near = own.target, own.target.rank < _COMPARED
    traits, weights = np.full((len(around), _COMPARED), NOWHERE), np.zeros(_COMPARED)
    traits[target.column[near], target.rank[near]] = own.symbol[near]
    best = np.argsort(-target.weight, kind="stable")[:_COMPARED]
    weights[: len(best)] = np.sqrt(target.weight[best]) * target.speaks[best]
    every = np.append(weights / max(weights.sum(), 1e-9), _SURROUNDINGS).astype(np.float32)
    columns = ColumnTraits(
        np.hstack([traits, around]).astype(np.int32), target.sets, target.outcome
    )
    shares, likest = votes(columns, every, own.basic[target.usual], own.asked, own.candidates)
    found = {f"vote at {x:g}": np.log(shares[..., i] + 0.01) for i, x in enumerate(SHARPNESS)}
    return found | {"likest column with it": likest}


def _by_cues(own: Witnesses, known: Cues, guessed: Cues) -> Features:
    """Outcomes are counted by the `known` cues, and looked up by the `guessed`."""
    features, target = {}, own.target
    for name, parts in known.items():
        cue, wanted = np.split(cue_of(*map(np.append, parts, guessed[name])), 2)
        wider = own.frequency[own.candidates] if name.startswith("any") else own.plain
        tally = Tally(cue, target.outcome, len(target.outcomes))
        chance = tally.chances(own.asked, wanted[own.asked], own.candidates, wider)
        features[f"chance by {name}"] = np.log(chance / wider)
    return features
