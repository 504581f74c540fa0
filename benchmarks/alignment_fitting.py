"""Fit seeds/alignment.json again: `python -m benchmarks.alignment_fitting`.

The scores start from the detector's general matrix, and make the experts' pairwise alignments as
likely as they can. Like sounds, and like places, share what is learned of them.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.optimize import minimize

from benchmarks.detection import lexicon_in
from benchmarks.harness import DATA
from lexidb.align import conventions
from lexidb.align.conventions import BREAK, EDGE, PLACES, SLOTS, Conventions, basic_codes
from lexidb.align.posteriors import FIRST, MATCH, SECOND, Factors, Sounds, posteriors
from lexidb.align.sets import SetAligner
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.partition.result import members, numbered
from lexidb.scorers import adaptive
from lexidb.scorers.protocol import ScorerOptions
from lexidb.sounds.features import SOUNDS

PAIRS_A_SET, PENALTY, STEPS = 30, 1.5, 60
INTO_A_SYLLABLE = -4.0
"""For a tone that falls inside a syllable of the other word. Few lists could teach that."""


class Expert(NamedTuple):
    """A list's words, their sets, and each sound's column."""

    aligner: SetAligner
    sets: Indices
    columns: Indices

    @classmethod
    def of(cls, path: Path) -> "Expert":
        source = lexicon_in(path)
        words = source.segmented
        sets = np.zeros(len(words), np.int64)
        for number, own in enumerate(source.cognate_sets()):
            sets[[member.word for member in own.members]] = number
        rows = (own["ALIGNMENT"].split() for own in source.words.extra)
        columns = [i for row in rows for i, cell in enumerate(row) if cell not in "-_+"]
        return cls(SetAligner.of(words, first_scores()), sets, np.array(columns))

    def right(self, scores: Conventions) -> list[bool]:
        """For each set, whether its columns are the experts'."""
        own, words = replace(self.aligner, conventions=scores), np.arange(len(self.sets))
        own = own.taught(words, self.sets, own.align(words, self.sets))
        found, tokens = own.align(words, self.sets), map(own.of_words, members(self.sets))
        return [bool((numbered(found[x]) == numbered(self.columns[x])).all()) for x in tokens]

    def pairs(self, random: np.random.Generator) -> Indices:
        """Of different words. Each has the first sound and the length of both."""
        start, found = self.aligner.start, []
        for words in members(self.sets):
            words = words[np.unique(self.aligner.precedence[words], return_index=True)[1]]
            a, b = words[random.integers(len(words), size=(2, PAIRS_A_SET))]
            found.append(
                np.c_[start[a], start[a + 1] - start[a], start[b], start[b + 1] - start[b]][a != b]
            )
        return np.concatenate(found)


def first_scores() -> Conventions:
    general = adaptive.build(ScorerOptions(), None).parameters.general[0].astype(float)
    sounds, places, slots = general.copy(), np.prod(PLACES), np.prod(SLOTS)
    sounds[-1] = sounds[:, -1] = -1.0
    ends = [kind == BREAK for kind, *_ in np.ndindex(*PLACES)]
    inside = [before < BREAK and after != EDGE for before, after in np.ndindex(*SLOTS)]
    gaps = INTO_A_SYLLABLE * np.outer(ends, inside)
    return Conventions(
        sounds, np.zeros((places, places)), gaps, np.zeros(slots), np.zeros(()), general
    )


def _groups(keys: Sequence[object]) -> Scores:
    """Which group each is in."""
    number = np.unique(list(map(str, keys)), return_inverse=True)[1]
    return np.eye(number.max() + 1)[number]


def _ties() -> list[tuple[str, Scores, Scores]]:
    """A table of scores is the sum of smaller ones, each for groups of its rows and columns."""
    names = ("symbol", "group", "manner", "place", "kind")
    sounds = [_groups([*((s.kind, getattr(s, name)) for s in SOUNDS), "gap"]) for name in names]
    kept = ((0, 1), (0, 2), (0, 3), (0, 1, 2))
    places = [_groups([[own[i] for i in some] for own in np.ndindex(*PLACES)]) for some in kept]
    slots = [_groups([own[:n] for own in np.ndindex(*SLOTS)]) for n in (0, 2)]
    return [
        *(("sounds", own, own) for own in sounds),
        *(("places", own, own) for own in places),
        *(("gaps", own, slot) for own in places for slot in slots),
    ]


_posteriors = njit(posteriors.__wrapped__)


@njit
def _add_slopes(s, f, columns, pairs, slopes) -> float:
    """The pairs' loss. Each step adds to `slopes` its chance, less 1 if the experts took it."""
    loss, side = 0.0, pairs[:, 1::2].max() + 1
    work, unused = np.empty((3, side, side, 3)), np.empty((2 * side, 2 * side), np.float32)
    for a, n, b, m in pairs:
        both = np.concatenate((np.arange(a, a + n), np.arange(b, b + m)))
        own = Sounds(s.symbol[both], s.place[both], s.before[both], s.after[both], s.morpheme[both])
        _posteriors(own, f, 0, n, n, m, work, unused, 0)
        ahead, behind, steps = work[0], work[1], work[2]
        total = ahead[n, m].sum()
        taken, i, j, state = np.zeros((n + 1, m + 1, 5)), 0, 0, MATCH
        while i < n or j < m:
            lone = i < n and columns[a + i] not in columns[b : b + m]
            step = (
                FIRST if lone else MATCH if i < n and columns[a + i] == columns[b + j] else SECOND
            )
            i, j = i + (step != SECOND), j + (step != FIRST)
            taken[i, j, step], loss = 1, loss - np.log(steps[i, j, step])
            if step not in (MATCH, state):
                taken[i, j, 2 + step] = 1
            state = step
        loss += np.log(total)
        for i in range(n + 1):
            for j in range(m + 1):
                x, y, chance = i - 1, n + j - 1, ahead[i, j] * behind[i, j] / total
                if i and j:
                    slopes.symbols[own.symbol[x], own.symbol[y]] += (
                        chance[MATCH] - taken[i, j, MATCH]
                    )
                    slopes.places[own.place[x], own.place[y]] += chance[MATCH] - taken[i, j, MATCH]
                for step, sound, slot, last in (
                    (FIRST, x, own.after[y] if j else own.before[n], ahead[i - 1, j, FIRST]),
                    (SECOND, y, own.after[x] if i else own.before[0], ahead[i, j - 1, SECOND]),
                ):
                    if i if step == FIRST else j:
                        slopes.symbols[own.symbol[sound], -1] += chance[step] - taken[i, j, step]
                        slopes.gaps[own.place[sound], slot] += chance[step] - taken[i, j, step]
                        goes_on = last * steps[i, j, step] * behind[i, j, step] / total
                        slopes.opening[slot] += chance[step] - goes_on - taken[i, j, 2 + step]
                        loss -= taken[i, j, 2 + step] * np.log(f.opening[slot])
    return loss


def fit(lists: Sequence[Expert]) -> Conventions:
    random, start, ties = np.random.default_rng(0), first_scores(), _ties()
    pairs = [own.pairs(random) for own in lists]
    shapes = [*((a.shape[1], b.shape[1]) for _, a, b in ties), start.opening.shape, (1,)]
    ends = np.cumsum(list(map(np.prod, shapes)))

    def scores(weights: Scores) -> Conventions:
        *parts, opening, same = map(np.reshape, np.split(weights, ends[:-1]), shapes)
        tables = start._asdict() | {"opening": opening, "same": same[0]}
        for (name, a, b), part in zip(ties, parts, strict=True):
            tables[name] = tables[name] + a @ (part if name == "gaps" else part + part.T) @ b.T
        return Conventions(**tables)

    def loss(weights: Scores) -> tuple[float, Scores]:
        now, total = scores(weights), 0.0
        slopes = {name: np.zeros_like(part) for name, part in now._asdict().items()}
        for (aligner, _, columns), chosen in zip(lists, pairs, strict=True):
            size = len(aligner.symbols) + 1
            own = Factors(
                np.zeros((size, size)),
                slopes["places"],
                slopes["gaps"],
                slopes["opening"],
                0.0,
                0.0,
            )
            sounds = Sounds(aligner.symbol, *aligner.places, np.zeros_like(aligner.symbol))
            total += _add_slopes(sounds, now.factors(aligner.symbols), columns, chosen, own)
            basic = np.append(basic_codes(aligner.symbols), -1)
            np.add.at(slopes["sounds"], np.ix_(basic, basic), own.symbols)
            slopes["same"] += own.symbols.trace()
        tied = (a.T @ slopes[name] @ b for name, a, b in ties)
        tied = (x if name == "gaps" else x + x.T for x, (name, *_) in zip(tied, ties, strict=True))
        slope = np.concatenate([*map(np.ravel, tied), slopes["opening"], [slopes["same"]]])
        penalty = PENALTY * PAIRS_A_SET
        return total + penalty * weights @ weights / 2, slope + penalty * weights

    return scores(
        minimize(
            loss, np.zeros(ends[-1]), jac=True, method="L-BFGS-B", options={"maxiter": STEPS}
        ).x
    )


def experts() -> dict[str, Expert]:
    return {path.stem: Expert.of(path) for path in sorted((DATA / "alignments").glob("*.tsv"))}


def save(scores: Conventions, path: Path) -> None:
    stored = {name: (np.round(part, 2) + 0.0).tolist() for name, part in scores._asdict().items()}
    path.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    save(fit(list(experts().values())), conventions.PATH)
