"""Of a set's likeliest proto-forms, the one from which the daughters are best derived.

Each daughter's reflexes are counted in their contexts: in the user's forms, and then also in the
forms that are proposed. The shapes of all those forms count too.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexidb.history.ancestors.cues import WITNESSES, Outcomes
from lexidb.history.predictions.forms import RANKS, Form, Prediction
from lexidb.history.predictions.target import Target
from lexidb.history.sites import nearest
from lexidb.lexicon.arrays import (
    NOWHERE,
    Indices,
    Ragged,
    Scores,
    compacted,
    matches,
    spread_ranges,
    sums,
)

_BEAM, _FAINT, _ROUNDS = 16, -6.0, 3
_DERIVING, _CONTEXT, _SHAPE, _PROPOSED = 0.7, 0.5, 0.45, 0.3
"""The weights of the daughters' derivation, of each context in it, and of the form's shape; and
what a proposed form teaches, beside one of the user's."""
_PRIOR, _TEMPER = 4.0, 0.75
_DOUBT = 1.6
"""A form's chance is raised to this power, since its columns are surer than they should be."""


class _Forms(NamedTuple):
    """The forms that are tried for each set. One that has the user's form has just that."""

    sets: Indices
    merit: Scores
    form: Indices
    column: Indices
    outcome: Indices
    """These three are for each column of each form."""


def checked_forms(target: Target, outcomes: Outcomes) -> Iterator[Prediction]:
    """For the sets that lack the target."""
    forms, sounds = _tried(target, outcomes), Ragged.of(target.outcomes)
    deriving, shaping = _Deriving(target, forms, sounds), _Shaping(forms, sounds)
    is_given = sums(forms.form, target.outcome[forms.column] != NOWHERE) > 0
    first, weight = np.flatnonzero(np.diff(forms.sets, prepend=-1)), is_given.astype(np.float64)
    for _ in range(_ROUNDS):
        merit = forms.merit + _DERIVING * deriving.fit(weight) + _SHAPE * shaping.fit(weight)
        odds = np.exp(_TEMPER * (merit - np.maximum.reduceat(merit, first)[forms.sets]))
        chance = odds / sums(forms.sets, odds)[forms.sets]
        weight = np.where(is_given, 1, _PROPOSED * chance)
    chance *= sums(forms.sets, np.exp(forms.merit))[forms.sets]
    return _likeliest(target, forms, np.where(is_given, 0, chance))


def _tried(target: Target, outcomes: Outcomes) -> _Forms:
    """By a beam search, of all sets at once."""
    first = np.flatnonzero(np.diff(target.sets, prepend=-1, append=-1))
    width, given, kept = np.diff(first), target.outcome != NOWHERE, outcomes.numbers.shape[1]
    with np.errstate(divide="ignore"):
        steps = np.log(np.where(given[:, None], np.arange(kept) == 0, outcomes.chances))
    numbers = np.where(given[:, None], target.outcome[:, None], outcomes.numbers)
    merit, paths = np.full((len(width), _BEAM), -np.inf), np.zeros((2, len(given), _BEAM), np.int64)
    merit[:, 0] = 0
    for at in range(width.max()):
        columns = first[:-1][own := width > at] + at
        values = (merit[own, :, None] + steps[columns, None]).reshape(len(columns), -1)
        best = np.argsort(-values, axis=1, kind="stable")[:, :_BEAM]
        merit[own], paths[:, columns] = np.take_along_axis(values, best, 1), np.divmod(best, kept)
    sets, beam = np.nonzero(merit > merit[:, :1] + _FAINT)
    merits, start = merit[sets, beam], np.cumsum(width[sets]) - width[sets]
    outcome = np.zeros(width[sets].sum(), np.int64)
    for at in reversed(range(width.max())):
        columns = first[sets[own := width[sets] > at]] + at
        outcome[start[own] + at] = numbers[columns, paths[1, columns, beam[own]]]
        beam[own] = paths[0, columns, beam[own]]
    form = np.repeat(np.arange(len(sets)), width[sets])
    return _Forms(sets, merits, form, spread_ranges(first[sets], width[sets]), outcome)


class _Counts:
    """Of what follows some contexts. What the same `owner` has seen is left out."""

    def __init__(self, context: Indices, seen: Indices, owner: Indices) -> None:
        self._context, self._both = compacted(context), compacted(context * (seen.max() + 1) + seen)
        self._own, self._own_both = (
            compacted(owner * (x.max() + 1) + x) for x in (self._context, self._both)
        )

    def chance(self, weight: Scores, wider: Scores | float) -> Scores:
        seen, total = (
            np.maximum(sums(every, weight)[every] - sums(own, weight)[own], 0)
            for every, own in ((self._both, self._own_both), (self._context, self._own))
        )
        return np.asarray((seen + _PRIOR * wider) / (total + _PRIOR))


def _joint(*parts: Indices) -> Indices:
    found = np.zeros(len(parts[0]), np.int64)
    for part in parts:
        found = compacted(found * (int(part.max()) + 1) + part)
    return found


class _Deriving:
    def __init__(self, target: Target, forms: _Forms, sounds: Ragged) -> None:
        cells, values, length = target.cells, np.append(sounds.values, 0), sounds.length
        first, last = (
            values[np.where(length > 0, x, -1)] for x in (sounds.start[:-1], sounds.start[1:] - 1)
        )
        is_tone, outcome = cells.of_kind(["tone"]), forms.outcome

        def of(symbol: Indices, place: Indices) -> Indices:
            return np.where(place < 0, 0, symbol[outcome[place]])

        before, after = nearest(length[outcome] > 0, forms.form)
        has_vowel = sums(
            np.repeat(np.arange(len(length)), length),
            cells.of_kind(["vowel"])[sounds.values],
            len(length),
        )
        vowel, tone = (
            nearest(own[outcome] > 0, forms.form)[1] for own in (has_vowel, is_tone[last])
        )
        onset = nearest(
            (length[outcome] > 0) & ((before < 0) | is_tone[of(last, before)]), forms.form
        )[0]
        second_after, second_before = (
            np.where(after < 0, -1, after[after]),
            np.where(before < 0, -1, before[before]),
        )
        contexts = [
            of(last, before),
            of(first, after),
            np.where(tone < 0, of(first, second_after), of(last, tone)),
            np.where(
                is_tone[target.usual[forms.column]],
                of(first, onset),
                np.where(vowel < 0, of(last, second_before), of(first, vowel)),
            ),
        ]
        self._form, self._case = forms.form, _joint(forms.column, outcome, *contexts)
        one = np.unique(self._case, return_index=True)[1]
        heard = np.flatnonzero(target.place < WITNESSES)
        self._row, cell = matches(forms.column[one], target.column[heard])
        at, cell = one[self._row], heard[cell]
        symbol, column = cells.symbol[target.sources[cell]], forms.column[at]
        self._share = np.bincount(target.column[heard])[column] ** -0.5
        language, size = target.language[cell], len(cells.languages)
        contexts.append(_joint(*contexts[:2]))
        keys = [language, outcome[at], outcome[at] * size + language]
        keys += [_joint(outcome, own)[at] * size + language for own in contexts]
        self._counts = [_Counts(key, symbol, column) for key in keys]

    def fit(self, weight: Scores) -> Scores:
        """For each form, the log-chance of its daughters. `weight` is what each form teaches."""
        own, plain = sums(self._case, weight[self._form])[self._row], np.array(0.01)
        for counts in self._counts[:3]:
            plain = counts.chance(own, plain)
        gains = sum(np.log(counts.chance(own, plain) / plain) for counts in self._counts[3:])
        cases = sums(self._row, self._share * (np.log(plain) + _CONTEXT * gains))
        return sums(self._form, cases[self._case])


class _Shaping:
    """By the three sounds before each sound, and before the end."""

    def __init__(self, forms: _Forms, sounds: Ragged) -> None:
        form = np.append(
            np.repeat(forms.form, sounds.length[forms.outcome]), np.arange(len(forms.sets))
        )
        symbol: Indices = np.append(
            sounds.values[sounds.places(forms.outcome)], np.zeros(len(forms.sets), np.int64)
        )
        order = np.argsort(form, kind="stable")
        self._form, symbol, self._size = form[order], symbol[order], int(symbol.max()) + 1
        self._counts, context = [], np.zeros(len(form), np.int64)
        for back in range(1, 5):
            self._counts.append(_Counts(context, symbol, forms.sets[self._form]))
            context = _joint(
                context, np.roll(symbol, back) * (np.roll(self._form, back) == self._form)
            )

    def fit(self, weight: Scores) -> Scores:
        chance = np.array(1 / self._size)
        for counts in self._counts:
            chance = counts.chance(weight[self._form], chance)
        return sums(self._form, np.log(chance))


def _likeliest(target: Target, forms: _Forms, chance: Scores) -> Iterator[Prediction]:
    """Two ways to the same form add up."""
    found: dict[int, dict[tuple[int, ...], Form]] = {}
    start = np.flatnonzero(np.diff(forms.form, prepend=-1, append=-1)).tolist()
    outcomes, columns = forms.outcome.tolist(), target.columns[forms.column].tolist()
    order = np.lexsort((-chance, forms.sets))
    is_tried = np.arange(len(order)) - forms.sets.searchsorted(forms.sets) < 2 * RANKS
    for own in order[is_tried & (chance[order] > 0)].tolist():
        span = slice(start[own], start[own + 1])
        parts = [target.outcomes[x] for x in outcomes[span]]
        if symbols := sum(parts, ()):
            known = found.setdefault(int(target.sets[forms.column[span.start]]), {})
            origins = tuple(x for x, part in zip(columns[span], parts, strict=True) for _ in part)
            form = known.get(symbols, Form(symbols, origins, 0.0))
            known[symbols] = form._replace(probability=form.probability + float(chance[own]))
    for number, known in found.items():
        best = sorted(known.values(), key=lambda own: -own.probability)[:RANKS]
        yield Prediction(number, [x._replace(probability=x.probability**_DOUBT) for x in best])
