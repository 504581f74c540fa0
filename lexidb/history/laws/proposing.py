"""Laws that might be added at some stage of a chain, or stand in for one of its laws."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexidb.history.laws.applying import EDGE, OBSTRUENT, TONE, Forms, SoundCodes, kind_of
from lexidb.history.laws.chain import Chain
from lexidb.history.laws.changes import MENDED, Replacement, Replacements, SoundChange, changes_of
from lexidb.history.laws.conditioning import ConditionSearch, Restriction
from lexidb.history.laws.notation import Law
from lexidb.history.laws.surroundings import Places, contexts_of
from lexidb.lexicon.arrays import Floats, Indices, Scores
from lexidb.numeric.compiled import kernel
from lexidb.sounds.distinctive import changed

_MOST_TRIED = 40
_CHEAPEST, _HOPELESS = 1.5, -2.5
"""About the least that a law costs, and the merit of one that is not even tried more widely."""

Hopes = dict[Replacement, tuple[float, float]]
"""For each step that was tried, the merit of its law, and all that the step could then mend."""


class Strictness(NamedTuple):
    caution: float
    """A sound that a law gets wrong counts as so many that it mends."""
    thrift: float
    """A unit of a law's cost is worth this share of all that its change might mend,"""
    unit: float
    """and at least this."""


class CandidateLaw(NamedTuple):
    merit: float
    """Its gain less its cost, as far as single places show."""
    change: SoundChange
    choice: Restriction
    unit: float

    @property
    def cost(self) -> float:
        return float(self.choice.costs.sum()) + _cost_of(self.change)

    def law(self, search: ConditionSearch) -> Law:
        conditions = search.conditions(self.choice)
        target = tuple(conditions.pop(slot).element for slot in range(self.change.width))
        return replace(self.change.law(target), contexts=contexts_of(conditions))


def _cost_of(change: SoundChange) -> int:
    return (len(change.segments) > 1) + (change.width != 1)


class Stage:
    """The forms after so many of a chain's laws."""

    def __init__(
        self, chain: Chain, search: ConditionSearch, stage: int, strictness: Strictness
    ) -> None:
        self._chain, self._alphabet, self._search = chain, chain.alphabet, search
        self._stage, self._strictness = stage, strictness
        self._places = Places.of(chain.forms(stage), self._alphabet.traits)

    def proposals(
        self, least: float, share: float, hopes: Hopes
    ) -> Iterator[tuple[Replacement, CandidateLaw]]:
        """Those that have more than the `least` merit, and a `share` of the best one's so far."""
        steps, unit = Replacements(self._chain, self._stage), self._strictness.unit
        ways = {step: _ways(self._alphabet, step) for step in steps.gains}
        alike, most = (
            defaultdict[SoundChange, list[Replacement]](list),
            defaultdict[SoundChange, float](float),
        )
        for step, changes in ways.items():
            for change in changes:
                alike[change].append(step)
                most[change] += steps.gains[step]
        covered, tried = set[Replacement](), 0
        for step, gain in sorted(steps.gains.items(), key=lambda own: -own[1]):
            if gain < unit or tried == _MOST_TRIED:
                break
            merit, earlier = hopes.get(step, (np.inf, 0))
            widest = max(map(most.__getitem__, ways[step])) - _CHEAPEST * unit
            if step in covered or min(widest, merit + max(gain - earlier, 0)) <= least:
                continue
            tried, start = tried + 1, self._search.start(step.old)
            best = alone = self._fitted(ways[step][0], start, steps.gains_of([step]), False)
            for change in ways[step] if step.old and alone.merit > _HOPELESS * unit else ():
                if most[change] > max(gain + 1, max(least, best.merit) + _CHEAPEST * unit):
                    gains = steps.gains_of(alike[change])
                    wider = self._fitted(change, alone.choice.copy(), gains, True)
                    best = wider if wider.merit > best.merit + 0.01 else best
            hopes[step] = best.merit, gain
            if best.merit > least:
                passes, least = best.choice.passes, max(least, share * best.merit)
                covered.update(
                    x for x in alike[best.change] if passes[range(len(x.old)), x.old].all()
                )
                yield step, best

    def restated(self, old: CandidateLaw) -> CandidateLaw:
        """The next law, by what its change does at each place when the later laws follow."""
        chain, change, places = self._chain, old.change, self._places
        sites, span = self._sites(change, old.choice, False)[0], (self._stage, self._stage + 1)
        if not change.width:
            is_there = (chain.attested == self._alphabet.code[change.segments[0]]).any(axis=1)
            sites = sites[is_there[places.word[sites]]]
        words, which = np.unique(places.word[sites], return_inverse=True)
        after = chain.errors_with(change.law(), *span, places.word[sites], places.place[sites])
        gains, most = (
            np.full(len(places.word), -1.0),
            MENDED * max(1, change.width, len(change.segments)),
        )
        gains[sites] = np.minimum(chain.errors_from(*span, words)[which] - after, most)
        if change == SoundChange(1):  # Either of two like sounds could go, but not both.
            gains[(places.symbol == np.roll(places.symbol, -1)) & (gains > 0)] = -1
        afresh = self._search.start(())
        for ours, theirs in zip(map(np.asarray, afresh), map(np.asarray, old.choice), strict=True):
            ours[: change.width] = theirs[: change.width]
        starts = (old.choice.copy(), True), (afresh, False)
        return max((self._fitted(change, x, gains, y) for x, y in starts), key=lambda x: x.merit)

    def _sites(
        self, change: SoundChange, choice: Restriction, widely: bool
    ) -> tuple[Indices, np.ndarray]:
        """Where a change may come; and for each sound of its target, the symbols that it must not
        have. If the target may grow `widely`, it may have any of the same kind.
        """
        made, allowed = _made(self._alphabet, change), choice.passes[: change.width]
        return _possible(self._places.symbol, self._alphabet.traits, allowed, made, widely)

    def _fitted(
        self, change: SoundChange, choice: Restriction, gains: Scores, widely: bool
    ) -> CandidateLaw:
        (sites, barred), strictness = self._sites(change, choice, widely), self._strictness
        own, unit = _in_units(gains, sites, *strictness)
        slots = self._places.slots(sites, change.width, self._alphabet.traits)
        merit = unit * self._search.improve(choice, slots, own, barred, not widely)
        if not change.width and not choice.has_context:
            merit = -np.inf
        return CandidateLaw(merit - strictness.unit * _cost_of(change), change, choice, unit)


@kernel
def _possible(
    symbol: Forms, traits: Forms, passes: np.ndarray, made: Indices, widely: bool
) -> tuple[Indices, np.ndarray]:
    width, size = len(passes), len(traits)
    barred, kinds = np.ones((width, size), np.bool_), np.zeros((width, OBSTRUENT + 1), np.bool_)
    for slot in range(width):
        for own in range(size):
            kinds[slot, min(kind_of(traits, own), OBSTRUENT)] |= passes[slot, own]
        for own in range(size):
            kind = kind_of(traits, own)
            is_allowed = kinds[slot, min(kind, OBSTRUENT)] if widely else passes[slot, own]
            barred[slot, own] = not is_allowed or kind == EDGE or (slot == 0 and made[own] < 0)
    sites, count = np.empty(len(symbol), np.int64), 0
    for site in range(len(symbol)):
        sites[count], first = site, symbol[site]
        if not width:  # After a tone is the same place as before it.
            count += kind_of(traits, symbol[site - 1]) != TONE
        elif not barred[0, first] and made[first] != first:
            count += width == 1 or not barred[1, symbol[site + 1]]
    return sites[:count], barred


@kernel
def _in_units(
    gains: Scores, sites: Indices, caution: float, thrift: float, least: float
) -> tuple[Floats, float]:
    """The gains of some sites by a `Strictness`, and the unit that they are in."""
    found, mended = np.empty(len(sites), np.float32), 0.0
    for site in sites:
        mended += max(gains[site], 0)
    unit = max(least, thrift * mended)
    for row, site in enumerate(sites):
        found[row] = (gains[site] * caution if gains[site] < 0 else gains[site]) / unit
    return found, unit


@lru_cache(maxsize=1024)
def _made(alphabet: SoundCodes, change: SoundChange) -> Indices:
    """For each symbol: itself if the change leaves it alone, and -1 if it makes no known sound."""
    if change.features:
        made = (changed(own, change.features) for own in alphabet.symbols)
        return np.array([alphabet.code.get(own, -1) for own in made])
    size, is_single = len(alphabet), change.width == len(change.segments) == 1
    same = alphabet.code[change.segments[0]] if is_single else size
    return np.where(alphabet.traits[:, 0] == same, np.arange(size), size)


@lru_cache(maxsize=4096)
def _ways(alphabet: SoundCodes, step: Replacement) -> list[SoundChange]:
    return changes_of(*(tuple(alphabet.symbols[own] for own in side) for side in step))
