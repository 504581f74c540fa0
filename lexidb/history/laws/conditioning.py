"""The conditions under which a change mends most and breaks least, for what they cost to state.

One slot at a time gets its best class, until none can be improved. At first the places where the
change does harm count for little, so that a condition can enter before those that it needs.
"""

from typing import NamedTuple

import numpy as np

from lexidb.history.laws import surroundings as s
from lexidb.history.laws.applying import TONE, VOWEL, Forms, SoundCodes
from lexidb.history.laws.classes import NaturalClasses
from lexidb.history.laws.notation import EDGE, SoundClass, Term
from lexidb.history.laws.surroundings import Condition
from lexidb.lexicon.arrays import Floats, Indices
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import borrowed
from lexidb.sounds.stress import stress_of

MEMBER, EXCEPTION = 1.0, 1.0
"""The cost of each sound in a set that is no natural class, and that of `unless`."""
_NONE, _SET, _BARRED = -1, -2, 1e6
_MOST_STEPS, _MOST_MEMBERS, _SHARPENING = 12, 8, 3.0


class Restriction(NamedTuple):
    """For each slot."""

    passes: np.ndarray
    """Which answers do."""
    chosen: Indices
    """A class, or _NONE, or _SET."""
    is_exception: np.ndarray
    costs: Floats

    @property
    def has_context(self) -> bool:
        return set(self.chosen[s.BEFORE :].tolist()) != {_NONE}

    def copy(self) -> "Restriction":
        return Restriction._make(map(np.ndarray.copy, self))


class _Classes(NamedTuple):
    members: Floats
    """For each symbol and class, 1 or 0."""
    costs: Floats
    """For each slot and class."""
    alone: Indices
    """For each symbol, the one that it goes with in a set, which is itself without stress."""


class ConditionSearch:
    def __init__(self, alphabet: SoundCodes, present: np.ndarray) -> None:
        self._alphabet, self._natural = alphabet, NaturalClasses.of(alphabet, present)
        members, kind = self._natural.members, alphabet.kind
        costs = s.COSTS[:, None] + self._natural.costs
        has_tone, has_other = (members[:, x].any(axis=1) for x in (kind == TONE, kind > VOWEL))
        costs[: s.BEFORE, members[:, 0]] = costs[s.BEFORE :, has_tone] = _BARRED
        for side in (s.BEFORE, s.AFTER):
            costs[side + s.VOWELS : side + s.BEYOND_VOWEL, has_other] = _BARRED
            costs[side + s.OUTERMOST, members[:, 0]] = _BARRED
            tonal = s.COSTS[side + s.NEXT_TONE] + self._natural.costs
            costs[side + s.NEXT_TONE] = np.where(has_tone, tonal, _BARRED)
        table = np.vstack([members.T, np.zeros(len(members))]).astype(np.float32, order="C")
        alone = np.append(alphabet.traits[:, 0], len(alphabet)).astype(np.int64)
        self._classes = _Classes(table, costs, alone)
        self._open = Restriction(
            np.ones((s.SLOTS, len(alphabet) + 1), np.bool_),
            np.full(s.SLOTS, _NONE),
            np.zeros(s.SLOTS, np.bool_),
            np.zeros(s.SLOTS, np.float32),
        )

    def start(self, target: tuple[int, ...]) -> Restriction:
        """With these symbols as the target, and no condition."""
        passes, chosen, _, costs = found = self._open.copy()
        for slot, symbol in enumerate(target):
            passes[slot], chosen[slot], costs[slot] = self._classes.alone == symbol, _SET, MEMBER
        return found

    def improve(
        self, choice: Restriction, slots: Forms, gains: Floats, barred: np.ndarray, afresh: bool
    ) -> float:
        """Gives the gain, less the cost. `barred` has, for each sound of the target, the symbols
        that it must not have.
        """
        return _improve(self._classes, choice, slots, gains, barred, afresh)

    def conditions(self, choice: Restriction) -> dict[int, Condition]:
        found = {}
        for slot in np.flatnonzero(choice.chosen != _NONE).tolist():
            if choice.chosen[slot] == _SET:
                names = [self._alphabet.symbols[x] for x in np.flatnonzero(choice.passes[slot])]
                sounds = [SoundClass(own) for own in names if own and not stress_of(own)]
                element = Term((*sounds, *[SoundClass(kind=EDGE)] * ("" in names)))
            else:
                element = self._natural.elements[choice.chosen[slot]]
            found[slot] = Condition(element, bool(choice.is_exception[slot]))
        return found


@kernel
def _improve(
    classes: _Classes,
    choice: Restriction,
    slots: Forms,
    gains: Floats,
    barred: np.ndarray,
    afresh: bool,
) -> float:
    mended, harm = 0.0, 0.0
    for gain in gains:
        mended, harm = mended + max(gain, 0), harm - min(gain, 0)
    weight = min(1.0, max(0.002, 1.5 * mended / harm)) if afresh and harm else 1.0
    tallies = np.empty(choice.passes.shape, np.float32)
    values = np.empty(max(classes.members.shape), np.float32)
    classes, choice, slots, gains = borrowed((classes, choice, slots, gains))
    while True:
        for step in range(_MOST_STEPS + 1):
            total = _tally(choice, slots, gains, weight, tallies)
            best, best_slot = (1e-3, _NONE, False, 0.0), -1
            for slot in range(s.SLOTS if step < _MOST_STEPS else 0):
                if slot < len(barred):
                    for symbol in range(barred.shape[1]):
                        if barred[slot, symbol]:
                            tallies[slot, symbol] = -_BARRED
                if slot < len(barred) or slot >= s.BEFORE:
                    now = total - choice.costs[slot]
                    own = _best_class(classes, slot, tallies[slot], now + best[0], values)
                    if own[0] > now + best[0]:
                        best, best_slot = (own[0] - now, own[1], own[2], own[3]), slot
            if best_slot < 0:
                break
            _choose(classes, choice, best_slot, best[1], best[2], tallies[best_slot], values)
            choice.costs[best_slot] = best[3]
        if weight == 1:
            return total - choice.costs.sum()
        weight = min(1.0, weight * _SHARPENING)


@kernel
def _tally(
    choice: Restriction, slots: Forms, gains: Floats, weight: float, tallies: Floats
) -> float:
    """Each slot's answers get the gains of the places that pass all the other slots."""
    tallies[:], total = 0, 0.0
    used = np.flatnonzero(choice.chosen != _NONE)
    for site in range(len(gains)):
        failures, failed = 0, 0
        for slot in used:
            if not choice.passes[slot, slots[site, slot]]:
                failures, failed = failures + 1, int(slot)
        gain = np.float32(gains[site] if gains[site] > 0 else gains[site] * weight)
        if failures == 1:
            tallies[failed, slots[site, failed]] += gain
        elif failures == 0:
            total += float(gain)
            for own in range(s.SLOTS):
                tallies[own, slots[site, own]] += gain
    return total


@kernel
def _best_class(
    classes: _Classes, slot: int, tally: Floats, least: float, values: Floats
) -> tuple[float, int, bool, float]:
    """Its gain less its cost, the class, whether that is an exception, and its cost."""
    total, most, is_context = 0.0, 0.0, slot >= s.BEFORE
    for gain in tally:
        total, most = total + gain, most + max(gain, 0)
    best = (total if is_context else -_BARRED, _NONE, False, 0.0)
    if most - s.COSTS[slot] <= max(least, best[0]) + 0.5:
        return best
    count = classes.members.shape[1]
    values[:count] = 0
    for symbol in range(len(tally)):
        gain = tally[symbol]
        if gain:
            for own in range(count):
                values[own] += gain * classes.members[symbol, own]
    for own in range(count):
        cost = float(classes.costs[slot, own])
        if values[own] - cost > best[0]:
            best = (values[own] - cost, own, False, cost)
        if is_context and total - values[own] - cost - EXCEPTION > best[0]:
            best = (total - values[own] - cost - EXCEPTION, own, True, cost + EXCEPTION)
    gain, size = _set_of(classes, tally, values)
    cost = s.COSTS[slot] + MEMBER * size
    return (gain - cost, _SET, False, cost) if size > 1 and gain - cost > best[0] + 0.01 else best


@kernel
def _set_of(classes: _Classes, tally: Floats, values: Floats) -> tuple[float, int]:
    """The gain and the size of the set of the sounds that pay. They are left in `values`."""
    size, gain, count = 0, 0.0, len(tally) - 1
    values[: count + 1] = 0
    for symbol in range(count):
        values[classes.alone[symbol]] += tally[symbol]
    for symbol in range(count):
        if values[symbol] > MEMBER:
            size, gain = size + 1, gain + values[symbol]
    return (gain, size) if size <= _MOST_MEMBERS else (0.0, 0)


@kernel
def _choose(
    classes: _Classes,
    choice: Restriction,
    slot: int,
    chosen: int,
    is_exception: bool,
    tally: Floats,
    values: Floats,
) -> None:
    choice.chosen[slot], choice.is_exception[slot] = chosen, is_exception
    _set_of(classes, tally, values)
    for symbol in range(len(tally)):
        if chosen == _SET:
            choice.passes[slot, symbol] = values[classes.alone[symbol]] > MEMBER
        else:
            passes = chosen == _NONE or (classes.members[symbol, chosen] > 0) != is_exception
            choice.passes[slot, symbol] = passes
