"""What speaks for each outcome that a column might have. No column vouches for itself."""

from functools import reduce

import numpy as np

from lexidb.align.conventions import basic_codes, shipped
from lexidb.history.predictions.neighbours import SHARPNESS, Columns, votes
from lexidb.history.predictions.target import WITNESSES, Target
from lexidb.history.sites import NOTHING
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, sums

CANDIDATES = 7
_COMPARED = 12
"""So many languages say how alike two columns are."""

Features = dict[str, np.ndarray]
"""Each has a row for each column that is asked about, and a column for each of its candidates."""


class Evidence:
    def __init__(self, target: Target, asked: Indices) -> None:
        self.target, self.asked, cells = target, asked, target.cells
        self._size, self._own = len(target.outcomes), target.outcome[asked]
        known = target.outcome[target.outcome != NOWHERE]
        self._frequency = (np.bincount(known, minlength=self._size) + 0.1) / (len(known) + 1)
        self._taught = np.flatnonzero(target.outcome[target.column] != NOWHERE)
        row = np.full(len(target.columns), NOWHERE)
        row[asked] = np.arange(len(asked))
        self._heard = np.flatnonzero((row[target.column] != NOWHERE) & (target.place < WITNESSES))
        self._row, self._symbol = row[target.column[self._heard]], cells.symbol[target.sources]
        self._first = np.flatnonzero(target.place[self._heard] == 0)
        weight = target.weight[target.language[self._heard]]
        self._share = (weight / sums(self._row, weight)[self._row]).astype(np.float32)[:, None]
        self._reflex = np.unique(
            target.language * len(cells.symbols) + self._symbol, return_inverse=True
        )[1]
        self._copy = np.array([own[0] if len(own) == 1 else -len(own) for own in target.outcomes])
        self._basic = basic_codes(cells.symbols)
        self._basic[NOTHING] = -1
        self.candidates, self._chance = self._by_sounds()
        self._plain = self._mean(self._chance)

    def _by_sounds(self) -> tuple[Indices, Scores]:
        """Each column's likeliest outcomes, and their chances by each witness's sound alone."""
        target, size, taught, heard = self.target, self._size, self._taught, self._heard
        outcome = target.outcome[target.column[taught]]
        first = np.array([own[0] if own else NOTHING for own in target.outcomes])
        general = self._frequency * np.exp(
            1.5 * shipped().general[np.ix_(self._basic, self._basic[first])]
        )
        general *= 1 + 3 * (np.arange(len(general))[:, None] == self._copy)
        general /= general.sum(axis=1)[:, None]
        pooled = sums(
            self._symbol[taught] * size + outcome,
            1 / np.bincount(target.column)[target.column[taught]],
            general.size,
        ).reshape(general.shape)
        used, reflex = np.unique(self._reflex[heard], return_inverse=True)
        counted = np.isin(self._reflex[taught], used)
        cells = np.searchsorted(used, self._reflex[taught[counted]]) * size + outcome[counted]
        counts = np.bincount(cells, minlength=len(used) * size).reshape(-1, size).astype(np.float32)
        own, symbol = self._own[self._row], self._symbol[heard]
        part = (own != NOWHERE) / np.bincount(target.column)[target.column[heard]]
        total, everyone = (
            counts.sum(axis=1)[reflex] - (own != NOWHERE),
            pooled.sum(axis=1)[symbol] - part,
        )
        self._seen = total

        def chances(rows: Indices, outcomes: Indices) -> Scores:
            is_own, x = outcomes == own[rows, None], symbol[rows, None]
            wider = (
                np.maximum(pooled[x, outcomes] - is_own * part[rows, None], 0)
                + 2 * general[x, outcomes]
            )
            wider /= everyone[rows, None] + 2
            return (counts[reflex[rows, None], outcomes] - is_own + 2 * wider) / (
                total[rows, None] + 2
            )

        likeliest = np.argsort(
            -(
                counts
                + (pooled / (pooled.sum(axis=1)[:, None] + 2) + general)[_any_of(reflex, symbol)]
            ),
            axis=1,
            kind="stable",
        )[:, : CANDIDATES + 1]
        proposed, merit = likeliest[reflex], np.zeros((len(self.asked), size))
        np.add.at(
            merit,
            (self._row[:, None], proposed),
            chances(np.arange(len(heard)), proposed) * np.sqrt(self._share),
        )
        candidates = _highest(merit + 1e-9 * self._frequency, CANDIDATES)
        return candidates, chances(np.arange(len(heard)), candidates[self._row]).astype(np.float32)

    def _mean(self, values: np.ndarray) -> np.ndarray:
        """Over each column's witnesses."""
        return np.add.reduceat(values * self._share, self._first)

    def by_witnesses(self) -> Features:
        target, cells, chance, heard = self.target, self.target.cells, self._chance, self._heard
        symbol, theirs = self._symbol[heard, None], self._copy[self.candidates][self._row]
        features = {
            "frequency": np.log(self._frequency)[self.candidates],
            "is a gap": self.candidates == 0,
            "is several sounds": self._copy[self.candidates] < 0,
            "share of the column that is filled": target.filled[self.asked, None],
            "witnesses": np.log(np.bincount(self._row))[:, None],
            "weight of the best witness": np.log(
                target.weight[target.language[heard[self._first]]]
            )[:, None],
            "sightings": self._mean(np.log1p(self._seen)[:, None]),
            "mean chance": np.log(self._plain),
            "mean log-chance": self._mean(np.log(chance)),
            "the same, unweighted": np.add.reduceat(np.log(chance), self._first)
            / np.bincount(self._row)[:, None],
            "best chance": np.log(np.maximum.reduceat(chance, self._first)),
            "best witness's chance": np.log(chance[self._first]),
            "witnesses with the same sound": self._mean(theirs == symbol),
            "any has the same sound": np.maximum.reduceat(theirs == symbol, self._first),
            "witnesses with the same basic sound": self._mean(
                (theirs >= 0) & (self._basic[theirs.clip(0)] == self._basic[symbol])
            ),
        }
        before, after = (side[target.sources] for side in cells.neighbours)
        left, right = cells.beside(before), cells.beside(after)
        far_left = np.where(before < 0, 0, cells.beside(cells.neighbours[0][before]))
        far_right = np.where(after < 0, 0, cells.beside(cells.neighbours[1][after]))
        kind = cells.of_kind(["vowel"]) + 2 * cells.of_kind(["consonant", "unknown"])
        for name, context in {
            "kinds of neighbours": (kind[left], kind[right]),
            "sound before": (left,),
            "sound after": (right,),
            "both neighbours": (left, right),
            "two sounds before": (left, far_left),
            "two sounds after": (right, far_right),
        }.items():
            cue, outcome = _cue(self._reflex, *context), target.outcome[target.column]
            seen, total = self._tally(cue, outcome, heard, self.candidates[self._row])
            within = (seen + 1.5 * chance) / (total + 1.5)
            features[f"mean chance by {name}"] = np.log(self._mean(within) / self._plain)
            features[f"mean log-chance by {name}"] = self._mean(np.log(within / chance))
        return features | self._by_columns()

    def _by_columns(self) -> Features:
        target, cells, usual = self.target, self.target.cells, self.target.usual
        filled, vowel, tone = target.filled > 0.4, cells.of_kind(["vowel"]), cells.of_kind(["tone"])
        left, right = target.around(usual, filled)
        vowels = target.around(usual, filled & vowel[usual])
        onset = target.around(usual, filled & (tone[left] | (left == 0)))[0]
        next_tone, fill = (
            target.around(usual, tone[usual])[1],
            np.digitize(target.filled, (0.15, 0.5, 0.85)),
        )
        best = np.zeros((2, len(usual)), np.int64)
        best[target.place[target.place < 2], target.column[target.place < 2]] = (
            self._reflex[target.place < 2] + 1
        )
        features = self._by_cues(
            {
                "its place and fill": (usual, left == 0, right == 0, fill),
                "the two best witnesses": (best[0], best[1]),
                "the column before": (usual, left),
                "the column after": (usual, right),
                "both columns": (usual, left, right),
                "the vowel before": (usual, vowels[0], right == 0),
                "the vowel after": (usual, vowels[1]),
                "the onset": (usual, onset),
                "the tone": (usual, next_tone),
                "the end alone": (right == 0, left == 0, fill, vowel[usual]),
            }
        )
        traits, near = np.full((len(usual), _COMPARED), NOWHERE), target.rank < _COMPARED
        traits[target.column[near], target.rank[near]] = self._symbol[near]
        weights = np.pad(np.sqrt(np.sort(target.weight)[::-1][:_COMPARED]), (0, _COMPARED))[
            :_COMPARED
        ]
        weights *= np.isin(np.arange(_COMPARED), target.rank)
        around = np.stack([left, right, left == 0, right == 0, *vowels, onset, next_tone], axis=1)
        weights = np.append(
            weights / max(weights.sum(), 1e-9), [0.12, 0.12, 0.05, 0.08, 0.03, 0.03, 0.03, 0.03]
        )
        columns = Columns(np.hstack([traits, around]).astype(np.int32), target.sets, target.outcome)
        shares, likest = votes(
            columns, weights.astype(np.float32), self._basic[usual], self.asked, self.candidates
        )
        for number, sharpness in enumerate(SHARPNESS):
            features[f"vote at {sharpness:g}"] = np.log(shares[..., number] + 0.01)
        return features | {"likest column with it": likest}

    def by_its_own_sounds(self, likeliest: Indices) -> Features:
        """By the target's sounds around each column: where asked, those predicted so far."""
        target, cells = self.target, self.target.cells
        predicted = target.outcome.clip(0)
        predicted[self.asked] = likeliest
        vowel = np.array(
            [bool(own) and cells.sounds[own[-1]].kind == "vowel" for own in target.outcomes]
        )

        def cues(outcome: Indices) -> dict[str, tuple[np.ndarray, ...]]:
            left, right = target.around(outcome, outcome > 0)
            last, next_ = target.around(outcome + 1, np.ones(len(outcome), np.bool_))
            kind = self._basic[target.usual]
            return {
                "its sound before": (kind, left),
                "its sound after": (kind, right),
                "its vowel before": (kind, target.around(outcome, vowel[outcome])[0]),
                "its gaps around": (kind, np.minimum(last, 2), np.minimum(next_, 2)),
                "any sound after its last": (left, right == 0),
                "any sound before its next": (right, left == 0),
                "any sound between the two": (left, right),
            }

        return self._by_cues(cues(target.outcome.clip(0)), cues(predicted))

    def _by_cues(
        self,
        cues: dict[str, tuple[np.ndarray, ...]],
        guessed: dict[str, tuple[np.ndarray, ...]] | None = None,
    ) -> Features:
        features = {}
        for name, parts in cues.items():
            cue, theirs = np.split(_cue(*map(np.append, parts, (guessed or cues)[name])), 2)
            seen, total = self._tally(cue, self.target.outcome, self.asked, self.candidates, theirs)
            wider = self._frequency[self.candidates] if name.startswith("any") else self._plain
            features[f"chance by {name}"] = np.log((seen + 1.5 * wider) / (total + 1.5) / wider)
        return features

    def _tally(
        self,
        cue: Indices,
        outcome: Indices,
        asked: Indices,
        candidates: Indices,
        guessed: Indices | None = None,
    ) -> tuple[np.ndarray, np.ndarray]:
        """For the asked, how many others with their cue have each candidate, and any outcome."""
        known, wanted = outcome != NOWHERE, (cue if guessed is None else guessed)[asked]
        keys, counts = np.unique(cue[known] * self._size + outcome[known], return_counts=True)
        is_in = known[asked] & (wanted == cue[asked])
        first, end = np.searchsorted(keys, [wanted * self._size, (wanted + 1) * self._size])
        passed = np.append(0, np.cumsum(counts))
        total, seen = passed[end] - passed[first] - is_in, np.zeros(candidates.shape, np.float32)
        some = np.flatnonzero(total)
        cells = wanted[some, None] * self._size + candidates[some]
        at = np.minimum(np.searchsorted(keys, cells), len(keys) - 1)
        seen[some] = counts[at] * (keys[at] == cells) - (
            is_in[some, None] & (candidates[some] == outcome[asked[some], None])
        )
        return seen, total[:, None].astype(np.float32)


def _cue(*parts: np.ndarray) -> Indices:
    """One number for several small ones, of which none is below -1."""
    return reduce(
        lambda cue, part: cue * (int(part.max()) + 2) + part + 1,
        parts,
        np.zeros(len(parts[0]), np.int64),
    )


def _any_of(group: Indices, values: Indices) -> Indices:
    found = np.zeros(group.max() + 1, np.int64)
    found[group] = values
    return found


def _highest(merit: Scores, count: int) -> Indices:
    """Each row's highest, in order. Of equals, the first."""
    found = np.zeros((len(merit), min(count, merit.shape[1])), np.int64)
    for place in range(found.shape[1]):
        found[:, place] = merit.argmax(axis=1)
        merit[np.arange(len(merit)), found[:, place]] = -1
    return found
