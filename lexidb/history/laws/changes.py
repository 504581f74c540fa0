"""The changes that would mend some word, as the alignments of its forms suggest them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lexidb.align.traceback import NONE, Rules, trace
from lexidb.history.laws.applying import EDGE, Forms, lengths
from lexidb.history.laws.chain import Chain
from lexidb.history.laws.nearness import NEVER, in_steps
from lexidb.history.laws.notation import Law, Output, SoundClass, Term
from lexidb.lexicon.arrays import Floats, Indices, Scores, sums
from lexidb.sounds.distinctive import CHANGEABLE, ONE_OF, Feature, changed, features_of

MENDED = 1.4
"""What it is worth to mend a sound, where to name one in a law costs 1."""
_ASTRAY, _TOGETHER = 0.2, 0.8
"""As a share of that: the harm to a sound that is wrong or lost anyway, and each of two sounds."""
_PRIOR, _SURPRISING = 5.0, 3.5
_SOUNDS = Term((SoundClass(), SoundClass(features=(Feature("tone", True),))))

_NAMED_BY_ANOTHER = {name for names in ONE_OF for name in names} - {"nasal"}


class Replacement(NamedTuple):
    """Up to two symbols without stress, and the up to two that they become."""

    old: tuple[int, ...]
    new: tuple[int, ...]


class SoundChange(NamedTuple):
    """What a law does, to whichever sounds: it gives some `segments`, or changes `features`, or
    makes two sounds change places.
    """

    width: int
    segments: tuple[str, ...] = ()
    features: tuple[Feature, ...] = ()
    swaps: bool = False

    def law(self, target: tuple[Term, ...] | None = None) -> Law:
        """By default of any sounds."""
        target = (_SOUNDS,) * self.width if target is None else target
        if self.swaps:
            return Law(target, (Output(target[1], 1), Output(target[0], 0)))
        if self.features and all(own.segment for own in target[0].choices):
            made = Term.of(*(changed(own.segment, self.features) for own in target[0].choices))
            return Law(target, (Output(made, 0 if made.choices[1:] else None),))
        if self.features:
            return Law(target, (Output(Term((SoundClass(features=self.features),)), 0),))
        return Law(target, tuple(Output(Term.of(own)) for own in self.segments))


@lru_cache(maxsize=1 << 16)
def changes_of(old: tuple[str, ...], new: tuple[str, ...]) -> list[SoundChange]:
    """The ways to describe a step, the plainest first."""
    found = [SoundChange(len(old), new)]
    if len(old) == 2 and old[::-1] == new:
        found.append(SoundChange(2, swaps=True))
    if len(old) == len(new) == 1:
        before, after = features_of(old[0]), features_of(new[0])
        differing = [Feature(x, x in after) for x in CHANGEABLE if (x in before) != (x in after)]
        differing = [own for own in differing if own.has or own.name not in _NAMED_BY_ANOTHER]
        bundles = (own for size in (1, 2) for own in combinations(differing, size))
        fitting = [own for own in bundles if changed(old[0], own) == new[0]]
        found += [SoundChange(1, features=x) for x in fitting if len(x) == len(fitting[0])][:2]
    return found


class _Columns(NamedTuple):
    """Of each word's form, aligned with its reflex."""

    word: Indices
    symbol: Indices
    """The form's, or 0."""
    old: Indices
    """The same without stress."""
    new: Indices
    """The reflex's symbol, or 0."""
    site: Indices
    """The form's sound, or else its next, as `Places` numbers them."""
    place: Indices
    """A number for each attested sound, and one for each gap between two."""

    @classmethod
    def of(cls, chain: Chain, stage: int) -> "_Columns":
        alphabet, pairs = chain.alphabet, np.arange(len(chain.attested))
        (ours, first), (theirs, second) = map(_end_to_end, (chain.forms(stage), chain.attested))
        letters = np.concatenate([theirs, ours, [0]]).astype(np.int32)
        starts = np.cumsum(np.concatenate([[0], second, first]))
        gap_last = [*range(len(alphabet)), 0]
        scores = -chain.costs[np.ix_(gap_last, gap_last)]
        found = trace(letters, starts, pairs + len(pairs), pairs, scores, Rules())
        sounds = (letters * (alphabet.kind[letters] != EDGE)).astype(np.int64)
        word, is_there, is_heard = found.spread(pairs), found.upper != NONE, found.lower != NONE
        return cls(
            word,
            sounds[found.upper],
            alphabet.traits[sounds[found.upper], 0].astype(np.int64),
            sounds[found.lower],
            np.cumsum(is_there) - is_there + word,
            2 * (np.cumsum(is_heard) + word) - is_heard,
        )


def _end_to_end(forms: Forms) -> tuple[Forms, Indices]:
    length = lengths(forms)
    return forms[:, 1:][np.arange(forms.shape[1] - 1) < length[:, None]], length


class Replacements:
    """What each sound of the forms at some stage has yet to become. A short word's count more."""

    def __init__(self, chain: Chain, stage: int) -> None:
        last = _Columns.of(chain, len(chain.order))
        own = last if stage == len(chain.order) else _Columns.of(chain, stage)
        is_wrong = np.isin(own.place, last.place[last.old != last.new], kind="table")
        width, is_sound = np.bincount(last.word, minlength=len(chain.attested)).clip(1), own.old > 0
        weight = (MENDED * width.mean() / width)[own.word]
        harm = np.zeros(int(lengths(chain.forms(stage)).sum()) + len(width))
        harm[own.site[is_sound]] = (weight * np.where(is_wrong | (own.new == 0), _ASTRAY, 1))[
            is_sound
        ]
        self._needless = np.full(len(harm), -MENDED), -harm, -harm - _ahead(harm, 1)
        """For a change of no, one or two sounds: its gain at each site where it mends nothing."""
        size = len(chain.alphabet)
        keys, sites, gains = map(
            np.concatenate, zip(*_steps(own, weight * is_wrong, size), strict=True)
        )
        order = np.argsort(keys, kind="stable")
        self._sites, self._gains = sites[order], gains[order]
        keys, first, count = np.unique(keys[order], return_index=True, return_counts=True)
        totals = sums(np.repeat(np.arange(len(keys)), count), self._gains)
        symbols = np.array(np.unravel_index(keys, (size,) * 4)).T
        kept = (totals > 0) & ((count > 1) | ~symbols[:, ::2].any(axis=1))
        steps = [
            Replacement(tuple(filter(None, row[:2])), tuple(filter(None, row[2:])))
            for row in symbols[kept].tolist()
        ]
        self.gains: dict[Replacement, float] = dict(zip(steps, totals[kept].tolist(), strict=True))
        """How much each step would mend, if it came just where it should."""
        spans = map(slice, first[kept].tolist(), (first + count)[kept].tolist())
        self._rows = dict(zip(steps, spans, strict=True))

    def gains_of(self, steps: Sequence[Replacement]) -> Scores:
        """For each site, of a change that makes these steps."""
        found = self._needless[len(steps[0].old)].copy()
        for rows in map(self._rows.__getitem__, steps):
            found[self._sites[rows]] = self._gains[rows]
        return found


def _ahead(values: np.ndarray, steps: int) -> np.ndarray:
    """As `np.roll` backwards, which is slow for short arrays."""
    return np.concatenate((values[steps:], values[:steps]))


def _steps(own: _Columns, gain: Scores, size: int) -> Iterator[tuple[Indices, Indices, Scores]]:
    """The key, site and gain of single columns, of two together, and of sounds that change places.

    The loss of two sounds is no step, since two laws state it better.
    """
    old, new, none = own.old, own.new, np.zeros_like(own.old)
    old2, new2, old3, new3 = (_ahead(x, step) for step in (1, 2) for x in (old, new))
    two = (_ahead(own.word, 1) == own.word) & (old != new) & (old2 != new2) & (new + new2 > 0)
    around = (_ahead(own.word, 2) == own.word) & (old2 == new2) & (old2 > 0)
    around &= (old == new3) & (new == old3) & ((old == 0) != (new == 0))
    for rows, symbols, gains in (
        (old != new, (old, none, new, none), gain),
        (two, (old, old2, new, new2), _TOGETHER * (gain + _ahead(gain, 1))),
        (around & (old > 0), (old, old2, old2, old), 2 * _TOGETHER * gain),
        (around & (old == 0), (old2, new, new, old2), 2 * _TOGETHER * gain),
    ):
        a, b, c, d = (x[rows] for x in symbols)
        key = np.where(b > 0, a * size + b, a) * size**2 + np.where(d > 0, c * size + d, c)
        yield key, own.site[rows], gains[rows]


def learned_costs(chain: Chain, usual: Floats, share: float) -> Floats:
    """Edit costs of which a `share` goes by how rare each outcome is for a sound.

    A sound that regularly has another reflex is then aligned with that, and not lightly removed.
    """
    own, size = _Columns.of(chain, len(chain.order)), len(usual)
    seen = np.bincount(own.symbol * size + own.new, minlength=size**2).reshape(size, size)
    seen[0, 0] = seen.sum() // 4
    prior = np.exp(-5 * usual.astype(np.float64))
    chance = seen + _PRIOR * prior / prior.sum(axis=1)[:, None]
    surprise = np.minimum(np.log(chance.max(axis=1)[:, None] / chance) / _SURPRISING, 1.5)
    is_fixed = (usual >= NEVER) | (chain.alphabet.kind == EDGE)[:, None]
    is_fixed[0] = (chain.alphabet.kind == EDGE) | (usual[0] >= NEVER)
    return in_steps(np.where(is_fixed, usual, (1 - share) * usual + share * surprise))
