"""A proto-sound for each pattern: the one from which the daughters' sounds best follow.

At first that goes by the usual directions of change. Then each daughter's reflexes of each
proto-sound are counted and the sounds are chosen again, so that small patterns join the phonemes
of large ones, and a sound that most daughters regularly lose is restored from the few that keep it.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexidb.history.ancestors.columns import Columns
from lexidb.history.ancestors.contrasts import keep_apart
from lexidb.history.ancestors.directions import LOSS, change_costs, rarity
from lexidb.history.ancestors.relics import relics
from lexidb.history.sites import NOTHING
from lexidb.lexicon.arrays import NOWHERE, Floats, Indices, Scores, compacted, distinct_keys, sums
from lexidb.numeric.compiled import kernel
from lexidb.sounds.features import basic_sound

MOST_SOUNDS = 160
"""The proto-sounds are among so many of the family's commonest sounds."""
_ROUNDS, _SHARPNESS, _PLAINNESS = 3, 5.0, 2.0
_PRIOR, _PRIOR_OF_LOSS = 20.0, 10.0
"""What is usual in any family counts as so many sightings."""
_INSERTED, _AFFIXED = -4.0, -3.0
"""The log-chance that a daughter has a sound which the ancestor lacked: inside, and at an edge."""
_SITES = 4
"""A pattern counts as the root of its sites, up to so many."""
_OF_A_RELIC = 2.0
"""The least log-odds that the ancestor had a sound of which there is a relic."""
_MEDIAL, _INITIAL, _FINAL = range(3)


class ProtoSounds(NamedTuple):
    """For each column."""

    symbols: Indices
    chances: Scores
    """Its two likeliest sounds, which are its pattern's."""
    odds: Scores
    """The log-odds that the ancestor had a sound there."""


def proto_sounds(
    columns: Columns, symbols: Sequence[str], pattern: Indices, named: Indices
) -> ProtoSounds:
    """`pattern` has each column's, or NOWHERE; and `named` its given sound, or NOTHING."""
    own = np.where(pattern != NOWHERE, pattern, pattern.max() + 1 + np.arange(len(pattern)))
    is_relic, of_pattern = relics(columns, symbols, own := compacted(own))
    sounds = np.where(sums(own, named) == 0, of_pattern, NOTHING)[own]
    family = _Daughters(columns, symbols, own, np.maximum(named, sounds), is_relic)
    for done in range(_ROUNDS):
        family.choose(first=not done)
    order = np.argsort(-family.chance, axis=1, kind="stable")[:, :2]
    chances = np.take_along_axis(family.chance, order, axis=1).astype(np.float64)
    return ProtoSounds(family.sounds[order][family.pattern], chances[family.pattern], family.odds)


class _Daughters:
    def __init__(
        self,
        columns: Columns,
        symbols: Sequence[str],
        pattern: Indices,
        named: Indices,
        is_relic: np.ndarray,
    ) -> None:
        self._columns, self.pattern, self._named, self._is_relic = columns, pattern, named, is_relic
        heard, self._symbol = distinct_keys(np.concatenate([[NOTHING], columns.symbol, named]))
        self._symbol, self._is_sound = (
            self._symbol[1 : len(columns.symbol) + 1],
            columns.symbol != NOTHING,
        )
        names = [symbols[own] for own in heard.tolist()]
        uses = sums(self._symbol, columns.weight, len(heard)) + np.isin(heard, named) * 1e9
        chosen = 1 + np.sort(np.argsort(-uses[1:], kind="stable")[:MOST_SOUNDS])
        self.sounds, self._costs = heard[chosen], change_costs(names)[chosen]
        kinds = np.array([basic_sound(own).kind for own in names])
        self._kind, self._is_tone = (
            kinds[chosen],
            columns.share(self._is_sound & (kinds == "tone")[self._symbol]) > 0,
        )
        self._rarity = np.array([rarity(names[own]) for own in chosen.tolist()])
        self.chance = np.zeros((pattern.max() + 1, len(chosen)), np.float32)
        """For each pattern and sound."""
        self.odds = np.where(self._is_relic | (columns.share(self._is_sound) > 0.5), 1.0, -1.0)

    def choose(self, first: bool) -> None:
        columns, is_there = self._columns, 1 / (1 + np.exp(-self.odds.clip(-30, 30)))
        chance = self.chance[self.pattern] * is_there[:, None].astype(np.float32)
        before, after = columns.around(is_kept := (is_there > 0.5) & ~self._is_tone)
        place = np.where(after < 0, _FINAL, np.where(before < 0, _INITIAL, _MEDIAL))[columns.column]
        prior = np.log(chance.sum(axis=0, dtype=np.float64) + 0.5) - _PLAINNESS * self._rarity
        prior -= _log_sum(prior)
        fit = np.zeros_like(chance)
        self._add_reflexes(chance, fit)
        self._add_losses(chance, place, fit)
        size = np.bincount(self.pattern)
        merit = (
            _totals(self.pattern, fit, len(size))
            * (np.minimum(size, _SITES) ** 0.5 / size)[:, None]
            + prior
        )
        if not first:
            sound = self.chance.argmax(axis=1)[self.pattern]
            vowels = columns.around(is_kept & (self._kind[sound] == "vowel"))
            contexts = [np.where(own < 0, -1, sound[own]) for own in (before, after, *vowels)]
            keep_apart(columns, self.pattern, sums(self.pattern, is_there) / size, contexts, merit)
        self.chance = np.exp(merit - _log_sum(merit)[:, None]).astype(np.float32)
        given = self._named > NOTHING
        self.chance[self.pattern[given]] = self.sounds == self._named[given, None]
        added = np.where(place == _MEDIAL, _INSERTED, _AFFIXED) + self._frequency
        self.odds = _log_sum(fit + prior.astype(np.float32)) - sums(
            columns.column, columns.weight * self._is_sound * added
        )
        self.odds[self._is_relic] = np.maximum(self.odds[self._is_relic], _OF_A_RELIC)

    @cached_property
    def _reflexes(self) -> tuple[Indices, Indices, Indices]:
        """The language and the symbol of each, and each sounded cell's."""
        size = self._costs.shape[1]
        keys, which = distinct_keys((self._columns.language * size + self._symbol)[self._is_sound])
        return keys // size, keys % size, which

    @cached_property
    def _frequency(self) -> Scores:
        """For each cell, the logarithm of its sound's share in its language."""
        (language, _, which), found = self._reflexes, np.zeros(len(self._symbol))
        count = np.bincount(which)
        found[self._is_sound] = np.log(count / sums(language, count)[language])[which]
        return found

    def _add_reflexes(self, chance: Floats, fit: Floats) -> None:
        """By which sound a daughter has for each proto-sound, if it has any."""
        columns, (language, symbol, which) = self._columns, self._reflexes
        usual = np.exp(-_SHARPNESS * self._costs.T[symbol]).astype(np.float32)
        usual /= _totals(language, usual, len(columns.votes))[language] + 0.3 * _lacks(
            language, usual
        )
        cells = columns.column[self._is_sound], which, columns.weight[self._is_sound]
        _add_fit(*cells, language, chance, _PRIOR * usual, _PRIOR, fit)

    def _add_losses(self, chance: Floats, place: Indices, fit: Floats) -> None:
        """By whether a daughter loses each proto-sound, or its kind, at this place in the word."""
        columns = self._columns
        count, outcome = 6 * len(columns.votes), (columns.language * 3 + place) * 2 + self._is_sound
        seen, usual = (
            _counts(columns.column, outcome, chance, count),
            np.zeros((count, len(self.sounds))),
        )
        anywhere = np.exp(-_SHARPNESS * LOSS) * np.tile([1, 1, 2], len(columns.votes))
        for kind in set(self._kind):
            lost, kept = seen[:, self._kind == kind].sum(axis=1).reshape(-1, 2).T
            share = (lost + _PRIOR * anywhere) / (lost + kept + _PRIOR)
            usual[:, self._kind == kind] = np.column_stack([share, 1 - share]).reshape(-1, 1)
        expected = (_PRIOR_OF_LOSS * usual).astype(np.float32)
        _add_fit(
            columns.column,
            outcome,
            columns.weight,
            np.arange(count) // 2,
            chance,
            expected,
            _PRIOR_OF_LOSS,
            fit,
        )


def _lacks(language: Indices, usual: Floats) -> np.ndarray:
    """For each reflex and proto-sound, whether the reflex's language does not have that sound."""
    return _totals(language, (usual == 1).astype(np.float32), language.max() + 1)[language] == 0


def _log_sum(values: np.ndarray) -> np.ndarray:
    top = values.max(axis=-1)
    return np.asarray(top + np.log(np.exp(values - top[..., None]).sum(axis=-1)))


def _totals(group: Indices, rows: Floats, count: int) -> Floats:
    return _counts(np.arange(len(group)), group, rows, count)


@kernel
def _counts(row: Indices, group: Indices, rows: Floats, count: int) -> Floats:
    found = np.zeros((count, rows.shape[1]), np.float32)
    for at in range(len(row)):
        for sound in range(rows.shape[1]):
            found[group[at], sound] += rows[row[at], sound]
    return found


@kernel
def _add_fit(
    column: Indices,
    outcome: Indices,
    weight: Scores,
    group: Indices,
    chance: Floats,
    expected: Floats,
    prior: float,
    fit: Floats,
) -> None:
    """The log-chance of each cell's outcome among those of its `group`, by the other columns."""
    seen = _counts(column, outcome, chance, len(group))
    total = _counts(np.arange(len(group)), group, seen, group.max() + 1)
    usual = np.empty_like(seen)
    for own in range(len(group)):
        for sound in range(seen.shape[1]):
            share = (seen[own, sound] + expected[own, sound]) / (total[group[own], sound] + prior)
            usual[own, sound] = np.log(share)
    for cell in range(len(column)):
        at, own = column[cell], outcome[cell]
        for sound in range(seen.shape[1]):
            value, itself = usual[own, sound], chance[at, sound]
            if itself > 0.01:
                others = max(seen[own, sound] - itself, 0) + expected[own, sound]
                value = np.log(others / (max(total[group[own], sound] - itself, 0) + prior))
            fit[at, sound] += weight[cell] * value
