"""How likely two groups of words are to be cognate, estimated from the list itself.

Among words that are not cognate, likeness of sound is independent of nearness of sense. So where
more words are alike in sound than among words of unrelated senses, the surplus is cognates. The
count of pairs with a likeness f and a nearness s is fitted as a(f) b(s) (1 + exp(slope f + c(s))).
"""

from dataclasses import dataclass

import numpy as np

from lexidb.lexicon.arrays import Scores

_LIKENESS = np.arange(-8.0, 16.1, 1.0)
_NEARNESS = np.array([0.0, 0.04, 0.1, 0.18, 0.28, 0.4, 0.55, 0.75, 1.0])
_USUAL_SLOPE, _USUAL_ODDS = 0.7, np.array([-8.0, -5.5, -4, -3, -2, -1.2, -0.5, 0, 0.5])
_DEPENDENCE = 4
"""So many pairs count as one, since a word is in many."""


@dataclass(frozen=True)
class CognateOdds:
    slope: float = _USUAL_SLOPE
    by_nearness: tuple[float, ...] = tuple(_USUAL_ODDS)

    def of(self, likeness: np.ndarray, nearness: np.ndarray) -> Scores:
        """The log-odds."""
        return self.slope * likeness + np.interp(nearness, _NEARNESS, self.by_nearness)

    def fitted(self, likeness: np.ndarray, nearness: np.ndarray) -> "CognateOdds":
        """To pairs that were chosen without regard to their sounds. Few pairs change it little."""
        middles = ((own[1:] + own[:-1]) / 2 for own in (_LIKENESS, _NEARNESS))
        row, column = next(middles).searchsorted(likeness), next(middles).searchsorted(nearness)
        seen = np.bincount(row * len(_NEARNESS) + column, minlength=len(_LIKENESS) * len(_NEARNESS))
        counts = seen.reshape(len(_LIKENESS), -1) / _DEPENDENCE + 1e-6
        values, usual = (np.array([self.slope, *self.by_nearness]) for _ in range(2))
        steps = np.diff(np.eye(len(values))[1:], axis=0)
        stiffness = np.diag([30, *[0.1] * len(_NEARNESS)]) + 2 * np.einsum("ij,ik", steps, steps)
        rows, columns = counts.shape
        fixed = np.hstack(
            [np.repeat(np.eye(rows), columns, 0), np.tile(np.eye(columns), (rows, 1))]
        )
        design = np.hstack([np.repeat(_LIKENESS, columns)[:, None], fixed[:, rows:]])

        def fit(values: Scores) -> tuple[float, Scores, Scores]:
            odds = np.exp(values[0] * _LIKENESS[:, None] + values[1:])
            mean = 1 + odds
            for _ in range(30):
                mean *= (counts.sum(axis=1) / mean.sum(axis=1))[:, None]
                mean *= counts.sum(axis=0) / mean.sum(axis=0)
            away = values - usual
            return (
                (counts * np.log(mean)).sum() - away @ stiffness @ away / 2,
                mean.ravel(),
                (odds / (1 + odds)).ravel(),
            )

        best, mean, share = fit(values)
        # Fisher scoring. The factors a and b have their best values at each step.
        for _ in range(25):
            slopes = np.hstack([design * share[:, None], fixed])
            curvature = np.einsum("ij,ik", slopes * mean[:, None], slopes) + 1e-6 * np.eye(
                slopes.shape[1]
            )
            curvature[: len(values), : len(values)] += stiffness
            pull = np.einsum("ij,i", slopes, counts.ravel() - mean)
            pull[: len(values)] -= stiffness @ (values - usual)
            step = np.linalg.solve(curvature, pull)[: len(values)]
            step /= max(1, np.abs(step).max() / 2)
            tries = ((values + step / 2**n, fit(values + step / 2**n)) for n in range(6))
            if not (better := next((own for own in tries if own[1][0] > best + 1e-3), None)):
                break
            values, (best, mean, share) = better
        return CognateOdds(
            round(max(float(values[0]), 0.2), 3),
            tuple(np.maximum.accumulate(values[1:]).round(3).tolist()),
        )
